package weather

import (
	"math"

	"github.com/squall/squall/weather/calendar"
	"github.com/squall/squall/weather/climate"
	"github.com/squall/squall/weather/internal/climatemodel"
	"github.com/squall/squall/weather/internal/maths"
	"github.com/squall/squall/weather/internal/sun"
	"github.com/squall/squall/weather/param"
)

// climateSettings returns the document's climate, or the default one if it has none.
func (d *Document) climateSettings() climate.Settings {
	if d.Climate == nil {
		return climate.Defaults()
	}
	return *d.Climate
}

// Climate returns a copy of the world's climate. A world that names none has [climate.Defaults].
func (w *World) Climate() climate.Settings {
	return *param.Clone(climateRow, new(w.doc.climateSettings()))
}

// Calendar returns the world's calendar, which seasons and occasions follow.
func (w *World) Calendar() calendar.Calendar { return w.climate.Calendar() }

// A climateField is the world's climate as one place has it.
type climateField struct {
	model   climatemodel.Model
	presets [climate.States]*Conditions
	values  [climate.States]valueMix
	// levels holds each preset's part in each channel. The wind's is its multiplier.
	levels [channels][climate.States]float64
	// whenDry marks the channels that some dry state has a part in.
	whenDry [channels]bool
	look    *Look
	stride  float64 // between the probes of a forecast
	staged  bool
}

func (pc *placeContext) climateField() *climateField {
	gradient := newSiteGradient(pc.world.doc.climateSettings())
	model := pc.world.climate.Adjusted(pc.place.Adjust).Moved(dot(gradient.delay, pc.place.Position), 0)
	f := &climateField{model: model, look: &pc.place.Look, staged: pc.place.Weather.Staged}
	f.stride = min(finestStep/pc.world.doc.climateSettings().Pace, model.Calendar().DaySeconds()/80)
	for i := range f.presets {
		c := pc.world.presets[climate.State(i).String()]
		f.presets[i] = c
		f.values[i] = pc.world.values.of(climate.State(i).String())
		m := moment{conditions: *c, wind: Vec2{c.Wind, c.Wind}}
		for ch := range channels {
			f.levels[ch][i] = m.level(ch)
			f.whenDry[ch] = f.whenDry[ch] || m.level(ch) != 0 && !climate.State(i).Wet()
		}
	}
	return f
}

func (f *climateField) moment(t float64) moment {
	mix := f.model.Mix(t)
	state := mix.State()
	m := moment{conditions: *f.presets[state], values: f.values[state], state: state.String(), steered: true}
	other, total := state, mix[state]
	for i, weight := range mix {
		if s := climate.State(i); s != state && weight > 0 {
			total += weight
			m.conditions.blendTowards(f.presets[s], weight/total)
			m.values.blendTowards(f.values[s], weight/total)
			if other == state || weight > mix[other] {
				other = s
			}
		}
	}
	if other != state {
		m.turn = f.turn(t, &mix, state, other)
		if f.staged {
			m.conditions.Overcast = f.leadingCloud(&mix, m.conditions.Overcast)
		}
	}
	m.wind = f.wind(t, m.conditions.Wind)
	return m
}

// leadingCloud brings in the wet states' cloud ahead of their rain. Overcast comes before rain
// anyway, so this matters where rain follows straight on mist or dust.
func (f *climateField) leadingCloud(mix *climatemodel.Mix, overcast float64) float64 {
	const gathered = 0.1 // the wet states' weight by which their cloud is all there
	wet, cloud := 0.0, 0.0
	for i, weight := range mix {
		if climate.State(i).Wet() {
			wet += weight
			cloud += float64(weight * f.presets[i].Overcast)
		}
	}
	if wet <= 0 {
		return overcast
	}
	return max(overcast, maths.Lerp(overcast, cloud/wet, maths.Ease(min(1, wet/gathered))))
}

// turn describes the mix as a turn between its two heaviest states, towards the one that is gaining.
func (f *climateField) turn(t float64, mix *climatemodel.Mix, from, to climate.State) Turn {
	if soon := f.model.Mix(t + f.stride/finestStep); soon[to]*mix[from] < mix[to]*soon[from] {
		from, to = to, from
	}
	return Turn{From: from.String(), To: to.String(), Progress: progressOf(mix[to] / (mix[from] + mix[to]))}
}

// progressOf undoes ease.
func progressOf(weight float64) float64 {
	return clamp(0.5-math.Sin(math.Asin(1-float64(2*weight))/3), 0, 1)
}

// wind returns the look's own wind as the climate and a preset's multiplier leave it.
func (f *climateField) wind(t, multiplier float64) Vec2 {
	scale, veer := f.model.Wind(t)
	return windVelocity(f.look.WindSpeed*scale*multiplier, f.look.WindFrom+veer)
}

func (f *climateField) level(ch channel, t float64) float64 {
	if !f.whenDry[ch] && ch < windXChannel && f.model.Dry(t) {
		return 0 // a short cut for half of what the ground asks
	}
	mix, levels, sum := f.model.Mix(t), &f.levels[ch], 0.0
	for i := range mix {
		if mix[i] != 0 {
			sum += float64(mix[i] * levels[i])
		}
	}
	if ch >= windXChannel {
		return f.wind(t, sum)[ch-windXChannel]
	}
	return sum
}

func (f *climateField) temperature(t float64) Optional { return Optional{f.model.Temperature(t), true} }

// calendarSky returns the sky that the world's calendar and latitude call for.
func (w *World) calendarSky(t float64) Sky {
	settings, c := w.doc.climateSettings(), w.Calendar()
	if !c.IsGame() {
		return skyOf(sun.At(settings.Longitude, t), settings.Latitude)
	}
	const tilt, marchEquinox, lunarDays = 23.44, 2.63, 29.53
	now := c.At(t)
	_, moonAge := split(c.Days(t), lunarDays)
	declination := tilt * math.Sin(2*math.Pi*(now.Month-marchEquinox)/climate.Months)
	return skyOf(sun.Authored(now.Hour, declination, moonAge/lunarDays), settings.Latitude)
}
