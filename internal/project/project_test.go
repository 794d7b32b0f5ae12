package project

import (
	"bytes"
	"errors"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/squall/squall/store"
	"github.com/squall/squall/weather"
)

const (
	plainWorld = `{"format": 1, "places": [{"id": "quay", "look": {"sunIntensity": 0}}, {"id": "hill"}]}`
	sceneWorld = `{"format": 1, "places": [{"id": "quay", "scene": {"file": "scenes/quay.glb"}}]}`
	sceneName  = "scenes/quay.glb"
)

func ok(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// must unwraps a result: must(f())(t).
func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		ok(t, err)
		return value
	}
}

func equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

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
		if err := p.Verify(); !errors.Is(err, store.ErrClosed) {
			ok(t, errors.Join(err, p.Close()))
		}
	})
	return p
}

func create(t testing.TB, document string, assets ...Asset) *Project {
	return closing(t, must(Create(filepath.Join(t.TempDir(), "harbour.squall"), []byte(document), assets...))(t))
}

func reopen(t testing.TB, p *Project, open func(string) (*Project, error)) *Project {
	t.Helper()
	ok(t, p.Close())
	return closing(t, must(open(p.Snapshot().Path))(t))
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
	equal(t, []float64{sunOf(s.World), sunOf(s.Saved)}, []float64{current, saved})
}

func stepCount(t testing.TB, p *Project) int { return len(must(p.History())(t).Steps) }

func TestUnsavedStepsAreRestored(t *testing.T) {
	p := create(t, plainWorld)
	before := p.Snapshot()
	ok(t, errors.Join(editSun(p, 1), p.Save(), editSun(p, 2), editSun(p, 3), p.Undo()))
	equal(t, sunOf(before.World), 0)
	equal(t, []any{before.Name(), p.Restored()}, []any{"harbour", false})

	p = reopen(t, p, Open)
	wantSun(t, p, 2, 1)
	equal(t, []any{p.Restored(), p.Snapshot().Redo}, []any{true, "Set the sun"})
	ok(t, p.Discard())
	wantSun(t, p, 1, 1)
	ok(t, p.Undo())
	wantSun(t, p, 2, 1)
	ok(t, p.Jump(0))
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
			ok(t, editSun(p, sun))
			record(sun)
		case 2:
			g := must(p.Begin(p.Snapshot().Revision, "Drag"))(t)
			ok(t, errors.Join(g.Preview(setSun(9)), g.Preview(setSun(sun)), g.Commit()))
			record(sun)
		case 3, 4:
			equal(t, errors.Is(p.Undo(), ErrNothingToUndo), at == 0)
			at = max(at-1, 0)
		case 5, 6:
			equal(t, errors.Is(p.Redo(), ErrNothingToRedo), at == len(suns)-1)
			at = min(at+1, len(suns)-1)
		case 7:
			ok(t, p.Save())
			saved = suns[at]
		case 8:
			ok(t, p.Discard())
			record(saved)
		case 9:
			p = reopen(t, p, Open)
		}
		wantSun(t, p, suns[at], saved)
		equal(t, []any{p.Snapshot().Unsaved, p.Snapshot().Step, stepCount(t, p)}, []any{suns[at] != saved, at, len(suns) - 1})
	}
}

func TestRefusedAndEmptyEditsLeaveNoTrace(t *testing.T) {
	p := create(t, plainWorld)
	stale := p.Snapshot().Revision
	ok(t, errors.Join(editSun(p, 1), p.Undo()))
	before, told := p.Snapshot(), 0
	p.Watch(func() { told++ })

	wantIs(t, p.Edit(stale, "Late", setSun(2)), ErrStale)
	_, err := p.Begin(stale, "Late")
	wantIs(t, err, ErrStale)
	wantMessage(t, editSun(p, -1), "places[0].look.sunIntensity")
	wantIs(t, p.Edit(before.Revision, "Give up", func(*weather.Document) error { return fs.ErrInvalid }), fs.ErrInvalid)
	ok(t, errors.Join(editSun(p, 0), p.Discard(), p.Save()))
	equal(t, []any{p.Snapshot() == before, told, p.Snapshot().Redo}, []any{true, 0, "Set the sun"})

	ok(t, p.Redo())
	equal(t, told, 1)
}

func TestAWorldStoredWithFewerKeysIsNotEditedByLookingAtIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "old.squall")
	ok(t, must(store.Create(path, []byte(plainWorld), nil))(t).Close())
	p := closing(t, must(Open(path))(t))
	ok(t, errors.Join(editSun(p, 0), editSun(p, 1), p.Undo(), editSun(p, 0)))
	equal(t, []any{p.Snapshot().Unsaved, p.Snapshot().Step}, []any{false, 0})
}

func TestADragIsOneStep(t *testing.T) {
	p := create(t, plainWorld)
	file := must(os.ReadFile(p.Snapshot().Path))(t)
	g := must(p.Begin(p.Snapshot().Revision, "Drag"))(t)
	for n := 1; n <= 500; n++ {
		ok(t, g.Preview(setSun(float64(n)/100)))
	}
	wantMessage(t, g.Preview(setSun(-1)), "sunIntensity")
	wantSun(t, p, 5, 0)
	equal(t, p.Snapshot().Previewing, true)
	equal(t, bytes.Equal(must(os.ReadFile(p.Snapshot().Path))(t), file), true)

	ok(t, g.Commit())
	wantSun(t, p, 5, 0)
	equal(t, []any{stepCount(t, p), p.Snapshot().Undo, p.Snapshot().Previewing}, []any{1, "Drag", false})
	wantIs(t, g.Commit(), ErrStale)
}

