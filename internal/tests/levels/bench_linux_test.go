package levels_test

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime/debug"
	"strconv"
	"testing"
	"time"

	"github.com/squall/squall/internal/tests/levels"
	"github.com/squall/squall/internal/tests/testkit"
)

// BenchmarkLargeLevels imports, checks and publishes each level and a tenth of it, with the real program.
func BenchmarkLargeLevels(b *testing.B) {
	program := filepath.Join(b.TempDir(), "squall")
	if output, err := exec.Command("go", "build", "-o", program, "../../..").CombinedOutput(); err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	for _, level := range []struct {
		name string
		make func() []byte
	}{
		{"forest of 10000", func() []byte { return levels.Forest(10_000, 200) }},
		{"forest of 100000", func() []byte { return levels.Forest(100_000, 200) }},
		{"thicket of 980000", func() []byte { return levels.Forest(980_000, 20) }},
		{"hills of 20 textures", func() []byte { return levels.Hills(20, 25_000) }},
		{"hills of 200 textures", func() []byte { return levels.Hills(200, 25_000) }},
	} {
		b.Run(level.name, func(b *testing.B) {
			file := filepath.Join(b.TempDir(), "level.glb")
			testkit.OK(b, os.WriteFile(file, level.make(), 0o666))
			debug.FreeOSMemory()
			for b.Loop() {
				project, zip := filepath.Join(b.TempDir(), "level.squall"), filepath.Join(b.TempDir(), "level.zip")
				measure(b, program, "new", project)
				measure(b, program, "import", project, file)
				measure(b, program, "check", project)
				measure(b, program, "publish", project, "-o", zip, "--without=sounds,tiles")
				b.ReportMetric(float64(testkit.Must(os.Stat(project)).Size())/1e6, "project-MB")
				b.ReportMetric(float64(testkit.Must(os.Stat(zip)).Size())/1e6, "package-MB")
			}
		})
	}
}

// measure runs a command, and reports its processor time and its peak memory.
func measure(b *testing.B, program string, args ...string) {
	b.Helper()
	command := exec.Command(program, args...)
	command.Stderr = os.Stderr
	testkit.OK(b, command.Start())
	done := make(chan error)
	go func() { done <- command.Wait() }()
	peak := 0.0
	for {
		// The figure in Rusage would include the memory of this process, from which the command was forked.
		status, _ := os.ReadFile(fmt.Sprintf("/proc/%d/status", command.Process.Pid)) // It is gone once the command ends.
		if match := peakMemory.FindSubmatch(status); match != nil {
			peak = testkit.Must(strconv.ParseFloat(string(match[1]), 64))
		}
		select {
		case err := <-done:
			testkit.OK(b, err)
			b.ReportMetric((command.ProcessState.UserTime() + command.ProcessState.SystemTime()).Seconds(), args[0]+"-cpu-s")
			b.ReportMetric(peak/1024, args[0]+"-MiB")
			return
		case <-time.After(5 * time.Millisecond):
		}
	}
}

var peakMemory = regexp.MustCompile(`VmHWM:\s+(\d+) kB`)
