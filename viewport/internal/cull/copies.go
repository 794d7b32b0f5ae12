package cull

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/scene"
)

// A Shape bounds a model in its own space, with a sphere and with an upright cylinder about the same centre.
type Shape struct {
	Sphere
	Girth, HalfHeight float32
}

// ShapeOf returns the shape of a model's meshes.
func ShapeOf(meshes []*scene.Mesh) Shape {
	bounds := emptyBox()
	for _, mesh := range meshes {
		for _, position := range mesh.Positions {
			bounds.add(position)
		}
	}
	const thinnest = 1e-6 // for what is flat
	shape := Shape{Sphere{bounds.centre(), thinnest}, thinnest, thinnest}
	for _, mesh := range meshes {
		for _, position := range mesh.Positions {
			offset := position.Sub(shape.Centre)
			shape.Radius = max(shape.Radius, offset.Len())
			shape.Girth = max(shape.Girth, mgl32.Vec2{offset.X(), offset.Z()}.Len())
			shape.HalfHeight = max(shape.HalfHeight, mgl32.Abs(offset.Y()))
		}
	}
	return shape
}

// A Copy is one instance of a model, laid out as copy.glsl reads it. Its sphere is in the world.
type Copy struct {
	Sphere
	Rotation mgl32.Vec4
	Scale    mgl32.Vec3
	// Rank runs from 0 to 1. As copies are thinned out, the lowest stay longest.
	Rank float32
}

// Copies is all the instances of a model, in groups of neighbours.
type Copies struct {
	List   []Copy
	groups []group
}

type group struct {
	Sphere
	first, end uint32
}

// NewCopies places a shape at each instance.
func NewCopies(shape Shape, instances []scene.Instance) *Copies {
	items := make([]item, len(instances))
	for i, instance := range instances {
		items[i] = item{centre: mgl32.TransformCoordinate(shape.Centre, instance.Matrix()), index: uint32(i)}
	}
	c := &Copies{List: make([]Copy, 0, len(instances))}
	for _, neighbours := range split(items, picture.Culling.GroupCopies) {
		first := len(c.List)
		bounds := emptyBox()
		var largest float32
		for _, it := range neighbours {
			instance := instances[it.index]
			radius := shape.Radius * max(instance.Scale[0], instance.Scale[1], instance.Scale[2])
			_, rank := math.Modf(float64(it.index) * math.Phi)
			c.List = append(c.List, Copy{Sphere{it.centre, radius}, instance.Rotation.V.Vec4(instance.Rotation.W), instance.Scale, float32(rank)})
			bounds.add(it.centre)
			largest = max(largest, radius)
		}
		sphere := bounds.sphere()
		sphere.Radius += largest
		c.groups = append(c.groups, group{sphere, uint32(first), uint32(len(c.List))})
	}
	return c
}

// A Choice is the copies that a view needs, from near to far.
type Choice struct {
	// Near is drawn as meshes.
	Near []Copy
	// Far is drawn as stand-ins. It has indices into the list of copies.
	Far []uint32
}

// Choose fills a choice. Copies that are narrower on screen than standInPixels are far.
func (c *Copies) Choose(v *View, standInPixels float32, choice *Choice) {
	smallest := picture.Culling.SmallestCopy
	choice.Near, choice.Far = choice.Near[:0], choice.Far[:0]
	for _, g := range c.visibleGroups(v) {
		for i := g.first; i < g.end; i++ {
			one := &c.List[i]
			pixels := v.pixelsAcross(one.Radius, v.depth(one.Centre))
			thinnedOut := pixels*pixels < one.Rank*smallest*smallest
			if thinnedOut || (g.cut && v.clearance(one.Centre) < -one.Radius) {
				continue
			}
			if pixels < standInPixels {
				choice.Far = append(choice.Far, i)
			} else {
				choice.Near = append(choice.Near, *one)
			}
		}
	}
	// Groups are in order already. Within them it matters only for the few copies that fill the picture.
	slices.SortStableFunc(choice.Near[:min(picture.Culling.SortedCopies, len(choice.Near))], func(a, b Copy) int {
		return cmp.Compare(v.depth(a.Centre), v.depth(b.Centre))
	})
}

type seenGroup struct {
	*group
	depth float32
	// cut is whether the edge of the view runs through it.
	cut bool
}

func (c *Copies) visibleGroups(v *View) []seenGroup {
	var seen []seenGroup
	for i := range c.groups {
		g := &c.groups[i]
		if clearance := v.clearance(g.Centre); clearance >= -g.Radius {
			seen = append(seen, seenGroup{g, v.depth(g.Centre), clearance < g.Radius})
		}
	}
	slices.SortFunc(seen, func(a, b seenGroup) int { return cmp.Compare(a.depth, b.depth) })
	return seen
}
