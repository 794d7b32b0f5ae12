package convert

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strconv"
	"strings"
	"time"
)

const (
	// progressFile is where a tool may keep the share of its work that is done.
	progressFile = "progress"
	// progressInterval is how often that file is read.
	progressInterval = 100 * time.Millisecond
	// keptOutput is how many of the last bytes that a tool prints are kept, to explain a failure.
	keptOutput = 4096
	shownLines = 4
)

// run runs the job's tool until it ends, the context does or the time limit is reached. It leaves no process behind.
func (j *job) run(ctx context.Context, args ...string) error {
	limited, cancel := context.WithTimeout(ctx, j.TimeLimit)
	defer cancel()
	var output tail
	command := exec.Command(j.programs[0], args...)
	command.Dir = j.folder
	command.Env = j.environment()
	command.Stdout = &output
	command.Stderr = &output
	command.WaitDelay = time.Second // A process that the tool leaves behind may hold its output open.

	// Linux ends the tool when the thread that started it ends, so keep that thread until then.
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	killTree, err := startTree(command)
	if err != nil {
		return fmt.Errorf("%s cannot be started: %w", j.tool(), err)
	}
	ended := make(chan struct{})
	go func() {
		_ = command.Wait() // The exit status is read below.
		close(ended)
	}()
	j.followProgress(limited, ended)
	killTree()
	<-ended

	switch {
	case ctx.Err() != nil:
		return ctx.Err()
	case command.ProcessState.Success():
		return nil
	case limited.Err() != nil:
		return fmt.Errorf("%s was stopped at the time limit of %v; export the level as plain glTF yourself, or export part of it", j.tool(), j.TimeLimit)
	}
	return fmt.Errorf("%s could not convert it (%v); check that the file opens there, and export it as plain glTF%s",
		j.tool(), command.ProcessState, output.lastLines())
}

// environment lets the tool find the job's other programs, and a Node.js that is installed beside it.
// Its temporary files go in the job's folder, so that they are removed even if it is killed.
func (j *job) environment() []string {
	var folders []string
	for _, program := range j.programs {
		folders = append(folders, filepath.Dir(program))
	}
	path := strings.Join(append(folders, os.Getenv("PATH")), string(filepath.ListSeparator))
	return append(os.Environ(), "PATH="+path, "TMPDIR="+j.folder, "TMP="+j.folder, "TEMP="+j.folder, "NO_COLOR=1")
}

// followProgress reports progress until the tool or the context ends.
func (j *job) followProgress(ctx context.Context, ended <-chan struct{}) {
	// Between the tool's own reports the figure creeps on, so that a long step does not look like a hang.
	const creep, ceiling = 0.003, 0.95
	ticker := time.NewTicker(progressInterval)
	defer ticker.Stop()
	done := 0.0
	for {
		select {
		case <-ctx.Done():
			return
		case <-ended:
			return
		case <-ticker.C:
		}
		text, _ := os.ReadFile(filepath.Join(j.folder, progressFile)) // A missing or half-written file counts as 0.
		reported, _ := strconv.ParseFloat(string(text), 64)
		done = max(done+(ceiling-done)*creep, min(reported, ceiling))
		j.Progress(done)
	}
}

// A tail keeps the end of what is written to it.
type tail struct{ data []byte }

func (t *tail) Write(data []byte) (int, error) {
	t.data = append(t.data, data...)
	t.data = t.data[max(0, len(t.data)-keptOutput):]
	return len(data), nil
}

// lastLines returns the last few lines that are not blank, each indented on a line of its own.
func (t *tail) lastLines() string {
	var lines []string
	for line := range bytes.Lines(bytes.ToValidUTF8(t.data, nil)) {
		if text := bytes.TrimSpace(line); len(text) > 0 {
			lines = append(lines, fmt.Sprintf("\n  %.300s", text))
		}
	}
	return strings.Join(lines[max(0, len(lines)-shownLines):], "")
}
