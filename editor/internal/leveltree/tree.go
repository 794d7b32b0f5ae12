// Package leveltree indexes the parts of a level, its nodes and materials, with their roles. It needs no toolkit.
package leveltree

import (
	"cmp"
	"iter"
	"math/bits"
	"slices"
	"strings"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather/param"
)

// An ID names a part of one [Tree]. A node's is its index in the scene's Parts.
type ID int

// None is no part. It is also the parent of the topmost nodes.
const None ID = 0

// A Part is a node, with all that is below it, or a material.
type Part struct {
	Name       string
	IsMaterial bool
	Parent     ID
	// Children leaves out nodes with no triangles, such as lights.
	Children []ID
	// Triangles counts every instance, drawn or not.
	Triangles int

	roles   uint // a bit for each scene.Role that some of its triangles have
	guesses uint // the same for scene.Guess
	hasMesh bool // some of its triangles are its own, not its children's
}

// Label is what to call the part.
func (p *Part) Label() string { return cmp.Or(p.Name, "(no name)") }

// Role returns the part's role. ok is false if its triangles differ.
func (p *Part) Role() (role scene.Role, ok bool) {
	return scene.Role(bits.TrailingZeros(p.roles)), bits.OnesCount(p.roles) == 1
}

// Is reports whether all of the part has a role.
func (p *Part) Is(role scene.Role) bool { return p.roles == 1<<role }

// RoleName is the role's name, or "mixed".
func (p *Part) RoleName() string {
	if role, ok := p.Role(); ok {
		return role.String()
	}
	return "mixed"
}

// Drawn reports whether any of the part is drawn.
func (p *Part) Drawn() bool { return p.roles&^(1<<scene.Hidden|1<<scene.Cover) != 0 }

// Guesses returns what import took the part for. whole is false unless one guess covers all of it.
func (p *Part) Guesses() (guesses []scene.Guess, whole bool) {
	for guess := 1; guess < bits.Len(p.guesses); guess++ {
		if p.guesses&(1<<guess) != 0 {
			guesses = append(guesses, scene.Guess(guess))
		}
	}
	return guesses, bits.OnesCount(p.guesses) == 1
}

func (p *Part) add(other *Part) {
	p.Triangles += other.Triangles
	p.roles |= other.roles
	p.guesses |= other.guesses
}

// A Tree holds the parts of one scene. Only [Tree.Search] changes it.
type Tree struct {
	Scene *scene.Scene
	// Materials is in order of name.
	Materials []ID

	parts     []Part // the root, the nodes, and then the materials
	meshes    []*scene.Mesh
	materials map[string]ID
	folded    []string // the parts' names in lower case, once there has been a search
}

// New indexes a scene, in time that grows with its nodes and not its triangles.
func New(level *scene.Scene) *Tree {
	t := &Tree{Scene: level, meshes: ownMeshes(level), materials: map[string]ID{}}
	t.parts = make([]Part, max(1, len(level.Parts)), 1+len(level.Parts)+len(t.meshes))
	for i := 1; i < len(level.Parts); i++ {
		t.parts[i] = Part{Name: level.Parts[i].Name, Parent: ID(level.Parts[i].Parent)}
	}
	t.listMaterials()
	for piece := range t.pieces() {
		share := Part{Triangles: piece.triangles(), roles: 1 << roleOf(&piece.mesh.Material), guesses: 1 << piece.Guess}
		t.parts[piece.material].add(&share)
		t.parts[piece.Part].add(&share)
		t.parts[piece.Part].hasMesh = true
	}
	for i := len(level.Parts) - 1; i > 0; i-- {
		t.parts[t.parts[i].Parent].add(&t.parts[i])
	}
	for i := 1; i < len(level.Parts); i++ {
		if node := &t.parts[i]; node.Triangles > 0 {
			parent := &t.parts[node.Parent]
			parent.Children = append(parent.Children, ID(i))
		}
	}
	return t
}

// ownMeshes returns a scene's meshes without the plain floor, which is no part of the level.
func ownMeshes(level *scene.Scene) (meshes []*scene.Mesh) {
	floor := scene.New(nil, nil).WithFloor().Meshes[0]
	for i := range level.Meshes {
		mesh := &level.Meshes[i]
		isFloor := i == len(level.Meshes)-1 && mesh.Runs == nil && mesh.Material == floor.Material
		if !isFloor {
			meshes = append(meshes, mesh)
		}
	}
	for i := range level.Unseen {
		meshes = append(meshes, &level.Unseen[i])
	}
	return meshes
}

// roleOf counts a material that its file marks noShelter as open.
func roleOf(material *scene.Material) scene.Role {
	if material.NoShelter && material.Role == scene.Solid {
		return scene.Open
	}
	return material.Role
}

