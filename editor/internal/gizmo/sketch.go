package gizmo

import (
	"image/color"

	"github.com/go-gl/mathgl/mgl64"
)

// A Sketch is what is drawn on the ground, in X and Z, for the viewport and the weather map alike.
// Widths and sizes are in the window's units.
type Sketch struct {
	Strokes []Stroke
	Dots    []Dot
	// Labels show on the map only.
	Labels []Label
}

// A Stroke is a line through some points.
type Stroke struct {
	Points []mgl64.Vec2
	Color  color.NRGBA
	Width  float64
	// OnTop keeps it from fading where the level hides it.
	OnTop bool
}

// A Dot is a disc, or with a Direction an arrowhead.
type Dot struct {
	At, Direction mgl64.Vec2
	Color         color.NRGBA
	Size          float64
}

// A Label is a name beneath a point.
type Label struct {
	At    mgl64.Vec2
	Text  string
	Color color.NRGBA
}
