//go:build soak && linux && amd64

package vectors

import (
	"os"
	"os/exec"
	"testing"
)

// Both of the other builds fuse multiplications with additions wherever the code lets them.
func TestSoakOtherCPUsAgree(t *testing.T) {
	for name, build := range map[string]struct{ env, runner string }{
		"amd64 v1": {"GOAMD64=v1", "env"},
		"amd64 v3": {"GOAMD64=v3", "env"},
		"arm64":    {"GOARCH=arm64", "qemu-aarch64"},
	} {
		t.Run(name, func(t *testing.T) {
			command := exec.Command("go", "run", "-exec", build.runner, "./testdata/answers")
			command.Env, command.Stderr = append(os.Environ(), "CGO_ENABLED=0", build.env), os.Stderr
			stream, err := command.Output()
			if err != nil {
				t.Fatal(err)
			}
			checkCases(t, stream)
		})
	}
}
