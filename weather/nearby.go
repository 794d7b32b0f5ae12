package weather

// A region is the ground that a zone or a storm can affect.
type region interface {
	bounds() rectangle
	// reaches reports whether the region comes within margin of a point.
	reaches(point Vec2, margin float64) bool
}

// nearby finds the few regions that may affect a point, from a grid over them all. It changes no answer.
type nearby[T region] struct {
	area  rectangle
	cell  Vec2
	cells [][]T
}

const nearbyCells = 32 // along each side

func newNearby[T region](regions []T) nearby[T] {
	if len(regions) == 0 {
		return nearby[T]{}
	}
	var corners []Vec2
	for _, r := range regions {
		corners = append(corners, r.bounds().low, r.bounds().high)
	}
	n := nearby[T]{area: rectangleRound(corners, 1), cells: make([][]T, nearbyCells*nearbyCells)}
	size := minus(n.area.high, n.area.low)
	n.cell = Vec2{size[0] / nearbyCells, size[1] / nearbyCells}
	for _, r := range regions {
		n.add(r)
	}
	return n
}

func (n *nearby[T]) add(r T) {
	low, high := r.bounds().low, r.bounds().high
	for row := n.index(low, 1); row <= n.index(high, 1); row++ {
		for column := n.index(low, 0); column <= n.index(high, 0); column++ {
			centre := Vec2{n.area.low[0] + (float64(column)+0.5)*n.cell[0], n.area.low[1] + (float64(row)+0.5)*n.cell[1]}
			if r.reaches(centre, length(n.cell)/2) {
				n.cells[row*nearbyCells+column] = append(n.cells[row*nearbyCells+column], r)
			}
		}
	}
}

func (n *nearby[T]) index(point Vec2, axis int) int {
	return min(nearbyCells-1, int((point[axis]-n.area.low[axis])/n.cell[axis]))
}

// at returns the regions that may affect a point, in their order.
func (n *nearby[T]) at(point Vec2) []T {
	if n.cells == nil || !n.area.holds(point) {
		return nil
	}
	return n.cells[n.index(point, 1)*nearbyCells+n.index(point, 0)]
}
