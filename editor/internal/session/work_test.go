package session

import (
	"context"
	"errors"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// stuck returns a channel that is closed only when the test ends, for work that ignores Cancel.
func (f *fixture) stuck() <-chan struct{} {
	release := make(chan struct{})
	f.t.Cleanup(func() { close(release) })
	return release
}

func (f *fixture) name(name string) bool {
	return f.Edit("Name", func(d *weather.Document) { d.Name = name })
}

func TestCancelAndCloseDoNotWaitForARead(t *testing.T) {
	f := newFixture(t, "empty")
	release := f.stuck()
	read := func(context.Context, func(float64)) (int, error) {
		<-release
		return 1, nil
	}
	var result error
	Load(f.Session, "Reading", read, func(_ int, err error) { result = err }).Cancel()
	f.settle()
	if !errors.Is(result, context.Canceled) {
		t.Errorf("the cancelled read ended with %v", result)
	}
	Load(f.Session, "Reading", read, func(int, error) { t.Error("done was called after Close") })
	f.must(f.Close())
}

func TestLoadingTheSceneCanBeCancelledAndResumed(t *testing.T) {
	f := newFixture(t, "village")
	f.Busy().Cancel()
	f.settle()
	f.name("An edit does not start it again")
	if f.Scene() != nil || f.SceneLoading() || !f.LoadingCancelled() {
		t.Fatalf("after Cancel the scene is %p, and loading is %v", f.Scene(), f.SceneLoading())
	}
	f.ResumeLoading()
	f.settle()
	if f.Scene() == nil || f.LoadingCancelled() {
		t.Error("the scene did not load when resumed")
	}
}

func TestANewSceneDoesNotWaitForTheLast(t *testing.T) {
	f := newFixture(t, "empty")
	release := f.stuck()
	var r resource[string]
	r.want(f.Session, "slow", "it", func(context.Context) (*string, error) {
		<-release
		return new("slow"), nil
	})
	r.want(f.Session, "quick", "it", func(context.Context) (*string, error) { return new("quick"), nil })
	f.settle()
	if r.shown == nil || *r.shown != "quick" || r.cancelled {
		t.Errorf("the resource is %+v", r)
	}
}

func TestAWriteOutlivesItsProjectAndHoldsNothingUp(t *testing.T) {
	f := newFixture(t, "empty")
	first := f.Project()
	path := f.Snapshot().Path
	release := make(chan struct{})
	result := errors.New("done was not called")
	f.Write("Writing", func() error {
		<-release
		return first.Save()
	}, func(err error) { result = err })
	if !f.name("During") {
		t.Error("an edit during the write was refused")
	}
	f.must(f.OpenScratch())
	close(release)
	f.must(f.Open(path))
	f.settle()
	if result != nil || f.Snapshot().Saved.Name() != "During" {
		t.Errorf("the write gave %v, and the saved world is %q", result, f.Snapshot().Saved.Name())
	}
}

func TestQuittingFinishesSaveAs(t *testing.T) {
	f := newFixture(t, "empty")
	path := filepath.Join(f.folder, "copy.squall")
	f.name("Before")
	f.SaveAs(path)
	f.name("During")
	f.restart()
	if f.Snapshot().Path != path || f.World().Name() != "During" {
		t.Errorf("came back in %s with the world %q", f.Snapshot().Path, f.World().Name())
	}
}

func TestQuittingReportsAFailedSaveAs(t *testing.T) {
	f := newFixture(t, "empty")
	f.SaveAs(filepath.Join(f.folder, "no such folder", "copy.squall"))
	if f.Close() == nil {
		t.Error("Close returned no error")
	}
}

func TestSaveLeavesLaterEditsUnsaved(t *testing.T) {
	f := newFixture(t, "empty")
	path := f.Snapshot().Path
	f.name("Saved")
	f.Save()
	f.name("Later")
	f.must(f.OpenScratch())
	f.must(f.Open(path))
	if got := f.Snapshot(); got.Saved.Name() != "Saved" || got.World.Name() != "Later" || !got.Unsaved {
		t.Errorf("the saved world is %q, and the current one %q", got.Saved.Name(), got.World.Name())
	}
}

func TestEditsAreRefusedRatherThanWaitForAnImport(t *testing.T) {
	f := newFixture(t, "empty")
	f.RunLocked("Importing", func(context.Context, func(float64)) error { return nil }, f.must)
	if f.name("During") || f.Begin("Drag").Active() || f.Save() {
		t.Error("a change was accepted")
	}
	if message, _ := f.Message(); !strings.Contains(message, "being written") {
		t.Errorf("the status line says %q", message)
	}
	f.settle()
	if !f.name("After") {
		t.Error("an edit after the import was refused")
	}
}

func TestEventsSayWhatHappened(t *testing.T) {
	f := newFixture(t, "empty")
	f.settle()
	var heard Event
	for event := ProjectOpened; event < StatusChanged; event <<= 1 {
		f.Subscribe(event, func() { heard |= event })
	}
	for _, c := range []struct {
		name   string
		action func()
		want   Event
	}{
		{"an edit", func() { f.name("New") }, WorldChanged | HistoryChanged},
		{"Save", func() { f.Save() }, HistoryChanged},
		{"Save As", func() { f.SaveAs(filepath.Join(f.folder, "copy.squall")) }, ProjectMoved | PreferencesChanged},
		{"the renderer starting", func() { f.SetSoftware(true) }, RendererStarted},
		{"a drag that changes nothing", func() { f.Begin("Drag").Commit() }, GestureReleased},
		{"a tick while stopped", f.Tick, 0},
	} {
		heard = 0
		c.action()
		f.settle()
		if heard != c.want {
			t.Errorf("%s announced %016b, want %016b", c.name, heard, c.want)
		}
	}
}

// BenchmarkLargeProject times how long the UI thread is held in a project with a 256 MiB asset:
// by a drag that begins while the project is being verified, and by Save.
func BenchmarkLargeProject(b *testing.B) {
	f := newFixture(b, "empty")
	path := f.Snapshot().Path
	data := make([]byte, 256<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(data) // it never fails
	useAsset := f.InPlace(func(p *weather.Place) { p.Sound.Rain = "large.wav" })
	if !f.Edit("Add", useAsset, project.Asset{Name: "large.wav", Data: data}) {
		b.Fatal("the asset was refused")
	}
	var drag, save time.Duration
	for b.Loop() {
		f.must(f.OpenScratch())
		f.must(f.Open(path))
		time.Sleep(20 * time.Millisecond) // verifying is under way

		started := time.Now()
		gesture := f.Begin("Drag")
		gesture.Preview(f.InPlace(func(p *weather.Place) { p.Seed++ }))
		drag += time.Since(started)
		gesture.Commit()

		started = time.Now()
		if !f.Save() {
			b.Fatal("Save failed")
		}
		save += time.Since(started)
		f.settle()
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(drag.Seconds()*1000/float64(b.N), "ms/drag")
	b.ReportMetric(save.Seconds()*1000/float64(b.N), "ms/save")
}
