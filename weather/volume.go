package weather

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
	"github.com/squall/squall/weather/param"
)

// The profiles of a volume.
const (
	ProfileConstant = "precipitation.1" // it has no Cycle
	ProfileCycling  = "precipitation.2" // it needs a Cycle
)

// The kinds of volume.
const (
	Rain = "rain"
	Snow = "snow"
)

// A Volume is a box of rain or snow, exactly as authored: presets do not change it.
// For reduced motion, sample it at its own EpochSeconds.
type Volume struct {
	ID           string  `json:"id,omitempty"`
	Enabled      bool    `json:"enabled"`
	Profile      string  `json:"profile"`
	Kind         string  `json:"kind"`
	Seed         uint32  `json:"seed"`
	Intensity    float64 `json:"intensity"`
	Position     Vec3    `json:"position"`
	Bounds       Vec3    `json:"bounds"`
	Wind         Vec2    `json:"wind"`
	EpochSeconds float64 `json:"epochSeconds"`
	Cycle        *Cycle  `json:"cycle,omitempty"`
}

// A Cycle alternates clear spells and showers. It begins at the epoch with the clear spell.
type Cycle struct {
	ClearSeconds      float64 `json:"clearSeconds"`
	WetSeconds        float64 `json:"wetSeconds"`
	TransitionSeconds float64 `json:"transitionSeconds"`
}

var volumeRow = &param.Param{Kind: param.Object, Label: "Volume", Fields: rows{
	idRow(),
	{Key: "enabled", Label: "Enabled", Kind: param.Bool, Default: true, Help: "A disabled volume keeps its settings and does nothing."},
	{Key: "profile", Label: "Profile", Kind: param.Choice, Choices: []string{ProfileConstant, ProfileCycling}, Default: ProfileConstant,
		Help: "precipitation.1 is constant and has no cycle; precipitation.2 needs one."},
	{Key: "kind", Label: "Kind", Kind: param.Choice, Choices: []string{Rain, Snow}, Default: Rain, Help: "What falls."},
	seedRow("Decides where each drop falls."),
	levelRow("intensity", "Intensity", 0.7, "The share of the most drops that a volume may have."),
	positionRow(0, 4, 0),
	{Key: "bounds", Label: "Half size", Unit: "m", Kind: param.Vector, Choices: xyz, Min: 0.5, Max: 100, SliderMin: 0.5, SliderMax: 30,
		Default: Vec3{6, 4, 6}, Help: "The distance from the centre to each side."},
	{Key: "wind", Label: "Wind", Unit: "m/s", Kind: param.Vector, Choices: xz, Min: -10, Max: 10, Help: "The velocity at which drops are carried sideways."},
	epochRow("The instant at which the pattern of drops, and the cycle, begin."),
	{Key: "cycle", Label: "Alternate clear spells and showers", Kind: param.Object, Help: "The whole period may last 24 hours at most.", Fields: rows{
		{Key: "clearSeconds", Label: "Clear spell", Unit: "s", Min: 1, Max: daySeconds, SliderMin: 1, SliderMax: 300, Default: 20, Help: "How long nothing falls."},
		{Key: "wetSeconds", Label: "Shower", Unit: "s", Min: 1, Max: daySeconds, SliderMin: 1, SliderMax: 300, Default: 20, Help: "How long it falls at full intensity."},
		{Key: "transitionSeconds", Label: "Transition", Unit: "s", Min: 1, Max: 600, SliderMin: 1, SliderMax: 60, Default: 5, Help: "How long each fade in or out takes."},
	}},
}}

// NewVolume returns a constant volume of rain with every default.
func NewVolume() Volume {
	var v Volume
	volumeRow.Reset(&v)
	return v
}

// ParseVolume reads and checks a file that holds one volume. The error is [Problems].
func ParseVolume(data []byte) (Volume, error) {
	var v Volume
	problems, read := volumeRow.Decode(data, &v)
	if read {
		volumeRow.Check(&v, &problems)
		v.checkCycle(func() string { return "cycle" }, &problems)
	}
	if len(problems) > 0 {
		return Volume{}, problems
	}
	return v, nil
}

func (v *Volume) checkCycle(path func() string, problems *Problems) {
	if v.Cycle == nil {
		if v.Profile == ProfileCycling {
			problems.Addf(path(), "is required with profile %q; add one, or use %q for a constant volume", ProfileCycling, ProfileConstant)
		}
		return
	}
	switch {
	case v.Profile == ProfileConstant:
		problems.Addf(path(), "is refused with profile %q, which is constant; remove it, or use %q", ProfileConstant, ProfileCycling)
	case v.Cycle.Period() > daySeconds:
		problems.Addf(path(), "the whole period is %v s, and the limit is %d s (24 hours); shorten a spell", v.Cycle.Period(), daySeconds)
	}
}

// Period is how often the cycle repeats, in seconds.
func (c *Cycle) Period() float64 {
	return c.ClearSeconds + c.WetSeconds + float64(2*c.TransitionSeconds)
}

// A Spell is one part of a volume's cycle.
type Spell int

// The spells, in their order.
const (
	ClearSpell Spell = iota
	FadingIn
	Shower
	FadingOut
)

// SpellAt returns where the volume's cycle stands at t: the spell, how many seconds of it have
// passed, and its length. A constant volume is in an endless Shower.
func (v *Volume) SpellAt(t float64) (spell Spell, elapsed, length float64) {
	c := v.Cycle
	if c == nil {
		return Shower, 0, math.Inf(1)
	}
	lengths := [...]float64{c.ClearSeconds, c.TransitionSeconds, c.WetSeconds, c.TransitionSeconds}
	_, elapsed = split(instant(t)-v.EpochSeconds, c.Period())
	for spell < FadingOut && elapsed >= lengths[spell] {
		elapsed -= lengths[spell]
		spell++
	}
	return spell, min(elapsed, lengths[spell]), lengths[spell]
}

// IntensityAt returns the volume's intensity at t, which is 0 while it is disabled.
func (v *Volume) IntensityAt(t float64) float64 {
	if !v.Enabled {
		return 0
	}
	spell, elapsed, length := v.SpellAt(t)
	switch spell {
	case ClearSpell:
		return 0
	case FadingIn:
		return v.Intensity * maths.Ease(elapsed/length)
	case FadingOut:
		return v.Intensity * maths.Ease(1-elapsed/length)
	}
	return v.Intensity
}

// FallSeconds is how long a drop takes from the top of the box to the bottom.
func (v *Volume) FallSeconds() float64 {
	if v.Kind == Snow {
		return 12
	}
	return 4
}

// earshot is how far outside its box a volume can be heard, in metres.
const earshot = 15

// nearness is 1 for a listener inside the box, and fades to 0 at earshot.
func (v *Volume) nearness(listener Vec3) float64 {
	squared := 0.0
	for i := range listener {
		outside := max(0, math.Abs(listener[i]-v.Position[i])-v.Bounds[i])
		squared += outside * outside
	}
	return maths.Ease(max(0, 1-math.Sqrt(squared)/earshot))
}
