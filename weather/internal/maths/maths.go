// Package maths holds the blends and the hashes that all of sampling shares.
//
// The hashes are the source of all chance in the weather. They use only 32-bit integer arithmetic,
// so every machine and every port makes the same choices.
//
// A product that feeds a sum is wrapped in float64, which stops the compiler from fusing the two
// on some CPUs and not on others.
package maths

// Lerp returns the value that lies weight of the way from one to another.
func Lerp(from, to, weight float64) float64 { return from + float64((to-from)*weight) }

// Ease turns a linear progress, from 0 to 1, into a blend weight that starts and ends gently.
func Ease(p float64) float64 { return float64(p * p * (3 - float64(2*p))) }
