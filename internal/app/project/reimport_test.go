package project

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/squall/squall/internal/tests/testkit"
)

// townInBothPlaces returns a project in folder/weather whose two places show folder/art/town.glb.
func townInBothPlaces(t *testing.T, folder string) *Project {
	town := writeIn(t, folder, "art/town.glb", canopyGLB(t, 1))
	testkit.OK(t, os.Mkdir(filepath.Join(folder, "weather"), 0o777))
	p := closing(t, testkit.Must(Create(filepath.Join(folder, "weather", "game.squall"), []byte(twoPlaces))))
	importScene(t, p, town, "a", SceneOptions{Scale: 3})
	importScene(t, p, town, "b", SceneOptions{})
	testkit.OK(t, p.Save())
	return p
}

// bothUpdated is what that project shows once a town of 8 triangles has been imported.
var bothUpdated = []string{"scenes/town.glb 3 8", "scenes/town.glb 1 8"}

func changed(t *testing.T, p *Project, file string) bool {
	_, changed := p.SceneChanged(t.Context(), file)
	return changed
}

func TestALevelIsFollowedWhenTheGamesFolderIsMovedOrCopied(t *testing.T) {
	for name, transfer := range map[string]func(from, to string) error{
		"moved":  os.Rename,
		"copied": func(from, to string) error { return os.CopyFS(to, os.DirFS(from)) },
	} {
		t.Run(name, func(t *testing.T) {
			from, to := filepath.Join(t.TempDir(), "old"), filepath.Join(t.TempDir(), "new")
			testkit.OK(t, townInBothPlaces(t, from).Close())
			testkit.OK(t, transfer(from, to))
			p := closing(t, testkit.Must(Open(filepath.Join(to, "weather", "game.squall"))))
			testkit.Equal(t, changed(t, p, "scenes/town.glb"), false)

			town := writeIn(t, to, "art/town.glb", canopyGLB(t, 2))
			origin, _ := p.SceneOrigin("scenes/town.glb")
			testkit.Equal(t, origin.Path, town)
			testkit.Equal(t, changed(t, p, "scenes/town.glb"), true)
			importScene(t, p, town, "a", SceneOptions{})
			testkit.Equal(t, shownScenes(t, p), bothUpdated)
			testkit.Equal(t, changed(t, p, "scenes/town.glb"), false)
			testkit.OK(t, p.Undo())
			testkit.Equal(t, changed(t, p, "scenes/town.glb"), true)
		})
	}
}

func TestALevelThatHasMovedAloneIsKnownByItsName(t *testing.T) {
	folder := t.TempDir()
	p := townInBothPlaces(t, folder)
	testkit.OK(t, os.RemoveAll(filepath.Join(folder, "art")))
	testkit.Equal(t, changed(t, p, "scenes/town.glb"), false)
	importScene(t, p, writeIn(t, folder, "levels/Town.glb", canopyGLB(t, 2)), "b", SceneOptions{})
	testkit.Equal(t, shownScenes(t, p), bothUpdated)
}

func TestALevelIsKnownAfterItsWorldIsExportedAndImported(t *testing.T) {
	folder := t.TempDir()
	document := filepath.Join(t.TempDir(), "world.json")
	testkit.OK(t, townInBothPlaces(t, folder).Source().Export(document))
	p := create(t, twoPlaces)
	testkit.OK(t, importPath(t, p, document, ""))
	imported := testkit.Must(ReadImport(t.Context(), writeIn(t, folder, "art/town.glb", canopyGLB(t, 2)), ImportOptions{}))
	testkit.Equal(t, p.SceneNotice(imported, "a"), "This also updates the level in b.")
	testkit.OK(t, p.Import(t.Context(), imported, "a"))
	testkit.Equal(t, shownScenes(t, p), bothUpdated)
}

