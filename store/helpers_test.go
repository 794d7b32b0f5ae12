package store

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
)

func wantError(t testing.TB, err, want error, text string) {
	t.Helper()
	if !errors.Is(err, want) || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want %q with %q", err, want, text)
	}
}

// world is about as long as a small real one. Worlds differ in two distant lines, as they do
// after a slider has changed a value and an epoch.
func world(n int) []byte {
	var text bytes.Buffer
	for line := range 120 {
		value := line
		if line == 40 || line == 60 {
			value = n * 7919 * line
		}
		fmt.Fprintf(&text, "      \"setting%d\": %d,\n", line, value)
	}
	return text.Bytes()
}

func noise(seed byte, size int) []byte {
	data := make([]byte, size)
	_, _ = rand.NewChaCha8([32]byte{seed}).Read(data)
	return data
}

func tempPath(t testing.TB) string { return filepath.Join(t.TempDir(), "harbour.squall") }

// create makes a project that holds world 0, and checks its integrity when the test ends.
func create(t testing.TB) (*Store, string) {
	path := tempPath(t)
	s := testkit.Must(Create(path, world(0), nil))
	t.Cleanup(func() {
		_ = s.Close()
		checkIntegrity(t, s.file.path)
	})
	return s, path
}

// checkIntegrity has both our checks and bbolt's own pass a closed file.
func checkIntegrity(t testing.TB, path string) {
	t.Helper()
	s := testkit.Must(Open(path, ReadOnly))
	defer func() { testkit.OK(t, s.Close()) }()
	testkit.OK(t, s.Verify())
	tx := testkit.Must(s.file.db.Begin(false))
	for err := range tx.Check() {
		t.Errorf("bbolt: %v", err)
	}
	testkit.OK(t, tx.Rollback())
}

func reopen(t testing.TB, s *Store, mode Mode) *Store {
	t.Helper()
	testkit.OK(t, s.Close())
	return open(t, s.file.path, mode)
}

func open(t testing.TB, path string, mode Mode) *Store {
	t.Helper()
	s := testkit.Must(Open(path, mode))
	t.Cleanup(func() { _ = s.Close() })
	return s
}

// edit commits world n with the current assets.
func edit(s *Store, n int) error {
	return s.Commit(fmt.Sprint("Edit ", n), State{world(n), s.Status().Current.Assets})
}

func editAll(t testing.TB, s *Store, from, to int) {
	t.Helper()
	s.file.db.NoSync = true
	for n := from; n <= to; n++ {
		testkit.OK(t, edit(s, n))
	}
	s.file.db.NoSync = false
}

func wantWorlds(t testing.TB, s *Store, current, saved int) {
	t.Helper()
	status := s.Status()
	if !bytes.Equal(status.Current.World, world(current)) || !bytes.Equal(status.Saved.World, world(saved)) {
		t.Fatalf("at step %d, want world %d with %d saved", status.Step, current, saved)
	}
}

// A picture is everything that can be read from a store. What could not be read is left out.
type picture map[string]string

func look(s *Store) (p picture, err error) {
	status := s.Status()
	p = picture{"status": fmt.Sprint(status.Step, status.Revision, status.Unsaved)}
	add := func(name string, data []byte, failed error) {
		err = errors.Join(err, failed)
		if failed == nil {
			p[name] = BlobOf(data).SHA256
		}
	}
	addState := func(name string, state State, failed error) {
		add(name, versionOf(state).text, failed)
		for asset, b := range state.Assets {
			data, failed := s.Asset(b)
			add(name+" "+asset, data, failed)
		}
	}
	addState("current", status.Current, nil)
	addState("saved", status.Saved, nil)
	history, failed := s.History()
	for i, step := range history.Steps {
		history.Steps[i] = Step{Number: step.Number, Label: step.Label}
	}
	add("history", encode(history), failed)
	for _, position := range []int{s.head.Oldest, s.head.Newest} {
		v, failed := s.versionAt(position)
		addState(fmt.Sprint("step ", position), v.State, failed)
	}
	note, failed := s.Note("view")
	add("note", note, failed)
	releases, failed := s.Releases()
	add("releases", encode(len(releases)), failed)
	for _, release := range releases {
		state, failed := s.ReadRelease(release.ID)
		addState("release "+release.Label, state, failed)
	}
	return p, err
}

func lookAt(t testing.TB, path string) picture {
	t.Helper()
	s := testkit.Must(Open(path, ReadOnly))
	defer func() { testkit.OK(t, s.Close()) }()
	return testkit.Must(look(s))
}

// furnish gives a new store some of everything: world 0 to 62 in the history, 50 saved, 60 current.
func furnish(t testing.TB, s *Store) {
	t.Helper()
	scene := testkit.Must(s.PutAsset(noise(1, chunkSize+500)))
	sound := testkit.Must(s.PutAsset(noise(2, 3000)))
	testkit.OK(t, s.Commit("Import", State{world(1), map[string]Blob{"level.glb": scene, "rain.wav": sound}}))
	editAll(t, s, 2, 50)
	testkit.OK(t, s.Save())
	testkit.Must(s.AddRelease("first", s.Status().Saved))
	testkit.OK(t, s.SetNote("view", []byte(`{"playhead": 1800000000}`)))
	editAll(t, s, 51, 62)
	testkit.OK(t, s.Jump(60, nil))
}

// furnished returns the bytes of a furnished project and of its backup, and its picture.
func furnished(t testing.TB) (file, backup []byte, want picture) {
	s, path := create(t)
	furnish(t, s)
	want = testkit.Must(look(s))
	testkit.OK(t, s.Close())
	return testkit.Must(os.ReadFile(path))[:usedBytes(t, path)], testkit.Must(os.ReadFile(backupPath(path))), want
}

// usedBytes leaves out the room that a file has grown ahead of its pages.
func usedBytes(t testing.TB, path string) int {
	s := testkit.Must(Open(path, ReadOnly))
	tx := testkit.Must(s.file.db.Begin(false))
	size := tx.Size()
	testkit.OK(t, errors.Join(tx.Rollback(), s.Close()))
	return int(size)
}

func writeFile(t testing.TB, path string, data []byte) {
	t.Helper()
	testkit.OK(t, os.WriteFile(path, data, 0o666))
}

func wantBytes(t testing.TB, path string, want []byte) {
	t.Helper()
	if !bytes.Equal(testkit.Must(os.ReadFile(path)), want) {
		t.Fatalf("%s was changed", path)
	}
}

func sizeOf(t testing.TB, path string) int { return int(testkit.Must(os.Stat(path)).Size()) }

func namesIn(t testing.TB, folder string) (names []string) {
	for _, entry := range testkit.Must(os.ReadDir(folder)) {
		names = append(names, entry.Name())
	}
	return names
}
