package village

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

type vec = mgl32.Vec3

// A pen draws shapes in one frame, surface and colour. Its methods that change
// those return a new pen, so nothing needs putting back.
type pen struct {
	model   *Model
	frame   mgl32.Mat4
	surface Surface
	color   vec
}

func (p pen) at(x, y, z float32) pen { return p.times(mgl32.Translate3D(x, y, z)) }

// yaw swings the frame anticlockwise, seen from above, so that +Z faces east at 90 degrees.
func (p pen) yaw(degrees float32) pen { return p.times(mgl32.HomogRotate3DY(mgl32.DegToRad(degrees))) }

// pitch leans the frame's +Y toward its +Z.
func (p pen) pitch(degrees float32) pen {
	return p.times(mgl32.HomogRotate3DX(mgl32.DegToRad(degrees)))
}

func (p pen) scaled(by float32) pen { return p.times(mgl32.Scale3D(by, by, by)) }

func (p pen) times(m mgl32.Mat4) pen {
	p.frame = p.frame.Mul4(m)
	return p
}

func (p pen) on(s Surface) pen {
	p.surface = s
	return p
}

func (p pen) in(color vec) pen {
	p.color = color
	return p
}

func (p pen) shaded(by float32) pen { return p.in(p.color.Mul(by)) }

// mottled shifts the colour's brightness by up to amount, and its warmth by a little.
func (p pen) mottled(amount float32) pen {
	bright, warm := 1+p.jitter(amount), p.jitter(amount/3)
	return p.in(vec{p.color[0] * (bright + warm), p.color[1] * bright, p.color[2] * (bright - warm)})
}

// jitter returns the next seeded number between -amount and amount.
func (p pen) jitter(amount float32) float32 { return amount * (2*p.model.random.Float32() - 1) }

func (p pen) world(local vec) vec { return p.frame.Mul4x1(local.Vec4(1)).Vec3() }

// face draws a flat convex polygon whose corners run counter-clockwise.
func (p pen) face(corners ...vec) { p.gradedFace(nil, corners...) }

// gradedFace is face with the brightness of each corner given.
func (p pen) gradedFace(shades []float32, corners ...vec) {
	part := &p.model.Parts[p.surface]
	first := uint32(len(part.Positions))
	a, b, c := p.world(corners[0]), p.world(corners[1]), p.world(corners[2])
	normal := b.Sub(a).Cross(c.Sub(a)).Normalize()
	for i, corner := range corners {
		color := p.color
		if shades != nil {
			color = color.Mul(shades[i])
		}
		part.addVertex(p.world(corner), normal, color)
		if i >= 2 {
			part.Indices = append(part.Indices, first, first+uint32(i-1), first+uint32(i))
		}
	}
}

// panel draws a rectangle facing +Z, centred on x, from y0 up to y1.
func (p pen) panel(x, width, y0, y1, z float32) { p.gradedPanel(1, 1, x, width, y0, y1, z) }

func (p pen) gradedPanel(bottom, top, x, width, y0, y1, z float32) {
	left, right := x-width/2, x+width/2
	p.gradedFace([]float32{bottom, bottom, top, top}, vec{left, y0, z}, vec{right, y0, z}, vec{right, y1, z}, vec{left, y1, z})
}

// strip draws a band facing +Z from one point to another.
func (p pen) strip(x0, y0, x1, y1, width, z float32) {
	from, to := vec{x0, y0, z}, vec{x1, y1, z}
	side := vec{y1 - y0, x0 - x1, 0}.Normalize().Mul(width / 2)
	p.face(from.Sub(side), from.Add(side), to.Add(side), to.Sub(side))
}

// sides calls draw for the front, right, back and left of a width × depth plan,
// with a pen whose origin is the middle of that side and whose +Z points out.
func (p pen) sides(width, depth float32, draw func(side int, p pen, length float32)) {
	for side := range 4 {
		draw(side, p.yaw(90*float32(side)).at(0, 0, depth/2), width)
		width, depth = depth, width
	}
}

// post draws the four sides of a box that stands on the origin.
func (p pen) post(width, height, depth float32) {
	p.sides(width, depth, func(_ int, p pen, length float32) { p.panel(0, length, 0, height, 0) })
}

// block is a post with a top.
func (p pen) block(width, height, depth float32) {
	p.post(width, height, depth)
	x, z := width/2, depth/2
	p.face(vec{-x, height, z}, vec{x, height, z}, vec{x, height, -z}, vec{-x, height, -z})
}

// slab is a block with an underside.
func (p pen) slab(width, height, depth float32) {
	p.block(width, height, depth)
	x, z := width/2, depth/2
	p.shaded(0.6).face(vec{-x, 0, -z}, vec{x, 0, -z}, vec{x, 0, z}, vec{-x, 0, z})
}

// beam draws an open-ended square timber between two points.
func (p pen) beam(from, to vec, thickness float32) {
	along := to.Sub(from)
	lean := mgl32.QuatBetweenVectors(vec{0, 1, 0}, along).Mat4()
	p.at(from.Elem()).times(lean).post(thickness, along.Len(), thickness)
}

// A ring is one level of a turned shape.
type ring struct{ radius, y, shade float32 }

// lathe turns a profile, given from the bottom up, about the Y axis. Its facets are mottled by the given amount.
func (p pen) lathe(facets int, mottle float32, profile ...ring) {
	for i := range facets {
		on := func(r ring, step int) vec {
			x, z := around((float32(i+step) + 0.5) / float32(facets))
			return vec{r.radius * x, r.y, r.radius * z}
		}
		for level, hi := range profile[1:] {
			lo, p := profile[level], p.mottled(mottle)
			switch {
			case hi.radius == 0:
				p.gradedFace([]float32{lo.shade, lo.shade, hi.shade}, on(lo, 0), on(lo, 1), on(hi, 0))
			case lo.radius == 0:
				p.gradedFace([]float32{lo.shade, hi.shade, hi.shade}, on(lo, 0), on(hi, 1), on(hi, 0))
			default:
				p.gradedFace([]float32{lo.shade, lo.shade, hi.shade, hi.shade}, on(lo, 0), on(lo, 1), on(hi, 1), on(hi, 0))
			}
		}
	}
}

// around returns the point that far round the unit circle, starting at +Z and passing +X.
func around(turns float32) (x, z float32) {
	sin, cos := math.Sincos(2 * math.Pi * float64(turns))
	return float32(sin), float32(cos)
}

func hypot(x, z float32) float32 { return mgl32.Vec2{x, z}.Len() }

func smoothstep(from, to, v float32) float32 {
	t := mgl32.Clamp((v-from)/(to-from), 0, 1)
	return t * t * (3 - 2*t)
}

func mix(a, b vec, t float32) vec { return a.Add(b.Sub(a).Mul(t)) }

// rgb returns the linear colour of an sRGB hex triplet.
func rgb(hex uint32) vec {
	var c vec
	for i := range c {
		channel := (hex >> (16 - 8*i)) & 0xff
		c[i] = float32(math.Pow(float64(channel)/255, 2.2))
	}
	return c
}
