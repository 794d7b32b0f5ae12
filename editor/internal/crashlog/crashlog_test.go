package crashlog

import (
	"os"
	"os/exec"
	"strings"
	"testing"
)

func TestACrashIsKeptAndReportedOnce(t *testing.T) {
	if dir := os.Getenv("CRASH_INTO"); dir != "" {
		if _, _, err := Start(dir, "9.9"); err != nil {
			t.Fatal(err)
		}
		go panic("the roof fell in")
		select {}
	}
	dir := t.TempDir()
	crash := exec.Command(os.Args[0], "-test.run="+t.Name())
	crash.Env = append(os.Environ(), "CRASH_INTO="+dir)
	if err := crash.Run(); err == nil {
		t.Fatal("the child did not crash")
	}

	start := func() string {
		earlier, stop, err := Start(dir, "9.9")
		if err != nil {
			t.Fatal(err)
		}
		stop()
		return earlier
	}
	text, err := os.ReadFile(start())
	if err != nil || !strings.Contains(string(text), "the roof fell in") || !strings.HasPrefix(string(text), "Squall 9.9") {
		t.Errorf("the log is %q, %v", text, err)
	}
	if again := start(); again != "" {
		t.Errorf("a clean exit was reported as the crash %s", again)
	}
	if left, _ := os.ReadDir(dir); len(left) != 1 {
		t.Errorf("the folder holds %v, want only the crash", left)
	}
}
