package particle

import "math"

// A System is a set of emitters made ready to sample. It never changes, and is safe for concurrent use.
type System struct {
	emitters []preparedEmitter
	demand   int
	slots    float64
}

// A preparedEmitter is an emitter with what can be worked out ahead.
type preparedEmitter struct {
	Emitter
	index              uint16
	shape              int
	axis, across, over vector // unit vectors at right angles, the first along Direction
	cosSpread          float64
	shortest           uint64 // the least lifetime, as a fraction of 2³² of the longest
	appearances        [lifeSteps + 1]appearance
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
			s.emitters = append(s.emitters, prepare(e, i))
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
	return float64(max(0, budget-len(s.emitters))) / s.slots
}

func prepare(e *Emitter, index int) preparedEmitter {
	s := preparedEmitter{
		Emitter:     *e,
		index:       uint16(index),
		shape:       shapes[e.Shape],
		axis:        vectorOf(e.Direction).unit(),
		cosSpread:   math.Cos(e.Spread * degree),
		shortest:    uint64(e.Lifetime[0] / e.Lifetime[1] * fixedOne),
		appearances: e.tabulate(),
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
