package plot

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"golang.org/x/image/font/opentype"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

// A Palette is the theme's colours.
type Palette struct{ Panel, Well, Text, Muted, Accent color.RGBA }

// The colours of the curves and marks, which suit either theme.
var (
	rainColor    = color.RGBA{0x3d, 0x8b, 0xe6, 0xff}
	snowColor    = color.RGBA{0x9f, 0xb0, 0xd8, 0xff}
	wetnessColor = color.RGBA{0x1f, 0xad, 0x9c, 0xff}
	strikeColor  = color.RGBA{0xe8, 0xa2, 0x1c, 0xff}
)

// A View is all that the picture shows. The playhead is no part of it.
type View struct {
	Axis    Axis
	Lanes   Lanes
	Palette Palette
	// Survey may be nil, or of an earlier axis while a new one is being taken.
	Survey *Survey
	World  *weather.World
	Place  *weather.Place
	// Direction is the open clip's, or else the place's.
	Direction session.Direction
	Loop      session.Loop
	Selected  session.Object
}

// selected returns the index of the selected object if it is of a kind, or -1.
func (v *View) selected(kind session.Kind) int {
	if v.Selected.Kind == kind {
		return v.Selected.Index
	}
	return -1
}

// A Painter draws the timeline as one picture, text and all, which the window shows with one draw.
type Painter struct {
	pen
	view View
}

// NewPainter returns a painter that writes in a TrueType font.
func NewPainter(ttf []byte) (*Painter, error) {
	typeface, err := opentype.Parse(ttf)
	return &Painter{pen: pen{typeface: typeface}}, err
}

// Paint draws a view on so many pixels. The next call overwrites the picture.
func (p *Painter) Paint(view View, width, height int) *image.RGBA {
	p.view = view
	p.begin(width, height, math.Round(20*float64(width)/(Gutter+view.Axis.Width))/20)
	lanes := view.Lanes
	colors := view.Palette
	right := float64(width)
	p.fill(0, right, Lane{0, float64(height)}, colors.Well)
	p.fill(0, right, lanes.Ruler, colors.Panel)
	p.ruler()
	p.rules()
	p.cues()
	p.plays()
	p.storms()
	p.states()
	p.curves()
	p.rows()
	p.clipEdges()
	p.strikes()
	p.keys()
	p.names(Lane{0, float64(height)})
	return p.RGBA
}

// across calls visit with each column of pixels on the axis, and the instant in its middle.
func (p *Painter) across(visit func(x int, t float64)) {
	for x := p.pixel(Gutter); x < p.Rect.Max.X; x++ {
		visit(x, p.view.Axis.Time((float64(x)+0.5)/p.scale-Gutter))
	}
}

func (p *Painter) ruler() {
	a := p.view.Axis
	lanes := p.view.Lanes
	colors := p.view.Palette
	for _, tick := range a.Ticks() {
		x := math.Floor(a.X(tick.Time))
		top := lanes.Ruler.Bottom - 3
		if tick.Label != "" {
			top = 3
			p.fill(x, x+1, Lane{lanes.Ruler.Bottom, lanes.Rows.Bottom}, mix(colors.Well, colors.Muted, 0.14))
			if x >= -4 {
				p.write(tick.Label, x+4, a.Width, Lane{0, lanes.Ruler.Bottom - 2}, colors.Muted)
			}
		}
		p.fill(x, x+1, Lane{top, lanes.Ruler.Bottom}, mix(colors.Panel, colors.Muted, 0.5))
	}
}

// CueTitle says what a cue turns to.
func CueTitle(cue weather.Cue) string { return cmp.Or(form.Title(cue.Target), "Back to the source") }

