package weather

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// A stage says how far each part of the weather has gone in a turn, as weights from 0 to 1.
// In a staged place the cloud takes the first half of a turn to wet weather and what falls
// takes the second. On clearing they change places.
type stage struct {
	cloud float64 // the sky, the light and the grade
	fall  float64 // rain, snow, hail, lightning and what they leave on the ground
	even  float64 // wind, fog, dust and the world's values
}

// stageAt returns the stage of a turn with the given linear progress and onset.
func stageAt(progress, onset float64) stage {
	even := maths.Ease(progress)
	if onset == 0 {
		return stage{even, even, even}
	}
	return stage{fallWeight(progress, -onset), fallWeight(progress, onset), even}
}

// fallWeight eases over the second half of a turn at an onset of 1, and over the first at −1.
func fallWeight(progress, onset float64) float64 {
	if onset == 0 {
		return maths.Ease(progress)
	}
	half := float64(2 * progress)
	if onset > 0 {
		half--
	}
	return maths.Lerp(maths.Ease(progress), maths.Ease(clamp(half, 0, 1)), math.Abs(onset))
}

// of returns the weight that a channel follows.
func (s stage) of(ch channel) float64 {
	if ch >= windXChannel {
		return s.even
	}
	return s.fall
}

// unturned returns the integral of 1 − stage.fall, from a progress of 0.
func unturned(progress, onset float64) float64 {
	even := integralOfOneMinusEase(progress)
	switch {
	case onset > 0:
		second := min(progress, 0.5) + integralOfOneMinusEase(max(0, float64(2*progress)-1))/2
		return maths.Lerp(even, second, onset)
	case onset < 0:
		first := integralOfOneMinusEase(min(1, 2*progress)) / 2
		return maths.Lerp(even, first, -onset)
	}
	return even
}

// falling sums what comes out of the cloud.
func (c *Conditions) falling() float64 { return c.Rain + c.Snow + c.Hail + c.Lightning }

// fallingAt is [Conditions.falling] for a source.
func fallingAt(src source, t float64) float64 {
	return src.level(rainChannel, t) + src.level(snowfallChannel, t) + src.level(hailChannel, t) + src.level(lightningChannel, t)
}

// onset compares what falls at the two ends of a turn. It is 1 from dry to wet weather, −1 from wet
// to dry, and 0 where both are alike or the place is not staged. It is continuous, because an end may be changing.
func (pc *placeContext) onset(from, to float64) float64 {
	const wet = 0.05
	if !pc.place.Weather.Staged {
		return 0
	}
	return clamp(to/wet, 0, 1) - clamp(from/wet, 0, 1)
}

// stageTowards moves the moment's numbers, but not its state or turn, towards target.
func (m *moment) stageTowards(target *moment, s stage) {
	if s.cloud == s.fall {
		m.blendTowards(target, s.even)
		return
	}
	from, to, c := m.conditions, &target.conditions, &m.conditions
	c.blendTowards(to, s.cloud)
	c.Rain = maths.Lerp(from.Rain, to.Rain, s.fall)
	c.Snow = maths.Lerp(from.Snow, to.Snow, s.fall)
	c.Hail = maths.Lerp(from.Hail, to.Hail, s.fall)
	c.Lightning = maths.Lerp(from.Lightning, to.Lightning, s.fall)
	c.Wetness = maths.Lerp(from.Wetness, to.Wetness, s.fall)
	c.Puddles = maths.Lerp(from.Puddles, to.Puddles, s.fall)
	c.SnowCover = maths.Lerp(from.SnowCover, to.SnowCover, s.fall)
	c.Wind = maths.Lerp(from.Wind, to.Wind, s.even)
	c.FogDensity = maths.Lerp(from.FogDensity, to.FogDensity, s.even)
	c.Dust = maths.Lerp(from.Dust, to.Dust, s.even)
	m.values.blendTowards(target.values, s.even)
	m.wind = lerpVec2(m.wind, target.wind, s.even)
	m.steered = m.steered || target.steered
}

// layOver moves the moment towards a zone's or a storm's, which reaches it by the given progress.
func (pc *placeContext) layOver(m, over *moment, progress float64) {
	m.stageTowards(over, stageAt(progress, pc.onset(m.conditions.falling(), over.conditions.falling())))
}
