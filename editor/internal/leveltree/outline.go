package leveltree

import (
	"cmp"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
)

const (
	// maxEdges bounds what marking a part adds to each frame.
	maxEdges = 3000
	// A part with more triangles than this is marked by its box alone.
	maxOutlinedTriangles = 200_000
	// Faces that meet more sharply than about 10° have an edge between them.
	flatCosine = 0.985
)

// An Edge is a line between two points of the world.
type Edge [2]mgl32.Vec3

func (e Edge) length() float32 { return e[1].Sub(e[0]).Len() }

// Bounds returns the box round a part.
func (t *Tree) Bounds(id ID) scene.Box {
	const far = math.MaxFloat32
	box := scene.Box{Min: mgl32.Vec3{far, far, far}, Max: mgl32.Vec3{-far, -far, -far}}
	add := func(point mgl32.Vec3) {
		for axis, value := range point {
			box.Min[axis] = min(box.Min[axis], value)
			box.Max[axis] = max(box.Max[axis], value)
		}
	}
	var mesh *scene.Mesh
	var ends [2]mgl32.Vec3 // of the box round one copy of mesh
	for p := range t.piecesOf(id) {
		if len(p.mesh.Instances) == 0 {
			for _, index := range p.mesh.Indices[3*p.first : 3*(p.first+p.Count)] {
				add(p.mesh.Positions[index])
			}
			continue
		}
		if p.mesh != mesh {
			mesh = p.mesh
			bounds := mesh.Bounds()
			ends = [2]mgl32.Vec3{bounds.Min, bounds.Max}
		}
		for _, instance := range mesh.Instances[p.first : p.first+p.Count] {
			matrix := instance.Matrix()
			for corner := range 8 {
				add(mgl32.TransformCoordinate(mgl32.Vec3{ends[corner&1][0], ends[corner>>1&1][1], ends[corner>>2][2]}, matrix))
			}
		}
	}
	return box
}

// Outline returns the longest of the edges at which a part ends or bends. It is empty for a very large part.
func (t *Tree) Outline(id ID) []Edge {
	if t.Part(id).Triangles > maxOutlinedTriangles {
		return nil
	}
	finder := edgeFinder{normals: map[Edge]mgl32.Vec3{}}
	for p := range t.piecesOf(id) {
		if len(p.mesh.Instances) == 0 {
			finder.addTriangles(p.mesh.Positions, p.mesh.Indices[3*p.first:3*(p.first+p.Count)], mgl32.Ident4())
			continue
		}
		for _, instance := range p.mesh.Instances[p.first : p.first+p.Count] {
			finder.addTriangles(p.mesh.Positions, p.mesh.Indices, instance.Matrix())
		}
	}
	edges := finder.bends
	for edge := range finder.normals {
		edges = append(edges, edge)
	}
	slices.SortFunc(edges, func(a, b Edge) int { return cmp.Compare(b.length(), a.length()) })
	return edges[:min(len(edges), maxEdges)]
}

// An edgeFinder pairs up the sides of triangles by their position, since exporters split vertices at seams.
type edgeFinder struct {
	normals map[Edge]mgl32.Vec3 // the face's normal, for each side that has no partner yet
	bends   []Edge
}

func (f *edgeFinder) addTriangles(positions []mgl32.Vec3, indices []uint32, matrix mgl32.Mat4) {
	for triangle := range slices.Chunk(indices, 3) {
		var corners [3]mgl32.Vec3
		for i, index := range triangle {
			corners[i] = mgl32.TransformCoordinate(positions[index], matrix)
		}
		normal := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0]))
		if normal.Len() == 0 {
			continue
		}
		for i := range corners {
			f.addSide(Edge{corners[i], corners[(i+1)%3]}, normal.Normalize())
		}
	}
}

func (f *edgeFinder) addSide(side Edge, normal mgl32.Vec3) {
	if slices.Compare(side[0][:], side[1][:]) > 0 {
		side = Edge{side[1], side[0]}
	}
	other, paired := f.normals[side]
	if !paired {
		f.normals[side] = normal
		return
	}
	delete(f.normals, side)
	if normal.Dot(other) < flatCosine {
		f.bends = append(f.bends, side)
	}
}
