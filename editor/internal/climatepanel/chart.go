package climatepanel

import (
	"fmt"
	"image"
	"image/color"
	"math"
	"slices"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
	"golang.org/x/image/vector"

	"github.com/squall/squall/editor/internal/climatepanel/year"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather/climate"
)

// A chart shows a place's year by month: the wet share as bars and the temperature as a line.
// Thin marks show the world's figures.
type chart struct {
	widget.BaseWidget
	onHover func(text string)
	months  [climate.Months]year.Month
	figures climate.Monthly

	coldest, warmest, wettest float64 // the ends of the scales
}

const axisWidth, letterHeight = 28, 14

var temperatureColor = color.NRGBA{0xe8, 0x79, 0x2f, 0xff}

func newChart(onHover func(string)) *chart {
	c := &chart{onHover: onHover, figures: climate.Defaults().Figures(), warmest: 1, wettest: 1}
	c.ExtendBaseWidget(c)
	return c
}

func (c *chart) show(y *year.Year, figures climate.Monthly) {
	c.months = [climate.Months]year.Month{}
	c.figures = figures
	if y != nil {
		c.months = y.Months
	}
	low := slices.Min(figures.Temperature)
	high := slices.Max(figures.Temperature)
	wet := slices.Max(figures.Wet)
	for _, m := range c.months {
		wet = max(wet, m.Wet)
		if m.Temperature.Valid {
			low = min(low, m.Temperature.Value)
			high = max(high, m.Temperature.Value)
		}
	}
	c.coldest = 10 * math.Floor(low/10)
	c.warmest = 10*math.Floor(high/10) + 10
	c.wettest = min(math.Floor(wet*4)/4+0.25, 1)
	c.Refresh()
}

// MouseIn implements [desktop.Hoverable].
func (c *chart) MouseIn(event *desktop.MouseEvent) { c.MouseMoved(event) }

// MouseMoved implements [desktop.Hoverable].
func (c *chart) MouseMoved(event *desktop.MouseEvent) {
	across := (event.Position.X - axisWidth) / (c.Size().Width - 2*axisWidth)
	i := max(0, min(int(across*climate.Months), climate.Months-1))
	m := c.months[i]
	text := fmt.Sprintf("%v, here and this year: wet for %.0f%% of the time", time.Month(i+1), 100*m.Wet)
	if m.Temperature.Valid {
		text += fmt.Sprintf(", mean %.1f °C", m.Temperature.Value)
	}
	c.onHover(fmt.Sprintf("%s.  The world's figures (thin marks): %.0f%% and %.1f °C.", text, 100*c.figures.Wet[i], c.figures.Temperature[i]))
}

// MouseOut implements [desktop.Hoverable].
func (c *chart) MouseOut() { c.onHover("") }

// CreateRenderer implements [fyne.Widget].
func (c *chart) CreateRenderer() fyne.WidgetRenderer {
	plot := canvas.NewRaster(c.paint)
	plot.ScaleMode = canvas.ImageScaleFastest
	r := &ui.Renderer{Widget: c}
	label := func(text string, ink color.Color, align fyne.TextAlign, x, y, width float32) {
		t := smallText(text, ink)
		t.Alignment = align
		ui.Place(t, x, y, width, letterHeight)
		r.Parts = append(r.Parts, t)
	}
	r.Arrange = func(size fyne.Size) {
		width := size.Width - 2*axisWidth
		height := size.Height - letterHeight
		ui.Place(plot, axisWidth, 0, width, height)
		ui.Redraw(plot)
		r.Parts = []fyne.CanvasObject{plot}
		rain := year.Color(climate.Rain)
		for _, y := range []float32{0, height - letterHeight} {
			celsius, wet := c.warmest, c.wettest
			if y > 0 {
				celsius, wet = c.coldest, 0
			}
			label(fmt.Sprintf("%.0f°", celsius), temperatureColor, fyne.TextAlignTrailing, 0, y, axisWidth-3)
			label(fmt.Sprintf("%.0f%%", 100*wet), rain, fyne.TextAlignLeading, axisWidth+width+3, y, axisWidth)
		}
		for i := range climate.Months {
			label(time.Month(i + 1).String()[:1], theme.Color(ui.ColorMuted), fyne.TextAlignCenter,
				axisWidth+float32(i)*width/climate.Months, height, width/climate.Months)
		}
	}
	return r
}

func (c *chart) paint(width, height int) image.Image {
	p := &painter{RGBA: image.NewRGBA(image.Rect(0, 0, width, height))}
	w, h := float32(width), float32(height)
	step := w / climate.Months
	thin := max(1, w/max(c.Size().Width-2*axisWidth, 1))
	wetY := func(share float64) float32 { return h * float32(1-share/c.wettest) }
	temperatureY := func(celsius float64) float32 { return h * float32((c.warmest-celsius)/(c.warmest-c.coldest)) }
	eachMonth := func(ink color.Color, draw func(i int, x float32)) {
		p.shape.Reset(width, height)
		for i := range climate.Months {
			draw(i, (float32(i)+0.5)*step)
		}
		p.shape.Draw(p.RGBA, p.Bounds(), image.NewUniform(ink), image.Point{})
	}
	bar := func(x float32, share float64) { p.line(x, h, x, wetY(share), 0.7*step) }

	eachMonth(year.Color(climate.Clear), func(_ int, x float32) { p.line(x, h, x, 0, step) })
	eachMonth(year.Color(climate.RainLight), func(i int, x float32) { bar(x, c.months[i].Wet) })
	eachMonth(year.Color(climate.SnowLight), func(i int, x float32) { bar(x, c.months[i].Snow) })
	eachMonth(year.Color(climate.Sleet), func(i int, x float32) {
		p.line(x-step/2+thin, wetY(c.figures.Wet[i]), x+step/2-thin, wetY(c.figures.Wet[i]), thin)
	})
	eachMonth(color.NRGBA{temperatureColor.R, temperatureColor.G, temperatureColor.B, 0x90}, func(i int, x float32) {
		if i > 0 {
			p.line(x-step, temperatureY(c.figures.Temperature[i-1]), x, temperatureY(c.figures.Temperature[i]), thin)
		}
	})
	eachMonth(temperatureColor, func(i int, x float32) {
		if i > 0 && c.months[i-1].Temperature.Valid && c.months[i].Temperature.Valid {
			p.line(x-step, temperatureY(c.months[i-1].Temperature.Value), x, temperatureY(c.months[i].Temperature.Value), 2.5*thin)
		}
	})
	return p.RGBA
}

// A painter gathers lines into one smooth-edged shape.
type painter struct {
	*image.RGBA
	shape vector.Rasterizer
}

func (p *painter) line(x0, y0, x1, y1, width float32) {
	length := float32(math.Hypot(float64(x1-x0), float64(y1-y0)))
	if length == 0 {
		return
	}
	dx := (y1 - y0) / length * width / 2
	dy := (x0 - x1) / length * width / 2
	p.shape.MoveTo(x0+dx, y0+dy)
	p.shape.LineTo(x1+dx, y1+dy)
	p.shape.LineTo(x1-dx, y1-dy)
	p.shape.LineTo(x0-dx, y0-dy)
	p.shape.ClosePath()
}
