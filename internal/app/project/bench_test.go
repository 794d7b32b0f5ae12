package project

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

// village returns a project of the default template, with its place repeated.
func village(b testing.TB, places int) *Project {
	document := testkit.Must(weather.Parse(testkit.Must(assets.TemplateWorld("village"))))
	for n := 1; n < places; n++ {
		document.Places = append(document.Places, document.Places[0])
		document.Places[n].ID = fmt.Sprint("place ", n)
	}
	return create(b, string(testkit.Must(weather.New(document)).JSON()))
}

// slide changes a value and anchors the epoch, as a slider does.
func slide(n int) Change {
	return func(d *weather.Document) error {
		place := &d.Places[len(d.Places)/2]
		place.Weather.Progress = rand.New(rand.NewPCG(uint64(n), 0)).Float64()
		place.Weather.EpochSeconds = 1800000000 + float64(n)*1.37
		return nil
	}
}

func slideOnce(p *Project, n int) error {
	return p.Edit(p.Snapshot().Revision, "Set progress", slide(n))
}

func slideTimes(b *testing.B, p *Project, edits int) {
	for n := range edits {
		testkit.OK(b, slideOnce(p, n))
	}
}

// compare takes turns between two actions, so that both meet the same machine.
func compare(b *testing.B, name string, ours, other func(n int) error) {
	var spent [2]time.Duration
	for n := 0; b.Loop(); n++ {
		for i, action := range []func(int) error{ours, other} {
			start := time.Now()
			testkit.OK(b, action(n))
			spent[i] += time.Since(start)
		}
	}
	b.ReportMetric(float64(spent[0])/float64(b.N), "ns/op")
	b.ReportMetric(float64(spent[1])/float64(b.N), name+"-ns/op")
	b.ReportMetric(float64(spent[0])/float64(spent[1]), "x-"+name)
}

// BenchmarkEdit sets a whole edit against the smallest commit that bbolt can make.
func BenchmarkEdit(b *testing.B) {
	p := village(b, 1)
	slideTimes(b, p, 200)
	db := testkit.Must(bolt.Open(filepath.Join(b.TempDir(), "bare.db"), 0o666, nil))
	defer func() { testkit.OK(b, db.Close()) }()
	compare(b, "bare", func(n int) error { return slideOnce(p, n) }, func(n int) error {
		return db.Update(func(tx *bolt.Tx) error {
			return testkit.Must(tx.CreateBucketIfNotExists([]byte("b"))).Put([]byte("k"), []byte{byte(n)})
		})
	})
}

func BenchmarkEdit1000Places(b *testing.B) {
	p := village(b, 1000)
	for n := 0; b.Loop(); n++ {
		testkit.OK(b, slideOnce(p, n))
	}
}

func BenchmarkPreview1000Places(b *testing.B) {
	p := village(b, 1000)
	g := testkit.Must(p.Begin(p.Snapshot().Revision, "Drag"))
	for n := 0; b.Loop(); n++ {
		testkit.OK(b, g.Preview(slide(n)))
	}
}

func BenchmarkUndoRedo1000Places(b *testing.B) {
	p := village(b, 1000)
	slideTimes(b, p, 3)
	for b.Loop() {
		testkit.OK(b, errors.Join(p.Undo(), p.Redo()))
	}
}

// BenchmarkOpen10000Steps also gives the size of the file after that many edits, before any compaction.
func BenchmarkOpen10000Steps(b *testing.B) {
	withSteps := func(steps int) (open func(int) error, size int64) {
		p := village(b, 1)
		slideTimes(b, p, steps)
		path := p.Snapshot().Path
		size = testkit.Must(os.Stat(path)).Size()
		testkit.OK(b, p.Close())
		return func(int) error { return testkit.Must(Open(path)).Close() }, size
	}
	long, size := withSteps(10_000)
	short, _ := withSteps(100)
	compare(b, "100steps", long, short)
	b.ReportMetric(float64(size)/1e6, "file-MB")
}

// BenchmarkLargeAsset gives the longest that a drag waits to begin, and to be recorded, while a project
// with an asset of 256 MiB is verified or backed up, and how long Save takes.
func BenchmarkLargeAsset(b *testing.B) {
	level := make([]byte, 256<<20)
	_, _ = rand.NewChaCha8([32]byte{}).Read(level)
	p := village(b, 1)
	addLevel := func(d *weather.Document) error { d.Places[0].Scene.File = "level.glb"; return nil }
	testkit.OK(b, p.Edit(p.Snapshot().Revision, "Import", addLevel, Asset{"level.glb", level}))
	path := p.Snapshot().Path
	testkit.OK(b, p.Close())

	longest := map[string]time.Duration{}
	timed := func(name string, action func() error) {
		start := time.Now()
		testkit.OK(b, action())
		longest[name] = max(longest[name], time.Since(start))
	}
	drags := 0
	dragDuring := func(name string, job func() error) {
		done := make(chan error, 1)
		go func() { done <- job() }()
		for {
			time.Sleep(16 * time.Millisecond)
			drags++
			var g *Gesture
			timed(name+"-begin", func() (err error) { g, err = p.Begin(p.Snapshot().Revision, "Drag"); return err })
			timed(name+"-commit", func() error { return errors.Join(g.Preview(slide(drags)), g.Commit()) })
			select {
			case err := <-done:
				testkit.OK(b, err)
				return
			default:
			}
		}
	}
	for b.Loop() {
		testkit.OK(b, os.Remove(path+".backup"))
		p = testkit.Must(Open(path))
		dragDuring("verify", func() error { return p.Verify(b.Context()) })
		timed("save", p.Save)
		dragDuring("backup", func() error { p.backups.Wait(); return nil })
		testkit.OK(b, p.Close())
	}
	for name, duration := range longest {
		b.ReportMetric(duration.Seconds()*1000, name+"-ms")
	}
}
