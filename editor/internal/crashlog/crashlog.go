// Package crashlog keeps what the Go runtime prints when the editor crashes, on any thread and in C too.
package crashlog

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"time"
)

// Start directs any crash of this process to a new file in dir. It returns the log of an earlier
// crash that has not been reported yet, or "", and a function to call on a clean exit.
func Start(dir, version string) (earlier string, stop func(), err error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", nil, err
	}
	earlier = collect(dir)
	file, err := os.CreateTemp(dir, "running-*.log")
	if err != nil {
		return earlier, nil, err
	}
	defer func() { _ = file.Close() }() // the runtime keeps its own descriptor
	_, err = fmt.Fprintf(file, "Squall %s, %s %s/%s, started %s\n",
		version, runtime.Version(), runtime.GOOS, runtime.GOARCH, time.Now().UTC().Format(time.RFC3339))
	if err == nil {
		err = debug.SetCrashOutput(file, debug.CrashOptions{})
	}
	stop = func() {
		_ = debug.SetCrashOutput(nil, debug.CrashOptions{}) // cannot fail for nil
		_ = os.Remove(file.Name())                          // one left behind is collected later
	}
	if err != nil {
		stop()
		return earlier, nil, err
	}
	return earlier, stop, nil
}

// abandoned is the age at which a log with no crash in it is removed: its editor was killed.
const abandoned = 30 * 24 * time.Hour

// collect renames the logs that hold a crash, and returns the last.
func collect(dir string) (last string) {
	entries, _ := os.ReadDir(dir) // a folder that cannot be read has nothing to report
	for _, entry := range entries {
		path := filepath.Join(dir, entry.Name())
		if running, _ := filepath.Match("running-*.log", entry.Name()); !running {
			continue
		}
		info, err := entry.Info()
		text, readErr := os.ReadFile(path)
		if err != nil || readErr != nil {
			continue
		}
		switch {
		case bytes.Count(text, []byte("\n")) > 1: // more than the heading that Start wrote
			kept := filepath.Join(dir, info.ModTime().UTC().Format("crash-20060102-150405.log"))
			if os.Rename(path, kept) == nil {
				last = kept
			}
		case time.Since(info.ModTime()) > abandoned:
			_ = os.Remove(path) // tried again next time
		}
	}
	return last
}
