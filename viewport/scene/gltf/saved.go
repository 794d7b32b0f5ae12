package gltf

import (
	"bytes"
	"encoding/json"
	"fmt"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// generator marks Squall's own files. Nothing in them is guessed at again, so a stored scene keeps its shelter.
const generator = "Squall"

// A savedScene is what Squall writes into its own files, beyond what glTF has a place for.
type savedScene struct {
	Eye        mgl32.Vec3     `json:"eye"`
	Target     mgl32.Vec3     `json:"target"`
	FramingMin mgl32.Vec3     `json:"framingMin"`
	FramingMax mgl32.Vec3     `json:"framingMax"`
	Views      []weather.View `json:"views,omitempty"`
	// Unseen lists the nodes of the meshes that are not drawn.
	Unseen []whole `json:"unseen,omitempty"`
	// Parts is the buffer view that holds a [partsTable].
	Parts *whole `json:"parts,omitempty"`
}

// A partsTable is JSON too, but lies in the binary chunk, where readers that do not need it never parse it.
type partsTable struct {
	Names   []string `json:"names"`
	Parents []int32  `json:"parents"`
	// Runs has, for each material, the part, the count and the guess of each run of its mesh.
	Runs [][][3]int32 `json:"runs"`
}

// The limits of a parts table allow for every node and every placement.
const (
	maxTableBytes  = 256 << 20
	maxTableValues = 2*maxNodes + 4*maxPlacements
)

// addParts returns the buffer view of the parts table, or nil if there are no parts. It comes after the meshes.
func (w *writer) addParts(parts []scene.Part) *whole {
	if len(parts) == 0 {
		return nil
	}
	table := partsTable{Runs: make([][][3]int32, len(w.runs))}
	for _, part := range parts {
		table.Names = append(table.Names, part.Name)
		table.Parents = append(table.Parents, int32(part.Parent))
	}
	for i, runs := range w.runs {
		for _, run := range runs {
			table.Runs[i] = append(table.Runs[i], [3]int32{int32(run.Part), int32(run.Count), int32(run.Guess)})
		}
	}
	text, _ := json.Marshal(table) // Strings and integers always encode.
	if len(text) > maxTableBytes {
		w.err = fmt.Errorf("the names of the scene's objects pass the limit of %d MiB: shorten them, or join objects", maxTableBytes>>20)
	}
	return new(w.addView(len(text), 0, func(file []byte) []byte { return append(file, text...) }))
}

// restore returns the scene in one of Squall's own files, from a mesh for each of the layout's groups.
func (r *reader) restore(l *layout, meshes []scene.Mesh) (*scene.Scene, error) {
	table, err := r.readPartsTable()
	if err != nil {
		return nil, err
	}
	parts, ok := table.parts()
	for i := 0; i < len(meshes) && ok; i++ {
		meshes[i].Runs, ok = table.runs(l.groups[i])
	}
	if !ok {
		return nil, errBadTable
	}
	s := scene.New(meshes, l.lights)
	s.Parts = parts
	for _, view := range r.own.Views[:min(len(r.own.Views), maxViews)] {
		if usable(view) {
			s.Views = append(s.Views, view)
		}
	}
	return s, nil
}

var errBadTable = brokenf("the table of parts in extras.squall does not fit the meshes")

// readPartsTable returns an empty table for a file that has none.
func (r *reader) readPartsTable() (table partsTable, err error) {
	if r.own.Parts == nil {
		return table, nil
	}
	text, err := r.view(*r.own.Parts)
	if err != nil {
		return table, err
	}
	if len(text) > maxTableBytes || bytes.Count(text, []byte(",")) > maxTableValues || json.Unmarshal(text, &table) != nil {
		return table, errBadTable
	}
	return table, nil
}

func (t *partsTable) parts() (parts []scene.Part, ok bool) {
	if len(t.Parents) != len(t.Names) {
		return nil, false
	}
	for i, name := range t.Names {
		parent := int(t.Parents[i])
		if parent >= i || parent < min(i-1, 0) {
			return nil, false
		}
		parts = append(parts, scene.Part{Name: name, Parent: parent})
	}
	return parts, true
}

// runs returns those of a group's mesh, which may be none, and reports whether they add up.
func (t *partsTable) runs(g *group) (runs []scene.Run, ok bool) {
	if g.batch.index < 0 || g.batch.index >= whole(len(t.Runs)) {
		return nil, true
	}
	left, each := g.triangles, 1
	if g.instanced != nil {
		left = len(g.placed)
	} else if g.placed[0].gpu { // The instances have been merged.
		each = g.placed[0].shape.triangles
	}
	for _, saved := range t.Runs[g.batch.index] {
		part, count, guess := int(saved[0]), int(saved[1])*each, saved[2]
		if part < 0 || part >= len(t.Names) || count <= 0 || guess < 0 || guess > int32(scene.GuessFoliage) {
			return nil, false
		}
		runs = append(runs, scene.Run{Part: part, Count: count, Guess: scene.Guess(guess)})
		left -= count
	}
	return runs, runs == nil || left == 0
}

// roleNamed takes any other word as solid.
func roleNamed(name label) scene.Role {
	for role := scene.Solid; role <= scene.Foliage; role++ {
		if role.String() == string(name) {
			return role
		}
	}
	return scene.Solid
}
