package ui

import (
	"slices"

	"fyne.io/fyne/v2"
)

// A Vector is numbers side by side, one for each axis. Put its Container in the window.
type Vector struct {
	*fyne.Container
	Numbers []*Number
}

// NewVector returns a field with the given axes, such as X, Y and Z.
func NewVector(axes []string, r Range, change Change[[]float64]) *Vector {
	v := &Vector{Container: Columns()}
	for i, axis := range axes {
		with := func(value float64) []float64 { return slices.Replace(v.Value(), i, i+1, value) }
		number := NewNumber(r, Change[float64]{
			Preview: func(value float64) { change.preview(with(value)) },
			Commit:  func(value float64) { change.Commit(with(value)) },
			Cancel:  change.cancel,
		})
		number.Prefix = axis
		v.Numbers = append(v.Numbers, number)
		v.Add(number)
	}
	return v
}

// Value returns the numbers shown.
func (v *Vector) Value() []float64 {
	values := make([]float64, len(v.Numbers))
	for i, n := range v.Numbers {
		values[i] = n.Value()
	}
	return values
}

// SetValue shows one number for each axis.
func (v *Vector) SetValue(values []float64) {
	for i, n := range v.Numbers {
		n.SetValue(values[i])
	}
}
