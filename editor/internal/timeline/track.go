package timeline

import (
	"context"
	"image"
	"image/color"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/directing"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/timeline/plot"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// lead is how far across the timeline the playhead lands when the timeline moves to it.
const lead = 0.1

// surveyRest is the pause between surveys while something is being dragged.
const surveyRest = 300 * time.Millisecond

// A Track is the timeline's lanes. They are one picture, painted again only when what they show
// changes; in play, only the playhead over them moves.
type Track struct {
	widget.BaseWidget
	Library Library

	session  *session.Session
	director *directing.Director
	canvas   fyne.Canvas
	hint     *ui.Label
	show     func() // brings the panel to the front
	onZoom   func()

	axis     plot.Axis
	contents plot.Contents
	lanes    plot.Lanes
	firstRow int // of the values and volumes, which scroll
	snapping bool
	// own is the axis of the place's own timeline, kept while a clip is open.
	own      plot.Axis
	project  *project.Project // that the axis was placed for
	manual   bool             // whether the place's source was manual then
	playhead float64          // as last seen, along the axis
	// away says that the user has panned the playhead out of sight, so play must not bring it back.
	away bool

	survey    *plot.Survey
	surveying bool
	painter   *plot.Painter
	painted   picture
	pixels    *image.RGBA // nil while stale
	raster    *canvas.Raster
	line      *canvas.Rectangle
	knob      *canvas.Rectangle
	ring      *canvas.Rectangle

	pointer
}

// A Library offers a cue the weathers that the world does not have yet.
type Library interface {
	// PickWeather has the user choose one. Once it is in the world, picked gets its preset's name.
	PickWeather(picked func(preset string))
}

// A picture is all that decides the raster's content.
type picture struct {
	axis     plot.Axis
	height   float32
	survey   *plot.Survey
	world    *weather.World
	clip     session.Object
	selected session.Object
	loop     session.Loop
	firstRow int
	palette  plot.Palette
}

func newTrack(s *session.Session, director *directing.Director, on fyne.Canvas) *Track {
	t := &Track{
		session:  s,
		director: director,
		snapping: true,
		canvas:   on,
		hint:     ui.NewCaption(""),
		axis:     plot.Axis{Span: 2 * plot.Minute},
		line:     &canvas.Rectangle{},
		knob:     &canvas.Rectangle{CornerRadius: 2},
		ring:     &canvas.Rectangle{StrokeWidth: 1},
	}
	t.hint.Width = 1
	t.ring.Hidden = true
	t.painter, _ = plot.NewPainter(theme.DefaultTextFont().Content()) // Fyne's own font is sound
	t.raster = canvas.NewRaster(t.paint)
	t.raster.ScaleMode = canvas.ImageScalePixels
	t.ExtendBaseWidget(t)
	return t
}

// Axis returns the stretch of time in sight.
func (t *Track) Axis() plot.Axis { return t.axis }

// Lanes returns how its height is divided.
func (t *Track) Lanes() plot.Lanes { return t.lanes }

// selected returns the index of the selected object if it is of a kind, or -1.
func (t *Track) selected(kind session.Kind) int {
	if o := t.session.Selection(); o.Kind == kind {
		return o.Index
	}
	return -1
}

// update catches up with the session, and does nothing if nothing has changed.
func (t *Track) update() {
	s := t.session
	t.axis.Width = math.Floor(float64(t.Size().Width)) - plot.Gutter
	if t.axis.Width < 1 {
		return
	}
	t.chooseAxis()
	t.keepInSight()
	t.takeSurvey()
	if s.World() != t.painted.world || s.ClipObject() != t.painted.clip {
		least := t.contents.LeastHeight()
		t.contents = plot.ContentsOf(s.World(), s.Place(), t.axis.InClip())
		if t.contents.LeastHeight() != least {
			defer t.Refresh() // the dock makes room
		}
	}
	height := float64(t.Size().Height)
	t.lanes = t.contents.Lanes(height, t.firstRow)
	if volume := t.selected(session.Volume); volume >= 0 && s.Selection() != t.painted.selected {
		t.lanes = t.contents.Lanes(height, t.contents.Showing(volume, t.lanes))
	}
	t.firstRow = t.lanes.First
	now := picture{
		axis:     t.axis,
		height:   t.Size().Height,
		survey:   t.survey,
		world:    s.World(),
		clip:     s.ClipObject(),
		selected: s.Selection(),
		loop:     s.Loop(),
		firstRow: t.firstRow,
		palette:  palette(),
	}
	if now != t.painted {
		t.painted = now
		t.pixels = nil
		ui.Redraw(t.raster)
		t.onZoom()
	}
	t.placePlayhead()
}

// chooseAxis shows the whole of a clip when it is opened or its length changes. Otherwise it
// returns to the place's own timeline, at a span that suits the source.
func (t *Track) chooseAxis() {
	s, width := t.session, t.axis.Width
	if clip := s.Clip(); clip != nil {
		if !t.axis.InClip() {
			t.own = t.axis
		}
		whole := plot.Axis{Width: width, Length: clip.Length, End: clip.Length + clip.EaseSeconds}
		if whole.Length != t.axis.Length || whole.End != t.axis.End || s.ClipObject() != t.painted.clip {
			whole.Span = whole.Widest()
			t.axis = whole.Placing(0, 1)
			t.away = false
		}
		t.axis.Origin = s.Origin()
		return
	}
	if t.axis.InClip() {
		t.axis = t.own
		t.axis.Width = width
	}
	// Hand-made weather changes in seconds, and a climate's or a recording's in hours.
	manual := s.Place().Weather.Source == weather.SourceManual
	if s.Project() != t.project || manual != t.manual {
		t.project = s.Project()
		t.manual = manual
		t.survey = nil
		t.away = false
		t.axis.Span = 6 * plot.Hour
		if manual {
			t.axis.Span = 2 * plot.Minute
		}
		t.axis = t.axis.Placing(s.Playhead(), lead)
	}
}

// keepInSight turns the page when the playhead runs or jumps out of sight, or a thing there is selected.
func (t *Track) keepInSight() {
	s, last := t.session, t.playhead
	t.playhead = s.Local()
	const quickestPage = 1 // real seconds; pages that turned faster could not be read
	moved := math.Abs(t.playhead - last)
	jumped := moved > 0 && (!s.Playing() || moved > s.Speed())
	selected := s.Selection()
	switch {
	case t.drag != nil: // the drag moves the axis itself
	case selected != t.painted.selected && selected.Kind.Timed() && selected.Kind != session.Storm:
		span := s.Span(selected)
		if left, right := t.axis.Bar(span); right < 0 || left > t.axis.Width {
			t.axis = t.axis.Placing(span.At, lead)
			t.away = !t.axis.Holds(t.playhead)
		}
	case t.axis.Holds(t.playhead):
		t.away = false
	case jumped, moved > 0 && !t.away && t.axis.Span >= quickestPage*s.Speed():
		t.axis = t.axis.Placing(t.playhead, lead)
	}
}

// takeSurvey samples the weather off the UI thread, one survey at a time, until it has the one wanted.
// Meanwhile the last is drawn in its right place, so zooming never waits.
func (t *Track) takeSurvey() {
	sampler, axis := t.session.Sampler(), t.axis
	var point weather.Vec3 // any will do where the weather is the same everywhere
	if sampler.Varies() {
		point, _ = t.session.Probe()
	}
	if t.surveying || t.survey != nil && t.survey.Sampler == sampler && t.survey.Point == point && t.survey.Axis == axis {
		return
	}
	t.surveying = true
	session.Load(t.session, "", func(ctx context.Context, _ func(float64)) (*plot.Survey, error) {
		return plot.Take(ctx, sampler, point, axis)
	}, func(survey *plot.Survey, err error) {
		if err == nil {
			t.survey = survey
		}
		resume := func() {
			t.surveying = false
			t.update()
		}
		probe, _ := t.session.Probe()
		probeMoving := sampler.Varies() && probe != point
		if !t.session.Snapshot().Previewing && !probeMoving || t.drag != nil {
			resume()
			return
		}
		// A slider, a handle or the camera is being dragged, and the viewport needs the processor more.
		t.update()
		t.session.After(surveyRest, resume)
	})
}

func (t *Track) placePlayhead() {
	const knob = 9
	seen := t.axis.Holds(t.playhead)
	x := float32(plot.Gutter + math.Round(t.axis.X(t.playhead)))
	ui.SetVisible(t.line, seen)
	if seen && (t.line.Position().X != x-1 || t.line.Size().Height != t.Size().Height) {
		ui.Place(t.line, x-1, 0, 2, t.Size().Height)
		ui.Place(t.knob, x-knob/2-1, float32(t.lanes.Ruler.Bottom)-knob, knob+1, knob)
	}
	ui.SetVisible(t.knob, seen)
}

// setAxis shows another stretch of time, at the user's wish.
func (t *Track) setAxis(axis plot.Axis) {
	t.axis = axis
	t.away = !axis.Holds(t.session.Local())
	t.update()
}

// zoomTo changes the span about the playhead, or about the middle if that is out of sight.
func (t *Track) zoomTo(span float64) {
	about := t.session.Local()
	if !t.axis.Holds(about) {
		t.setAxis(t.axis.Zoomed(span, t.axis.From+t.axis.Span/2))
		return
	}
	const furthest = 0.25 // so that what comes into sight is mostly the weather ahead
	axis := t.axis.Zoomed(span, about)
	t.setAxis(axis.Placing(about, min(axis.X(about)/axis.Width, furthest)))
}

func palette() plot.Palette {
	of := func(name fyne.ThemeColorName) color.RGBA {
		return color.RGBAModel.Convert(theme.Color(name)).(color.RGBA)
	}
	return plot.Palette{
		Panel:  of(theme.ColorNameBackground),
		Well:   of(theme.ColorNameInputBackground),
		Text:   of(theme.ColorNameForeground),
		Muted:  of(ui.ColorMuted),
		Accent: of(theme.ColorNameHyperlink),
	}
}

// paint is called by Fyne when it needs the raster's texture, so many changes in one frame cost one painting.
func (t *Track) paint(width, height int) image.Image {
	s := t.session
	if t.painted.world != s.World() || t.painted.selected != s.Selection() || t.painted.clip != s.ClipObject() || t.axis.Width < 1 {
		return image.NewRGBA(image.Rect(0, 0, 1, 1)) // an update is on its way
	}
	if t.pixels == nil || t.pixels.Rect.Size() != image.Pt(width, height) {
		t.pixels = t.painter.Paint(plot.View{
			Axis:      t.axis,
			Lanes:     t.lanes,
			Palette:   t.painted.palette,
			Survey:    t.survey,
			World:     s.World(),
			Place:     s.Place(),
			Direction: s.Direction(),
			Loop:      t.painted.loop,
			Selected:  s.Selection(),
		}, width, height)
	}
	return t.pixels
}

// CreateRenderer implements [fyne.Widget].
func (t *Track) CreateRenderer() fyne.WidgetRenderer {
	return &ui.Renderer{
		Widget:  t,
		Parts:   []fyne.CanvasObject{t.raster, t.line, t.knob, t.ring},
		Measure: func() fyne.Size { return fyne.NewSize(300, float32(t.contents.LeastHeight())) },
		Arrange: func(size fyne.Size) {
			ink := theme.Color(theme.ColorNameError)
			t.line.FillColor = ink
			t.knob.FillColor = ink
			t.ring.StrokeColor = theme.Color(theme.ColorNameHyperlink)
			t.raster.Resize(size)
			t.ring.Resize(size)
			t.update()
		},
	}
}
