// Package srgb converts between linear light, which worlds hold, and what screens and pictures do.
package srgb

import "math"

// Byte returns the 8-bit value of a linear one, which is first brought within 0–1.
func Byte(linear float64) uint8 { return uint8(math.Round(255 * Encode(min(max(linear, 0), 1)))) }

// Encode is the sRGB transfer function.
func Encode(linear float64) float64 {
	if linear <= 0.0031308 {
		return 12.92 * linear
	}
	return 1.055*math.Pow(linear, 1/2.4) - 0.055
}

// Decode is the inverse of [Encode].
func Decode(encoded float64) float64 {
	if encoded <= 0.04045 {
		return encoded / 12.92
	}
	return math.Pow((encoded+0.055)/1.055, 2.4)
}
