package picture

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/squall/squall/weather"
)

const lookPrefix = "look."

// Values holds a host's inputs, and works out the formulas over them. A named formula is worked
// out once, when it is first needed, so its inputs must be set by then.
type Values struct {
	inputs, results map[string][]float64
}

// NewValues returns values with no inputs.
func NewValues() *Values {
	return &Values{inputs: map[string][]float64{}, results: map[string][]float64{}}
}

// Set gives an input its number or its vector.
func (v *Values) Set(name string, numbers ...float64) { v.inputs[name] = numbers }

// Set32 is Set for float32 numbers.
func (v *Values) Set32(name string, numbers ...float32) {
	wide := make([]float64, len(numbers))
	for i, number := range numbers {
		wide[i] = float64(number)
	}
	v.Set(name, wide...)
}

// SetFlag sets an input to 1 or 0.
func (v *Values) SetFlag(name string, on bool) { v.Set(name, Flag(on)) }

// SetQuality sets the inputs that follow from a quality.
func (v *Values) SetQuality(q weather.Quality) {
	v.Set("quality", float64(q-weather.Performance))
	v.Set("frameDrops", float64(q.FrameDrops()))
}

// SetLook sets an input for each of a look's numbers and colours, under its key in a document.
func (v *Values) SetLook(look weather.DrivenLook) {
	fields := reflect.ValueOf(look)
	for name, index := range lookFields {
		field := fields.FieldByIndex(index)
		if field.CanFloat() {
			v.Set(name, field.Float())
		} else {
			v.Set(name, field.Index(0).Float(), field.Index(1).Float(), field.Index(2).Float())
		}
	}
}

// BlendLook moves the inputs that SetLook has set a share of the way to another look's.
func (v *Values) BlendLook(look weather.DrivenLook, share float64) {
	other := NewValues()
	other.SetLook(look)
	for name, numbers := range other.inputs {
		v.inputs[name] = mix([][]float64{v.inputs[name], numbers, {share}})
		delete(v.results, strings.TrimPrefix(name, lookPrefix))
	}
}

// lookFields has the index in a DrivenLook of each input that SetLook sets.
var lookFields = func() map[string][]int {
	indices := map[string][]int{}
	for _, field := range reflect.VisibleFields(reflect.TypeFor[weather.DrivenLook]()) {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		if field.Type.Kind() == reflect.Float64 || field.Type.ConvertibleTo(reflect.TypeFor[[3]float64]()) {
			indices[lookPrefix+key] = field.Index
		}
	}
	return indices
}()

// Lookup returns the input, the formula or the key of the look that has a name, in that order, or nil.
// The caller must not change the result.
func (v *Values) Lookup(name string) []float64 {
	if numbers, ok := v.inputs[name]; ok {
		return numbers
	}
	if numbers, ok := v.results[name]; ok {
		return numbers
	}
	if formula, ok := formulas[name]; ok {
		v.results[name] = v.Eval(formula)
	} else {
		v.results[name] = v.inputs[lookPrefix+name]
	}
	return v.results[name]
}

// Eval works out a formula, which may be just a name. The caller must not change the result.
func (v *Values) Eval(f Formula) []float64 { return v.eval(f.term()) }

// Number works out a formula of one number.
func (v *Values) Number(f Formula) float64 { return v.Eval(f)[0] }

// Holds reports whether a condition is true. An empty one is.
func (v *Values) Holds(condition Formula) bool { return condition == "" || v.Number(condition) != 0 }

// Floats works out a formula for a shader.
func (v *Values) Floats(f Formula) []float32 {
	numbers := v.Eval(f)
	narrow := make([]float32, len(numbers))
	for i, number := range numbers {
		narrow[i] = float32(number)
	}
	return narrow
}

func (v *Values) eval(t term) []float64 {
	switch t := t.(type) {
	case float64:
		return []float64{t}
	case string:
		if numbers := v.Lookup(t); numbers != nil {
			return numbers
		}
	case []any:
		operands := make([][]float64, len(t)-1)
		for i := range operands {
			operands[i] = v.eval(t[1+i])
		}
		return operations[t[0].(string)](operands)
	}
	panic(fmt.Sprintf("nothing gives the value %q", t))
}

// SameSetting reports whether two frames have the same inputs, apart from their motion. See [Setting].
func (v *Values) SameSetting(other *Values) bool {
	for name, numbers := range v.inputs {
		if name != "motion" && !slices.Equal(numbers, other.inputs[name]) {
			return false
		}
	}
	return true
}
