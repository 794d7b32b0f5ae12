package cull

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/base/picture"
)

// A Span is consecutive indices.
type Span struct{ First, Count int }

// Patches is a mesh in pieces that are culled one by one.
type Patches []patch

type patch struct {
	Sphere
	// versions has the patch in full, and then perhaps one for each of Culling.CoarseCells.
	versions []Span
}

// Whole returns a mesh as one patch, with its triangles in their own order.
func Whole(positions []mgl32.Vec3, indices []uint32) Patches {
	if len(indices) == 0 {
		return nil
	}
	bounds := emptyBox()
	for _, index := range indices {
		bounds.add(positions[index])
	}
	return Patches{{bounds.sphere(), []Span{{0, len(indices)}}}}
}

// Divide cuts a large mesh into patches, and returns the indices that they are drawn from.
func Divide(positions []mgl32.Vec3, indices []uint32) (Patches, []uint32) {
	triangles := len(indices) / 3
	if triangles <= picture.Culling.PatchTriangles {
		return Whole(positions, indices), indices
	}
	items := make([]item, triangles)
	for i := range items {
		a, b, c := positions[indices[3*i]], positions[indices[3*i+1]], positions[indices[3*i+2]]
		items[i] = item{centre: a.Add(b).Add(c).Mul(1.0 / 3), index: uint32(i)}
	}
	var patches Patches
	all := make([]uint32, 0, 2*len(indices))
	simplifier := newSimplifier(positions)
	for _, group := range split(items, picture.Culling.PatchTriangles) {
		// Where faces coincide, the one that comes first in the mesh still wins.
		slices.SortFunc(group, func(a, b item) int { return cmp.Compare(a.index, b.index) })
		first := len(all)
		for _, triangle := range group {
			all = append(all, indices[3*triangle.index:][:3]...)
		}
		p := Whole(positions, all[first:])[0]
		p.versions[0].First = first
		simplifier.load(all[first:], p.Sphere)
		for _, cells := range picture.Culling.CoarseCells {
			version := p.versions[len(p.versions)-1]
			if coarse := simplifier.coarse(cells); float64(len(coarse)) < picture.Culling.CoarseShare*float64(version.Count) {
				version = Span{len(all), len(coarse)}
				all = append(all, coarse...)
			}
			p.versions = append(p.versions, version)
		}
		patches = append(patches, p)
	}
	return patches, all
}

// Visible returns what a view needs of the patches, nearest first.
func (patches Patches) Visible(v *View) []Span {
	type seen struct {
		span  Span
		depth float32
	}
	var list []seen
	for i := range patches {
		p := &patches[i]
		if v.clearance(p.Centre) < -p.Radius {
			continue
		}
		depth := v.depth(p.Centre)
		list = append(list, seen{p.versionAt(v.pixelsAcross(p.Radius, depth-p.Radius)), depth})
	}
	slices.SortStableFunc(list, func(a, b seen) int { return cmp.Compare(a.depth, b.depth) })
	spans := make([]Span, len(list))
	for i := range list {
		spans[i] = list[i].span
	}
	return spans
}

// versionAt returns the coarsest version that looks right at a width on screen.
func (p *patch) versionAt(pixels float32) Span {
	level := 0
	for level+1 < len(p.versions) && pixels <= float32(picture.Culling.CoarseCells[level]) {
		level++
	}
	return p.versions[level]
}
