package radar

import (
	"fmt"
	"image/color"
	"math"
	"slices"

	"github.com/squall/squall/weather"
)

// A Layer is one thing about the weather that the map can show.
type Layer struct {
	// Key is how the preferences name it.
	Key, Title string
	// Describe says what the layer has at a point.
	Describe func(weather.MapCell) string

	// ramps are painted in order, each over the last.
	ramps []ramp
}

// A ramp colours one figure of the weather.
type ramp struct {
	value func(weather.MapCell) float32
	stops []stop // in order of value
}

// A stop is a colour of a ramp, and its label in the legend, if any.
type stop struct {
	value float32
	color color.NRGBA
	label string
}

// visibility is how many metres can be seen through a fog, by Koschmieder's rule.
func visibility(cell weather.MapCell) float64 { return 3 / max(float64(cell.Fog), 1e-6) }

// Layers lists them as the menu does.
var Layers = []*Layer{
	{
		Key:   "rain",
		Title: "Rain and snow",
		Describe: func(c weather.MapCell) string {
			return fmt.Sprintf("rain %.0f%%, snow %.0f%%", 100*c.Rain, 100*c.Snow)
		},
		ramps: []ramp{
			{func(c weather.MapCell) float32 { return c.Rain }, []stop{
				{0, color.NRGBA{60, 140, 255, 0}, "dry"},
				{0.08, color.NRGBA{60, 140, 255, 130}, ""},
				{0.3, color.NRGBA{30, 215, 170, 135}, ""},
				{0.55, color.NRGBA{240, 230, 60, 140}, "rain"},
				{0.8, color.NRGBA{255, 130, 30, 145}, ""},
				{1, color.NRGBA{225, 35, 60, 150}, "heavy"},
			}},
			{func(c weather.MapCell) float32 { return c.Snow }, []stop{
				{0, color.NRGBA{235, 240, 255, 0}, ""},
				{0.15, color.NRGBA{235, 240, 255, 160}, ""},
				{1, color.NRGBA{190, 140, 255, 210}, "snow"},
			}},
		},
	},
	{
		Key:      "cloud",
		Title:    "Cloud",
		Describe: func(c weather.MapCell) string { return fmt.Sprintf("cloud %.0f%%", 100*c.Cloud) },
		ramps: []ramp{{func(c weather.MapCell) float32 { return c.Cloud }, []stop{
			{0, color.NRGBA{255, 255, 255, 0}, "clear"},
			{0.25, color.NRGBA{255, 255, 255, 15}, ""},
			{0.5, color.NRGBA{250, 250, 255, 90}, "half"},
			{1, color.NRGBA{235, 238, 248, 215}, "overcast"},
		}}},
	},
	{
		Key:      "fog",
		Title:    "Fog",
		Describe: func(c weather.MapCell) string { return "visibility " + FormatDistance(visibility(c)) },
		ramps: []ramp{{func(c weather.MapCell) float32 { return float32(-math.Log10(visibility(c))) }, []stop{
			{-4, color.NRGBA{235, 230, 200, 0}, "10 km"},
			{-3, color.NRGBA{235, 230, 200, 110}, "1 km"},
			{-2, color.NRGBA{255, 250, 235, 225}, "100 m"},
		}}},
	},
	{
		Key:      TemperatureKey,
		Title:    "Temperature",
		Describe: func(c weather.MapCell) string { return fmt.Sprintf("%.1f °C", c.Temperature) },
		// The jump at freezing draws that line on the hills.
		ramps: []ramp{{func(c weather.MapCell) float32 { return c.Temperature }, []stop{
			{-20, color.NRGBA{130, 60, 200, 190}, "-20"},
			{-10, color.NRGBA{70, 100, 245, 190}, "-10"},
			{-0.1, color.NRGBA{205, 235, 255, 190}, "0 °C"},
			{0.1, color.NRGBA{20, 150, 160, 170}, ""},
			{10, color.NRGBA{130, 205, 80, 170}, "10"},
			{20, color.NRGBA{255, 200, 50, 170}, "20"},
			{35, color.NRGBA{225, 45, 45, 180}, "35"},
		}}},
	},
	{
		Key:   "wetness",
		Title: "Wet ground",
		Describe: func(c weather.MapCell) string {
			return fmt.Sprintf("wetness %.0f%%, puddles %.0f%%", 100*c.Wetness, 100*c.Puddles)
		},
		ramps: []ramp{{func(c weather.MapCell) float32 { return c.Wetness + c.Puddles }, []stop{
			{0, color.NRGBA{60, 200, 230, 0}, "dry"},
			{1, color.NRGBA{60, 200, 230, 150}, "wet"},
			{2, color.NRGBA{40, 90, 255, 195}, "puddles"},
		}}},
	},
	{
		Key:   "snow",
		Title: "Lying snow",
		Describe: func(c weather.MapCell) string {
			return fmt.Sprintf("snow cover %.0f%%, %.0f cm deep", 100*c.SnowCover, 100*c.SnowDepth)
		},
		ramps: []ramp{{func(c weather.MapCell) float32 { return c.SnowCover + c.SnowDepth }, []stop{
			{0, color.NRGBA{255, 255, 255, 0}, "bare"},
			{1, color.NRGBA{255, 255, 255, 215}, "covered"},
			{2, color.NRGBA{130, 150, 255, 225}, "1 m deep"},
		}}},
	},
}

// TemperatureKey names the one layer that a place may have nothing for.
const TemperatureKey = "temperature"

// LayerNamed returns the layer with a key, or else the first.
func LayerNamed(key string) *Layer {
	return Layers[max(0, slices.IndexFunc(Layers, func(l *Layer) bool { return l.Key == key }))]
}

// FormatDistance writes a length to two digits or so.
func FormatDistance(metres float64) string {
	switch {
	case metres >= 10_000:
		return fmt.Sprintf("%.0f km", metres/1000)
	case metres >= 1000:
		return fmt.Sprintf("%.2g km", metres/1000)
	case metres >= 1:
		return fmt.Sprintf("%.0f m", metres)
	}
	return fmt.Sprintf("%.1f m", metres)
}

func (r *ramp) lowest() float32  { return r.stops[0].value }
func (r *ramp) highest() float32 { return r.stops[len(r.stops)-1].value }

// colorAt blends the stops on either side of a value.
func (r *ramp) colorAt(value float32) color.NRGBA {
	for i, to := range r.stops[1:] {
		if from := r.stops[i]; value <= to.value {
			share := max(0, (value-from.value)/(to.value-from.value))
			blend := func(a, b uint8) uint8 { return uint8(float32(a) + share*(float32(b)-float32(a)) + 0.5) }
			a, b := from.color, to.color
			return color.NRGBA{blend(a.R, b.R), blend(a.G, b.G), blend(a.B, b.B), blend(a.A, b.A)}
		}
	}
	return r.stops[len(r.stops)-1].color
}
