package particle

import (
	"math"

	"github.com/squall/squall/weather/internal/noise"
)

// A System is a set of emitters made ready to sample. It never changes, and is safe for concurrent use.
type System struct {
	sources []source
	demand  int
	slots   float64
}

// A source is an emitter with what can be worked out ahead.
type source struct {
	Emitter
	index              uint16
	shape              int
	axis, across, over vector // unit vectors at right angles, the first along Direction
	cosSpread          float64
	shortest           uint64 // the least lifetime, as a fraction of 2³² of the longest
	stages             [lifeSteps + 1]stage
}

const (
	pointShape = iota
	boxShape
	sphereShape
	coneShape
)

var shapes = map[string]int{Point: pointShape, Box: boxShape, Sphere: sphereShape, Cone: coneShape}

// NewSystem readies emitters that have passed a world's checks. It keeps no reference to them.
func NewSystem(emitters []Emitter) *System {
	s := &System{}
	for i := range emitters {
		if e := &emitters[i]; e.Demand() > 0 {
			s.sources = append(s.sources, newSource(e, i))
			s.demand += e.Demand()
			s.slots += e.slots()
		}
	}
	return s
}

// Demand is the most particles that the emitters can have at once. If it is more than a pool's
// budget, the pool thins every emitter by the same share.
func (s *System) Demand() int { return s.demand }

// thinning is the share of its rate that each emitter keeps, so that all fit in the budget
// even when each one's slots are rounded up.
func (s *System) thinning(budget int) float64 {
	if s.demand <= budget {
		return 1
	}
	return float64(max(0, budget-len(s.sources))) / s.slots
}

func newSource(e *Emitter, index int) source {
	s := source{
		Emitter: *e, index: uint16(index), shape: shapes[e.Shape], axis: vectorOf(e.Direction).unit(),
		cosSpread: math.Cos(e.Spread * degree), shortest: uint64(e.Lifetime[0] / e.Lifetime[1] * fixedOne), stages: e.tabulate(),
	}
	if e.Follow != nil {
		follow := *e.Follow
		s.Follow = &follow
	}
	side := vector{0, 0, 1}
	if math.Abs(e.Direction[2]) > math.Abs(e.Direction[0]) {
		side = vector{1, 0, 0}
	}
	s.across = s.axis.cross(side).unit()
	s.over = s.axis.cross(s.across)
	return s
}

// launch returns where a particle is born, from the emitter's position, and its heading.
func (s *source) launch(id uint32) (offset, heading vector) {
	aim := noise.Hash(id, 1)
	bearing := &circle[aim%uint32(len(circle))]
	outward := s.across.times(bearing[0]).plus(s.over.times(bearing[1]))
	reach, cos := high(aim), s.cosSpread
	if s.shape == sphereShape {
		cos = -1
	}
	cos = 1 - reach*(1-cos)
	heading = s.axis.times(cos).plus(outward.times(math.Sqrt(1 - cos*cos)))

	switch s.shape {
	case boxShape:
		x, y, z := threeRolls(id)
		offset = vector{(2*x - 1) * s.Bounds[0], (2*y - 1) * s.Bounds[1], (2*z - 1) * s.Bounds[2]}
	case sphereShape:
		// The largest of three even numbers is spread as distances in a ball are.
		a, b, c := threeRolls(id)
		offset = heading.times(s.Radius * max(a, b, c))
	case coneShape:
		offset = outward.times(s.Radius * math.Sqrt(reach))
	}
	return offset, heading
}

func threeRolls(id uint32) (a, b, c float64) {
	first := noise.Hash(id, 2)
	return high(first), low(first), high(noise.Hash(id, 3))
}
