package project

import (
	"bytes"
	"context"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/store"
	"github.com/squall/squall/weather"
)

const (
	plainWorld = `{"format": 1, "places": [{"id": "quay", "look": {"sunIntensity": 0}}, {"id": "hill"}]}`
	sceneWorld = `{"format": 1, "places": [{"id": "quay", "scene": {"file": "scenes/quay.glb"}}]}`
	sceneName  = "scenes/quay.glb"
)

func wantIs(t testing.TB, err, want error) {
	t.Helper()
	if !errors.Is(err, want) {
		t.Fatalf("got %v, want %q", err, want)
	}
}

func wantMessage(t testing.TB, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Fatalf("got %v, want %q", err, text)
	}
}

// closing closes a project when the test ends, after checking its file.
func closing(t testing.TB, p *Project) *Project {
	t.Cleanup(func() {
		if err := p.Verify(context.Background()); !errors.Is(err, store.ErrClosed) {
			testkit.OK(t, errors.Join(err, p.Close()))
		}
	})
	return p
}

func create(t testing.TB, document string, assets ...Asset) *Project {
	return closing(t, testkit.Must(Create(filepath.Join(t.TempDir(), "harbour.squall"), []byte(document), assets...)))
}

func reopen(t testing.TB, p *Project, open func(string) (*Project, error)) *Project {
	t.Helper()
	testkit.OK(t, p.Close())
	return closing(t, testkit.Must(open(p.Snapshot().Path)))
}

func setSun(intensity float64) Change {
	return func(d *weather.Document) error {
		d.Places[0].Look.SunIntensity = intensity
		return nil
	}
}

func sunOf(world *weather.World) float64 { return world.Document().Places[0].Look.SunIntensity }

func editSun(p *Project, intensity float64) error {
	return p.Edit(p.Snapshot().Revision, "Set the sun", setSun(intensity))
}

func wantSun(t testing.TB, p *Project, current, saved float64) {
	t.Helper()
	s := p.Snapshot()
	testkit.Equal(t, []float64{sunOf(s.World), sunOf(s.Saved)}, []float64{current, saved})
}

func stepCount(t testing.TB, p *Project) int { return len(testkit.Must(p.History()).Steps) }

func TestUnsavedStepsAreRestored(t *testing.T) {
	p := create(t, plainWorld)
	before := p.Snapshot()
	testkit.OK(t, errors.Join(editSun(p, 1), p.Save(), editSun(p, 2), editSun(p, 3), p.Undo()))
	testkit.Equal(t, sunOf(before.World), 0)
	testkit.Equal(t, []any{before.Name(), p.Restored()}, []any{"harbour", false})

	p = reopen(t, p, Open)
	wantSun(t, p, 2, 1)
	testkit.Equal(t, []any{p.Restored(), p.Snapshot().Redo}, []any{true, "Set the sun"})
	testkit.OK(t, p.Discard())
	wantSun(t, p, 1, 1)
	testkit.OK(t, p.Undo())
	wantSun(t, p, 2, 1)
	testkit.OK(t, p.Jump(0))
	wantSun(t, p, 0, 1)
}

func TestRandomRunsAgreeWithAModel(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	p := create(t, plainWorld)
	suns, at, saved := []float64{0}, 0, 0.0
	record := func(sun float64) {
		if sun != suns[at] {
			suns, at = append(suns[:at+1], sun), at+1
		}
	}
	for range 400 {
		switch sun := float64(random.IntN(5)); random.IntN(10) {
		case 0, 1:
			testkit.OK(t, editSun(p, sun))
			record(sun)
		case 2:
			g := testkit.Must(p.Begin(p.Snapshot().Revision, "Drag"))
			testkit.OK(t, errors.Join(g.Preview(setSun(9)), g.Preview(setSun(sun)), g.Commit()))
			record(sun)
		case 3, 4:
			testkit.Equal(t, errors.Is(p.Undo(), ErrNothingToUndo), at == 0)
			at = max(at-1, 0)
		case 5, 6:
			testkit.Equal(t, errors.Is(p.Redo(), ErrNothingToRedo), at == len(suns)-1)
			at = min(at+1, len(suns)-1)
		case 7:
			testkit.OK(t, p.Save())
			saved = suns[at]
		case 8:
			testkit.OK(t, p.Discard())
			record(saved)
		case 9:
			p = reopen(t, p, Open)
		}
		wantSun(t, p, suns[at], saved)
		testkit.Equal(t, []any{p.Snapshot().Unsaved, p.Snapshot().Step, stepCount(t, p)}, []any{suns[at] != saved, at, len(suns) - 1})
	}
}