func TestAnOriginFromTheFirstReleaseStillCounts(t *testing.T) {
	p := create(t, `{"format": 1, "places": [{"id": "a"}, {"id": "b", "scene": "quay.glb"}]}`, Asset{"quay.glb", []byte(canopyGLB(t, 1))})
	town := writeIn(t, t.TempDir(), "town.glb", canopyGLB(t, 2))
	testkit.OK(t, p.Remember("scene origin "+p.Snapshot().Assets.Hash("quay.glb"), map[string]string{"path": town}))
	importScene(t, p, town, "a", SceneOptions{})
	testkit.Equal(t, shownScenes(t, p), []string{"quay.glb 1 8", "quay.glb 1 8"})
}

func TestAnotherFileOfTheSameNameIsKeptApartUnlessItReplaces(t *testing.T) {
	p := townInBothPlaces(t, t.TempDir())
	other := writeIn(t, t.TempDir(), "town.glb", canopyGLB(t, 2))
	imported := testkit.Must(ReadImport(t.Context(), other, ImportOptions{}))
	testkit.WantText(t, p.SceneNotice(imported, "a"), "stays in b", "scenes/town-2.glb")

	imported = testkit.Must(ReadImport(t.Context(), other, ImportOptions{Replace: true}))
	testkit.OK(t, p.Import(t.Context(), imported, "a"))
	testkit.Equal(t, shownScenes(t, p), bothUpdated)
}

func TestTwoLevelsOfOneContentKeepTheirOwnOrigins(t *testing.T) {
	p, folder := create(t, twoPlaces), t.TempDir()
	importScene(t, p, writeIn(t, folder, "day.glb", canopyGLB(t, 1)), "a", SceneOptions{})
	importScene(t, p, writeIn(t, folder, "night.glb", canopyGLB(t, 1)), "b", SceneOptions{})
	writeIn(t, folder, "day.glb", canopyGLB(t, 2))
	testkit.Equal(t, []bool{changed(t, p, "scenes/day.glb"), changed(t, p, "scenes/night.glb")}, []bool{true, false})
}

func TestAChangeToAnyFileOfALevelIsNoticed(t *testing.T) {
	const stored = "scenes/level.glb"
	p, folder := create(t, twoPlaces), t.TempDir()
	zeros := string(make([]byte, 36))
	buffer := writeIn(t, folder, "Data/level.bin", zeros)
	longAgo := time.Now().Add(-time.Hour) // so that its hash is kept
	testkit.OK(t, os.Chtimes(buffer, longAgo, longAgo))
	importScene(t, p, writeIn(t, folder, "level.gltf", looseTriangle(`data\level.bin`)), "a", SceneOptions{})
	testkit.Equal(t, changed(t, p, stored), false)

	writeIn(t, folder, "Data/level.bin", zeros[1:]+"\x01")
	first, isChanged := p.SceneChanged(t.Context(), stored)
	testkit.Equal(t, isChanged, true)
	writeIn(t, folder, "Data/level.bin", zeros)
	testkit.Equal(t, changed(t, p, stored), false)

	writeIn(t, folder, "gone.png", "a texture that was missing")
	second, isChanged := p.SceneChanged(t.Context(), stored)
	testkit.Equal(t, isChanged && second != first, true)
}

func TestAPackagesVariantsOfALevelBecomeOneAgain(t *testing.T) {
	const packaged = `{"format": 2, "places": [
		{"id": "a", "scene": {"file": "scenes/town.glb", "scale": 3}},
		{"id": "b", "scene": {"file": "scenes/town~2.glb", "parts": [{"name": "*", "role": "open"}]}}]}`
	for _, place := range []string{"a", "b"} {
		old := []byte(canopyGLB(t, 1))
		p := create(t, packaged, Asset{"scenes/town.glb", old}, Asset{"scenes/town~2.glb", old})
		importScene(t, p, writeIn(t, t.TempDir(), "town.glb", canopyGLB(t, 2)), place, SceneOptions{})
		testkit.Equal(t, shownScenes(t, p), bothUpdated)
	}
}

func TestNamesThatRepeatAreCounted(t *testing.T) {
	testkit.Equal(t, someOf([]string{"Pine", "a", "Pine", "b", "c", "d", "e", "e", "Pine"}), `"Pine" × 3, "a", "b", "c", "d" and 2 more`)
}
