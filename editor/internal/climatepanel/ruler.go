package climatepanel

import (
	"image/color"
	"math"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather/calendar"
)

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
			x := float32(m.from) * size.Width
			width := float32(m.to-m.from) * size.Width
			name := m.name
			if width < 26 {
				name = name[:1]
			}
			tick := canvas.NewRectangle(theme.Color(theme.ColorNameDisabled))
			text := smallText(name, theme.Color(ui.ColorMuted))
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
	p.across = across
	if p.pixel() != p.x {
		p.Refresh()
	}
}

// CreateRenderer implements [fyne.Widget].
func (p *playhead) CreateRenderer() fyne.WidgetRenderer {
	edge := canvas.NewRectangle(color.NRGBA{A: 0xb0})
	line := canvas.NewRectangle(color.White)
	return &ui.Renderer{
		Widget: p,
		Parts:  []fyne.CanvasObject{edge, line},
		Arrange: func(size fyne.Size) {
			p.x = p.pixel()
			ui.Place(edge, p.x-1, 0, 3, size.Height)
			ui.Place(line, p.x, 0, 1, size.Height)
		},
	}
}