func (p *Painter) cues() {
	a := p.view.Axis
	lane := p.view.Lanes.Cues
	colors := p.view.Palette
	cues := p.view.Direction.Cues
	if len(cues) == 0 {
		p.invite("Click here to place a cue", lane)
	}
	order := make([]int, len(cues))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(i, j int) int { return cmp.Compare(cues[i].At, cues[j].At) })
	for n, i := range order {
		next := a.Width
		if a.InClip() {
			next = min(next, a.X(a.End))
		}
		if n+1 < len(order) {
			next = min(next, a.X(cues[order[n+1]].At))
		}
		// A cue that the next one covers within a unit cannot be seen.
		if left := a.X(cues[i].At); next > 0 && math.Floor(next) > math.Floor(left) {
			p.cue(cues[i], next)
		}
	}
	if selected := p.view.selected(session.Cue); selected >= 0 {
		left, right := a.Bar(turnOf(cues[selected]))
		p.fill(left-2, right+2, lane, colors.Accent)
		p.fill(left-1, right+1, Lane{lane.Top + 1, lane.Bottom - 1}, colors.Well)
		p.cueBar(cues[selected], right)
	}
}

func (p *Painter) cueColor(cue weather.Cue) color.RGBA {
	if cue.Target == "" {
		return mix(p.view.Palette.Well, p.view.Palette.Muted, 0.6)
	}
	return p.legible(StateColor(p.view.World, cue.Target))
}

// legible keeps a colour apart from the background, as for snow on the light theme.
func (p *Painter) legible(c color.RGBA) color.RGBA {
	if apart := brightness(c) - brightness(p.view.Palette.Well); max(apart, -apart) < 32 {
		return mix(c, p.view.Palette.Accent, 0.2)
	}
	return c
}

// cue draws a cue's turn as a bar, and its hold as a line up to the next cue.
func (p *Painter) cue(cue weather.Cue, next float64) {
	lane := p.view.Lanes.Cues
	_, end := p.view.Axis.Bar(turnOf(cue))
	if named := p.cueBar(cue, next); !named {
		end = p.write(CueTitle(cue), max(end, 0)+6, next-4, lane, p.view.Palette.Text) + 4
	}
	middle := lane.Top + lane.height()/2
	if cue.Target != "" {
		p.fill(end, next, Lane{middle - 1, middle + 1}, p.cueColor(cue))
	}
}

func (p *Painter) cueBar(cue weather.Cue, next float64) (named bool) {
	lane := p.view.Lanes.Cues
	c := p.cueColor(cue)
	left, right := p.view.Axis.Bar(turnOf(cue))
	p.fill(left, right, Lane{lane.Top + 2, lane.Bottom - 2}, c)
	p.fill(right-4, right-3, Lane{lane.Top + 6, lane.Bottom - 6}, mix(c, inkOn(c), 0.6))
	start := max(left, 0) + 5
	return p.write(cmp.Or(form.Title(cue.Target), "Source"), start, min(right-grip, next), lane, inkOn(c)) > start
}

func (p *Painter) states() {
	v := p.view.Survey
	lane := p.view.Lanes.States
	lane.Top++
	var open *state
	var left float64
	finish := func(right float64) {
		if open != nil {
			c := p.legible(open.color)
			p.fill(left, right, lane, c)
			p.write(open.title, max(left, p.view.Axis.X(0))+5, right-2, lane, inkOn(c))
		}
	}
	p.across(func(x int, t float64) {
		var here *state
		if near := v.near(t); len(near) == 1 {
			here = &v.states[near[0].states[probes/2]]
		}
		if here != open {
			edge := float64(x)/p.scale - Gutter
			finish(edge)
			open, left = here, edge
		}
	})
	finish(p.view.Axis.Width)
	if v != nil {
		p.shares(lane)
	}
}

// shares stacks the states about each crowded column, with the most common on top.
func (p *Painter) shares(lane Lane) {
	v := p.view.Survey
	counts := make([]int, len(v.states))
	p.across(func(x int, t float64) {
		near := v.near(t)
		if len(near) < 2 {
			return
		}
		clear(counts)
		for i := range near {
			for _, index := range near[i].states {
				counts[index]++
			}
		}
		top := lane.Top
		for _, index := range v.commonest {
			if counts[index] > 0 {
				// Each runs to the bottom, so that no gap shows between one and the next.
				p.stroke(x, top, lane.Bottom, p.legible(v.states[index].color), 1)
				top += lane.height() * float64(counts[index]) / float64(len(near)*probes)
			}
		}
	})
}

