// Package detail says what each quality pays for, in the viewport and in the web player alike.
// The shaders choose their own step counts by QUALITY. It needs no cgo.
package detail

import "github.com/squall/squall/weather"

// A Level is the sizes and counts of one quality.
type Level struct {
	// Percent is the size at which the scene is drawn, against the picture's.
	Percent    int `json:"percent"`
	ShadowSide int `json:"shadowSide"`
	// CloudShrink is how many times smaller than the picture the sky is drawn.
	CloudShrink int `json:"cloudShrink"`
	Lamps       int `json:"lamps"`
	GlowBlurs   int `json:"glowBlurs"`
	// ReflectionShrink is how many times smaller than the scene reflections are drawn.
	ReflectionShrink int `json:"reflectionShrink"`
	// SSAO asks for screen-space occlusion.
	SSAO bool `json:"ssao"`
}

var levels = map[weather.Quality]Level{
	weather.Performance: {Percent: 60, ShadowSide: 1024, CloudShrink: 6, Lamps: 4, GlowBlurs: 1, ReflectionShrink: 4},
	weather.Balanced:    {Percent: 75, ShadowSide: 1536, CloudShrink: 4, Lamps: 8, GlowBlurs: 1, ReflectionShrink: 4},
	weather.High:        {Percent: 100, ShadowSide: 2048, CloudShrink: 3, Lamps: 16, GlowBlurs: 2, ReflectionShrink: 3, SSAO: true},
	weather.Ultra:       {Percent: 200, ShadowSide: 4096, CloudShrink: 1, Lamps: 16, GlowBlurs: 3, ReflectionShrink: 2, SSAO: true},
}

// Of returns the level of a quality.
func Of(q weather.Quality) Level { return levels[q] }