func (t *Tree) listMaterials() {
	var names []string
	for _, mesh := range t.meshes {
		names = append(names, mesh.Material.Name)
	}
	slices.SortFunc(names, func(a, b string) int {
		return cmp.Or(strings.Compare(param.Fold(a), param.Fold(b)), strings.Compare(a, b))
	})
	for _, name := range slices.Compact(names) {
		id := ID(len(t.parts))
		t.parts = append(t.parts, Part{Name: name, IsMaterial: true})
		t.materials[name] = id
		t.Materials = append(t.Materials, id)
	}
}

// A piece is a run with its mesh. It starts at the mesh's triangle, or instance, first.
type piece struct {
	scene.Run
	mesh     *scene.Mesh
	material ID
	first    int
}

func (p piece) triangles() int {
	if len(p.mesh.Instances) > 0 {
		return p.Count * p.mesh.Triangles()
	}
	return p.Count
}

func (t *Tree) pieces() iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for _, mesh := range t.meshes {
			runs := mesh.Runs
			if runs == nil {
				runs = []scene.Run{{Count: cmp.Or(len(mesh.Instances), mesh.Triangles())}}
			}
			next := piece{mesh: mesh, material: t.materials[mesh.Material.Name]}
			for _, run := range runs {
				next.Run = run
				if !yield(next) {
					return
				}
				next.first += run.Count
			}
		}
	}
}

// piecesOf yields the pieces that make up a part.
func (t *Tree) piecesOf(id ID) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		for p := range t.pieces() {
			belongs := p.material == id || t.Holds(id, ID(p.Part))
			if belongs && !yield(p) {
				return
			}
		}
	}
}

// Part returns a part. Do not change it.
func (t *Tree) Part(id ID) *Part { return &t.parts[id] }

// Holds reports whether a node is another, or one of its ancestors.
func (t *Tree) Holds(node, other ID) bool {
	for other > node {
		other = t.parts[other].Parent
	}
	return other == node
}

// TopNodes returns the topmost nodes, below any lone wrappers that an exporter has put round the whole level.
func (t *Tree) TopNodes() []ID {
	top := t.parts[None].Children
	for len(top) == 1 && !t.parts[top[0]].hasMesh {
		top = t.parts[top[0]].Children
	}
	return top
}

// MaterialsOf returns the materials that a part uses.
func (t *Tree) MaterialsOf(id ID) []ID {
	used := map[ID]bool{}
	for p := range t.piecesOf(id) {
		used[p.material] = true
	}
	return slices.DeleteFunc(slices.Clone(t.Materials), func(material ID) bool { return !used[material] })
}

// All yields every part that has triangles, the nodes first.
func (t *Tree) All() iter.Seq2[ID, *Part] {
	return func(yield func(ID, *Part) bool) {
		for i := 1; i < len(t.parts); i++ {
			if t.parts[i].Triangles > 0 && !yield(ID(i), &t.parts[i]) {
				return
			}
		}
	}
}

// Undrawn returns the topmost nodes of which nothing is drawn, or in a scene with no nodes the materials.
func (t *Tree) Undrawn() (found []ID) {
	for id, part := range t.All() {
		if part.IsMaterial && len(t.Scene.Parts) > 0 {
			break
		}
		if !part.Drawn() && (part.Parent == None || t.parts[part.Parent].Drawn()) {
			found = append(found, id)
		}
	}
	return found
}

// Search returns the parts whose name contains a text, or whose role it is, in any letter case.
func (t *Tree) Search(text string) (found []ID) {
	if t.folded == nil {
		t.folded = make([]string, len(t.parts))
		for i := range t.parts {
			t.folded[i] = param.Fold(t.parts[i].Name)
		}
	}
	text = param.Fold(text)
	for id, part := range t.All() {
		if strings.Contains(t.folded[id], text) || part.RoleName() == text {
			found = append(found, id)
		}
	}
	return found
}

// At returns the parts that a ray has hit: the node, if the scene has nodes, and the material.
func (t *Tree) At(hit scene.Hit) []ID {
	material, known := t.materials[hit.Material]
	switch {
	case hit.Part > 0 && hit.Material == "":
		return []ID{ID(hit.Part)} // a nameless material can have no role
	case hit.Part > 0:
		return []ID{ID(hit.Part), material}
	case known && len(t.Scene.Parts) == 0:
		return []ID{material}
	}
	return nil // the plain floor
}

// Follow finds the part that id named in an earlier tree, or returns [None].
func (t *Tree) Follow(earlier *Tree, id ID) ID {
	was := earlier.Part(id)
	same := func(part *Part) bool {
		return part.Name == was.Name && part.IsMaterial == was.IsMaterial && part.Triangles > 0
	}
	if int(id) < len(t.parts) && same(t.Part(id)) {
		return id
	}
	for other, part := range t.All() {
		if same(part) {
			return other
		}
	}
	return None
}
