package gpu

import (
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Attribute is one vertex input within a buffer's records.
type Attribute struct {
	Location uint32
	// Size is the number of components, and Offset is in bytes.
	Size, Offset int
	// Bytes reads the components as unsigned bytes from 0 to 1 instead of as float32.
	Bytes bool
	// PerInstance advances once for each instance instead of each vertex.
	PerInstance bool
}

// Mesh is a vertex array with its buffers.
type Mesh struct {
	id      uint32
	buffers map[int]uint32
	device  *Device
}

const indexSlot = -1

// NewMesh makes a mesh with no buffers.
func (d *Device) NewMesh() *Mesh {
	m := &Mesh{buffers: map[int]uint32{}, device: d}
	gl.GenVertexArrays(1, &m.id)
	d.objects++
	return m
}

// SetVertices replaces the contents of the mesh's buffer in a slot, making it if need be.
func SetVertices[T any](m *Mesh, slot int, records []T, attributes ...Attribute) {
	stride := upload(m, gl.ARRAY_BUFFER, slot, records)
	for _, a := range attributes {
		kind, divisor := uint32(gl.FLOAT), uint32(0)
		if a.Bytes {
			kind = gl.UNSIGNED_BYTE
		}
		if a.PerInstance {
			divisor = 1
		}
		gl.EnableVertexAttribArray(a.Location)
		gl.VertexAttribPointerWithOffset(a.Location, int32(a.Size), kind, a.Bytes, int32(stride), uintptr(a.Offset))
		gl.VertexAttribDivisor(a.Location, divisor)
	}
}

// SetIndices replaces the mesh's triangle indices.
func (m *Mesh) SetIndices(indices []uint32) { upload(m, gl.ELEMENT_ARRAY_BUFFER, indexSlot, indices) }

func upload[T any](m *Mesh, kind uint32, slot int, records []T) (stride int) {
	m.Bind()
	id, replacing := m.buffers[slot]
	if !replacing {
		gl.GenBuffers(1, &id)
		m.buffers[slot] = id
		m.device.objects++
	}
	usage := uint32(gl.STATIC_DRAW)
	if replacing {
		usage = gl.STREAM_DRAW
	}
	var record T
	stride = int(unsafe.Sizeof(record))
	gl.BindBuffer(kind, id)
	gl.BufferData(kind, stride*len(records), unsafe.Pointer(unsafe.SliceData(records)), usage)
	return stride
}

// Bind makes the mesh the source of the draws that follow.
func (m *Mesh) Bind() { gl.BindVertexArray(m.id) }

// DrawTriangles draws some of the mesh's indices.
func (m *Mesh) DrawTriangles(first, count int) {
	const indexBytes = 4
	m.Bind()
	gl.DrawElementsWithOffset(gl.TRIANGLES, int32(count), gl.UNSIGNED_INT, uintptr(first*indexBytes))
	m.drew(count / 3)
}

// DrawInstances draws the mesh's first indices so many times.
func (m *Mesh) DrawInstances(count, instances int) {
	m.Bind()
	gl.DrawElementsInstanced(gl.TRIANGLES, int32(count), gl.UNSIGNED_INT, nil, int32(instances))
	m.drew(count / 3 * instances)
}

func (m *Mesh) drew(triangles int) {
	m.device.triangles += triangles
	m.device.Driver.Drew(triangles)
}

// DrawQuads draws instances of a strip of four vertices.
func (m *Mesh) DrawQuads(instances int) {
	m.Bind()
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(instances))
}

// Free deletes the mesh and its buffers. It does nothing to a nil or a freed one.
func (m *Mesh) Free() {
	if m == nil || m.id == 0 {
		return
	}
	for _, id := range m.buffers {
		gl.DeleteBuffers(1, &id)
	}
	gl.DeleteVertexArrays(1, &m.id)
	m.device.objects -= 1 + len(m.buffers)
	m.id = 0
}
