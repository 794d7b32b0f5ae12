package graphics

import "math"

// SRGBByte returns the 8-bit sRGB value of a linear one, which is first brought within 0–1.
func SRGBByte(linear float64) uint8 {
	return uint8(math.Round(255 * EncodeSRGB(min(max(linear, 0), 1))))
}

// EncodeSRGB is the sRGB transfer function.
func EncodeSRGB(linear float64) float64 {
	if linear <= 0.0031308 {
		return 12.92 * linear
	}
	return 1.055*math.Pow(linear, 1/2.4) - 0.055
}

// DecodeSRGB is the inverse of [EncodeSRGB].
func DecodeSRGB(encoded float64) float64 {
	if encoded <= 0.04045 {
		return encoded / 12.92
	}
	return math.Pow((encoded+0.055)/1.055, 2.4)
}
