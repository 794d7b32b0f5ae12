package scene

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/graphics"
)

// WithFloor returns the scene standing on a plain floor that runs out to the
// distance, so that a lone building has something for rain to land on. A scene
// more than 200 m across is taken to have land of its own, and is returned as it is.
func (s *Scene) WithFloor() *Scene {
	across := longestSide(s.Bounds)
	if across > graphics.LargestOnFloor {
		return s
	}
	middle := s.Bounds.Center()
	middle[1] = s.Bounds.Min[1] - across/graphics.FloorGapRatio
	floor := floorAround(middle)
	bounds := s.Bounds
	for _, corner := range floor.Positions {
		bounds.add(corner)
	}
	out := s.derived()
	out.Meshes = append(slices.Clip(s.Meshes), floor)
	out.Bounds = bounds
	return out
}

// floorAround returns a square within ever wider rings. SwiftShader interpolates
// a triangle that is far larger than the view so roughly that it shadows itself.
func floorAround(middle mgl32.Vec3) Mesh {
	floor := Mesh{
		Material: Material{Name: "floor", BaseColor: mgl32.Vec4{0.24, 0.22, 0.19, 1}, Roughness: 0.8},
		Indices:  []uint32{0, 1, 2, 0, 2, 3},
	}
	for _, reach := range []float32{7, 28, 112, 460} {
		for _, corner := range []mgl32.Vec3{{-reach, 0, reach}, {reach, 0, reach}, {reach, 0, -reach}, {-reach, 0, -reach}} {
			floor.Positions = append(floor.Positions, middle.Add(corner))
			floor.Normals = append(floor.Normals, mgl32.Vec3{0, 1, 0})
		}
	}
	const corners = 4
	for inner := range uint32(len(floor.Positions) - corners) {
		next := inner/corners*corners + (inner+1)%corners
		floor.Indices = append(floor.Indices, inner, inner+corners, next+corners, inner, next+corners, next)
	}
	return floor
}
