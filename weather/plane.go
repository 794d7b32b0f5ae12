package weather

import "math"

// Geometry on the ground, in X and Z.

func groundPoint(point Vec3) Vec2 { return Vec2{point[0], point[2]} }

func minus(a, b Vec2) Vec2 { return Vec2{a[0] - b[0], a[1] - b[1]} }

func dot(a, b Vec2) float64 { return float64(a[0]*b[0]) + float64(a[1]*b[1]) }

func cross(a, b Vec2) float64 { return float64(a[0]*b[1]) - float64(a[1]*b[0]) }

func length(v Vec2) float64 { return math.Sqrt(dot(v, v)) }

// squaredDistanceToEdge measures from a point to the nearest part of the straight line from a to b.
func squaredDistanceToEdge(point, a, b Vec2) float64 {
	edge, offset := minus(b, a), minus(point, a)
	if along := dot(offset, edge); along > 0 {
		offset = minus(point, lerpVec2(a, b, min(1, along/dot(edge, edge))))
	}
	return dot(offset, offset)
}

// distanceOutside returns how far a point is from a polygon, or 0 inside it.
func distanceOutside(point Vec2, outline []Vec2) float64 {
	if encloses(outline, point) {
		return 0
	}
	nearest := math.Inf(1)
	for i, b := range outline {
		a := outline[(i+len(outline)-1)%len(outline)]
		nearest = min(nearest, squaredDistanceToEdge(point, a, b))
	}
	return math.Sqrt(nearest)
}

// encloses counts the edges that lie east of the point.
func encloses(outline []Vec2, point Vec2) bool {
	inside := false
	for i, b := range outline {
		a := outline[(i+len(outline)-1)%len(outline)]
		spans := (a[1] > point[1]) != (b[1] > point[1])
		if spans && (cross(minus(b, a), minus(point, a)) > 0) == (b[1] > a[1]) {
			inside = !inside
		}
	}
	return inside
}

// edgesCross reports whether the line from a to b passes through the one from c to d. Touching does not count.
func edgesCross(a, b, c, d Vec2) bool {
	first, second := minus(b, a), minus(d, c)
	return cross(first, minus(c, a))*cross(first, minus(d, a)) < 0 && cross(second, minus(a, c))*cross(second, minus(b, c)) < 0
}

// A rectangle has its sides along X and Z.
type rectangle struct{ low, high Vec2 }

// rectangleRound returns the least rectangle that holds the points with a margin to spare.
func rectangleRound(points []Vec2, margin float64) rectangle {
	r := rectangle{Vec2{math.Inf(1), math.Inf(1)}, Vec2{math.Inf(-1), math.Inf(-1)}}
	for _, p := range points {
		for axis := range p {
			r.low[axis] = min(r.low[axis], p[axis]-margin)
			r.high[axis] = max(r.high[axis], p[axis]+margin)
		}
	}
	return r
}

func (r *rectangle) holds(p Vec2) bool {
	return p[0] >= r.low[0] && p[0] <= r.high[0] && p[1] >= r.low[1] && p[1] <= r.high[1]
}
