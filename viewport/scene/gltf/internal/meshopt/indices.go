package meshopt

// A fifo remembers the last sixteen things pushed.
type fifo[T any] struct {
	items  [16]T
	pushed uint
}

func (r *fifo[T]) push(item T) {
	r.items[r.pushed%16] = item
	r.pushed++
}

// back returns an item by its age. The newest has age 0.
func (r *fifo[T]) back(age byte) T { return r.items[(r.pushed-1-uint(age))%16] }

// A triangleReader rebuilds triangles from edges and vertices seen lately.
type triangleReader struct {
	in       *stream
	edges    fifo[[2]uint32]
	vertices fifo[uint32]
	// unseen is the next vertex never used, and explicit the last one written out in full.
	unseen, explicit uint32
}

// A vertex is coded in four bits: these two, or else its age.
const (
	unseenVertex   = 0
	explicitVertex = 15
)

func decodeTriangles(out []byte, stride int, in *stream) bool {
	version, ok := in.version(0xe)
	if !ok {
		return false
	}
	codes := in.take(len(out) / stride / 3)
	commonPairs := in.takeLast(16)
	r := triangleReader{in: in}
	for i, code := range codes {
		var triangle [3]uint32
		switch {
		case in.overrun:
			return false
		case code < 0xf0:
			triangle = r.onEdge(code>>4, code&15, version)
		case code < 0xfe:
			triangle = r.apart(unseenVertex, commonPairs[code&15])
		default:
			pair := in.byte()
			if pair == 0 {
				r.unseen = 0
			}
			triangle = r.apart(code&1*explicitVertex, pair)
		}
		for corner, index := range triangle {
			putIndex(out, stride, 3*i+corner, index)
		}
	}
	return len(in.data) == 0
}

// fresh returns a vertex that is not among the recent ones.
func (r *triangleReader) fresh(code byte) uint32 {
	switch code {
	case unseenVertex:
		r.unseen++
		return r.unseen - 1
	case explicitVertex:
		r.explicit += unzigzag(r.in.varint())
	case explicitVertex - 1:
		r.explicit++
	default:
		r.explicit--
	}
	return r.explicit
}

// onEdge reads a triangle that shares an edge with a recent one.
func (r *triangleReader) onEdge(edgeAge, code, version byte) [3]uint32 {
	edge, third := r.edges.back(edgeAge), r.vertices.back(code)
	// Version 1 gives up the two oldest ages, to step from the last explicit vertex.
	if code == unseenVertex || code >= explicitVertex-2*version {
		third = r.fresh(code)
		r.vertices.push(third)
	}
	r.edges.push([2]uint32{third, edge[1]})
	r.edges.push([2]uint32{edge[0], third})
	return [3]uint32{edge[0], edge[1], third}
}

// apart reads a triangle that shares no recent edge.
func (r *triangleReader) apart(first, pair byte) (triangle [3]uint32) {
	before := r.vertices
	for i, code := range [3]byte{first, pair >> 4, pair & 15} {
		if code == unseenVertex || code == explicitVertex {
			triangle[i] = r.fresh(code)
			r.vertices.push(triangle[i])
		} else {
			triangle[i] = before.back(code - 1)
		}
	}
	for i := range triangle {
		r.edges.push([2]uint32{triangle[(i+1)%3], triangle[i]})
	}
	return triangle
}

// decodeIndices reads indices that each step on from one of two running values.
func decodeIndices(out []byte, stride int, in *stream) bool {
	if _, ok := in.version(0xd); !ok {
		return false
	}
	in.takeLast(4)
	var running [2]uint32
	for i := range len(out) / stride {
		code := in.varint()
		running[code&1] += unzigzag(code >> 1)
		putIndex(out, stride, i, running[code&1])
	}
	return len(in.data) == 0
}

func putIndex(out []byte, stride, at int, index uint32) {
	if stride == 2 {
		order.PutUint16(out[2*at:], uint16(index))
	} else {
		order.PutUint32(out[4*at:], index)
	}
}
