package particle

import "math"

const (
	fixedOne = 1 << 32
	degree   = math.Pi / 180
)

type vector struct{ x, y, z float64 }

func vectorOf(a [3]float64) vector       { return vector{a[0], a[1], a[2]} }
func (a vector) plus(b vector) vector    { return vector{a.x + b.x, a.y + b.y, a.z + b.z} }
func (a vector) times(by float64) vector { return vector{a.x * by, a.y * by, a.z * by} }
func (a vector) unit() vector            { return a.times(1 / math.Sqrt(a.x*a.x+a.y*a.y+a.z*a.z)) }
func (a vector) cross(b vector) vector {
	return vector{a.y*b.z - a.z*b.y, a.z*b.x - a.x*b.z, a.x*b.y - a.y*b.x}
}

func lerp32(from, to, weight float32) float32 { return from + (to-from)*weight }

func ceil(x float64) int { return int(math.Ceil(x)) }

// high and low make two numbers in [0, 1) of one hash.
func high(hash uint32) float64 { return float64(hash>>16) * (1.0 / (1 << 16)) }
func low(hash uint32) float64  { return float64(hash&0xffff) * (1.0 / (1 << 16)) }

// circle holds the cosine and the sine of 1024 bearings.
var circle = func() (points [1024][2]float64) {
	for i := range points {
		points[i][1], points[i][0] = math.Sincos(2 * math.Pi * float64(i) / float64(len(points)))
	}
	return points
}()

// The table of slowing has this many steps for each unit of x, up to where e⁻ˣ no longer matters.
const slowingSteps, slowingEnd = 64, 20

var slowingTable = func() (table [slowingSteps*slowingEnd + 1][2]float64) {
	table[0] = [2]float64{1, 0.5}
	for i := 1; i < len(table); i++ {
		x := float64(i) / slowingSteps
		coast := -math.Expm1(-x) / x
		table[i] = [2]float64{coast, (1 - coast) / x}
	}
	return table
}()

// slowing returns (1 − e⁻ˣ)/x and (x − 1 + e⁻ˣ)/x², which are 1 and ½ at 0. With x as drag × age,
// a particle has moved by velocity × age × coast + acceleration × age² × fall.
func slowing(x float64) (coast, fall float64) {
	if x >= slowingEnd {
		return 1 / x, (x - 1) / (x * x)
	}
	x *= slowingSteps
	i := int(x)
	a, b, weight := &slowingTable[i], &slowingTable[i+1], x-float64(i)
	return a[0] + (b[0]-a[0])*weight, a[1] + (b[1]-a[1])*weight
}