func (p *Painter) curves() {
	const strikeHeight = 6
	v := p.view.Survey
	lane := p.view.Lanes.Curves
	floor := lane.Bottom - 2
	height := lane.height() - strikeHeight - 5
	p.curve(func(c *column) float64 { return c.wetness }, floor, height, wetnessColor, 0.08)
	// A little lower, so that wetness shows above them when all are full.
	p.curve(func(c *column) float64 { return c.snow }, floor, height-2, snowColor, 0.3)
	p.curve(func(c *column) float64 { return c.rain }, floor, height-2, rainColor, 0.3)
	if v == nil {
		return
	}
	for i := range v.columns {
		if v.columns[i].struck {
			x := math.Floor(p.view.Axis.X(v.start + float64(i)*v.step))
			p.fill(x, x+2, Lane{lane.Top + 1, lane.Top + 1 + strikeHeight}, strikeColor)
		}
	}
}

// curve draws a level of the survey, from 0 at floor to 1 at a height above it, and tints what is beneath.
func (p *Painter) curve(level func(*column) float64, floor, height float64, c color.RGBA, fill float64) {
	last := math.NaN()
	p.across(func(x int, t float64) {
		near, y := p.view.Survey.near(t), floor
		for i := range near {
			y -= height * level(&near[i]) / float64(len(near))
		}
		if len(near) == 0 {
			return
		}
		if math.IsNaN(last) {
			last = y
		}
		if min(y, last) < floor {
			p.stroke(x, y, floor, c, fill)
			p.stroke(x, min(y, last)-0.7, max(y, last)+0.7, c, 1)
		}
		last = y
	})
}

// nameHeight is the least height in which a lane's name is written.
const nameHeight = 11

// name writes a lane's name in the gutter, and reports whether it fitted.
func (p *Painter) name(text string, lane Lane, c color.RGBA) bool {
	const left = 8 - Gutter
	return lane.height() >= nameHeight && p.write(text, left, 0, lane, c) > left
}

// names fills the gutter, over whatever has spilled into it.
func (p *Painter) names(all Lane) {
	lanes := p.view.Lanes
	colors := p.view.Palette
	p.fill(-Gutter, 0, all, colors.Panel)
	clock := "UTC"
	if p.view.Axis.InClip() {
		clock = "Clip"
	}
	p.name(clock, Lane{0, lanes.Ruler.Bottom - 2}, colors.Muted)
	p.name("Cues", lanes.Cues, colors.Text)
	p.name("Plays", lanes.Plays, colors.Text)
	p.name("Storms", lanes.Storms, colors.Text)
	p.name("Strikes", lanes.Strikes, colors.Text)
	p.name("Hour", lanes.Hour, colors.Text)
	p.name("Wind", lanes.Wind, colors.Text)
	p.name("Weather", lanes.States, colors.Text)
	p.rowNames()

	type key struct {
		text  string
		color color.RGBA
	}
	keys := []key{{"Rain", rainColor}, {"Wetness", wetnessColor}}
	v := p.view.Survey
	if v != nil && slices.ContainsFunc(v.columns, func(c column) bool { return c.struck }) {
		keys = slices.Insert(keys, 0, key{"Lightning", strikeColor})
	}
	if v != nil && slices.ContainsFunc(v.columns, func(c column) bool { return c.snow > 0 }) {
		keys = append(keys, key{"Snow", snowColor})
	}
	each := max(nameHeight, min(nameHeight+4, lanes.Curves.height()/float64(len(keys))))
	for i, k := range keys {
		top := lanes.Curves.Top + float64(i)*each
		p.name(k.text, Lane{top, min(top+each, lanes.Curves.Bottom)}, mix(k.color, colors.Text, 0.3))
	}
}
