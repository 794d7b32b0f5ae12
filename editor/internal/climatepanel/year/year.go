// Package year samples a year of one place's weather, and paints it as a strip.
package year

import (
	"cmp"
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/climate"
)

// The size of a strip: about a column for each real day, and a row for each sample in it.
const (
	Columns = 365
	Rows    = 32
	// temperatureRows is the height of the band of temperature beneath the samples.
	temperatureRows = 4
)

// A Year is one place's weather from one instant to another.
type Year struct {
	From, To float64
	// Image has the samples of each column stacked from fair at the top to foul at the bottom.
	Image  *image.RGBA
	Months [climate.Months]Month

	instants [Columns][Rows]float64 // of each pixel
}

// A Month is what came of one month.
type Month struct {
	Temperature weather.Optional
	Wet, Snow   float64 // shares of the time; Wet includes Snow
}

// Sample takes a year of the world's calendar from a place.
func Sample(s *weather.Sampler, number int) *Year {
	calendar := s.World().Calendar()
	y := &Year{Image: image.NewRGBA(image.Rect(0, 0, Columns, Rows+temperatureRows))}
	y.From, y.To = calendar.Year(number)
	swatches := map[string]swatch{}
	var counts, measured [climate.Months]float64
	for x := range Columns {
		column := y.sampleColumn(s, x, swatches)
		middle := y.Time((float64(x) + 0.5) / Columns)
		month := int(calendar.At(middle).Month) % climate.Months
		m := &y.Months[month]
		for _, sample := range column.samples {
			m.Wet += sample.wet
			m.Snow += sample.snow
		}
		m.Temperature.Value += column.celsiusSum
		counts[month] += Rows
		measured[month] += column.readings
		y.paintColumn(x, &column)
	}
	for i := range y.Months {
		m := &y.Months[i]
		m.Wet /= counts[i]
		m.Snow /= counts[i]
		m.Temperature = weather.Optional{Value: m.Temperature.Value / max(measured[i], 1), Valid: measured[i] > 0}
	}
	return y
}

// A column is the samples of about one day.
type column struct {
	samples              [Rows]sample
	celsiusSum, readings float64
}

type sample struct {
	at float64
	swatch
}

// sampleColumn samples column x. swatches caches the swatch of each state.
func (y *Year) sampleColumn(s *weather.Sampler, x int, swatches map[string]swatch) (c column) {
	for i := range c.samples {
		// An uneven step keeps a regular sequence from always being caught in one state.
		n := float64(x*Rows + i)
		_, jitter := math.Modf(n * n * math.Phi)
		at := y.Time((n + jitter) / (Columns * Rows))
		state := s.State(at)
		shown, known := swatches[state]
		if !known {
			shown = swatchOf(s.World(), state)
			swatches[state] = shown
		}
		c.samples[i] = sample{at, shown}
		if i%4 != 0 { // the temperature changes slowly
			continue
		}
		if celsius := s.Temperature(at); celsius.Valid {
			c.celsiusSum += celsius.Value
			c.readings++
		}
	}
	return c
}

// paintColumn sorts a column's samples from fair to foul, and paints them above their mean temperature.
func (y *Year) paintColumn(x int, c *column) {
	slices.SortStableFunc(c.samples[:], func(a, b sample) int { return cmp.Compare(a.severity, b.severity) })
	for i, sample := range c.samples {
		y.instants[x][i] = sample.at
		y.Image.SetRGBA(x, i, sample.color)
	}
	if c.readings == 0 {
		return
	}
	for i := 1; i < temperatureRows; i++ {
		y.Image.SetRGBA(x, Rows+i, temperatureColor(c.celsiusSum/c.readings))
	}
}

// Time returns the instant at a fraction of the year.
func (y *Year) Time(fraction float64) float64 { return y.From + fraction*(y.To-y.From) }

// At returns the instant that is shown at a point of the image, given in fractions of its size.
func (y *Year) At(across, down float64) float64 {
	x := int(across * Columns)
	row := int(down * (Rows + temperatureRows))
	return y.instants[max(0, min(x, Columns-1))][max(0, min(row, Rows-1))]
}

// A swatch is how a state is shown and counted.
type swatch struct {
	color     color.RGBA
	severity  float64 // orders a column
	wet, snow float64 // 0 or 1
}

var stateColors = [climate.States]uint32{
	climate.Clear: 0x151b24, climate.Clouds: 0x2f3741, climate.Overcast: 0x565e69,
	climate.Mist: 0x9a8fb5, climate.Fog: 0xa995d1, climate.FogHeavy: 0xbda0f0, climate.Dust: 0xc97b3c,
	climate.RainLight: 0x2f6fc4, climate.Rain: 0x3d8be6, climate.RainHeavy: 0x5cabff, climate.Storm: 0xffd23f,
	climate.Sleet: 0x6fdcd0, climate.SnowLight: 0xdcecf5, climate.Snow: 0xf0f7fb, climate.SnowHeavy: 0xffffff,
}

// Color returns the colour of a state on a strip.
func Color(state climate.State) color.RGBA { return rgb(stateColors[state]) }

// PresetColor returns the colour of any of a world's presets on a strip.
func PresetColor(w *weather.World, name string) color.RGBA { return swatchOf(w, name).color }

func rgb(c uint32) color.RGBA { return color.RGBA{uint8(c >> 16), uint8(c >> 8), uint8(c), 0xff} }

func swatchOf(w *weather.World, name string) swatch {
	c, _ := w.Preset(name) // a state is always a preset
	state := nearestState(name, &c)
	s := swatch{color: Color(state), severity: float64(state)}
	if c.Rain > 0 || c.Snow > 0 {
		s.wet = 1
	}
	if c.Snow > c.Rain {
		s.snow = 1
	}
	return s
}

// nearestState returns the climate's state of that name, or for a world's own preset the one most like it.
func nearestState(name string, c *weather.Conditions) climate.State {
	for state := range climate.State(len(stateColors)) {
		if state.String() == name {
			return state
		}
	}
	switch {
	case c.Lightning > 0:
		return climate.Storm
	case c.Snow > 0 && c.Rain > 0:
		return climate.Sleet
	case c.Snow > 0:
		return climate.Snow
	case c.Rain > 0:
		return climate.Rain
	case c.Dust > 0:
		return climate.Dust
	case c.FogDensity > 4:
		return climate.Fog
	case c.Overcast > 0.8:
		return climate.Overcast
	case c.Overcast > 0.3:
		return climate.Clouds
	}
	return climate.Clear
}

// temperatureColor runs from violet at −20 °C through blue at freezing and green to red at 40.
func temperatureColor(celsius float64) color.RGBA {
	stops := [...]uint32{0x6a4bc4, 0x3f62d6, 0x5ab4e8, 0x5fbf7a, 0xe6c440, 0xe8792f, 0xc92f2f}
	position := (celsius + 20) / 10
	whole, part := math.Modf(max(0, min(position, float64(len(stops))-1.001)))
	a := rgb(stops[int(whole)])
	b := rgb(stops[int(whole)+1])
	mix := func(from, to uint8) uint8 { return uint8(float64(from) + part*(float64(to)-float64(from))) }
	return color.RGBA{mix(a.R, b.R), mix(a.G, b.G), mix(a.B, b.B), 0xff}
}
