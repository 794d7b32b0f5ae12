package gltf

import (
	"cmp"
	"fmt"
	"math"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/viewport/scene"
)

const gpuInstancing = "EXT_mesh_gpu_instancing"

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

// exact returns instance i as it is stored, if that needs no change. So a file that Squall wrote reads back the same.
func (all instances) exact(i int) (scene.Instance, bool) {
	if all.translations == nil || all.rotations == nil || all.scales == nil {
		return scene.Instance{}, false
	}
	q := all.rotations.vector(i)
	instance := scene.Instance{Position: all.translations.vector(i).Vec3(), Rotation: q.Quat(), Scale: all.scales.vector(i).Vec3()}
	return instance, mgl32.Abs(q.Dot(q)-1) < 1e-5 && min(instance.Scale.Elem()) > 0
}

// A site is where a mesh is placed, and by which node.
type site struct {
	world mgl64.Mat4
	// joints holds the matrices of a skin, which move a skinned primitive in place of world.
	joints []mgl64.Mat4
	// instance is world taken apart, if canInstance. Where mirrored is set, it applies after X has been negated.
	instance              scene.Instance
	canInstance, mirrored bool
	// gpu is set for an instance of EXT_mesh_gpu_instancing.
	gpu   bool
	part  int
	guess scene.Guess
}

// moveTo sets the site's transform. One that shears or flattens cannot be an instance.
func (s *site) moveTo(world mgl64.Mat4) {
	const leastScale, mostShear = 1e-9, 1e-4
	s.world = world
	x, y, z := world.Mat3().Cols()
	s.mirrored = world.Mat3().Det() < 0
	if s.mirrored {
		x = x.Mul(-1)
	}
	scale := mgl64.Vec3{x.Len(), y.Len(), z.Len()}
	x, y, z = x.Normalize(), y.Normalize(), z.Normalize()
	shear := max(math.Abs(x.Dot(y)), math.Abs(y.Dot(z)), math.Abs(z.Dot(x)))
	s.canInstance = min(scale.Elem()) > leastScale && shear < mostShear && s.joints == nil
	rotation := mgl64.Mat4ToQuat(mgl64.Mat3FromCols(x, y, z).Mat4()).Normalize()
	s.instance = scene.Instance{
		Position: graphics.Narrow(world.Col(3).Vec3()),
		Rotation: mgl32.Quat{W: float32(rotation.W), V: graphics.Narrow(rotation.V)},
		Scale:    graphics.Narrow(scale),
	}
}

// A group is the placements that become one mesh: all of a batch that are merged, or the instances of one shape.
type group struct {
	groupKey
	placed              []placement
	triangles, vertices int
	colored             bool
}

type groupKey struct {
	batch *batch
	// instanced is nil in a merged group.
	instanced *shape
	mirrored  bool
}

// A scene within these figures is merged whole, unless the caller asks to keep instances.
const mergedTriangles, mergedVertices = 4_000_000, 6_000_000

// leastSaving is the number of vertices that instances must save, to be worth a draw call of their own.
const leastSaving = 1024

// group sorts the placements into groups, with the merged ones first, and counts their vertices against the limit.
func (r *reader) group(l *layout) error {
	copies := map[groupKey]int{}
	allVertices := 0
	for _, p := range l.placed {
		allVertices += p.shape.vertices
		if p.canInstance {
			copies[groupKey{p.shape.batch, p.shape, p.mirrored}]++
		}
	}
	keep := r.options.KeepInstances || l.triangles > mergedTriangles || allVertices > mergedVertices
	groups := map[groupKey]*group{}
	var instanced []*group
	vertices := 0
	for _, p := range l.placed {
		key := groupKey{p.shape.batch, p.shape, p.mirrored}
		worthIt := (copies[key]-1)*p.shape.vertices >= leastSaving || (r.own != nil && p.gpu)
		if !keep || !p.canInstance || !worthIt {
			key = groupKey{batch: p.shape.batch}
		}
		g := groups[key]
		if g == nil {
			g = &group{groupKey: key}
			groups[key] = g
			if key.instanced == nil {
				l.groups = append(l.groups, g)
			} else {
				instanced = append(instanced, g)
			}
		}
		if key.instanced == nil || len(g.placed) == 0 {
			g.triangles += p.shape.triangles
			g.vertices += p.shape.vertices
			vertices += p.shape.vertices
		}
		g.colored = g.colored || p.shape.colors != nil
		g.placed = append(g.placed, p)
	}
	l.groups = append(l.groups, instanced...)
	l.placed = nil
	if vertices > maxVertices {
		return errTooManyVertices
	}
	return nil
}

var errTooManyVertices = fmt.Errorf("the scene has more than the limit of %d vertices: export it with normals, simplify it, or export part of it", maxVertices)

// buildInstances fills a mesh with one copy of the group's shape, and an instance for each placement.
func (r *reader) buildInstances(g *group, m *scene.Mesh) error {
	original := site{world: mgl64.Ident4()}
	if g.mirrored {
		original.world = mgl64.Scale3D(-1, 1, 1)
	}
	if err := (placement{g.instanced, &original}).appendTo(r.ctx, m); err != nil {
		return err
	}
	bounds := m.Bounds()
	m.Instances = make([]scene.Instance, len(g.placed))
	for i, p := range g.placed {
		m.Instances[i] = p.instance
		addRun(m, p.site, 1)
		matrix := p.instance.Matrix()
		low, high := matrix.Mul4x1(bounds.Min.Vec4(1)), matrix.Mul4x1(bounds.Max.Vec4(1))
		if err := cmp.Or(checkPosition(low.Vec3()), checkPosition(high.Vec3())); err != nil {
			return err
		}
	}
	return nil
}
