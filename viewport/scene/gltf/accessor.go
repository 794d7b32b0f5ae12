package gltf

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/viewport/scene/gltf/internal/meshopt"
)

// glTF's component types.
const (
	int8Type    = 5120
	uint8Type   = 5121
	int16Type   = 5122
	uint16Type  = 5123
	uint32Type  = 5125
	float32Type = 5126
)

var (
	componentSizes = map[whole]whole{int8Type: 1, uint8Type: 1, int16Type: 2, uint16Type: 2, uint32Type: 4, float32Type: 4}
	typeWidths     = map[string]whole{"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT4": 16}
)

// An array is an accessor whose every element is known to lie within its data.
type array struct {
	data                 []byte
	count, stride, width int
	component            whole
	normalized           bool
}

// vector returns element i. Components that it lacks are 1, which suits alpha.
func (a *array) vector(i int) mgl32.Vec4 {
	v, data := mgl32.Vec4{1, 1, 1, 1}, a.data[i*a.stride:]
	for c := range a.width {
		var largest float32
		switch a.component {
		case float32Type:
			v[c] = math.Float32frombits(order.Uint32(data[4*c:]))
			continue
		case int8Type:
			v[c], largest = float32(int8(data[c])), math.MaxInt8
		case uint8Type:
			v[c], largest = float32(data[c]), math.MaxUint8
		case int16Type:
			v[c], largest = float32(int16(order.Uint16(data[2*c:]))), math.MaxInt16
		case uint16Type:
			v[c], largest = float32(order.Uint16(data[2*c:])), math.MaxUint16
		default:
			v[c], largest = float32(order.Uint32(data[4*c:])), math.MaxUint32
		}
		if a.normalized {
			v[c] = max(v[c]/largest, -1)
		}
	}
	return v
}

// matrix returns element i of an array of MAT4.
func (a *array) matrix(i int) (m mgl64.Mat4) {
	columns := *a
	columns.data, columns.width, columns.stride = a.data[i*a.stride:], 4, 4*int(componentSizes[a.component])
	for column := range 4 {
		for row, value := range columns.vector(column) {
			m.Set(row, column, float64(value))
		}
	}
	return m
}

// index returns element i of an array of integers.
func (a *array) index(i int) uint32 {
	data := a.data[i*a.stride:]
	switch a.component {
	case int8Type, uint8Type:
		return uint32(data[0])
	case int16Type, uint16Type:
		return uint32(order.Uint16(data))
	default:
		return order.Uint32(data)
	}
}

// array returns an accessor that must be of one of the given types.
func (r *reader) array(index whole, types ...string) (*array, error) {
	a, err := item(r.doc.Accessors, "accessors", index)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(types, a.Type) {
		return nil, brokenf("accessors[%d].type is %.20q where %s is needed", index, a.Type, types[0])
	}
	if known := r.arrays[index]; known != nil {
		return known, nil
	}
	out, err := r.dense(a)
	if err == nil && a.Sparse != nil {
		err = r.applySparse(a, out)
	}
	if err != nil {
		return nil, fmt.Errorf("accessors[%d]: %w", index, err)
	}
	r.arrays[index] = out
	return out, nil
}

// dense returns an accessor without its sparse values.
func (r *reader) dense(a *accessor) (*array, error) {
	size := componentSizes[a.ComponentType] * typeWidths[a.Type]
	if size == 0 {
		return nil, brokenf("componentType cannot be %d", a.ComponentType)
	}
	out := &array{count: int(a.Count), width: int(typeWidths[a.Type]), component: a.ComponentType, normalized: a.Normalized}
	if a.BufferView == nil || a.Count == 0 {
		out.data = make([]byte, size) // with a stride of 0, every element is this one
		return out, nil
	}
	data, err := r.view(*a.BufferView)
	if err != nil {
		return nil, err
	}
	stride := cmp.Or(r.doc.BufferViews[*a.BufferView].ByteStride, size)
	if end := a.ByteOffset + (a.Count-1)*stride + size; end > whole(len(data)) {
		return nil, brokenf("it needs %d bytes of bufferViews[%d], which has %d", end, *a.BufferView, len(data))
	}
	out.data, out.stride = data[a.ByteOffset:], int(stride)
	return out, nil
}

func (r *reader) applySparse(a *accessor, out *array) error {
	part := func(p sparsePart, component whole, kind string) (*array, error) {
		return r.dense(&accessor{BufferView: &p.BufferView, ByteOffset: p.ByteOffset, ComponentType: component, Count: a.Sparse.Count, Type: kind})
	}
	indices, err := part(a.Sparse.Indices, a.Sparse.Indices.ComponentType, "SCALAR")
	if err != nil {
		return err
	}
	values, err := part(a.Sparse.Values, a.ComponentType, a.Type)
	if err != nil {
		return err
	}
	size := int(componentSizes[a.ComponentType]) * out.width
	if err := r.spend(int64(out.count+indices.count) * int64(size)); err != nil {
		return err
	}
	data := make([]byte, out.count*size)
	for i := range out.count {
		copy(data[i*size:][:size], out.data[i*out.stride:])
	}
	for i := range indices.count {
		at := indices.index(i)
		if whole(at) >= a.Count {
			return brokenf("sparse index %d is past its %d elements", at, a.Count)
		}
		copy(data[int(at)*size:][:size], values.data[i*values.stride:])
	}
	out.data, out.stride = data, size
	return nil
}

// view returns a buffer view's bytes, decompressed.
func (r *reader) view(index whole) ([]byte, error) {
	v, err := item(r.doc.BufferViews, "bufferViews", index)
	if err != nil {
		return nil, err
	}
	packed := cmp.Or(v.Extensions.EXT, v.Extensions.KHR)
	if packed == nil {
		return r.bytesOf(v.span, index)
	}
	if data, ok := r.views[index]; ok {
		return data, nil
	}
	data, err := r.bytesOf(packed.span, index)
	if err != nil {
		return nil, err
	}
	if err := r.spend(int64(packed.Count * packed.ByteStride)); err != nil {
		return nil, err
	}
	var unpacked []byte
	err = untilCancelled(r.ctx, func() (err error) {
		unpacked, err = meshopt.Decode(data, int(packed.Count), int(packed.ByteStride), packed.Mode, packed.Filter)
		return err
	})
	if err != nil {
		return nil, brokenf("bufferViews[%d]: %w", index, err)
	}
	r.views[index] = unpacked
	return unpacked, nil
}

func (r *reader) bytesOf(s span, view whole) ([]byte, error) {
	b, err := item(r.doc.Buffers, "buffers", s.Buffer)
	if err != nil {
		return nil, err
	}
	data, ok := r.buffers[s.Buffer]
	if !ok {
		if b.URI != "" {
			data, err = r.fetch(b.URI)
		} else if s.Buffer == 0 {
			data = r.bin
		}
		if errors.Is(err, errNotThere) {
			err = fmt.Errorf("%w: put it beside the scene", err)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", describe("buffers", s.Buffer, b.URI), err)
		}
		r.buffers[s.Buffer] = data
	}
	end := s.ByteOffset + s.ByteLength
	if end > whole(len(data)) {
		return nil, brokenf("bufferViews[%d] needs %d bytes of %s, which has %d", view, end, describe("buffers", s.Buffer, b.URI), len(data))
	}
	return data[s.ByteOffset:end], nil
}