func TestAGestureThatEndsOtherwiseLeavesNoStep(t *testing.T) {
	p := create(t, plainWorld)
	drag := func() *Gesture {
		g := must(p.Begin(p.Snapshot().Revision, "Drag"))(t)
		ok(t, g.Preview(setSun(5)))
		return g
	}
	g := drag()
	ok(t, p.Save())
	wantSun(t, p, 5, 0)
	g.Cancel()
	wantSun(t, p, 0, 0)

	g = drag()
	ok(t, editSun(p, 1))
	wantIs(t, g.Preview(setSun(6)), ErrStale)
	wantIs(t, g.Commit(), ErrStale)
	wantSun(t, p, 1, 0)
	equal(t, stepCount(t, p), 1)
}

func TestAFailedCommitShowsTheLastGoodWorld(t *testing.T) {
	p := create(t, plainWorld)
	ok(t, errors.Join(editSun(p, 1), os.Remove(p.Snapshot().Path)))
	g := must(p.Begin(p.Snapshot().Revision, "Drag"))(t)
	ok(t, g.Preview(setSun(5)))
	wantIs(t, g.Commit(), store.ErrGone)
	wantSun(t, p, 1, 0)

	ok(t, errors.Join(p.SaveAs(p.Snapshot().Path, false), p.Undo()))
	wantSun(t, p, 0, 1)
}

func TestCommandsSaveAtOnceAndStopAtUnsavedSteps(t *testing.T) {
	p := reopen(t, create(t, plainWorld), OpenForCommand)
	ok(t, errors.Join(editSun(p, 1), editSun(p, 2), p.Undo()))
	wantSun(t, p, 1, 1)

	p = reopen(t, p, Open)
	ok(t, errors.Join(editSun(p, 3), p.Close()))
	_, err := OpenForCommand(p.Snapshot().Path)
	wantIs(t, err, ErrUnsaved)
	wantMessage(t, err, "squall discard "+p.Snapshot().Path)
	wantSun(t, reopen(t, p, Open), 3, 1)
}

func TestScratchProjects(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "data")
	scratch := func(string) (*Project, error) { return OpenScratch(folder, []byte(plainWorld)) }
	p := must(scratch(""))(t)
	ok(t, editSun(p, 1))
	p = reopen(t, p, scratch)
	wantSun(t, p, 1, 0)
	equal(t, []any{p.Snapshot().Name(), p.Snapshot().Scratch}, []any{"Scratch", true})

	damaged := filepath.Join(folder, "Scratch 2.squall")
	ok(t, os.WriteFile(damaged, nil, 0o666))
	other := closing(t, must(scratch(""))(t)).Snapshot()
	equal(t, []any{other.Name(), len(other.Notices), strings.Contains(other.Notices[0], damaged)}, []any{"Scratch 3", 1, true})

	ok(t, p.SaveAs(filepath.Join(t.TempDir(), "named.squall"), false))
	equal(t, []any{p.Snapshot().Name(), p.Snapshot().Scratch}, []any{"named", false})
	wantSun(t, p, 1, 1)
}

func TestAssetsFollowTheHistory(t *testing.T) {
	p := create(t, sceneWorld, Asset{sceneName, []byte("first")})
	scene := func() string { return string(must(p.Snapshot().Assets.Read(sceneName))(t)) }
	hash := p.Snapshot().Assets.Hash(sceneName)
	ok(t, p.Edit(p.Snapshot().Revision, "Re-import", func(*weather.Document) error { return nil }, Asset{sceneName, []byte("second")}))
	equal(t, []any{scene(), p.Snapshot().Unsaved, p.Snapshot().Assets.Hash(sceneName) == hash}, []any{"second", true, false})
	equal(t, string(must(p.Source().Assets.Read(sceneName))(t)), "first")

	p = reopen(t, p, Open)
	ok(t, p.Undo())
	equal(t, scene(), "first")
	wantIs(t, p.Edit(p.Snapshot().Revision, "Rename", func(d *weather.Document) error {
		d.Places[0].Scene.File = "other.glb"
		return nil
	}), fs.ErrNotExist)
}

func TestWhatIsRememberedStaysOutOfTheHistory(t *testing.T) {
	type view struct{ Playhead float64 }
	p := create(t, plainWorld)
	ok(t, errors.Join(editSun(p, 1), p.Remember("view", view{1800000000.25}), p.Undo()))
	p = reopen(t, p, Open)
	var got view
	equal(t, []any{must(p.Recall("view", &got))(t), got, p.Snapshot().Unsaved}, []any{true, view{1800000000.25}, false})
	ok(t, p.Remember("view", nil))
	equal(t, must(p.Recall("view", &got))(t), false)
}

func TestReleasesOutliveEdits(t *testing.T) {
	p := create(t, sceneWorld, Asset{sceneName, []byte("first")})
	want := p.Snapshot().World.Pinned().JSON()
	ok(t, p.Edit(p.Snapshot().Revision, "Re-import", setSun(1), Asset{sceneName, []byte("second")}))
	first := must(p.AddRelease("First", p.Source()))(t)
	equal(t, must(p.AddRelease("Again", p.Source()))(t), first)
	swapped := must(p.AddRelease("Swapped", p.Source().With(p.Snapshot().Saved, Asset{sceneName, []byte("third")})))(t)
	ok(t, p.Save())

	p = reopen(t, p, OpenReadOnly)
	equal(t, must(p.Releases())(t), []store.Release{first, swapped})
	for id, scene := range map[string]string{first.ID: "first", swapped.ID: "third"} {
		release := must(p.Release(id))(t)
		equal(t, string(release.World.JSON()), string(want))
		equal(t, string(must(release.Assets.Read(sceneName))(t)), scene)
	}
}
