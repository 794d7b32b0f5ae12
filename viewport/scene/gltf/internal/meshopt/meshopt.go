// Package meshopt decodes buffer views compressed with EXT_meshopt_compression
// or KHR_meshopt_compression.
package meshopt

import (
	"encoding/binary"
	"errors"
	"fmt"
)

var (
	errDamaged = errors.New("the compressed data is cut short or damaged")
	order      = binary.LittleEndian
)

// Decode returns count elements of stride bytes each. The mode and filter are
// named as in the extension. The caller must bound count × stride.
func Decode(data []byte, count, stride int, mode, filter string) ([]byte, error) {
	var decode func(out []byte, stride int, in *stream) bool
	indexSized := stride == 2 || stride == 4
	switch {
	case mode == "ATTRIBUTES" && stride > 0 && stride%4 == 0 && stride <= 256:
		decode = decodeAttributes
	case mode == "TRIANGLES" && indexSized && count%3 == 0:
		decode = decodeTriangles
	case mode == "INDICES" && indexSized:
		decode = decodeIndices
	default:
		return nil, fmt.Errorf("mode %q cannot hold %d elements of %d bytes", mode, count, stride)
	}
	out, in := make([]byte, count*stride), &stream{data: data}
	if !decode(out, stride, in) || in.overrun {
		return nil, errDamaged
	}
	return out, unfilter(out, stride, filter)
}

// A stream gives zeros once it has run out, and remembers that it did.
type stream struct {
	data    []byte
	overrun bool
}

func (s *stream) take(n int) []byte {
	if n > len(s.data) {
		s.overrun = true
		return make([]byte, n)
	}
	taken := s.data[:n]
	s.data = s.data[n:]
	return taken
}

func (s *stream) takeLast(n int) []byte {
	front := s.take(max(len(s.data)-n, 0))
	last := s.take(n)
	s.data = front
	return last
}

func (s *stream) byte() byte { return s.take(1)[0] }

func (s *stream) varint() uint32 {
	v, n := binary.Uvarint(s.data)
	if n <= 0 {
		s.overrun = true
		return 0
	}
	s.data = s.data[n:]
	return uint32(v)
}

// version reads a header byte, whose high half names the codec.
func (s *stream) version(codec byte) (version byte, ok bool) {
	header := s.byte()
	version = header & 15
	return version, header>>4 == codec && version <= 1
}

func unzigzag[T uint8 | uint16 | uint32](v T) T { return v>>1 ^ -(v & 1) }
