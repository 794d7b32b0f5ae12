package weather

import (
	"math"
	"slices"

	"github.com/squall/squall/weather/internal/maths"
)

// A Map is the weather across a place, seen from above, for a shader or a radar. Keep one and fill it
// again with [Sampler.FillMap], which then does not allocate. It is not safe for concurrent use.
type Map struct {
	// The node in a column and a row is at Corner + Cell × (column, row), and has the index row × Columns + column.
	Corner        Vec2
	Cell          float64
	Columns, Rows int
	// Heights has the Y of each node, such as the terrain's. Nodes that it lacks are at 0.
	Heights []float32
	Cells   []MapCell

	lattice lattice
}

// A MapCell is the driven look, the ground and the temperature at one node, laid out as three RGBA texels.
type MapCell struct {
	Rain, Snow, Cloud float32
	Fog               float32 // the density, in 1/m

	Wetness, Puddles, SnowCover float32
	SnowDepth                   float32 // metres

	Temperature     float32 // °C, or 0 in a place that has none
	Lightning, Dust float32
	Sun             float32 // what the weather multiplies the key light by
}

// FillMap gives the map a cell for each node. Zones and storms are as [Sampler.AtPoint] has them.
// Fronts and height are read every few seconds of delay and every half degree, and joined by straight lines.
func (s *Sampler) FillMap(t float64, m *Map) {
	t = instant(t)
	count := max(0, m.Columns) * max(0, m.Rows)
	m.Cells = slices.Grow(m.Cells[:0], count)[:count]
	m.lattice.reset(s, m.Cell)
	reader := layerReader{lattice: &m.lattice}
	for i := range m.Cells {
		point := Vec3{m.Corner[0] + float64(m.Cell*float64(i%m.Columns)), 0, m.Corner[1] + float64(m.Cell*float64(i/m.Columns))}
		if i < len(m.Heights) {
			point[1] = float64(m.Heights[i])
		}
		var r reading
		s.readPoint(&r, t, inLevel(point), &reader)
		m.Cells[i] = s.mapCell(&r)
	}
}

func (s *Sampler) mapCell(r *reading) MapCell {
	drive := s.place.Weather.Drive
	var look DrivenLook
	look.set(&s.place.Look, &r.conditions, drive)
	ground := s.withLook(r.ground)
	sun := 1.0
	if drive.Has(DriveLights) {
		sun = r.conditions.Sun
	}
	return MapCell{
		Rain: float32(look.Rain), Snow: float32(look.Snow), Cloud: float32(look.CloudCover), Fog: float32(look.FogDensity),
		Wetness: float32(ground.Wetness), Puddles: float32(ground.Puddles), SnowCover: float32(ground.Snow), SnowDepth: float32(ground.SnowDepth),
		Temperature: float32(r.temperature.Value), Lightning: float32(look.Lightning), Dust: float32(look.Dust), Sun: float32(sun),
	}
}

// A lattice keeps each layer's readings of one instant at evenly spaced sites.
type lattice struct {
	delayStep float64
	index     map[latticeNode]int
	readings  []reading
}

type latticeNode struct {
	layer          *Sampler
	delay, warming int32 // in steps
}

const warmingStep = 0.5 // °C

func (l *lattice) reset(s *Sampler, cell float64) {
	if l.index == nil {
		l.index = map[latticeNode]int{}
	}
	clear(l.index)
	l.readings = l.readings[:0]
	l.delayStep = max(finestStep/s.world.doc.climateSettings().Pace, math.Abs(cell)*length(s.gradient.delay))
}

func (l *lattice) read(r *reading, layer *Sampler, t float64, at site) {
	delay, later := split(at.delay/l.delayStep, 1)
	warming, warmer := split(at.warming/warmingStep, 1)
	total := 0.0
	for corner, weight := range [4]float64{(1 - later) * (1 - warmer), later * (1 - warmer), (1 - later) * warmer, later * warmer} {
		if weight == 0 {
			continue
		}
		node := l.node(latticeNode{layer, int32(delay) + int32(corner%2), int32(warming) + int32(corner/2)}, t)
		if total == 0 {
			*r, total = *node, weight
			continue
		}
		total += weight
		r.blendTowards(&node.moment, weight/total)
		r.ground.blendTowards(node.ground, weight/total)
		r.temperature.Value = maths.Lerp(r.temperature.Value, node.temperature.Value, weight/total)
	}
}

func (l *lattice) node(node latticeNode, t float64) *reading {
	i, known := l.index[node]
	if !known {
		i = len(l.readings)
		l.index[node] = i
		l.readings = append(l.readings, reading{})
		var exact layerReader
		exact.read(&l.readings[i], node.layer, t, site{float64(node.delay) * l.delayStep, float64(node.warming) * warmingStep})
	}
	return &l.readings[i]
}
