// Package graphics holds the conversions that pictures and scenes share: between linear light and
// sRGB, and between the float32 that scenes are kept in and the float64 that they are worked on in.
package graphics

import (
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"
)

// Widen returns v in float64.
func Widen(v mgl32.Vec3) mgl64.Vec3 { return mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])} }

// Narrow returns v in float32.
func Narrow(v [3]float64) mgl32.Vec3 { return mgl32.Vec3{float32(v[0]), float32(v[1]), float32(v[2])} }
