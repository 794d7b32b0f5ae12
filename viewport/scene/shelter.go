package scene

import (
	"context"
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/weather/shelter"
)

const (
	finestCell = 0.125
	// surroundNodes is the size of the coarse grid over what lies outside the framing.
	surroundNodes = 320
)

// fineMargin keeps the ground beside the outermost walls on the fine grid.
var fineMargin = mgl32.Vec3{8, 0, 8}

// Shelter returns the map that games and packages get: as fine as fits over the
// framing, and coarse over the rest. It is baked on the first call; do not change it.
func (s *Scene) Shelter() *shelter.Map {
	baked, _ := s.ShelterContext(context.Background()) // Only a cancelled bake fails.
	return baked
}

// ShelterContext is [Scene.Shelter], but stops with the context's error when that is cancelled.
// The next call then bakes again. No call waits for another.
func (s *Scene) ShelterContext(ctx context.Context) (*shelter.Map, error) {
	if baked := s.shelter.Load(); baked != nil {
		return baked, nil
	}
	fine := gridOver(Box{s.Framing.Min.Sub(fineMargin), s.Framing.Max.Add(fineMargin)}, shelter.MaxNodes)
	grids := []shelter.Grid{fine}
	if !holds(fine, s.Bounds) {
		grids = append(grids, gridOver(s.Bounds, surroundNodes))
	}
	for i := range grids {
		if err := s.bake(ctx, &grids[i], maxWork); err != nil {
			return nil, err
		}
	}
	s.shelter.CompareAndSwap(nil, &shelter.Map{Grids: grids})
	return s.shelter.Load(), nil
}

// ShelterAround bakes a square of nodes × nodes, cell metres apart, about x and z,
// so that shelter can be sharp near a camera however large the level. Nodes lie on
// multiples of cell, so two bakes agree where they overlap.
func (s *Scene) ShelterAround(x, z, cell float64, nodes int) shelter.Grid {
	half := float64(nodes / 2)
	grid := shelter.Grid{
		X: (math.Round(x/cell) - half) * cell, Z: (math.Round(z/cell) - half) * cell,
		Cell: cell, Columns: nodes, Rows: nodes,
	}
	_ = s.bake(context.Background(), &grid, maxWork) // Only a cancelled bake fails.
	return grid
}

// gridOver returns the finest grid that covers a box with at most maxNodes a side. It has no heights yet.
func gridOver(b Box, maxNodes int) shelter.Grid {
	for cell := finestCell; ; cell *= 2 {
		west, east := math.Floor(float64(b.Min[0])/cell), math.Floor(float64(b.Max[0])/cell)
		north, south := math.Floor(float64(b.Min[2])/cell), math.Floor(float64(b.Max[2])/cell)
		if max(east-west, south-north)+2 <= float64(maxNodes) {
			return shelter.Grid{X: west * cell, Z: north * cell, Cell: cell, Columns: int(east-west) + 2, Rows: int(south-north) + 2}
		}
	}
}

func holds(g shelter.Grid, b Box) bool {
	return g.X <= float64(b.Min[0]) && float64(b.Max[0]) < g.X+g.Cell*float64(g.Columns-1) &&
		g.Z <= float64(b.Min[2]) && float64(b.Max[2]) < g.Z+g.Cell*float64(g.Rows-1)
}
