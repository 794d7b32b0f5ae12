package plot

import (
	"context"
	"fmt"
	"image/color"
	"math"
	"slices"
	"testing"

	"golang.org/x/image/font/gofont/goregular"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

const (
	epoch    = 1_800_000_000 // 2027-01-15 08:00:00
	sequence = `"weather": {"sequence": "clear,mist,rain", "hold": 8, "duration": 10, "epochSeconds": 1800000000}`
	climatic = `"weather": {"source": "climate"}`
)

func load(t testing.TB, members string) *weather.Sampler {
	t.Helper()
	world, err := weather.Load([]byte(`{"format": 1, "places": [{"id": "p", ` + members + `}]}`))
	if err != nil {
		t.Fatal(err)
	}
	s, err := world.Sampler("p")
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func survey(t testing.TB, s *weather.Sampler, a Axis) *Survey {
	t.Helper()
	v, err := Take(t.Context(), s, weather.Vec3{}, a)
	if err != nil {
		t.Fatal(err)
	}
	return v
}

func viewOf(t testing.TB, s *weather.Sampler, a Axis) (*Painter, View) {
	t.Helper()
	painter, err := NewPainter(goregular.TTF)
	if err != nil {
		t.Fatal(err)
	}
	place := s.Place()
	return painter, View{
		Axis: a, Lanes: ContentsOf(s.World(), &place, false).Lanes(120, 0), Survey: survey(t, s, a), World: s.World(), Place: &place,
		Direction: session.Direction{Cues: place.Cues},
		Palette:   Palette{Well: color.RGBA{A: 0xff}},
	}
}

func TestZoomKeepsItsInstantStillAndStopsAtTheLimits(t *testing.T) {
	a := Axis{From: epoch, Span: 120, Width: 900}
	for span, want := range map[float64]float64{0: MinSpan, 30: 30, 1e15: MaxSpan} {
		z := a.Zoomed(span, epoch+40)
		if z.Span != want || math.Abs(z.X(epoch+40)-300) > 0.01 {
			t.Errorf("zoomed to %g: span %g, and the instant at %g", span, z.Span, z.X(epoch+40))
		}
	}
	if early := a.Placing(5, 0.5); early.From != 0 {
		t.Errorf("the axis starts at %g, before any time that a document takes", early.From)
	}
}

func TestTicksCanBeReadAtEveryZoom(t *testing.T) {
	for span := float64(MinSpan); span <= MaxSpan; span *= 1.3 {
		for _, a := range []Axis{{From: epoch + 0.37, Span: span, Width: 900}, {From: epoch, Span: span, Width: 300}, {From: session.LastInstant - span, Span: span, Width: 900}, {From: 0, Span: span, Width: 900}} {
			named := slices.DeleteFunc(a.Ticks(), func(tick Tick) bool { return tick.Label == "" })
			if len(named) < 2 {
				t.Fatalf("%+v has %d labels", a, len(named))
			}
			for i, tick := range named[1:] {
				if gap := a.X(tick.Time) - a.X(named[i].Time); gap < 56 || tick.Label == named[i].Label {
					t.Fatalf("%+v has %+v only %.0f units after %+v", a, tick, gap, named[i])
				}
			}
		}
	}
	for span, want := range map[float64]string{2: "08:00:00", Hour: "08:00", 10 * Day: "15 Jan", Year: "Jan 2027"} {
		if got := (Axis{From: epoch, Span: span, Width: 900}).Ticks()[0].Label; got != want {
			t.Errorf("over %g s the first label is %q, want %q", span, got, want)
		}
	}
}

func TestBandsHaveTheColoursOfTheStatesAtEitherScale(t *testing.T) {
	s := load(t, sequence)
	painter, view := viewOf(t, s, Axis{From: epoch, Span: 60, Width: 600})
	for _, scale := range []int{1, 2} {
		picture := painter.Paint(view, scale*(Gutter+600), scale*120)
		for at, state := range map[float64]string{12.7: "clear", 13.3: "mist", 30.7: "mist", 31.3: "rain"} {
			got := picture.RGBAAt(scale*int(Gutter+view.Axis.X(epoch+at)), scale*int(view.Lanes.States.Bottom-1))
			if want := StateColor(s.World(), state); got != want {
				t.Errorf("at scale %d and %g s the band is %v, want %s's %v", scale, at, got, state, want)
			}
		}
	}
}

func TestEveryStrikeHasAMarkAndNothingElseDoes(t *testing.T) {
	s := load(t, `"weather": {"preset": "storm"}`)
	v := survey(t, s, Axis{From: epoch, Span: 300, Width: 900})
	want := slices.Collect(s.Strikes(v.start, v.start+v.step*float64(len(v.columns))))
	for _, strike := range want {
		if !v.near(strike.Time)[0].struck {
			t.Errorf("the strike at %f has no mark", strike.Time)
		}
	}
	if marks := slices.DeleteFunc(v.columns, func(c column) bool { return !c.struck }); len(marks) != len(want) || len(want) == 0 {
		t.Errorf("%d marks for %d strikes", len(marks), len(want))
	}
}

func TestASequenceInStepWithTheColumnsShowsItsTrueShares(t *testing.T) {
	const period = 54
	v := survey(t, load(t, sequence), Axis{From: epoch, Span: period * probes * 300, Width: 300})
	if len(v.states) != 3 {
		t.Fatalf("there are %d states", len(v.states))
	}
	for _, s := range v.states {
		if share := float64(s.count) / float64(probes*len(v.columns)); math.Abs(share-1.0/3) > 0.04 {
			t.Errorf("%s has a share of %.2f, want a third", s.title, share)
		}
	}
}

func TestOnlyTheBusyStretchIsShownAsShares(t *testing.T) {
	v := survey(t, load(t, sequence+`, "cues": [{"at": 1800010000, "target": "storm", "duration": 1}]`), Axis{From: epoch, Span: 90_000, Width: 900})
	for x, c := range v.columns {
		if want := x < 100; c.crowded != want && x != 100 {
			t.Errorf("column %d: crowded is %v, and the cue is at column 100", x, c.crowded)
		}
	}
}

func TestFindChange(t *testing.T) {
	far := fmt.Sprintf(`"cues": [{"at": %d, "target": "storm", "duration": 2}]`, epoch+200*Day)
	for _, c := range []struct {
		place      string
		from, want float64
		back       bool
	}{
		{sequence, 0, 13, false}, {sequence, 13, 31, false}, {sequence, 31, 13, true}, {sequence, 32, 31, true},
		{far, 0, 200*Day + 1, false}, {far, 300 * Day, 200*Day + 1, true}, {far, 0, math.NaN(), true},
	} {
		change, ok := FindChange(t.Context(), load(t, c.place), weather.Vec3{}, epoch+c.from, c.back)
		if ok == math.IsNaN(c.want) || ok && change.Time != epoch+c.want {
			t.Errorf("%+v: got %+v, %v", c, change, ok)
		}
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, ok := FindChange(cancelled, load(t, sequence), weather.Vec3{}, epoch, false); ok {
		t.Error("a cancelled search went on")
	}
}

func TestFindSpellGoesFromShowerToClearSpell(t *testing.T) {
	v := weather.NewVolume()
	v.EpochSeconds, v.Cycle = epoch, &weather.Cycle{ClearSeconds: 4, WetSeconds: 4, TransitionSeconds: 2}
	var got []string
	at, wet := float64(epoch), false
	for _, back := range []bool{false, false, false, true, true} {
		at, wet, _ = FindSpell(&v, at, back)
		got = append(got, fmt.Sprint(at-epoch, wet))
	}
	if want := []string{"6 true", "12 false", "18 true", "12 false", "6 true"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestSnappingPrefersAnchorsThenLabelsThenRoundTimes(t *testing.T) {
	a := Axis{Span: 90, Width: 900}
	for at, want := range map[float64]float64{15.234: 15, 15.3: 15.5, 50.3: 50.123, 29.6: 30, 29.4: 29.5} {
		if got := a.Snapped(at, []float64{50.123}); got != want {
			t.Errorf("%v snaps to %v, want %v", at, got, want)
		}
	}
}

func TestTheSelectedCueCanAlwaysBeReached(t *testing.T) {
	a, turns := Axis{Span: 90, Width: 900}, []session.Span{{At: 10, Length: 20}, {At: 15, Length: 20}}
	for selected, want := range map[int]int{-1: 1, 0: 0} {
		if got, end := a.BarAt(turns, selected, 200); got != want || end {
			t.Errorf("with %d selected the pointer is on cue %d (end: %v), want %d", selected, got, end, want)
		}
	}
}

func TestEveryVolumeCanBeShownWhole(t *testing.T) {
	for count := 1; count <= 64; count += 3 {
		contents := Contents{Storms: true, Strikes: true, Keys: count%2 == 0}
		for i := range count {
			contents.Rows = append(contents.Rows, Row{Index: i})
		}
		height := contents.LeastHeight() + float64(count)
		lanes := contents.Lanes(height, count/2)
		for volume := range count {
			lanes = contents.Lanes(height, contents.Showing(volume, lanes))
			i := slices.Index(lanes.Shown, Row{Index: volume})
			if row := lanes.Row(i); i < 0 || row.height() < nameHeight || row.Bottom > height || lanes.Curves.height() < curveHeight {
				t.Fatalf("volume %d of %d has no whole row in %+v", volume, count, lanes)
			}
		}
	}
}

func TestAValueIsDrawnFromItsLeastToItsGreatest(t *testing.T) {
	world, err := weather.Load([]byte(`{"format": 2, "values": {"fishBite": 1}, "presets": {"rain": {"values": {"fishBite": 3}}},
		"places": [{"id": "here", "cues": [{"at": 1050, "target": "rain", "duration": 1}]}]}`))
	if err != nil {
		t.Fatal(err)
	}
	s, _ := world.Sampler("")
	painter, view := viewOf(t, s, Axis{Span: 100, Width: 500, Origin: 1000, Length: 100, End: 100})
	picture := painter.Paint(view, Gutter+500, 120)
	tinted := func(at float64) bool {
		return picture.RGBAAt(int(Gutter+view.Axis.X(at)), int(view.Lanes.Row(0).middle())) != view.Palette.Well
	}
	if tinted(33) || !tinted(66) {
		t.Errorf("the row is filled to its middle before the rain: %v, and in it: %v", tinted(33), tinted(66))
	}
}

func BenchmarkTimeline(b *testing.B) {
	for _, c := range []struct {
		name, place string
		span        float64
	}{{"SequenceMinutes", sequence, 2 * Minute}, {"ClimateYear", climatic, Year}} {
		s, a := load(b, c.place), Axis{From: epoch, Span: c.span, Width: 890}
		b.Run("Survey/"+c.name, func(b *testing.B) {
			for b.Loop() {
				survey(b, s, a)
			}
		})
		b.Run("Paint/"+c.name, func(b *testing.B) {
			painter, view := viewOf(b, s, a)
			for b.Loop() {
				painter.Paint(view, Gutter+890, 120)
			}
		})
	}
}
