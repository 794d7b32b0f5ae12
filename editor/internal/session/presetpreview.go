package session

import "github.com/squall/squall/weather"

// presetPreview is a preset that the viewport shows in place of the place's weather. It is no part of the world.
type presetPreview struct {
	preset  string
	sampler *weather.Sampler
	base    *weather.Sampler // the place's own sampler when sampler was made
}

// PreviewedPreset returns the preset that the viewport holds, or "" while it shows the place's own weather.
func (s *Session) PreviewedPreset() string { return s.presetPreview.preset }

// PreviewPreset holds the viewport in a preset, or with "" lets it go. It makes no step.
func (s *Session) PreviewPreset(preset string) {
	if preset != s.presetPreview.preset {
		s.presetPreview = presetPreview{preset: preset}
		s.announce(DisplayChanged)
	}
}

// viewportSampler returns the sampler of the weather that the viewport shows.
func (s *Session) viewportSampler() *weather.Sampler {
	preview := &s.presetPreview
	if preview.preset == "" {
		return s.sampler
	}
	if preview.base != s.sampler {
		preview.base = s.sampler
		preview.sampler = s.samplerHolding(preview.preset)
	}
	return preview.sampler
}

// samplerHolding returns a sampler of the place shown that stays in one preset. An aurora is shown at night.
func (s *Session) samplerHolding(preset string) *weather.Sampler {
	document := s.World().Document()
	place := &document.Places[s.place]
	held := weather.NewPlace("").Weather
	held.Preset = preset
	held.Drive = place.Weather.Drive
	place.Weather = held
	place.Cues = nil
	place.Plays = nil
	place.Occasions = nil
	place.Zones = nil
	place.Storms = nil
	place.Ground.Snowpack = false // a held preset has no temperature
	if conditions, _ := s.World().Preset(preset); conditions.Aurora > 0 {
		place.Daylight = place.Daylight.WithMood(weather.Night)
	}
	world, err := weather.New(document)
	if err != nil {
		return s.sampler // the preset has been removed
	}
	sampler, _ := world.Sampler(place.ID) // a held place needs no file
	return sampler
}
