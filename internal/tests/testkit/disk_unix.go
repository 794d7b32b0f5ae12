//go:build unix

package testkit

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"syscall"
	"testing"
)

const aloneVariable = "SQUALL_TEST_ALONE"

// Alone runs a top-level test again in a process of its own, and reports whether this is that process.
// If it is not, the test has its result, and should return.
func Alone(t *testing.T) bool {
	t.Helper()
	if os.Getenv(aloneVariable) == t.Name() {
		return true
	}
	test := exec.Command(Must(os.Executable()), "-test.v", "-test.run=^"+regexp.QuoteMeta(t.Name())+"$")
	test.Env = append(os.Environ(), aloneVariable+"="+t.Name())
	if output, err := test.CombinedOutput(); err != nil || !strings.Contains(string(output), "--- PASS: "+t.Name()) {
		t.Errorf("alone, it ended with %v:\n%s", err, output)
	}
	return false
}

// WithFileLimit has the kernel refuse to grow any file past a size, as a full disk does. The test
// must be [Alone], or the limit also hits the log that "go test" keeps for its cache.
func WithFileLimit(t *testing.T, size uint64, action func()) {
	t.Helper()
	var usual syscall.Rlimit
	OK(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	OK(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: usual.Max}))
	defer func() { OK(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
	action()
}
