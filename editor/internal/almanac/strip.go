package almanac

import (
	"fmt"
	"image/color"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/almanac/year"
	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/calendar"
)

// A strip is one place's name and year. A click goes to the weather under the pointer, and a drag
// adds an occasion.
type strip struct {
	widget.BaseWidget
	panel     *panel
	name      *ui.Label
	year      *year.Year // nil if the place cannot be sampled
	occasions []stretch
	drag      *stretch // from where it began to where it is, in either order
	cancelled bool     // by Esc, until the button comes up
	pointed   float64  // the instant under the pointer
}

// The frame of an occasion, and the fill of one that is being dragged out.
var occasionInk, draggedInk = color.NRGBA{0xf0, 0x5c, 0x8e, 0xff}, color.NRGBA{0xf0, 0x5c, 0x8e, 0x60}

// A stretch is a part of the year, in fractions of it.
type stretch struct{ from, to float64 }

func newStrip(p *panel) *strip {
	s := &strip{panel: p, name: ui.NewLabel("")}
	s.name.Width = 1
	s.ExtendBaseWidget(s)
	return s
}

// Place returns the id of the place that the strip shows.
func (s *strip) Place() string { return s.name.Text() }

func (s *strip) show(place *weather.Place) {
	if s.panel.shown.world == nil {
		return // the panel has not been in front yet
	}
	s.name.SetText(place.ID)
	s.year, s.occasions = s.panel.yearOf(place), nil
	for i := 0; s.year != nil && i < len(place.Occasions); i++ {
		y := s.year
		span, _ := place.Occasions[i].Span(s.calendar()) // the world has checked it
		for begin, end, ok := span.First(y.From, y.To); ok; begin, end, ok = span.First(end, y.To) {
			s.occasions = append(s.occasions, stretch{(begin - y.From) / (y.To - y.From), (end - y.From) / (y.To - y.From)})
		}
	}
	s.Refresh()
}

func (s *strip) calendar() calendar.Calendar { return s.panel.session.World().Calendar() }

func (s *strip) span() float32 { return s.Size().Width - nameWidth - scrollerRoom }

// across returns where x lies in the year, which may be outside 0–1.
func (s *strip) across(x float32) float64 { return float64((x - nameWidth) / s.span()) }

// instant returns the instant that is painted at a point, if there is one.
func (s *strip) instant(at fyne.Position) (t float64, ok bool) {
	if s.year == nil || at.X < nameWidth {
		return 0, false
	}
	return s.year.At(s.across(at.X), float64(at.Y/s.Size().Height)), true
}

// Tapped implements [fyne.Tappable].
func (s *strip) Tapped(event *fyne.PointEvent) {
	p := s.panel
	t, ok := s.instant(event.Position)
	ui.Unfocus(s)
	p.pointed = ""
	if p.session.Select(session.Object{Place: s.Place()}); ok {
		p.session.Seek(t)
	}
}