func TestRefusedAndEmptyEditsLeaveNoTrace(t *testing.T) {
	p := create(t, plainWorld)
	stale := p.Snapshot().Revision
	testkit.OK(t, errors.Join(editSun(p, 1), p.Undo()))
	before, told := p.Snapshot(), 0
	p.Watch(func() { told++ })

	wantIs(t, p.Edit(stale, "Late", setSun(2)), ErrStale)
	_, err := p.Begin(stale, "Late")
	wantIs(t, err, ErrStale)
	wantMessage(t, editSun(p, -1), "places[0].look.sunIntensity")
	wantIs(t, p.Edit(before.Revision, "Give up", func(*weather.Document) error { return fs.ErrInvalid }), fs.ErrInvalid)
	testkit.OK(t, errors.Join(editSun(p, 0), p.Discard(), p.Save()))
	testkit.Equal(t, []any{p.Snapshot() == before, told, p.Snapshot().Redo}, []any{true, 0, "Set the sun"})

	testkit.OK(t, p.Redo())
	testkit.Equal(t, told, 1)
}

func TestAWorldStoredWithFewerKeysIsNotEditedByLookingAtIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.squall")
	testkit.OK(t, testkit.Must(store.Create(path, []byte(plainWorld), nil)).Close())
	p := closing(t, testkit.Must(Open(path)))
	testkit.OK(t, errors.Join(editSun(p, 0), editSun(p, 1), p.Undo(), editSun(p, 0)))
	testkit.Equal(t, []any{p.Snapshot().Unsaved, p.Snapshot().Step}, []any{false, 0})
}

func TestADragIsOneStep(t *testing.T) {
	p := create(t, plainWorld)
	file := testkit.Must(os.ReadFile(p.Snapshot().Path))
	g := testkit.Must(p.Begin(p.Snapshot().Revision, "Drag"))
	for n := 1; n <= 500; n++ {
		testkit.OK(t, g.Preview(setSun(float64(n)/100)))
	}
	wantMessage(t, g.Preview(setSun(-1)), "sunIntensity")
	wantSun(t, p, 5, 0)
	testkit.Equal(t, p.Snapshot().Previewing, true)
	testkit.Equal(t, bytes.Equal(testkit.Must(os.ReadFile(p.Snapshot().Path)), file), true)

	testkit.OK(t, g.Commit())
	wantSun(t, p, 5, 0)
	testkit.Equal(t, []any{stepCount(t, p), p.Snapshot().Undo, p.Snapshot().Previewing}, []any{1, "Drag", false})
	wantIs(t, g.Commit(), ErrStale)
}

func TestAGestureThatEndsOtherwiseLeavesNoStep(t *testing.T) {
	p := create(t, plainWorld)
	drag := func() *Gesture {
		g := testkit.Must(p.Begin(p.Snapshot().Revision, "Drag"))
		testkit.OK(t, g.Preview(setSun(5)))
		return g
	}
	g := drag()
	testkit.OK(t, p.Save())
	wantSun(t, p, 5, 0)
	g.Cancel()
	wantSun(t, p, 0, 0)

	g = drag()
	testkit.OK(t, editSun(p, 1))
	wantIs(t, g.Preview(setSun(6)), ErrStale)
	wantIs(t, g.Commit(), ErrStale)
	wantSun(t, p, 1, 0)
	testkit.Equal(t, stepCount(t, p), 1)
}

func TestAFailedCommitShowsTheLastGoodWorld(t *testing.T) {
	p := create(t, plainWorld)
	testkit.OK(t, errors.Join(editSun(p, 1), os.Remove(p.Snapshot().Path)))
	g := testkit.Must(p.Begin(p.Snapshot().Revision, "Drag"))
	testkit.OK(t, g.Preview(setSun(5)))
	wantIs(t, g.Commit(), store.ErrGone)
	wantSun(t, p, 1, 0)

	testkit.OK(t, errors.Join(p.SaveAs(p.Snapshot().Path, false), p.Undo()))
	wantSun(t, p, 0, 1)
}

