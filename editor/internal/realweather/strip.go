package realweather

import (
	"image"
	"image/color"
	"maps"
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/climatepanel/year"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather/climate"
	"github.com/squall/squall/weather/recording"
)

// The size of a strip's picture, which is stretched to fit, and the height of its band of states.
const stripWidth, stripHeight, bandHeight = 600, 88, 40

// A strip draws a whole recording: its temperature as a line, above its states as a band. Gaps are left empty.
type strip struct {
	widget.BaseWidget
	picture  *canvas.Image
	playhead *canvas.Rectangle
	seek     func(time float64)

	shown    *records
	mapping  map[string]string
	from, to float64
	fraction float64 // where the playhead is
}

func newStrip(seek func(time float64)) *strip {
	s := &strip{picture: &canvas.Image{}, playhead: &canvas.Rectangle{}, seek: seek, fraction: -1}
	s.playhead.Hide()
	s.ExtendBaseWidget(s)
	return s
}

func (s *strip) CreateRenderer() fyne.WidgetRenderer {
	back := &canvas.Rectangle{}
	return &ui.Renderer{
		Widget:  s,
		Parts:   []fyne.CanvasObject{back, s.picture, s.playhead},
		Measure: func() fyne.Size { return fyne.NewSize(100, stripHeight/2) },
		Arrange: func(size fyne.Size) {
			back.FillColor = theme.Color(theme.ColorNameInputBackground)
			s.playhead.FillColor = theme.Color(theme.ColorNameForeground)
			back.Resize(size)
			s.picture.Resize(size)
			s.placePlayhead()
		},
	}
}

func (s *strip) Tapped(event *fyne.PointEvent) {
	if s.seek != nil {
		s.seek(s.from + (s.to-s.from)*float64(min(max(event.Position.X/s.Size().Width, 0), 1)))
	}
}

func (s *strip) Dragged(event *fyne.DragEvent) { s.Tapped(&event.PointEvent) }
func (s *strip) DragEnd()                      {}

// mark puts the playhead at a time of the recording, or at the nearer end.
func (s *strip) mark(time float64) {
	fraction := min(max((time-s.from)/max(s.to-s.from, 1), 0), 1)
	fraction = math.Round(fraction*stripWidth) / stripWidth
	if fraction != s.fraction {
		s.fraction = fraction
		s.playhead.Show()
		s.placePlayhead()
	}
}

func (s *strip) placePlayhead() {
	ui.Place(s.playhead, float32(s.fraction)*(s.Size().Width-2), 0, 2, s.Size().Height)
}

// show draws records, which must have an observation.
func (s *strip) show(r *records, mapping map[string]string) {
	if r == s.shown && maps.Equal(mapping, s.mapping) {
		return
	}
	s.shown = r
	s.mapping = mapping
	s.from = r.Observations[0].Time
	s.to = r.Observations[len(r.Observations)-1].Time
	picture := image.NewNRGBA(image.Rect(0, 0, stripWidth, stripHeight))
	if track, err := recording.NewTrack(r.Recording, mapping, false); err == nil {
		s.drawStates(picture, track, min(1+len(r.Observations)/stripWidth, bandHeight))
		s.drawTemperature(picture, track)
	}
	for _, gap := range r.gaps {
		for x := s.column(gap.From) + 1; x < s.column(gap.To); x++ {
			fill(picture, x, 0, stripHeight, color.NRGBA{})
		}
	}
	s.picture.Image = picture
	s.picture.Refresh()
}

func (s *strip) timeAt(x float64) float64 { return s.from + (s.to-s.from)*x/stripWidth }
func (s *strip) column(time float64) int  { return int((time - s.from) / (s.to - s.from) * stripWidth) }

// drawStates stacks the states within each column, the wettest at the foot, so that a year still shows its showers.
func (s *strip) drawStates(picture *image.NRGBA, track *recording.Track, samples int) {
	const states = climate.States
	byName := map[string]int{}
	for state := range states {
		byName[climate.State(state).String()] = state
	}
	for x := range stripWidth {
		var counts [states]int
		for i := range samples {
			from, to, progress, ok := track.Sky(s.timeAt(float64(x) + (float64(i)+0.5)/float64(samples)))
			if progress >= 0.5 {
				from = to
			}
			if state, builtIn := byName[from.State]; builtIn {
				counts[state]++
			} else if ok {
				counts[climate.Overcast]++
			}
		}
		done := 0
		for state, count := range counts {
			const top = stripHeight - bandHeight
			from := top + done*bandHeight/samples
			to := top + (done+count)*bandHeight/samples
			fill(picture, x, from, to, color.NRGBA(year.Color(climate.State(state))))
			done += count
		}
	}
}

// drawTemperature draws the range within each column, in blue where it freezes.
func (s *strip) drawTemperature(picture *image.NRGBA, track *recording.Track) {
	const samples, margin = 8, 4
	var low, high [stripWidth]float64
	least, most := math.Inf(1), math.Inf(-1)
	for x := range stripWidth {
		low[x] = math.Inf(1)
		high[x] = math.Inf(-1)
		for i := range samples + 1 {
			celsius, ok := track.Temperature(s.timeAt(float64(x) + float64(i)/samples))
			if !ok {
				return
			}
			low[x] = min(low[x], celsius)
			high[x] = max(high[x], celsius)
		}
		least = min(least, low[x]-1)
		most = max(most, high[x]+1)
	}
	row := func(celsius float64) int {
		return margin + int((most-celsius)/(most-least)*(stripHeight-bandHeight-2*margin))
	}
	for x := range stripWidth {
		top, foot := row(high[x])-1, row(low[x])+2
		fill(picture, x, top, foot, color.NRGBA{0xe8, 0x93, 0x4a, 0xff})
		if low[x] < 0 {
			fill(picture, x, max(top, row(0)), foot, color.NRGBA{0x6c, 0xb4, 0xee, 0xff})
		}
	}
}

func fill(picture *image.NRGBA, x, top, foot int, c color.NRGBA) {
	for y := top; y < foot; y++ {
		picture.SetNRGBA(x, y, c)
	}
}
