package weather

import (
	"github.com/squall/squall/weather/param"
	"github.com/squall/squall/weather/particle"
)

const (
	maxEmitters    = 64
	maxCurvePoints = 32
)

var emitterRow = &param.Param{Kind: param.Object, Label: "Emitter", Fields: rows{
	idRow(),
	{Key: "enabled", Label: "Enabled", Kind: param.Bool, Default: true, Help: "A disabled emitter keeps its settings and does nothing."},
	seedRow("Decides everything that is random about each particle."),
	positionRow(0, 1, 0),
	{Key: "shape", Label: "Shape", Kind: param.Choice, Choices: []string{particle.Point, particle.Box, particle.Sphere, particle.Cone},
		Default: particle.Point, Help: "Where particles are born. A sphere sends them outwards; a cone is a disc that fans them out."},
	{Key: "bounds", Label: "Half size", Unit: "m", Kind: param.Vector, Choices: xyz, Max: 1000, SliderMax: 20, Default: Vec3{1, 1, 1},
		Help: "For a box: the distance from the centre to each side."},
	{Key: "radius", Label: "Radius", Unit: "m", Max: 1000, SliderMax: 5, Default: 0.5, Help: "For a sphere, or a cone's base."},
	{Key: "direction", Label: "Direction", Kind: param.Vector, Choices: xyz, Min: -1000, Max: 1000, SliderMin: -1, SliderMax: 1, Default: Vec3{0, 1, 0},
		Help: "The way that particles set off. Its length does not matter."},
	{Key: "spread", Label: "Spread", Unit: "°", Max: 180, Default: 15, Help: "How far from the direction a particle may set off."},
	{Key: "rate", Label: "Rate", Unit: "1/s", Max: 100_000, SliderMax: 200, Default: 20, Help: "How many particles are born in a second."},
	{Key: "follow", Label: "Rate follows the weather", Kind: param.Object, Shorthand: "condition",
		Help: "Emits only a share of the rate, by a condition. Particles that are already alive do not change.", Fields: rows{
			{Key: "condition", Label: "Condition", Kind: param.Choice, Choices: followable, Open: true, Default: "rain",
				ChoiceFormats: map[string]int{"hail": 2, "rainbow": 2, "aurora": 2},
				Help:          "The wind is in m/s, and the others run from 0 to 1. It may also be the name of one of the world's values."},
			{Key: "between", Label: "Between", Kind: param.Vector, Choices: []string{"low", "high"}, Min: -maxValue, Max: maxValue, SliderMax: 10, Default: particle.Range{0, 1},
				Help: "The levels of the condition between which the share changes: from 0 to 1,000, unless it is one of the world's values."},
			{Key: "share", Label: "Share", Kind: param.Vector, Choices: []string{"low", "high"}, Max: 1, Default: [2]float64{0, 1},
				Help: "The share of the rate at the low value, and at the high one."},
		}},
	rangeRow("lifetime", "Lifetime", "s", particle.Range{0.01, 600}, particle.Range{0.05, 20}, particle.Range{1.5, 2}, "How long a particle lives."),
	rangeRow("size", "Size", "m", particle.Range{0, 1000}, particle.Range{0, 4}, particle.Range{0.15, 0.25}, "A particle's width, before its curve."),
	rangeRow("speed", "Speed", "m/s", particle.Range{-1000, 1000}, particle.Range{0, 20}, particle.Range{1, 2}, "How fast a particle sets off."),
	rangeRow("angle", "Start angle", "°", particle.Range{-360, 360}, particle.Range{-180, 180}, particle.Range{}, "How far a particle is turned anticlockwise at birth."),
	rangeRow("spin", "Spin", "°/s", particle.Range{-3600, 3600}, particle.Range{-360, 360}, particle.Range{}, "How fast a particle turns."),
	{Key: "gravity", Label: "Gravity", Unit: "m/s²", Min: -1000, Max: 1000, SliderMin: -10, SliderMax: 10, Help: "Pulls particles down. Below 0 they rise, as hot smoke does."},
	{Key: "drag", Label: "Drag", Unit: "1/s", Max: 100, SliderMax: 10, Help: "Slows particles. They end up falling at gravity ÷ drag."},
	{Key: "wind", Label: "Wind response", Unit: "×", Max: 10, SliderMax: 1, Default: 0.5, Help: "The share of the wind's speed at which particles are carried."},
	{Key: "windLag", Label: "Wind lag", Unit: "s", Max: 600, SliderMax: 5, Default: 1, Help: "How long the wind takes to get hold of a new particle."},
	{Key: "sway", Label: "Sway", Unit: "m", Max: 100, SliderMax: 2, Help: "How far a particle wanders from side to side by the end of its life."},
	{Key: "swayRate", Label: "Sway rate", Unit: "Hz", Max: 20, SliderMax: 3, Default: 0.4, Help: "How quickly it wanders to and fro."},
	colorRow("color", "Colour", Color{1, 1, 1}, "Multiplies the texture and the colour over life. Above 1 it glows."),
	colorRow("colorVariation", "Colour variation", Color{1, 1, 1}, "Each particle is tinted by a random colour between white and this."),
	colorRow("light", "Light", Color{}, "The colour and strength of the flickering light that it throws on the scene after dark. Black is none."),
	{Key: "texture", Label: "Texture", Kind: param.Choice, Choices: []string{"soft", "disc", "smoke", "flame", "spark", "leaf", "flake"}, Default: "soft",
		Help: "A built-in picture."},
	{Key: "image", Label: "Own image", Kind: param.Object, Shorthand: "file", Help: "The author's picture, in place of the built-in one.", Fields: rows{
		{Key: "file", Label: "File", Kind: param.Path, Required: true, Help: "A PNG file, at most 4,096 pixels each way."},
		{Key: "columns", Label: "Columns", Kind: param.Integer, Min: 1, Max: 16, Default: 1, Help: "For a sheet of variants, from which each particle picks one."},
		{Key: "rows", Label: "Rows", Kind: param.Integer, Min: 1, Max: 16, Default: 1, Help: "For a sheet of variants."},
	}},
	{Key: "billboard", Label: "Billboard", Kind: param.Choice, Choices: []string{particle.Facing, particle.Upright, particle.Stretched},
		Default: particle.Facing, Help: "Whether a particle faces the camera, stays upright, or is stretched along its velocity."},
	{Key: "stretch", Label: "Stretch", Unit: "s", Max: 10, SliderMax: 0.3, Default: 0.05, Help: "A stretched particle is longer by the way it goes in this time."},
	{Key: "overLife", Label: "Over life", Kind: param.Object, Help: "Curves from birth, at 0, to death, at 1. One with no points is 1 throughout.", Fields: rows{
		curveRow("size", "Size", factorRow("value", "Size", 8, "The factor at this point."), "Multiplies a particle's size."),
		curveRow("color", "Colour", colorRow("color", "Colour", Color{1, 1, 1}, "The colour at this point."), "Multiplies a particle's colour."),
		curveRow("alpha", "Alpha", levelRow("value", "Alpha", 1, "The alpha at this point."), "How strongly a particle shows."),
		curveRow("blend", "Blend", levelRow("value", "Blend", 1, "The blend at this point."), "At 0 a particle adds its own light; at 1 it is lit, and covers what is behind it."),
	}},
}}

func rangeRow(key, label, unit string, limits, slider, value particle.Range, help string) *param.Param {
	return &param.Param{Key: key, Label: label, Unit: unit, Kind: param.Vector, Choices: []string{"min", "max"},
		Min: limits[0], Max: limits[1], SliderMin: slider[0], SliderMax: slider[1], Default: value, Help: help}
}

func curveRow(key, label string, value *param.Param, help string) *param.Param {
	at := &param.Param{Key: "at", Label: "At", Max: 1, Required: true, Help: "The share of the particle's life."}
	value.Required = true
	return &param.Param{Key: key, Label: label, Kind: param.List, Max: maxCurvePoints, Help: help,
		Item: &param.Param{Kind: param.Object, Label: "Point", Fields: rows{at, value}}}
}
