package weather

import (
	"github.com/squall/squall/weather/internal/maths"
	"github.com/squall/squall/weather/param"
)

// Ground is what the weather has left on open ground. All but SnowDepth are levels from 0 to 1.
type Ground struct {
	Wetness float64 `json:"wetness"`
	Puddles float64 `json:"puddles"`
	Snow    float64 `json:"snow"`
	// SnowDepth is in metres, and is 0 in a place with no snowpack.
	SnowDepth float64 `json:"snowDepth"`
}

func (g *Ground) blendTowards(target Ground, weight float64) {
	g.Wetness = maths.Lerp(g.Wetness, target.Wetness, weight)
	g.Puddles = maths.Lerp(g.Puddles, target.Puddles, weight)
	g.Snow = maths.Lerp(g.Snow, target.Snow, weight)
	g.SnowDepth = maths.Lerp(g.SnowDepth, target.SnowDepth, weight)
}

// GroundLag is how long the ground takes to follow the weather all the way, up and down.
type GroundLag struct {
	SoakSeconds   float64 `json:"soakSeconds"`
	DrySeconds    float64 `json:"drySeconds"`
	FillSeconds   float64 `json:"fillSeconds"`
	DrainSeconds  float64 `json:"drainSeconds"`
	SettleSeconds float64 `json:"settleSeconds"`
	MeltSeconds   float64 `json:"meltSeconds"`
	Snowpack      bool    `json:"snowpack"`
}

var groundRows = rows{
	lagRow("soakSeconds", "Soak", 6, 120, "How long dry surfaces take to get wet."),
	lagRow("drySeconds", "Dry", 120, 1800, "How long soaked surfaces take to dry."),
	lagRow("fillSeconds", "Puddles fill", 20, 600, "How long puddles take to gather."),
	lagRow("drainSeconds", "Puddles dry", 480, 3600, "How long full puddles take to go."),
	lagRow("settleSeconds", "Snow settles", 45, 1800, "How long snow takes to build up."),
	lagRow("meltSeconds", "Snow melts", 900, 7200, "How long a full cover of snow takes to melt."),
	{Key: "snowpack", Label: "Snowpack", Kind: param.Bool, Format: 2,
		Help: "Whether snow gathers and lies until warmth or rain melts it, in place of the two times above. It needs a climate or a recording."},
}

func lagRow(key, label string, seconds, sliderMax float64, help string) *param.Param {
	return &param.Param{Key: key, Label: label, Unit: "s", Min: 0.1, Max: daySeconds, SliderMin: 0.1, SliderMax: sliderMax, Default: seconds, Help: help}
}

// A lag says how the ground follows one level of the weather. The level is averaged over the last
// rise seconds. Each earlier average has since dried by its age divided by fall, and the ground is
// the highest that is left. So nothing older than fall matters, and no state is needed.
type lag struct{ rise, fall float64 }

type lags [groundChannels]lag

func (g GroundLag) lags() lags {
	return lags{{g.SoakSeconds, g.DrySeconds}, {g.FillSeconds, g.DrainSeconds}, {g.SettleSeconds, g.MeltSeconds}}
}

func (l lag) average(src source, ch channel, t float64) float64 {
	from := t - l.rise
	return src.integral(ch, from, t) / (t - from)
}

func (ls *lags) ground(src source, t float64) Ground {
	return Ground{Wetness: ls.level(src, wetnessChannel, t), Puddles: ls.level(src, puddlesChannel, t), Snow: ls.level(src, snowChannel, t)}
}

func (ls *lags) level(src source, ch channel, t float64) float64 {
	lag := ls[ch]
	return min(1, max(lag.average(src, ch, t), src.remembered(ch, t-lag.fall, t)))
}

// Ground returns the place's open ground at t, apart from the footprints of its volumes.
func (s *Sampler) Ground(t float64) Ground {
	return s.withLook(s.groundOf(s.source, instant(t), site{}))
}

// groundOf returns what the weather of a site has left there.
func (s *Sampler) groundOf(src source, t float64, at site) Ground {
	if !s.place.Weather.Drive.Has(DriveRain) {
		return Ground{}
	}
	if s.snowpack == nil {
		return s.lags.ground(src, t)
	}
	depth := s.snowpack.depth(t, at)
	return Ground{s.lags.level(src, wetnessChannel, t), s.lags.level(src, puddlesChannel, t), snowCover(depth), depth}
}

// withLook raises the ground to what the look always has.
func (s *Sampler) withLook(g Ground) Ground {
	look := &s.place.Look
	return Ground{max(g.Wetness, look.Wetness), max(g.Puddles, look.Puddles), max(g.Snow, look.SnowCover), g.SnowDepth}
}

// Footprint returns what the place's volume with this index has left on the ground beneath it at t.
// Where it overlaps the place's own ground or another footprint, the higher level holds.
func (s *Sampler) Footprint(volume int, t float64) Ground {
	return s.lags.ground(s.footprints()[volume], instant(t))
}

// footprintSources gives each volume's effect on the ground as weather of its own.
func (pc *placeContext) footprintSources() []source {
	sources := make([]source, len(pc.place.Volumes))
	for i := range sources {
		sources[i] = pc.footprintSource(&pc.place.Volumes[i])
	}
	return sources
}

func (pc *placeContext) footprintSource(v *Volume) source {
	dry := &blend{}
	wet := &blend{moment: moment{conditions: v.groundConditions()}}
	cycle := v.Cycle
	if cycle == nil {
		return pc.script([]leg{holding(wet)}, nil)
	}
	fade := cycle.TransitionSeconds
	legs := []leg{
		{start: 0, duration: fade, from: dry, to: wet},
		{start: fade + cycle.WetSeconds, duration: fade, from: wet, to: dry},
	}
	return shifted{v.EpochSeconds + cycle.ClearSeconds, newLoop(legs, cycle.Period(), &pc.lags)}
}

// groundConditions returns what the volume does to the ground at its full intensity.
func (v *Volume) groundConditions() Conditions {
	if !v.Enabled {
		return Conditions{}
	}
	if v.Kind == Snow {
		return Conditions{SnowCover: min(1, 1.5*v.Intensity)}
	}
	return Conditions{Wetness: min(1, 2*v.Intensity), Puddles: v.Intensity}
}
