package cull

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// An item is a triangle or a copy: where it is, and its number.
type item struct {
	centre mgl32.Vec3
	index  uint32
}

// split reorders items, and returns them in groups of neighbours that have at most so many.
func split(items []item, most int) [][]item {
	if len(items) <= most {
		return [][]item{items}
	}
	bounds := emptyBox()
	for i := range items {
		bounds.add(items[i].centre)
	}
	axis := bounds.longestAxis()
	middle := bounds.centre()[axis]
	below := 0
	for i := range items {
		if items[i].centre[axis] < middle {
			items[i], items[below] = items[below], items[i]
			below++
		}
	}
	if below == 0 || below == len(items) { // all are in one spot
		below = len(items) / 2
	}
	return append(split(items[:below], most), split(items[below:], most)...)
}

type box struct{ min, max mgl32.Vec3 }

func emptyBox() box {
	const huge = math.MaxFloat32
	return box{min: mgl32.Vec3{huge, huge, huge}, max: mgl32.Vec3{-huge, -huge, -huge}}
}

func (b *box) add(point mgl32.Vec3) {
	for axis, along := range point {
		if along < b.min[axis] {
			b.min[axis] = along
		}
		if along > b.max[axis] {
			b.max[axis] = along
		}
	}
}

func (b *box) centre() mgl32.Vec3 { return b.min.Add(b.max).Mul(0.5) }

func (b *box) sphere() Sphere { return Sphere{b.centre(), b.max.Sub(b.min).Len() / 2} }

func (b *box) longestAxis() int {
	size := b.max.Sub(b.min)
	longest := 0
	for axis := range size {
		if size[axis] > size[longest] {
			longest = axis
		}
	}
	return longest
}
