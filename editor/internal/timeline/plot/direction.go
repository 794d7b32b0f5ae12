package plot

import (
	"cmp"
	"image/color"
	"math"
	"slices"
	"strings"

	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

var (
	playColor = color.RGBA{0x8a, 0x6f, 0xd1, 0xff}
	hourColor = color.RGBA{0xf0, 0x8a, 0x4b, 0xff}
	windColor = color.RGBA{0x6c, 0xc3, 0xd9, 0xff}
)

// invite says what a click does in a lane that is empty.
func (p *Painter) invite(text string, lane Lane) {
	colors := p.view.Palette
	if lane.height() > 0 {
		p.write(text, max(p.view.Axis.X(0), 0)+8, p.view.Axis.Width, lane, mix(colors.Well, colors.Muted, 0.7))
	}
}

// rules parts the lanes of what can be placed.
func (p *Painter) rules() {
	l := p.view.Lanes
	for _, lane := range []Lane{l.Plays, l.Storms, l.Strikes, l.Hour, l.Wind} {
		if lane.height() > 0 {
			p.fill(0, p.view.Axis.Width, Lane{lane.Top, lane.Top + 1}, p.view.Palette.Panel)
		}
	}
}

// labelledBar draws a storm's passage or a play.
func (p *Painter) labelledBar(text string, left, right float64, lane Lane, c color.RGBA, selected bool) {
	edge := p.view.Palette.Well
	if selected {
		edge = p.view.Palette.Accent
	}
	p.fill(left-1, right+1, Lane{lane.Top + 1, lane.Bottom}, edge)
	p.fill(left, right, Lane{lane.Top + 2, lane.Bottom - 1}, c)
	p.write(text, max(left, 0)+5, right-2, Lane{lane.Top + 1, lane.Bottom}, inkOn(c))
}

func (p *Painter) plays() {
	v := &p.view
	plays, selected := v.Direction.Plays, v.selected(session.Play)
	if len(plays) == 0 {
		p.invite("Click here to play a clip", v.Lanes.Plays)
	}
	draw := func(i int) {
		clip, _ := v.Place.Clip(plays[i].Clip) // the world has checked it
		left, right := v.Axis.Bar(session.Span{At: plays[i].At, Length: clip.Length})
		p.labelledBar(clip.ID, left, right, v.Lanes.Plays, playColor, i == selected)
	}
	for i := range plays {
		draw(i)
	}
	if selected >= 0 {
		draw(selected)
	}
}

// A mark is a strike or a key, as its lane shows it.
type mark struct {
	at       float64
	text     string
	selected bool
}

// marks draws diamonds, each with its text where there is room. Keys are joined by a line.
func (p *Painter) marks(marks []mark, lane Lane, c color.RGBA, joined bool) {
	const radius = 5
	a, colors := p.view.Axis, p.view.Palette
	lane.Top++
	slices.SortStableFunc(marks, func(a, b mark) int { return cmp.Compare(a.at, b.at) })
	free := math.Inf(-1) // where the last mark's text ends
	for i, m := range marks {
		x, next := a.X(m.at), a.Width
		if i+1 < len(marks) {
			next = min(next, a.X(marks[i+1].at))
		}
		if next < 0 || x > a.Width+radius {
			continue
		}
		start := max(x, 0) + radius + 4
		end := p.write(m.text, start, next-radius-2, lane, colors.Text)
		if width := p.width(m.text); end == start && x-radius-4-width > free {
			left := x - radius - 4 - width
			p.fill(left-3, x, lane, colors.Well)
			p.write(m.text, left, x, lane, colors.Text)
		}
		free = end
		if joined && i+1 < len(marks) {
			p.fill(end+3, next, Lane{lane.middle() - 0.5, lane.middle() + 0.5}, mix(colors.Well, c, 0.7))
		}
		p.diamond(x, lane.middle(), radius, c)
	}
	for _, m := range marks {
		if m.selected {
			p.diamond(a.X(m.at), lane.middle(), radius+2.5, colors.Text)
			p.diamond(a.X(m.at), lane.middle(), radius, c)
		}
	}
}

func (p *Painter) strikes() {
	v := &p.view
	var marks []mark
	for i, strike := range v.Direction.Strikes {
		marks = append(marks, mark{strike.At, v.Axis.When(strike.At), i == v.selected(session.Strike)})
	}
	if len(marks) == 0 {
		p.invite("Click here, and then in the viewport, to aim a bolt", v.Lanes.Strikes)
	}
	p.marks(marks, v.Lanes.Strikes, strikeColor, false)
}

func (p *Painter) keys() {
	v := &p.view
	var hours, winds []mark
	for i, key := range v.Direction.Keys {
		selected := i == v.selected(session.Key)
		if key.Hour != nil {
			hours = append(hours, mark{key.At, KeyTitle(key, session.HourChannel), selected})
		}
		if session.ChannelsOf(key)&session.WindChannel != 0 {
			winds = append(winds, mark{key.At, KeyTitle(key, session.WindChannel), selected})
		}
	}
	if len(hours) == 0 {
		p.invite("Click here to key the time of day", v.Lanes.Hour)
	}
	if len(winds) == 0 {
		p.invite("Click here to key the wind", v.Lanes.Wind)
	}
	p.marks(hours, v.Lanes.Hour, hourColor, true)
	p.marks(winds, v.Lanes.Wind, windColor, true)
}

// KeyTitle says what one channel of a key holds, such as "17:45" or "8 m/s from W".
func KeyTitle(key weather.Keyframe, channel session.Channels) string {
	if channel == session.HourChannel {
		return quantity.FormatHour(*key.Hour)
	}
	var parts []string
	if key.WindSpeed != nil {
		parts = append(parts, quantity.Format(*key.WindSpeed, "m/s"))
	}
	if key.WindFrom != nil {
		points := []string{"N", "NE", "E", "SE", "S", "SW", "W", "NW"}
		parts = append(parts, "from "+points[int(math.Round(*key.WindFrom/45))%len(points)])
	}
	return strings.Join(parts, " ")
}

// clipEdges dims what lies outside the open clip, and marks its loop on the ruler.
func (p *Painter) clipEdges() {
	v := &p.view
	if !v.Axis.InClip() {
		return
	}
	p.across(func(x int, t float64) {
		if t < 0 || t > v.Axis.Length {
			p.stroke(x, v.Lanes.Ruler.Bottom, v.Lanes.Rows.Bottom, v.Palette.Panel, 0.55)
		}
		if v.Loop.On && t >= v.Loop.From && t <= v.Loop.To {
			p.stroke(x, 0, v.Lanes.Ruler.Bottom, v.Palette.Accent, 0.22)
		}
	})
}
