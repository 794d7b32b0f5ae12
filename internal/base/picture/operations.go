package picture

import (
	"math"
	"slices"
)

type operation func(operands [][]float64) []float64

// operations is all that a formula can do. assets/web/viewport/operations.js has the same list.
var operations = map[string]operation{
	"+":  binary(func(a, b float64) float64 { return a + b }),
	"-":  binary(func(a, b float64) float64 { return a - b }),
	"*":  binary(func(a, b float64) float64 { return a * b }),
	"/":  binary(func(a, b float64) float64 { return a / b }),
	"<":  binary(func(a, b float64) float64 { return Flag(a < b) }),
	"<=": binary(func(a, b float64) float64 { return Flag(a <= b) }),
	">":  binary(func(a, b float64) float64 { return Flag(a > b) }),
	">=": binary(func(a, b float64) float64 { return Flag(a >= b) }),
	"&&": binary(func(a, b float64) float64 { return Flag(a != 0 && b != 0) }),
	"||": binary(func(a, b float64) float64 { return Flag(a != 0 || b != 0) }),

	"unary-": unary(func(a float64) float64 { return -a }),
	"unary!": unary(func(a float64) float64 { return Flag(a == 0) }),

	"min":   binary(math.Min),
	"max":   binary(math.Max),
	"pow":   binary(math.Pow),
	"floor": unary(math.Floor),
	"ceil":  unary(math.Ceil),
	"sqrt":  unary(math.Sqrt),
	"log2":  unary(math.Log2),
	"sin":   unary(math.Sin),
	"fract": unary(func(a float64) float64 { return a - math.Floor(a) }),
	// rounded(a, step) is the nearest multiple of step.
	"rounded": binary(func(a, step float64) float64 { return step * math.Floor(a/step+0.5) }),
	// ease(a) rises smoothly from 0 to 1 as a does, and stays there.
	"ease": unary(ease),
	// mix(a, b, share) is that share of the way from a to b.
	"mix": mix,

	// vec(a, b, …) joins its operands into one vector.
	"vec": func(operands [][]float64) []float64 { return slices.Concat(operands...) },
	// pick(i, a, b, …) is a when i is 0, b when it is 1, and so on.
	"pick": func(operands [][]float64) []float64 { return operands[1+int(operands[0][0])] },
	// when(condition, a, b) is a if the condition holds, and otherwise b.
	"when":       when,
	"length":     length,
	"components": components,
}

// Flag is 1 for true and 0 for false.
func Flag(on bool) float64 {
	if on {
		return 1
	}
	return 0
}

func unary(f func(a float64) float64) operation {
	return func(operands [][]float64) []float64 {
		result := make([]float64, len(operands[0]))
		for i, a := range operands[0] {
			result[i] = f(a)
		}
		return result
	}
}

func binary(f func(a, b float64) float64) operation {
	return func(operands [][]float64) []float64 {
		a, b := operands[0], operands[1]
		result := make([]float64, max(len(a), len(b)))
		for i := range result {
			result[i] = f(a[i%len(a)], b[i%len(b)])
		}
		return result
	}
}

func ease(a float64) float64 {
	a = min(max(a, 0), 1)
	return a * a * (3 - 2*a)
}

func mix(operands [][]float64) []float64 {
	share := operands[2][0]
	return binary(func(a, b float64) float64 { return a + (b-a)*share })(operands)
}

func when(operands [][]float64) []float64 {
	if operands[0][0] != 0 {
		return operands[1]
	}
	return operands[2]
}

func length(operands [][]float64) []float64 {
	sum := 0.0
	for _, a := range operands[0] {
		sum += a * a
	}
	return []float64{math.Sqrt(sum)}
}

func components(operands [][]float64) []float64 {
	vector, indices := operands[0], operands[1:]
	result := make([]float64, len(indices))
	for i, index := range indices {
		result[i] = vector[int(index[0])]
	}
	return result
}
