package weather

import (
	"encoding/json"
	"iter"
	"maps"
	"slices"

	"github.com/squall/squall/weather/internal/maths"
)

// Values are a world's own numbers at one instant, blended by the presets' weights. Their JSON is an object.
type Values struct {
	// Names are in order, and are shared by all of a world's samples, so do not change them.
	Names []string
	// Numbers has one for each name.
	Numbers []float64
}

// Get returns the value with a name, in any letter case, and whether the world has it.
func (v Values) Get(name string) (value float64, ok bool) {
	i := findValue(v.Names, name)
	if i < 0 {
		return 0, false
	}
	return v.Numbers[i], true
}

// All yields each name and its value, in order.
func (v Values) All() iter.Seq2[string, float64] {
	return func(yield func(string, float64) bool) {
		for i, name := range v.Names {
			if !yield(name, v.Numbers[i]) {
				return
			}
		}
	}
}

// MarshalJSON writes an object with a key for each name.
func (v Values) MarshalJSON() ([]byte, error) { return json.Marshal(maps.Collect(v.All())) }

// UnmarshalJSON reads an object of numbers.
func (v *Values) UnmarshalJSON(data []byte) error {
	var byName map[string]float64
	if err := json.Unmarshal(data, &byName); err != nil {
		return err
	}
	*v = Values{Names: slices.Sorted(maps.Keys(byName))}
	for _, name := range v.Names {
		v.Numbers = append(v.Numbers, byName[name])
	}
	return nil
}

func (v Values) blendTowards(target Values, weight float64) {
	for i := range v.Numbers {
		v.Numbers[i] = maths.Lerp(v.Numbers[i], target.Numbers[i], weight)
	}
}

// figures are a number for each of a world's values, in the order of their names. They never change.
type figures []float64

// A valueMix is a moment's values. The last blend is kept as its two ends, and worked out only
// if it is asked for, so that most moments cost nothing however many values there are.
type valueMix struct {
	from, to *figures // to is nil unless they are mixed
	weight   float64
}

func (m valueMix) at(index int) float64 {
	if m.to == nil {
		return (*m.from)[index]
	}
	return maths.Lerp((*m.from)[index], (*m.to)[index], m.weight)
}

// numbers returns the values in a new slice.
func (m valueMix) numbers() figures {
	if m.to == nil {
		return slices.Clone(*m.from)
	}
	from, to := *m.from, *m.to
	numbers := make(figures, len(from))
	for i := range numbers {
		numbers[i] = maths.Lerp(from[i], to[i], m.weight)
	}
	return numbers
}

// settled returns the same values, with nothing left to work out.
func (m valueMix) settled() valueMix {
	if m.to == nil {
		return m
	}
	return valueMix{from: new(m.numbers())}
}

func (m *valueMix) blendTowards(target valueMix, weight float64) {
	if *m == target || weight == 0 {
		return
	}
	*m = valueMix{from: m.settled().from, to: target.settled().from, weight: weight}
}
