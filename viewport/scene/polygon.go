package scene

import "math"

// A point has X and Z in cells and Y in metres.
type point [3]float64

// The axes of a point.
const xAxis, yAxis, zAxis = 0, 1, 2

// gradient returns how much a triangle's plane rises from one node to the next, and whether
// it is gentle. A gentle plane can be extended to the nodes round the triangle, and stays near its height.
func gradient(a, b, c point, cell float64) (perColumn, perRow float64, gentle bool) {
	// The steepest gentle slopes, as rise over run. Triangles smaller than half a cell get the lower one.
	const largePitch, smallPitch = 2.5, 0.6
	ux, uy, uz := b[0]-a[0], b[1]-a[1], b[2]-a[2]
	vx, vy, vz := c[0]-a[0], c[1]-a[1], c[2]-a[2]
	area := float64(ux*vz) - float64(uz*vx)
	if math.Abs(area) < 1e-9 {
		return 0, 0, false
	}
	perColumn = (float64(uy*vz) - float64(uz*vy)) / area
	perRow = (float64(ux*vy) - float64(uy*vx)) / area
	steepest := largePitch * cell
	if math.Abs(area) < 1 {
		steepest = smallPitch * cell
	}
	return perColumn, perRow, float64(perColumn*perColumn)+float64(perRow*perRow) <= steepest*steepest
}

// maxCorners allows for a triangle cut by a cell's four sides, and for rounding.
const maxCorners = 10

type polygon struct {
	corners [maxCorners]point
	count   int
}

func (p *polygon) span(axis int) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for i := range p.count {
		v := p.corners[i][axis]
		if v < low {
			low = v
		}
		if v > high {
			high = v
		}
	}
	return low, high
}

// cells returns the first and last cell that the polygon touches along an axis that has so many nodes.
func (p *polygon) cells(axis, nodes int) (first, last int) {
	low, high := p.span(axis)
	if high < 0 || low >= float64(nodes-1) {
		return 0, -1
	}
	return int(max(low, 0)), int(min(high, float64(nodes-2)))
}

// clip keeps the part that lies in one row or column of cells.
func (p *polygon) clip(axis, cell int) {
	low, high := p.span(axis)
	if low < float64(cell) {
		p.cut(axis, float64(cell), 1)
	}
	if high > float64(cell+1) {
		p.cut(axis, float64(cell+1), -1)
	}
}

// cut keeps the part where the coordinate is at least line (sign 1) or at most line (sign -1).
func (p *polygon) cut(axis int, line, sign float64) {
	whole := *p
	p.count = 0
	for i, from := range whole.corners[:whole.count] {
		to := whole.corners[(i+1)%whole.count]
		inside := sign*(from[axis]-line) >= 0
		if inside {
			p.add(from)
		}
		if inside != (sign*(to[axis]-line) >= 0) {
			t := (line - from[axis]) / (to[axis] - from[axis])
			for k := range from {
				from[k] += float64(t * (to[k] - from[k]))
			}
			from[axis] = line
			p.add(from)
		}
	}
}

func (p *polygon) add(corner point) {
	if p.count < maxCorners {
		p.corners[p.count] = corner
		p.count++
	}
}
