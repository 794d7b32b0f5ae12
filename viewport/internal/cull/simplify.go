package cull

import "github.com/go-gl/mathgl/mgl32"

// A simplifier makes coarse versions of one patch after another, by vertex clustering (Rossignac and Borrel, 1993).
// The points on a patch's rim stay where they are, so no crack opens between it and its neighbours.
type simplifier struct {
	positions []mgl32.Vec3
	bounds    Sphere
	indices   []uint32
	// A point is all the vertices at one position.
	points  []point
	corners []int32 // the point of each of the indices

	pointAt map[mgl32.Vec3]int32
	leaders map[int32]int32 // by cell: the point that the others there merge into
	merged  []int32
	result  []uint32
}

type point struct {
	vertex uint32
	// balance sums the numbers of the far ends of the edges that leave the point, less those that arrive.
	// It is zero where triangles surround the point, and not on the rim.
	balance uint32
}

func newSimplifier(positions []mgl32.Vec3) *simplifier {
	return &simplifier{positions: positions, pointAt: map[mgl32.Vec3]int32{}, leaders: map[int32]int32{}}
}

func (s *simplifier) load(indices []uint32, bounds Sphere) {
	s.indices, s.bounds = indices, bounds
	s.points, s.corners = s.points[:0], s.corners[:0]
	clear(s.pointAt)
	for _, vertex := range indices {
		number, known := s.pointAt[s.positions[vertex]]
		if !known {
			number = int32(len(s.points))
			s.pointAt[s.positions[vertex]] = number
			s.points = append(s.points, point{vertex: vertex})
		}
		s.corners = append(s.corners, number)
	}
	for i, from := range s.corners {
		to := s.corners[i-i%3+(i+1)%3]
		s.points[from].balance += uint32(to)
		s.points[to].balance -= uint32(from)
	}
}

// coarse returns the triangles that are left once the points in each cell of a grid are merged.
// The result holds until the next call.
func (s *simplifier) coarse(cells int) []uint32 {
	clear(s.leaders)
	s.merged, s.result = s.merged[:0], s.result[:0]
	for number := range s.points {
		s.merged = append(s.merged, s.leaderOf(int32(number), cells))
	}
	for first := 0; first < len(s.corners); first += 3 {
		a, b, c := s.merged[s.corners[first]], s.merged[s.corners[first+1]], s.merged[s.corners[first+2]]
		if a == b || b == c || c == a {
			continue
		}
		for i, leader := range [3]int32{a, b, c} {
			vertex := s.indices[first+i] // a corner that has not moved keeps its own normal and colour
			if leader != s.corners[first+i] {
				vertex = s.points[leader].vertex
			}
			s.result = append(s.result, vertex)
		}
	}
	return s.result
}

func (s *simplifier) leaderOf(number int32, cells int) int32 {
	p := s.points[number]
	if p.balance != 0 {
		return number
	}
	var cell int32
	for _, along := range s.positions[p.vertex].Sub(s.bounds.Centre) {
		share := 0.5 + 0.5*along/s.bounds.Radius
		cell = cell*int32(cells+1) + int32(share*float32(cells))
	}
	leader, known := s.leaders[cell]
	if !known {
		leader = number
		s.leaders[cell] = leader
	}
	return leader
}
