package gltf

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/viewport/scene"
)

// A layout is a scene that has been walked and counted, but not yet built.
type layout struct {
	batches []*batch
	lights  []scene.Light

	byMaterial map[whole]*batch
	shapes     map[*primitive]*shape
	ancestors  []whole

	placements, triangles, vertices int
}

// A batch is everything of one material, and becomes one mesh.
type batch struct {
	// source is nil for primitives that name no material.
	source   *material
	material scene.Material
	// mapping is the texture whose coordinates the mesh carries.
	mapping             *textureRef
	placed              []placement
	triangles, vertices int
	colored             bool
}

type placement struct {
	shape *shape
	world *mgl64.Mat4
}

func (r *reader) chooseScene() (*sceneRoot, error) {
	scenes, wanted := r.doc.Scenes, r.options.Scene
	if len(scenes) == 0 {
		scenes = []sceneRoot{{Nodes: parentless(r.doc.Nodes)}}
	}
	for _, s := range scenes {
		r.result.Scenes = append(r.result.Scenes, s.Name)
	}
	var names []string
	for i, s := range scenes {
		if wanted != "" && (strings.EqualFold(wanted, s.Name) || wanted == strconv.Itoa(i)) {
			r.result.Chosen = i
			return &scenes[i], nil
		}
		names = append(names, strings.TrimSuffix(fmt.Sprintf("%d %q", i, s.Name), ` ""`))
	}
	if wanted != "" {
		return nil, fmt.Errorf("there is no scene %q: choose from %.500s", wanted, strings.Join(names, ", "))
	}
	if len(scenes) > 1 {
		r.warnf("of the file's scenes (%.500s) only its default, %d, is read", strings.Join(names, ", "), r.doc.Scene)
	}
	r.result.Chosen = int(r.doc.Scene)
	return item(scenes, "scenes", r.doc.Scene)
}

func parentless(nodes []node) (roots []whole) {
	isChild := map[whole]bool{}
	for _, n := range nodes {
		for _, child := range n.Children {
			isChild[child] = true
		}
	}
	for i := range whole(len(nodes)) {
		if !isChild[i] {
			roots = append(roots, i)
		}
	}
	return roots
}

func (r *reader) layOut(root *sceneRoot) (*layout, error) {
	l := &layout{byMaterial: map[whole]*batch{}, shapes: map[*primitive]*shape{}}
	for _, index := range root.Nodes {
		if err := r.visit(l, index, mgl64.Ident4()); err != nil {
			return nil, err
		}
	}
	if l.triangles == 0 {
		return nil, errors.New("the scene has no triangles: check that its meshes were included in the export")
	}
	if root.Extras.Squall == nil {
		dimLights(l.lights)
	}
	for i, lamp := range l.lights {
		if lamp.Range <= 0 {
			l.lights[i].Range = max(1, float32(math.Sqrt(float64(lamp.Intensity)/faintestLight)))
		}
	}
	return l, nil
}

// countPlacement counts one more node or primitive against the limit. It also stops a cancelled read.
func (r *reader) countPlacement(l *layout) error {
	l.placements++
	if l.placements > maxPlacements {
		return fmt.Errorf("the scene places more than the limit of %d objects: join some, or export part of the level", maxPlacements)
	}
	return r.ctx.Err()
}

func (r *reader) visit(l *layout, index whole, parent mgl64.Mat4) error {
	n, err := item(r.doc.Nodes, "nodes", index)
	if err != nil {
		return err
	}
	if err := r.countPlacement(l); err != nil {
		return err
	}
	if slices.Contains(l.ancestors, index) {
		return brokenf("nodes[%d] is its own ancestor", index)
	}
	if len(l.ancestors) == maxDepth {
		return fmt.Errorf("nodes[%d] is nested deeper than the limit of %d: flatten the hierarchy", index, maxDepth)
	}
	world := parent.Mul4(n.local())
	if n.Mesh != nil {
		err = r.placeInstances(l, n, world)
	}
	if err == nil && n.Extensions.Punctual != nil {
		err = r.placeLight(l, n, world)
	}
	if err != nil {
		return fmt.Errorf("nodes[%d]: %w", index, err)
	}
	l.ancestors = append(l.ancestors, index)
	for _, child := range n.Children {
		if err := r.visit(l, child, world); err != nil {
			return err
		}
	}
	l.ancestors = l.ancestors[:len(l.ancestors)-1]
	return nil
}

var noRotation, noScale = [4]float64{0, 0, 0, 1}, [3]float64{1, 1, 1}

func (n *node) local() mgl64.Mat4 {
	if n.Matrix != nil {
		return *n.Matrix
	}
	return compose(or(n.Translation, [3]float64{}), or(n.Rotation, noRotation), or(n.Scale, noScale))
}

func compose(t [3]float64, r [4]float64, s [3]float64) mgl64.Mat4 {
	rotation := mgl64.Quat{W: r[3], V: mgl64.Vec3(r[:3])}.Normalize()
	return mgl64.Translate3D(t[0], t[1], t[2]).Mul4(rotation.Mat4()).Mul4(mgl64.Scale3D(s[0], s[1], s[2]))
}

