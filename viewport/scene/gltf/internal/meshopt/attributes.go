package meshopt

import "math/bits"

const (
	groupSize = 16
	maxBlock  = 256
)

// decodeAttributes reads blocks of elements. Within a block each byte of the
// element has a plane of its own, holding differences from the element before.
func decodeAttributes(out []byte, stride int, in *stream) bool {
	version, ok := in.version(0xa)
	if !ok {
		return false
	}
	words := stride / 4
	tailSize, padded := stride, 32
	if version == 1 {
		tailSize, padded = stride+words, 24
	}
	tail := in.takeLast(max(tailSize, padded))
	tail = tail[len(tail)-tailSize:]
	previous, channels := tail[:stride], make([]byte, words)
	copy(channels, tail[stride:])

	var planes [4][maxBlock]byte
	blockSize := min(8192/stride&^(groupSize-1), maxBlock)
	for len(out) > 0 && !in.overrun {
		count := min(blockSize, len(out)/stride)
		var controls []byte
		if version == 1 {
			controls = in.take(words)
		}
		for word := range words {
			for k := range planes {
				if version == 0 {
					readPlane(&planes[k], count, [4]int{0, 2, 4, 8}, in)
				} else {
					readControlledPlane(&planes[k], count, controls[word]>>(2*k)&3, in)
				}
			}
			value := order.Uint32(previous[4*word:])
			for i := range count {
				value = applyDifference(value, [4]byte{planes[0][i], planes[1][i], planes[2][i], planes[3][i]}, channels[word])
				order.PutUint32(out[i*stride+4*word:], value)
			}
		}
		previous, out = out[(count-1)*stride:], out[count*stride:]
	}
	return len(in.data) == 0
}

func readControlledPlane(plane *[maxBlock]byte, count int, control byte, in *stream) {
	switch control {
	case 0:
		readPlane(plane, count, [4]int{0, 1, 2, 4}, in)
	case 1:
		readPlane(plane, count, [4]int{1, 2, 4, 8}, in)
	case 2:
		clear(plane[:])
	default:
		copy(plane[:], in.take(count))
	}
}

// readPlane reads groups of bytes, each packed to one of four widths. A packed
// value with every bit set stands for a whole byte that follows the group.
func readPlane(plane *[maxBlock]byte, count int, widths [4]int, in *stream) {
	groups := (count + groupSize - 1) / groupSize
	header := in.take((groups + 3) / 4)
	for g := range groups {
		group := plane[g*groupSize:][:groupSize]
		width := widths[header[g/4]>>(g%4*2)&3]
		packed := in.take(groupSize * width / 8)
		if width%8 == 0 {
			clear(group)
			copy(group, packed)
			continue
		}
		escape := byte(1)<<width - 1
		for i := range group {
			shift := 8 - width - i*width%8
			if width == 1 {
				shift = i % 8
			}
			group[i] = (packed[i*width/8] >> shift) & escape
			if group[i] == escape {
				group[i] = in.byte()
			}
		}
	}
}

// applyDifference adds a difference to four bytes. The channel says whether
// they are separate bytes, two 16-bit halves, or one word to rotate and XOR.
func applyDifference(value uint32, d [4]byte, channel byte) uint32 {
	switch channel & 3 {
	case 1:
		low := uint16(value) + unzigzag(order.Uint16(d[:]))
		high := uint16(value>>16) + unzigzag(order.Uint16(d[2:]))
		return uint32(low) | uint32(high)<<16
	case 2:
		return value ^ bits.RotateLeft32(order.Uint32(d[:]), -int(channel>>4))
	}
	for k := range d {
		d[k] = byte(value>>(8*k)) + unzigzag(d[k])
	}
	return order.Uint32(d[:])
}
