package audio

import (
	"bytes"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	_ "github.com/squall/squall/editor/internal/locale" // or Fyne would add to the output
)

// note is a frame whose left and right are 0.25 and -0.5.
var note = []byte{0, 0, 0x80, 0x3e, 0, 0, 0, 0xbf}

// TestMain lets a test run a speaker in a process of its own, since each process gets one try at the device.
func TestMain(m *testing.M) {
	if os.Getenv("SQUALL_TEST_SPEAKER") == "" {
		os.Exit(m.Run())
	}
	s := newSpeaker(bytes.NewReader(bytes.Repeat(note, 100_000)))
	s.Mute()
	audible := s.Unmute()
	if audible {
		s.Mute()
		s.Unmute()
		_, _ = io.Copy(io.Discard, os.Stdin) // plays until it is told to stop
	}
	fmt.Print("audible: ", audible)
}

func withALSA(t *testing.T, config string) *exec.Cmd {
	t.Helper()
	path := filepath.Join(t.TempDir(), "alsa.conf")
	if err := os.WriteFile(path, []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	child := exec.CommandContext(t.Context(), os.Args[0])
	child.Env = append(os.Environ(), "SQUALL_TEST_SPEAKER=1", "ALSA_CONFIG_PATH="+path)
	return child
}

func TestNoDeviceIsNoError(t *testing.T) {
	if output, err := withALSA(t, "").CombinedOutput(); err != nil || string(output) != "audible: false" {
		t.Errorf("got %q, %v", output, err)
	}
}

func TestSoundReachesTheDevice(t *testing.T) {
	child := withALSA(t, `pcm.default { type file; slave.pcm { type null }; file 1; format raw }`)
	_, inErr := child.StdinPipe()
	played, outErr := child.StdoutPipe()
	if inErr != nil || outErr != nil || child.Start() != nil {
		t.Fatal("cannot start the player")
	}
	t.Cleanup(func() { _ = child.Wait() }) // the test's context ends it
	// This device takes sound as fast as it comes, so there is silence while the player starts.
	heard := make([]byte, 1<<16)
	for range 1 << 14 {
		if _, err := io.ReadFull(played, heard); err != nil {
			t.Fatalf("the player stopped: %v", err)
		}
		if bytes.Contains(heard, bytes.Repeat(note, 100)) {
			return
		}
	}
	t.Error("the note was never played")
}