// MouseIn implements [desktop.Hoverable].
func (s *strip) MouseIn(event *desktop.MouseEvent) { s.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (s *strip) MouseMoved(event *desktop.MouseEvent) {
	if s.drag != nil {
		return
	}
	t, ok := s.instant(event.Position)
	sampler, err := s.panel.session.World().Sampler(s.Place())
	if !ok || err != nil {
		s.panel.point("")
		return
	}
	if t == s.pointed {
		return // a click has just gone there, and its reason stays in sight
	}
	s.pointed = t
	text := fmt.Sprintf("%s  ·  %s  ·  %s", s.Place(), s.calendar().Format(t), form.Title(sampler.State(t)))
	if celsius := sampler.Temperature(t); celsius.Valid {
		text += fmt.Sprintf(", %.1f °C", celsius.Value)
	}
	s.panel.point(text + ".  Click to go there, or drag over days to add an occasion.")
}

// MouseOut implements [desktop.Hoverable].
func (s *strip) MouseOut() {
	if s.pointed = 0; s.drag == nil {
		s.panel.point("")
	}
}

// Dragged implements [fyne.Draggable]. Past either end of the strip it runs over the new year.
func (s *strip) Dragged(event *fyne.DragEvent) {
	if s.drag == nil {
		start := s.across(event.Position.X - event.Dragged.DX)
		if s.cancelled || s.year == nil || start < 0 || start > 1 {
			return
		}
		s.drag = &stretch{from: start}
		ui.Focus(s)
	}
	const longest = 0.99 // of a year, so that the ends never meet
	s.drag.to = max(s.drag.from-longest, min(s.across(event.Position.X), s.drag.from+longest))
	from, to := s.draggedDates()
	s.panel.point(fmt.Sprintf("A new occasion in %s, from %s to %s.  Drag past the end to go over the new year.", s.Place(), from, to))
	s.Refresh()
}

func (s *strip) draggedDates() (from, to string) {
	date := func(across float64) string { return s.calendar().DateAt(s.year.Time(across)).String() }
	return date(min(s.drag.from, s.drag.to)), date(max(s.drag.from, s.drag.to))
}

// DragEnd implements [fyne.Draggable]. It asks which weather the occasion holds.
func (s *strip) DragEnd() {
	if s.cancelled = false; s.drag == nil {
		return
	}
	from, to := s.draggedDates()
	editor, place := s.panel.session, s.Place()
	anchor := fyne.NewPos(nameWidth+s.span()*float32(max(0, min(s.drag.to, 1))), 0)
	s.forgetDrag()

	menu := fyne.NewMenu("", &fyne.MenuItem{Label: fmt.Sprintf("From %s to %s, hold:", from, to), Disabled: true})
	for _, preset := range editor.World().Presets() {
		menu.Items = append(menu.Items, fyne.NewMenuItem(form.Title(preset), func() {
			editor.Select(session.Object{Place: place})
			addOccasion(editor, weather.NewOccasion(preset, from, to))
		}))
	}
	widget.ShowPopUpMenuAtRelativePosition(menu, fyne.CurrentApp().Driver().CanvasForObject(s), anchor, s)
}

func (s *strip) forgetDrag() {
	s.drag = nil
	s.Refresh()
	s.panel.point("")
	ui.Unfocus(s)
}

// TypedKey implements [fyne.Focusable]. A drag takes the keyboard, so that Esc can cancel it.
func (s *strip) TypedKey(event *fyne.KeyEvent) {
	if s.drag == nil {
		ui.PassKey(s, event)
	} else if event.Name == fyne.KeyEscape {
		s.cancelled = true
		s.forgetDrag()
	}
}

// TypedRune implements [fyne.Focusable].
func (s *strip) TypedRune(rune) {}

// FocusGained implements [fyne.Focusable].
func (s *strip) FocusGained() {}

// FocusLost implements [fyne.Focusable].
func (s *strip) FocusLost() {}

// CreateRenderer implements [fyne.Widget].
func (s *strip) CreateRenderer() fyne.WidgetRenderer {
	selection, picture := &canvas.Rectangle{}, &canvas.Image{ScaleMode: canvas.ImageScalePixels}
	r := &ui.Renderer{Widget: s, Measure: func() fyne.Size { return fyne.NewSize(nameWidth, s.panel.stripHeight) }}
	frame := func(part stretch, fill color.Color) {
		from, to := float32(max(part.from, 0)), float32(min(part.to, 1))
		if to > from {
			box := &canvas.Rectangle{FillColor: fill, StrokeColor: occasionInk, StrokeWidth: 2}
			ui.Place(box, nameWidth+from*s.span(), 0, max((to-from)*s.span(), 3), s.Size().Height)
			r.Parts = append(r.Parts, box)
		}
	}
	r.Arrange = func(size fyne.Size) {
		selection.FillColor, selection.Hidden = theme.Color(theme.ColorNameSelection), s.Place() != s.panel.shown.place
		ui.Place(selection, 0, 0, nameWidth-2, size.Height)
		ui.Place(s.name, ui.Margin, 0, nameWidth-ui.Margin-ui.Gap, size.Height)
		if r.Parts = []fyne.CanvasObject{selection, s.name}; s.year == nil {
			return
		}
		if picture.Image != s.year.Image {
			picture.Image = s.year.Image
			picture.Refresh()
		}
		ui.Place(picture, nameWidth, 0, s.span(), size.Height)
		r.Parts = append(r.Parts, picture)
		for _, occasion := range s.occasions {
			frame(occasion, color.Transparent)
		}
		for lap := -1.0; s.drag != nil && lap <= 1; lap++ {
			frame(stretch{min(s.drag.from, s.drag.to) + lap, max(s.drag.from, s.drag.to) + lap}, draggedInk)
		}
	}
	return r
}

// A ruler names the months, or a game's seasons, above the strips.
type ruler struct {
	widget.BaseWidget
	marks []mark
}

type mark struct {
	stretch
	name string
}

func newRuler() *ruler {
	r := &ruler{}
	r.ExtendBaseWidget(r)
	return r
}

func (r *ruler) show(c calendar.Calendar, number int) {
	from, to := c.Year(number)
	days := math.Round((to - from) / c.DaySeconds())
	r.marks = nil
	for day := 0.0; day < days; day++ {
		month := c.At(from + (day+0.5)*c.DaySeconds()).Month
		name := time.Month(int(month) + 1).String()[:3]
		if c.IsGame() {
			// A game's year begins with spring in either hemisphere.
			const march = 2
			name = form.Title(calendar.Season(march+12*day/days, 0))
		}
		if n := len(r.marks); n == 0 || r.marks[n-1].name != name {
			r.marks = append(r.marks, mark{stretch{from: day / days}, name})
		}
		r.marks[len(r.marks)-1].to = (day + 1) / days
	}
	r.Refresh()
}

// CreateRenderer implements [fyne.Widget].
func (r *ruler) CreateRenderer() fyne.WidgetRenderer {
	renderer := &ui.Renderer{Widget: r}
	renderer.Arrange = func(size fyne.Size) {
		renderer.Parts = nil
		for _, m := range r.marks {
			x, width, name := float32(m.from)*size.Width, float32(m.to-m.from)*size.Width, m.name
			if width < 26 {
				name = name[:1]
			}
			tick, text := canvas.NewRectangle(theme.Color(theme.ColorNameDisabled)), smallText(name, theme.Color(ui.ColorMuted))
			ui.Place(tick, x, 3, 1, size.Height-3)
			ui.Place(text, x+3, 0, width, size.Height)
			renderer.Parts = append(renderer.Parts, tick, text)
		}
	}
	return renderer
}

func smallText(text string, ink color.Color) *canvas.Text {
	return &canvas.Text{Text: text, Color: ink, TextSize: ui.TextSize - 2}
}

// A playhead is the line across the strips.
type playhead struct {
	widget.BaseWidget
	x      float32
	across float64
}

func newPlayhead() *playhead {
	p := &playhead{}
	p.ExtendBaseWidget(p)
	return p
}

func (p *playhead) pixel() float32 { return float32(math.Round(p.across * float64(p.Size().Width))) }

func (p *playhead) show(across float64) {
	if p.across = across; p.pixel() != p.x {
		p.Refresh()
	}
}

// CreateRenderer implements [fyne.Widget].
func (p *playhead) CreateRenderer() fyne.WidgetRenderer {
	edge, line := canvas.NewRectangle(color.NRGBA{A: 0xb0}), canvas.NewRectangle(color.White)
	return &ui.Renderer{Widget: p, Parts: []fyne.CanvasObject{edge, line}, Arrange: func(size fyne.Size) {
		p.x = p.pixel()
		ui.Place(edge, p.x-1, 0, 3, size.Height)
		ui.Place(line, p.x, 0, 1, size.Height)
	}}
}
