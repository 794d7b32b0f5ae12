package weather

import "math"

// A flash's course, in real seconds from its strike.
const (
	flashRise     = 0.02
	flashSeconds  = 0.45
	restrikeAfter = 0.18
	// flashSearch bounds how many seconds of weather are searched for a strike to show.
	flashSearch = 120
)

// weatherFlash is [Sampler.Flash] for the weather's own strikes. It shows one for each two real seconds, at most.
func (s *Sampler) weatherFlash(t, speed float64) (Strike, float64) {
	span := strikeSlot * speed
	latest := math.Floor(t / span)
	for _, slot := range [...]float64{latest, latest - 1} {
		start := float64(slot * span)
		// Leaving out a slot's last quarter keeps one flash clear of the next.
		for strike := range s.weatherStrikes(start, start+min(0.75*span, flashSearch)) {
			age := (t - strike.Time) / speed
			if age < 0 || age >= flashSeconds {
				break
			}
			// Only a strike that is early in its slot has the room for a second stroke.
			return strike, strike.Strength * brightness(age, strike.Time-start < 0.45*span)
		}
	}
	return Strike{}, 0
}

// brightness is the course of a flash with one stroke or two, at an age in real seconds.
func brightness(age float64, twice bool) float64 {
	if twice {
		return max(stroke(age, 0.6*flashSeconds), 0.7*stroke(age-restrikeAfter, flashSeconds-restrikeAfter))
	}
	return stroke(age, flashSeconds)
}

// stroke rises at once to 1, and dies away over a length of time.
func stroke(age, length float64) float64 {
	left := clamp((length-age)/(length-flashRise), 0, 1)
	return clamp(age/flashRise, 0, 1) * left * left
}
