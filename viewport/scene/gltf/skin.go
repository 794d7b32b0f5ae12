package gltf

import (
	"fmt"

	"github.com/go-gl/mathgl/mgl64"
)

// skeletons keeps what has been worked out for skins, whose joints may lie anywhere among the nodes.
type skeletons struct {
	parents map[whole]whole
	worlds  map[whole]mgl64.Mat4
	poses   map[whole][]mgl64.Mat4
}

// pose returns the matrix of each joint of a skin: the joint's transform times its inverse bind matrix.
// The transform of the node that has the mesh plays no part (glTF 2.0 §3.7.3).
func (r *reader) pose(l *layout, index whole) ([]mgl64.Mat4, error) {
	s, err := item(r.doc.Skins, "skins", index)
	if err != nil {
		return nil, err
	}
	if l.skeletons.poses == nil {
		l.skeletons = newSkeletons(r.doc.Nodes)
	}
	if pose, known := l.skeletons.poses[index]; known {
		return pose, nil
	}
	var inverseBinds *array
	if s.InverseBinds != nil {
		inverseBinds, err = r.array(*s.InverseBinds, "MAT4")
		if err != nil {
			return nil, err
		}
		if inverseBinds.count < len(s.Joints) {
			return nil, brokenf("skins[%d] has %d joints and only %d inverse bind matrices", index, len(s.Joints), inverseBinds.count)
		}
	}
	var pose []mgl64.Mat4
	for i, joint := range s.Joints {
		matrix, err := l.skeletons.world(r.doc.Nodes, joint, 0)
		if err != nil {
			return nil, err
		}
		if inverseBinds != nil {
			matrix = matrix.Mul4(inverseBinds.matrix(i))
		}
		pose = append(pose, matrix)
	}
	l.skeletons.poses[index] = pose
	return pose, nil
}

func newSkeletons(nodes []node) skeletons {
	s := skeletons{parents: map[whole]whole{}, worlds: map[whole]mgl64.Mat4{}, poses: map[whole][]mgl64.Mat4{}}
	for i := range nodes {
		for _, child := range nodes[i].Children {
			s.parents[child] = whole(i)
		}
	}
	return s
}

// world returns a node's transform. depth counts the descendants that are waiting for it.
func (s *skeletons) world(nodes []node, index whole, depth int) (mgl64.Mat4, error) {
	if world, known := s.worlds[index]; known {
		return world, nil
	}
	n, err := item(nodes, "nodes", index)
	if err != nil {
		return mgl64.Mat4{}, err
	}
	if depth > maxDepth {
		return mgl64.Mat4{}, brokenf("nodes[%d] is its own ancestor, or is nested deeper than the limit of %d", index, maxDepth)
	}
	world := n.local()
	if parent, ok := s.parents[index]; ok {
		above, err := s.world(nodes, parent, depth+1)
		if err != nil {
			return mgl64.Mat4{}, err
		}
		world = above.Mul4(world)
	}
	s.worlds[index] = world
	return world, nil
}

// influences says which joints move each vertex of a shape.
type influences struct {
	sets []influenceSet
	// jointsNeeded is one more than the highest joint that has any weight.
	jointsNeeded int
}

type influenceSet struct{ joints, weights *array }

// maxInfluenceSets allows sixteen joints to a vertex.
const maxInfluenceSets = 4

// readInfluences readies a shape for a skin that has so many joints.
func (r *reader) readInfluences(s *shape, attributes map[string]whole, joints int) error {
	if s.influences == nil {
		s.influences = new(influences)
		for i := range maxInfluenceSets {
			if err := r.readInfluenceSet(s, attributes, i); err != nil {
				return err
			}
		}
	}
	if s.influences.jointsNeeded > joints {
		return brokenf("joint %d is used, but the skin has only %d", s.influences.jointsNeeded-1, joints)
	}
	return nil
}

func (r *reader) readInfluenceSet(s *shape, attributes map[string]whole, set int) error {
	joints, err := r.attribute(attributes, fmt.Sprint("JOINTS_", set), s.positions.count, "VEC4")
	if joints == nil {
		return err
	}
	weights, err := r.attribute(attributes, fmt.Sprint("WEIGHTS_", set), s.positions.count, "VEC4")
	if weights == nil {
		return err
	}
	for corner := range s.corners() {
		vertex := int(s.vertex(corner))
		shares := weights.vector(vertex)
		for i, joint := range joints.vector(vertex) {
			if !(shares[i] > 0) {
				continue
			}
			if !(joint >= 0 && joint < maxNodes) {
				return brokenf("a joint cannot be %v", joint)
			}
			s.influences.jointsNeeded = max(s.influences.jointsNeeded, int(joint)+1)
		}
	}
	s.influences.sets = append(s.influences.sets, influenceSet{joints, weights})
	return r.ctx.Err()
}

// blend returns the matrix that moves a vertex. Weights are brought to a sum of 1, which quantized ones miss.
func (f *influences) blend(vertex int, pose []mgl64.Mat4) mgl64.Mat4 {
	var sum mgl64.Mat4
	var total float64
	for _, set := range f.sets {
		weights := set.weights.vector(vertex)
		for i, joint := range set.joints.vector(vertex) {
			// A vertex that no triangle uses has not been checked.
			if weights[i] > 0 && joint >= 0 && joint < float32(len(pose)) {
				sum = sum.Add(pose[int(joint)].Mul(float64(weights[i])))
				total += float64(weights[i])
			}
		}
	}
	if total == 0 {
		return pose[0]
	}
	return sum.Mul(1 / total)
}
