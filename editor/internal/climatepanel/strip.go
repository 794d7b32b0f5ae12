package climatepanel

import (
	"fmt"
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/climatepanel/year"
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
	s.year = s.panel.yearOf(place)
	s.occasions = nil
	if s.year != nil {
		s.findOccasions(place)
	}
	s.Refresh()
}

// findOccasions lists each part of the year that one of the place's occasions holds.
func (s *strip) findOccasions(place *weather.Place) {
	y := s.year
	fraction := func(t float64) float64 { return (t - y.From) / (y.To - y.From) }
	for _, occasion := range place.Occasions {
		span, _ := occasion.Span(s.calendar()) // the world has checked it
		begin, end, ok := span.First(y.From, y.To)
		for ok {
			s.occasions = append(s.occasions, stretch{fraction(begin), fraction(end)})
			begin, end, ok = span.First(end, y.To)
		}
	}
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
	p.hovered = ""
	p.session.Select(session.Object{Place: s.Place()})
	if ok {
		p.session.CloseClip()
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
		s.panel.showHover("")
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
	s.panel.showHover(text + ".  Click to go there, or drag over days to add an occasion.")
}

// MouseOut implements [desktop.Hoverable].
func (s *strip) MouseOut() {
	s.pointed = 0
	if s.drag == nil {
		s.panel.showHover("")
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
	s.panel.showHover(fmt.Sprintf("A new occasion in %s, from %s to %s.  Drag past the end to go over the new year.", s.Place(), from, to))
	s.Refresh()
}

func (s *strip) draggedDates() (from, to string) {
	date := func(across float64) string { return s.calendar().DateAt(s.year.Time(across)).String() }
	return date(min(s.drag.from, s.drag.to)), date(max(s.drag.from, s.drag.to))
}

// DragEnd implements [fyne.Draggable]. It asks which weather the occasion holds.
func (s *strip) DragEnd() {
	s.cancelled = false
	if s.drag == nil {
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
	s.panel.showHover("")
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
	selection := &canvas.Rectangle{}
	picture := &canvas.Image{ScaleMode: canvas.ImageScalePixels}
	r := &ui.Renderer{Widget: s, Measure: func() fyne.Size { return fyne.NewSize(nameWidth, s.panel.stripHeight) }}
	frame := func(part stretch, fill color.Color) {
		from := float32(max(part.from, 0))
		to := float32(min(part.to, 1))
		if to > from {
			box := &canvas.Rectangle{FillColor: fill, StrokeColor: occasionInk, StrokeWidth: 2}
			ui.Place(box, nameWidth+from*s.span(), 0, max((to-from)*s.span(), 3), s.Size().Height)
			r.Parts = append(r.Parts, box)
		}
	}
	r.Arrange = func(size fyne.Size) {
		selection.FillColor = theme.Color(theme.ColorNameSelection)
		selection.Hidden = s.Place() != s.panel.shown.place
		ui.Place(selection, 0, 0, nameWidth-2, size.Height)
		ui.Place(s.name, ui.Margin, 0, nameWidth-ui.Margin-ui.Gap, size.Height)
		r.Parts = []fyne.CanvasObject{selection, s.name}
		if s.year == nil {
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
		if s.drag == nil {
			return
		}
		// A drag past either end of the year shows at the other end too.
		for lap := -1.0; lap <= 1; lap++ {
			frame(stretch{min(s.drag.from, s.drag.to) + lap, max(s.drag.from, s.drag.to) + lap}, draggedInk)
		}
	}
	return r
}
