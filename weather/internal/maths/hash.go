package maths

// Hash mixes a seed and a value into 32 well-scattered bits.
func Hash(seed, value uint32) uint32 {
	h := seed*0x9e3779b1 + value*0x85ebca6b + 0x27d4eb2f
	h = (h ^ h>>16) * 0x7feb352d
	h += seed // or else neighbouring seeds would give one sequence, shifted
	h = (h ^ h>>15) * 0x846ca68b
	return h ^ h>>16
}

// HashAt hashes a step of a grid in time, which may be negative or need more than 32 bits.
func HashAt(seed uint32, step int64) uint32 {
	return Hash(seed+uint32(step>>32)*0x632be5ab, uint32(step))
}

// Unit maps a hash to [0, 1), exactly.
func Unit(hash uint32) float64 { return float64(float64(hash) / (1 << 32)) }
