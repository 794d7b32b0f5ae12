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

// Flash returns the strike that lights the picture at t, and how brightly, from 0 to 1.
//
// speed is how many seconds of weather pass in a real one. At any steady speed the brightness
// peaks at most three times in a real second: faster than 1, a flash keeps its real length,
// and only one strike is shown for each two real seconds.
func (s *Sampler) Flash(t, speed float64) (Strike, float64) {
	t, speed = instant(t), max(1, math.Abs(instant(speed)))
	span := strikeSlot * speed
	latest := math.Floor(t / span)
	for _, slot := range [...]float64{latest, latest - 1} {
		start := float64(slot * span)
		// Leaving out a slot's last quarter keeps one flash clear of the next.
		for strike := range s.Strikes(start, start+min(0.75*span, flashSearch)) {
			age := (t - strike.Time) / speed
			if age < 0 || age >= flashSeconds {
				break
			}
			brightness := stroke(age, flashSeconds)
			// Only a strike that is early in its slot has the room for a second stroke.
			if strike.Time-start < 0.45*span {
				brightness = max(stroke(age, 0.6*flashSeconds), 0.7*stroke(age-restrikeAfter, flashSeconds-restrikeAfter))
			}
			return strike, strike.Strength * brightness
		}
	}
	return Strike{}, 0
}

// stroke rises at once to 1, and dies away over a length of time.
func stroke(age, length float64) float64 {
	left := clamp((length-age)/(length-flashRise), 0, 1)
	return clamp(age/flashRise, 0, 1) * left * left
}