// placeInstances places a node's mesh once, or once for each GPU instance.
func (r *reader) placeInstances(l *layout, n *node, world mgl64.Mat4) error {
	if n.Extensions.Instancing == nil {
		return r.placeMesh(l, *n.Mesh, world)
	}
	instances, err := r.readInstances(n.Extensions.Instancing.Attributes)
	if err != nil {
		return err
	}
	if instances.count < 0 {
		return r.placeMesh(l, *n.Mesh, world)
	}
	for i := range instances.count {
		if err := r.placeMesh(l, *n.Mesh, world.Mul4(instances.local(i))); err != nil {
			return err
		}
	}
	return nil
}

// instances holds a node's GPU instances. Any of its arrays may be nil, and count is -1 if all are.
type instances struct {
	translations, rotations, scales *array
	count                           int
}

func (r *reader) readInstances(attributes map[string]whole) (instances, error) {
	all := instances{count: -1}
	for _, wanted := range []struct {
		name, kind string
		into       **array
	}{
		{"TRANSLATION", "VEC3", &all.translations},
		{"ROTATION", "VEC4", &all.rotations},
		{"SCALE", "VEC3", &all.scales},
	} {
		values, err := r.attribute(attributes, wanted.name, all.count, wanted.kind)
		if err != nil {
			return instances{}, err
		}
		if values != nil {
			*wanted.into = values
			all.count = values.count
		}
	}
	return all, nil
}

// local returns the transform of instance i, relative to its node.
func (all instances) local(i int) mgl64.Mat4 {
	translation, rotation, scale := [3]float64{}, noRotation, noScale
	if all.translations != nil {
		translation = graphics.Widen(all.translations.vector(i).Vec3())
	}
	if all.rotations != nil {
		q := all.rotations.vector(i)
		rotation = [4]float64{float64(q[0]), float64(q[1]), float64(q[2]), float64(q[3])}
	}
	if all.scales != nil {
		scale = graphics.Widen(all.scales.vector(i).Vec3())
	}
	return compose(translation, rotation, scale)
}

func (r *reader) placeMesh(l *layout, index whole, world mgl64.Mat4) error {
	m, err := item(r.doc.Meshes, "meshes", index)
	if err != nil {
		return err
	}
	if len(m.Primitives) == 0 {
		return brokenf("meshes[%d] has no primitives", index)
	}
	for i := range m.Primitives {
		if err := r.countPlacement(l); err != nil {
			return err
		}
		p := &m.Primitives[i]
		s, known := l.shapes[p]
		if !known {
			s, err = r.shape(l, p)
			if err != nil {
				return fmt.Errorf("meshes[%d].primitives[%d]: %w", index, i, err)
			}
			l.shapes[p] = s
		}
		if s == nil {
			continue
		}
		if err := l.add(placement{s, &world}); err != nil {
			return err
		}
	}
	return nil
}

// add puts a placement in its batch, and counts it against the limits.
func (l *layout) add(p placement) error {
	s, b := p.shape, p.shape.batch
	if len(b.placed) == 0 {
		l.batches = append(l.batches, b)
	}
	b.placed = append(b.placed, p)
	b.triangles += s.triangles
	b.vertices += s.vertices
	b.colored = b.colored || s.colors != nil
	l.triangles += s.triangles
	l.vertices += s.vertices
	if l.triangles > maxTriangles {
		return errTooManyTriangles
	}
	if l.vertices > maxVertices {
		return fmt.Errorf("the scene has more than the limit of %d vertices: export it with normals, simplify it, or export part of it", maxVertices)
	}
	return nil
}

var errTooManyTriangles = fmt.Errorf("the scene has more than the limit of %d triangles: simplify it, or export part of it", maxTriangles)

func (r *reader) placeLight(l *layout, n *node, world mgl64.Mat4) error {
	source, err := item(r.doc.Extensions.Punctual.Lights, "lights", n.Extensions.Punctual.Light)
	if err != nil {
		return err
	}
	if source.Type != "point" && source.Type != "spot" {
		r.warnf("directional lights are left out, because the sun and the moon belong to the weather")
		return nil
	}
	lamp := scene.Light{
		Position:  graphics.Narrow(world.Col(3).Vec3()),
		Color:     saturate4(or(source.Color, mgl32.Vec3{1, 1, 1}).Vec4(1)).Vec3(),
		Intensity: max(or(source.Intensity, 1), 0),
		Range:     source.Range,
		NightOnly: source.Extras.NightOnly || n.Extras.NightOnly,
	}
	if source.Type == "spot" {
		lamp.Kind = scene.SpotLight
		lamp.Direction = unit(world.Col(2).Vec3().Mul(-1))
		lamp.OuterCone = mgl32.Clamp(or(source.Spot.Outer, math.Pi/4), 0.01, 1.57)
		lamp.InnerCone = mgl32.Clamp(source.Spot.Inner, 0, 0.99*lamp.OuterCone)
	}
	l.lights = append(l.lights, lamp)
	return checkPosition(lamp.Position)
}

const (
	brightestLight = 20   // about two of the village's street lamps
	faintestLight  = 0.05 // where a lamp with no range of its own ends
)

// dimLights dims lamps in proportion. Exporters disagree on their unit by a
// factor of thousands, so only their ratios can be trusted.
func dimLights(lights []scene.Light) {
	var brightest float32 = brightestLight
	for _, lamp := range lights {
		brightest = max(brightest, lamp.Intensity)
	}
	for i := range lights {
		lights[i].Intensity *= brightestLight / brightest
	}
}
