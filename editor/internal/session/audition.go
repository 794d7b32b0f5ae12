package session

import "github.com/squall/squall/weather"

// audition is a preset that the viewport shows in place of the place's weather. It is no part of the world.
type audition struct {
	preset      string
	of, sampler *weather.Sampler // the place's own, and the one made from it
}

// Audition returns the preset that the viewport holds, or "" while it shows the place's own weather.
func (s *Session) Audition() string { return s.audition.preset }

// SetAudition holds the viewport in a preset, or with "" lets it go. It makes no step.
func (s *Session) SetAudition(preset string) {
	if preset != s.audition.preset {
		s.audition = audition{preset: preset}
		s.Announce(Display)
	}
}

// pictured returns the sampler of the weather that the viewport shows.
func (s *Session) pictured() *weather.Sampler {
	a := &s.audition
	if a.preset == "" {
		return s.sampler
	}
	if a.of != s.sampler {
		document := s.World().Document()
		place, held := &document.Places[s.place], weather.NewPlace("").Weather
		held.Preset, held.Drive = a.preset, place.Weather.Drive
		place.Weather, place.Cues, place.Occasions = held, nil, nil
		a.of, a.sampler = s.sampler, s.sampler // a preset that has gone leaves the place's own weather
		if world, err := weather.New(document); err == nil {
			a.sampler, _ = world.Sampler(s.Place().ID) // a held place needs no file
		}
	}
	return a.sampler
}
