package released

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/tests/testkit"
)

// exportHashes exports a project, and returns the hashes of its document and of each file beside it.
func exportHashes(t *testing.T, path string) map[string]string {
	t.Helper()
	folder := t.TempDir()
	squall(t, "export", path, "-o", filepath.Join(folder, "world.json"))
	hashes := map[string]string{}
	testkit.OK(t, fs.WalkDir(os.DirFS(folder), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			hashes[name] = hash(read(t, folder, name))
		}
		return err
	}))
	return hashes
}

func TestProjectOpensWhole(t *testing.T) {
	path := unpack(t, "harbour.squall")
	stored := hash(read(t, path))
	squall(t, "check", path)
	checkHarbourByCommand(t, path)

	releases := lines(string(squall(t, "releases", path)))
	id, _, _ := strings.Cut(releases[0], "\t")
	checkValues(t, "project.json", map[string]any{
		"history":        lines(string(squall(t, "history", path))),
		"releases":       releases,
		"saved":          exportHashes(t, path),
		"released world": hash(read(t, publish(t, path, "--release", id), "world.json")),
	})

	p := testkit.Must(project.OpenReadOnly(path))
	var note string
	testkit.Must(p.Recall("fixture", &note))
	testkit.OK(t, p.Close())
	testkit.Equal(t, note, "kept outside the history")
	testkit.Equal(t, hash(read(t, path)), stored)
}

func TestProjectUndoesAndRedoesEveryStep(t *testing.T) {
	path := unpack(t, "harbour.squall")
	steps := len(lines(string(squall(t, "history", path))))
	squall(t, "save", path)
	unsaved := exportHashes(t, path)
	squall(t, "redo", path) // the last step was left undone

	worlds := make([]map[string]string, steps+1)
	for step := steps; step > 0; step-- {
		worlds[step] = exportHashes(t, path)
		squall(t, "undo", path)
	}
	worlds[0] = exportHashes(t, path)
	checkValues(t, "steps.json", worlds)
	testkit.Equal(t, unsaved, worlds[steps-1])

	for _, want := range worlds[1:] {
		squall(t, "redo", path)
		testkit.Equal(t, exportHashes(t, path), want)
	}
	squall(t, "check", path)
}