func TestCommandsSaveAtOnceAndStopAtUnsavedSteps(t *testing.T) {
	p := reopen(t, create(t, plainWorld), OpenForCommand)
	testkit.OK(t, errors.Join(editSun(p, 1), editSun(p, 2), p.Undo()))
	wantSun(t, p, 1, 1)

	p = reopen(t, p, Open)
	testkit.OK(t, errors.Join(editSun(p, 3), p.Close()))
	_, err := OpenForCommand(p.Snapshot().Path)
	wantIs(t, err, ErrUnsaved)
	wantMessage(t, err, "squall discard "+p.Snapshot().Path)
	wantSun(t, reopen(t, p, Open), 3, 1)
}

func TestScratchProjects(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "data")
	scratch := func(string) (*Project, error) { return OpenScratch(folder, []byte(plainWorld)) }
	p := testkit.Must(scratch(""))
	testkit.OK(t, editSun(p, 1))
	p = reopen(t, p, scratch)
	wantSun(t, p, 1, 0)
	testkit.Equal(t, []any{p.Snapshot().Name(), p.Snapshot().Scratch}, []any{"Scratch", true})

	damaged := filepath.Join(folder, "Scratch 2.squall")
	testkit.OK(t, os.WriteFile(damaged, nil, 0o666))
	other := closing(t, testkit.Must(scratch(""))).Snapshot()
	testkit.Equal(t, []any{other.Name(), len(other.Notices), strings.Contains(other.Notices[0], damaged)}, []any{"Scratch 3", 1, true})

	testkit.OK(t, p.SaveAs(filepath.Join(t.TempDir(), "named.squall"), false))
	testkit.Equal(t, []any{p.Snapshot().Name(), p.Snapshot().Scratch}, []any{"named", false})
	wantSun(t, p, 1, 1)
}

func TestAssetsFollowTheHistory(t *testing.T) {
	p := create(t, sceneWorld, Asset{sceneName, []byte("first")})
	scene := func() string { return string(testkit.Must(p.Snapshot().Assets.Read(sceneName))) }
	hash := p.Snapshot().Assets.Hash(sceneName)
	testkit.OK(t, p.Edit(p.Snapshot().Revision, "Re-import", func(*weather.Document) error { return nil }, Asset{sceneName, []byte("second")}))
	testkit.Equal(t, []any{scene(), p.Snapshot().Unsaved, p.Snapshot().Assets.Hash(sceneName) == hash}, []any{"second", true, false})
	testkit.Equal(t, string(testkit.Must(p.Source().Assets.Read(sceneName))), "first")

	p = reopen(t, p, Open)
	testkit.OK(t, p.Undo())
	testkit.Equal(t, scene(), "first")
	wantIs(t, p.Edit(p.Snapshot().Revision, "Rename", func(d *weather.Document) error {
		d.Places[0].Scene.File = "other.glb"
		return nil
	}), fs.ErrNotExist)
}

func TestWhatIsRememberedStaysOutOfTheHistory(t *testing.T) {
	type view struct{ Playhead float64 }
	p := create(t, plainWorld)
	testkit.OK(t, errors.Join(editSun(p, 1), p.Remember("view", view{1800000000.25}), p.Undo()))
	p = reopen(t, p, Open)
	var got view
	testkit.Equal(t, []any{testkit.Must(p.Recall("view", &got)), got, p.Snapshot().Unsaved}, []any{true, view{1800000000.25}, false})
	testkit.OK(t, p.Remember("view", nil))
	testkit.Equal(t, testkit.Must(p.Recall("view", &got)), false)
}

func TestReleasesOutliveEdits(t *testing.T) {
	p := create(t, sceneWorld, Asset{sceneName, []byte("first")})
	want := p.Snapshot().World.Pinned().JSON()
	testkit.OK(t, p.Edit(p.Snapshot().Revision, "Re-import", setSun(1), Asset{sceneName, []byte("second")}))
	first := testkit.Must(p.AddRelease("First", p.Source()))
	testkit.Equal(t, testkit.Must(p.AddRelease("Again", p.Source())), first)
	swapped := testkit.Must(p.AddRelease("Swapped", p.Source().With(p.Snapshot().Saved, Asset{sceneName, []byte("third")})))
	testkit.OK(t, p.Save())

	p = reopen(t, p, OpenReadOnly)
	testkit.Equal(t, testkit.Must(p.Releases()), []store.Release{first, swapped})
	for id, scene := range map[string]string{first.ID: "first", swapped.ID: "third"} {
		release := testkit.Must(p.Release(id))
		testkit.Equal(t, string(release.World.JSON()), string(want))
		testkit.Equal(t, string(testkit.Must(release.Assets.Read(sceneName))), scene)
	}
}
