package ui

import (
	"slices"

	"fyne.io/fyne/v2"
)

// A Vector is numbers side by side, one for each axis. Put its Container in the window.
type Vector struct {
	*fyne.Container
	Numbers []*Number
	// Axis is the index of the number that the user changed last.
	Axis int
}

// NewVector returns a field with the given axes, such as X, Y and Z.
func NewVector(axes []string, r Range, change Change[[]float64]) *Vector {
	v := &Vector{Container: Columns()}
	for i, axis := range axes {
		number := NewNumber(r, Change[float64]{
			Preview: func(value float64) { change.preview(v.with(i, value)) },
			Commit:  func(value float64) { change.Commit(v.with(i, value)) },
			Cancel:  change.cancel,
		})
		number.Prefix = axis
		v.Numbers = append(v.Numbers, number)
		v.Add(number)
	}
	return v
}

// with returns the numbers after the user has changed one.
func (v *Vector) with(axis int, value float64) []float64 {
	v.Axis = axis
	return slices.Replace(v.Value(), axis, axis+1, value)
}

// SetTyped sets what takes the numbers after one is typed. See [Number.Typed].
func (v *Vector) SetTyped(typed func([]float64) error) {
	for i, n := range v.Numbers {
		n.Typed = func(value float64) error { return typed(v.with(i, value)) }
	}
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
