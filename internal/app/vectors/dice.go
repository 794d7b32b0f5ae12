package vectors

import (
	"math"
	"math/rand/v2"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

var schema = weather.Schema()

// object is a part of a document. Left to JSON, the keys that it lacks take their defaults.
type object = map[string]any

// dice roll the same on every CPU: their numbers are whole thousandths.
type dice struct {
	*rand.Rand
	era     float64  // what happens in the world happens near this instant
	presets []string // the names that the world may use
}

func newDice(seed uint64) *dice {
	d := &dice{Rand: rand.New(rand.NewPCG(seed, 0))}
	const december21 = 1_829_347_200 // where occasions begin and end
	d.era = oneOf[float64](d, 4000, december21, december21, december21, december21+3653*86400, 9e11)
	return d
}

func (d *dice) between(low, high float64) float64 {
	least, most := math.Ceil(low*1000), math.Floor(high*1000)
	return (least + float64(d.Int64N(int64(most-least)+1))) / 1000
}

func (d *dice) oneIn(n int) bool { return d.IntN(n) == 0 }

func oneOf[T any](d *dice, choices ...T) T { return choices[d.IntN(len(choices))] }

func several[T any](d *dice, most int, roll func() T) []T {
	items := make([]T, d.IntN(most+1))
	for i := range items {
		items[i] = roll()
	}
	return items
}

// instant is usually within minutes of the era, and sometimes days or decades away.
func (d *dice) instant() float64 {
	reach := oneOf(d, 60, 60, 60, 1200, 1200, 4e5, 1e9)
	return d.era + d.between(-reach, reach)
}

// fill gives about half of an object's plain keys a value that an author might choose.
// A key that is added to the table is therefore covered with no more work.
func (d *dice) fill(p *param.Param) object {
	filled := object{}
	for _, row := range p.Fields {
		if value := d.value(row); value != nil && (row.Required || d.oneIn(2)) {
			filled[row.Key] = value
		}
	}
	return filled
}

func (d *dice) value(row *param.Param) any {
	switch row.Kind {
	case param.Number:
		return d.between(row.SliderMin, row.SliderMax)
	case param.Integer:
		if row.Max == math.MaxUint32 {
			return d.Uint32()
		}
		return math.Round(d.between(row.SliderMin, row.SliderMax))
	case param.Time:
		return d.era + d.between(-60, 60)
	case param.Bool:
		return !d.oneIn(4)
	case param.Choice:
		return oneOf(d, row.Choices...)
	case param.Preset:
		return oneOf(d, d.presets...)
	case param.Flags:
		return several(d, 3*len(row.Choices), func() string { return oneOf(d, row.Choices...) })
	case param.Color, param.Vector:
		numbers := make([]float64, len(row.Default.([]float64)))
		for i := range numbers {
			numbers[i] = d.between(row.SliderMin, row.SliderMax)
		}
		return numbers
	}
	return nil
}
