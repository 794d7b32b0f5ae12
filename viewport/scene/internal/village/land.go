package village

import "math"

const (
	squareRadius = 7.4
	laneHalf     = 1.7
	// earthLevel is just below the paving, which is at 0, to avoid z-fighting.
	earthLevel = -0.02
)

// laneMiddle returns the X of the lane where it crosses z.
func laneMiddle(z float32) float32 { return 0.11*z + 0.5*sin(z/6) }

// pastPaving returns roughly how far a point lies outside the square and the lane.
func pastPaving(x, z float32) float32 {
	lane := max(abs(x-laneMiddle(z))-laneHalf, -26-z, z-44)
	return min(hypot(x, z)-squareRadius, lane)
}

// paving lays the square in rings of flagstones and the lane in rows, with the earth showing in the joints.
func paving(p pen) {
	const course, joint = 0.74, 0.03
	p = p.in(rgb(0x968e82))
	for inner := float32(0); inner < squareRadius-course/2; inner += course {
		count := int(2*math.Pi*(inner+course/2)/1.05) + 2
		start := p.jitter(1)
		for i := range count {
			corner := func(radius float32, step int, inset float32) vec {
				x, z := around((float32(i+step)+start)/float32(count) + inset/(2*math.Pi*radius))
				return vec{radius * x, 0, radius * z}
			}
			near, far := inner+2*joint, inner+course
			flagstone(p, corner(near, 0, joint), corner(far, 0, joint), corner(far, 1, -joint), corner(near, 1, -joint))
		}
	}
	for row := range 84 {
		far := -26 + course*float32(row)
		near := far + course - 2*joint
		count := 3 + row%2
		for i := range count {
			left := laneMiddle(far) + laneHalf*(2*float32(i)/float32(count)-1) + joint
			right := left + 2*laneHalf/float32(count) - 2*joint
			// Out of the village the stones give way to a track.
			if worn := smoothstep(18, 36, far); 0.5+p.jitter(0.5) < worn {
				continue
			}
			if min(hypot(left, near), hypot(right, near), hypot(left, far), hypot(right, far)) > squareRadius-0.1 {
				flagstone(p, vec{left, 0, near}, vec{right, 0, near}, vec{right, 0, far}, vec{left, 0, far})
			}
		}
	}
}

func flagstone(p pen, corners ...vec) {
	for i := range corners {
		corners[i] = corners[i].Add(vec{p.jitter(0.025), 0, p.jitter(0.025)})
	}
	p.mottled(0.17).face(corners...)
}

// height returns the level of the land: flat in the village, rolling beyond it, and hills at the horizon.
func height(x, z float32) float32 {
	distance := hypot(x, z)
	rolling := 1 + 0.6*sin(x/23+1)*sin(z/19) + 0.4*sin((x+z)/37)
	hills := 1 + 0.45*sin(x/61+2.2)*sin(z/83+0.6) + 0.3*sin((x-0.6*z)/47)
	return earthLevel + 4.5*rolling*smoothstep(40, 110, distance) + 30*hills*smoothstep(110, 290, distance)*smoothstep(460, 300, distance)
}

func landColor(x, z float32) vec {
	patches := 0.5 + 0.3*sin(x/3.1+2*sin(z/4.3)) + 0.2*sin(z/2.3+x/7)
	fields := 0.5 + 0.5*sin(x/29+2*sin(z/41))
	distance := hypot(x, z)
	grass := mix(rgb(0x587a3a), rgb(0x7a9044), patches+(fields-patches)*smoothstep(25, 50, distance))
	grass = mix(grass, rgb(0x4a6c4c), smoothstep(110, 260, distance))
	return mix(rgb(0x5e5242), grass, smoothstep(0, 1.8, pastPaving(x, z)))
}

// The radii of the ground's rings: those under the village, and those beyond it.
var (
	flatRings = []float32{squareRadius, 9, 11, 13.5, 16.5, 20, 24, 30, 40}
	hillRings = []float32{54, 70, 90, 115, 150, 195, 245, 300, 460}
)

// land lays the ground as a web of rings that widen toward the horizon.
func land(part *Part, radii []float32) {
	const spokes = 40
	add := func(x, z float32) {
		normal := vec{height(x-1, z) - height(x+1, z), 2, height(x, z-1) - height(x, z+1)}.Normalize()
		part.addVertex(vec{x, height(x, z), z}, normal, landColor(x, z))
	}
	add(0, 0)
	for level, radius := range radii {
		first := uint32(1 + level*spokes)
		for i := range uint32(spokes) {
			x, z := around(float32(i) / spokes)
			add(radius*x, radius*z)
			if level == 0 {
				part.Indices = append(part.Indices, 0, first+i, first+(i+1)%spokes)
			}
		}
		if level > 0 {
			part.joinRings(spokes, spokes)
		}
	}
}

// joinRings fills the band between the last two rings of vertices. The inner has as many spokes as the outer, or a multiple of that.
func (p *Part) joinRings(innerSpokes, outerSpokes uint32) {
	outer := uint32(len(p.Positions)) - outerSpokes
	inner := func(spoke uint32) uint32 { return outer - innerSpokes + spoke%innerSpokes }
	each := innerSpokes / outerSpokes
	for i := range outerSpokes {
		this, next := outer+i, outer+(i+1)%outerSpokes
		middle := i*each + each/2
		for spoke := i * each; spoke < middle; spoke++ {
			p.Indices = append(p.Indices, inner(spoke), this, inner(spoke+1))
		}
		p.Indices = append(p.Indices, inner(middle), this, next)
		for spoke := middle; spoke < (i+1)*each; spoke++ {
			p.Indices = append(p.Indices, inner(spoke), next, inner(spoke+1))
		}
	}
}

func sin(v float32) float32 { return float32(math.Sin(float64(v))) }

func abs(v float32) float32 { return max(v, -v) }
