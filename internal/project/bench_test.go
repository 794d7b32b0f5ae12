package project

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"testing"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/weather"
)

// village returns a project of the default template, with its place repeated.
func village(b *testing.B, places int) *Project {
	document := must(weather.Parse(must(assets.TemplateWorld("village"))(b)))(b)
	for n := 1; n < places; n++ {
		document.Places = append(document.Places, document.Places[0])
		document.Places[n].ID = fmt.Sprint("place ", n)
	}
	return create(b, string(must(weather.New(document))(b).JSON()))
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

func slideTimes(b *testing.B, p *Project, edits int) {
	for n := range edits {
		ok(b, p.Edit(p.Snapshot().Revision, "Set progress", slide(n)))
	}
}

func BenchmarkEdit(b *testing.B) {
	for _, places := range []int{1, 1000} {
		b.Run(fmt.Sprint(places, "places"), func(b *testing.B) {
			p := village(b, places)
			for n := 0; b.Loop(); n++ {
				ok(b, p.Edit(p.Snapshot().Revision, "Set progress", slide(n)))
			}
		})
	}
}

func BenchmarkPreview1000Places(b *testing.B) {
	p := village(b, 1000)
	g := must(p.Begin(p.Snapshot().Revision, "Drag"))(b)
	for n := 0; b.Loop(); n++ {
		ok(b, g.Preview(slide(n)))
	}
}

func BenchmarkUndoRedo1000Places(b *testing.B) {
	p := village(b, 1000)
	slideTimes(b, p, 3)
	for b.Loop() {
		ok(b, errors.Join(p.Undo(), p.Redo()))
	}
}

func BenchmarkOpen(b *testing.B) {
	for _, steps := range []int{100, 10_000} {
		b.Run(fmt.Sprint(steps, "steps"), func(b *testing.B) {
			p := village(b, 1)
			slideTimes(b, p, steps)
			path := p.Snapshot().Path
			size := must(os.Stat(path))(b).Size()
			ok(b, p.Close())
			for b.Loop() {
				ok(b, must(Open(path))(b).Close())
			}
			b.ReportMetric(float64(size)/1e6, "file-MB")
		})
	}
}
