package meshopt

import (
	"fmt"
	"math"
	"math/bits"
	"slices"
)

func unfilter(data []byte, stride int, filter string) error {
	var undo func(element)
	switch {
	case filter == "" || filter == "NONE":
		return nil
	case filter == "OCTAHEDRAL" && (stride == 4 || stride == 8):
		undo = element.octahedral
	case filter == "COLOR" && (stride == 4 || stride == 8):
		undo = element.color
	case filter == "QUATERNION" && stride == 8:
		undo = element.quaternion
	case filter == "EXPONENTIAL" && stride%4 == 0:
		undo, stride = element.exponential, 4
	default:
		return fmt.Errorf("filter %q cannot apply to elements of %d bytes", filter, stride)
	}
	for e := range slices.Chunk(data, stride) {
		undo(e)
	}
	return nil
}

// An element is four components of 8 or 16 bits.
type element []byte

func (e element) width() int { return 2 * len(e) }

func (e element) signed(i int) float64 {
	if len(e) == 4 {
		return float64(int8(e[i]))
	}
	return float64(int16(order.Uint16(e[2*i:])))
}

func (e element) unsigned(i int) uint { return uint(int(e.signed(i)) & (1<<e.width() - 1)) }

func (e element) set(i int, value float64) {
	rounded := int(math.Round(value))
	if len(e) == 4 {
		e[i] = byte(rounded)
	} else {
		order.PutUint16(e[2*i:], uint16(rounded))
	}
}

func (e element) octahedral() {
	x, y := e.signed(0), e.signed(1)
	z := e.signed(2) - math.Abs(x) - math.Abs(y)
	if z < 0 {
		x, y = x-math.Copysign(z, x), y-math.Copysign(z, y)
	}
	scale := float64(int(1)<<(e.width()-1)-1) / math.Sqrt(x*x+y*y+z*z)
	for i, v := range [3]float64{x, y, z} {
		e.set(i, v*scale)
	}
}

// quaternion restores the largest component, which was left out. The last
// component holds its place in two bits, and the others' range in the rest.
func (e element) quaternion() {
	last := int(e.signed(3))
	scale := 1 / (math.Sqrt2 * float64(last|3))
	x, y, z := e.signed(0)*scale, e.signed(1)*scale, e.signed(2)*scale
	for i, v := range [4]float64{math.Sqrt(max(1-x*x-y*y-z*z, 0)), x, y, z} {
		e.set((last+i)&3, v*math.MaxInt16)
	}
}

func (e element) exponential() {
	v := int32(order.Uint32(e))
	mantissa, exponent := v<<8>>8, v>>24
	value := math.Ldexp(float64(mantissa), int(exponent))
	order.PutUint32(e, math.Float32bits(float32(value)))
}

// color turns luma and two chromas back into RGB. Alpha's top bit marks the precision.
func (e element) color() {
	luma, orange, green, alpha := float64(e.unsigned(0)), e.signed(1), e.signed(2), e.unsigned(3)
	full := uint(1)<<bits.Len(alpha) - 1
	scale := float64(int(1)<<e.width()-1) / float64(full)
	for i, v := range [4]float64{luma + orange - green, luma + green, luma - orange - green, float64(alpha<<1&full | alpha&1)} {
		e.set(i, v*scale)
	}
}
