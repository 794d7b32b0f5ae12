package climatemodel

import (
	"github.com/squall/squall/weather/calendar"
	"github.com/squall/squall/weather/climate"
)

// A Mix holds each state's weight. The weights add up to 1, and most of the time one of them is 1.
type Mix [climate.States]float64

// State returns the state that weighs most; at a tie, the later one.
func (m *Mix) State() climate.State {
	heaviest := climate.Clear
	for s, weight := range m {
		if weight >= m[heaviest] {
			heaviest = climate.State(s)
		}
	}
	return heaviest
}

// The temperatures, in °C, at which what falls changes.
const (
	SnowBelow    = 0.5
	SleetBelow   = 2.5
	ThunderAbove = 10
)

// Mix returns the weather at instant t.
func (m *Model) Mix(t float64) (mix Mix) {
	now, pressure := m.calendar.At(t), m.pressure.rank(t-m.delay)
	wet := timesOdds(m.wet.at(now.Month), m.wetOdds)
	falling := below(pressure, wet)
	if falling > 0 {
		m.addWet(&mix, t, now, pressure, wet)
	}
	if falling < 1 {
		m.addDry(&mix, t, now, pressure, wet)
	}
	return mix
}

// Dry reports whether every wet state weighs nothing at instant t, in half the time of [Model.Mix].
func (m *Model) Dry(t float64) bool {
	pressure := m.pressure.rank(t - m.delay)
	if pressure > m.alwaysDry {
		return true // with no need of the date
	}
	return below(pressure, timesOdds(m.wet.at(m.calendar.At(t).Month), m.wetOdds)) == 0
}

// addWet shares out the ranks below wet: light at the top, and a storm at the very bottom.
func (m *Model) addWet(mix *Mix, t float64, now calendar.Moment, pressure, wet float64) {
	// The heavier states are shares of this. Capping it leaves room for light rain in a month that is always wet.
	cappedWet := min(wet, 0.8)
	thunder := float64(cappedWet * min(m.thunder.at(now.Month), 0.6))
	light := below(pressure, wet)
	steady := below(pressure, thunder+float64(0.45*(cappedWet-thunder)))
	heavy := below(pressure, thunder+float64(0.15*(cappedWet-thunder)))

	temperature := m.warmth(t, now, pressure).total()
	snow, rain := 1-above(temperature, SnowBelow), above(temperature, SleetBelow)
	storm := float64(below(pressure, thunder) * above(temperature, ThunderAbove))

	mix[climate.RainLight] = rain * (light - steady)
	mix[climate.Rain] = rain * (steady - heavy)
	mix[climate.RainHeavy] = rain * (heavy - storm)
	mix[climate.Storm] = storm
	mix[climate.Sleet] = light * (1 - snow - rain)
	mix[climate.SnowLight] = snow * (light - steady)
	mix[climate.Snow] = snow * (steady - heavy)
	mix[climate.SnowHeavy] = snow * heavy
}

// above eases from 0 to 1 as a temperature passes a limit.
func above(temperature, limit float64) float64 {
	const edge = 0.2 // °C
	return smooth(0.5 + (temperature-limit)/edge)
}

// addDry shares out the ranks above wet between the skies, and lays fog or dust over them.
func (m *Model) addDry(mix *Mix, t float64, now calendar.Moment, pressure, wet float64) {
	// However little cloud a month has, some comes before its rain.
	cloudy := min(max(wet+float64((1-wet)*m.cloud.at(now.Month)), timesOdds(wet, 2.5)), 1)
	overcast := wet + float64(0.45*(cloudy-wet))
	falling, grey, covered := below(pressure, wet), below(pressure, overcast), below(pressure, cloudy)

	// Fog and dust thin out as rain comes near. Dividing by the mean keeps their monthly shares.
	settled := 0.0
	if cloudy > wet {
		settled = smooth((pressure-wet)/(cloudy-wet)) / (1 - (wet+cloudy)/2)
	} else if wet == 0 {
		settled = 1
	}
	const foggiest, clearest = 6, 15
	fog := timesOdds(m.fog.at(now.Month), m.fogOdds) * settled * (1 - float64(0.95*daily(now.Hour, foggiest, clearest)))
	fog = min(fog, 0.95)
	dust := min(m.dust.at(now.Month)*settled, 0.95)

	breeze := m.breeze.rank(t - m.delay)
	misty, foggy, thick := below(breeze, fog), below(breeze, float64(0.45*fog)), below(breeze, float64(0.12*fog))
	dusty := float64(below(1-breeze, dust) * (1 - misty))

	dry, open := 1-falling, 1-misty-dusty
	mix[climate.Clear] = open * (1 - covered)
	mix[climate.Clouds] = open * (covered - grey)
	mix[climate.Overcast] = open * (grey - falling)
	mix[climate.Mist] = dry * (misty - foggy)
	mix[climate.Fog] = dry * (foggy - thick)
	mix[climate.FogHeavy] = dry * thick
	mix[climate.Dust] = dry * dusty
}
