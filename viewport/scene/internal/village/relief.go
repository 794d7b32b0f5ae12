package village

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"
)

// A point is an X and a Z on the island's map.
type point = mgl32.Vec2

// The heights of the island's flat parts.
const (
	seaLevel   = -3
	marshLevel = -0.8
	greenLevel = -0.25 // just beneath the village's own ground
)

// The island's landmarks.
var (
	islandMiddle = point{0, -700}
	peakAt       = point{60, -880}
	marshAt      = point{-620, -420}
	forestAt     = point{560, -560}
	lighthouseAt = point{318, 96}
)

// coastRadius returns the distance from the island's middle to the sea, that many turns round from the south.
func coastRadius(turns float32) float32 {
	x, z := around(turns)
	radius := 860 + 130*x*x + 130*noise(point{1.7*x + 9, 1.7*z + 4}) + 55*noise(point{5 * x, 5 * z}) + 16*noise(point{14 * x, 14 * z})

	// The village's bay, and the cape that shelters it, are where the map wants them.
	fromSouth := float32(math.Remainder(float64(turns), 1))
	radius = lerp(radius, 766, bell(fromSouth/0.03))
	return lerp(radius, 905, bell((fromSouth-0.061)/0.013))
}

// inland returns roughly how far a point lies from the sea. Out at sea it is negative.
func inland(at point) float32 {
	offset := at.Sub(islandMiddle)
	turns := math.Atan2(float64(offset[0]), float64(offset[1])) / (2 * math.Pi)
	return coastRadius(float32(turns)) - offset.Len()
}

// altitude returns the height of the island's ground.
func altitude(at point) float32 {
	y := lowland(at) + mountains(at)
	y = lerp(y, marshLevel, marshiness(at))
	y = lerp(greenLevel, y, smoothstep(62, 240, at.Len()))

	// Low land meets the sea in a beach, and high land in a cliff.
	shore := inland(at)
	beach := seaLevel + 0.11*shore
	cliff := max(0, y-6) * smoothstep(0, 42, shore)
	return min(y, beach+cliff*1.2)
}

// lowland returns the height of the rolling country, which rises to downs in the east and north.
func lowland(at point) float32 {
	downs := 34 * smoothstep(100, 700, at[0]-0.5*at[1]-150)
	cape := 24 * bell(at.Sub(lighthouseAt).Len()/150)
	return 13 + downs + cape + 15*noise(at.Mul(1.0/230)) + 4*noise(at.Mul(1.0/75))
}

// mountains returns the height of the peak and its shoulders above the lowland.
func mountains(at point) float32 {
	cone := func(top point, radius, height float32) float32 {
		up := max(0, 1-at.Sub(top).Len()/radius)
		return height * up * up
	}
	mass := cone(peakAt, 720, 370) + cone(point{-300, -1090}, 430, 165) + cone(point{420, -1060}, 400, 125)
	ridges := 1 - 1.5*abs(noise(at.Mul(1.0/190))) - 0.6*abs(noise(at.Mul(1.0/70)))
	return mass + 52*(ridges-0.4)*smoothstep(10, 170, mass)
}

// marshiness is 1 in the marsh, and falls to 0 round it.
func marshiness(at point) float32 {
	return smoothstep(390, 210, at.Sub(marshAt).Len()+45*noise(at.Mul(1.0/130)))
}

// woodedness is 1 where trees stand thick, and 0 in the open.
func woodedness(at point) float32 {
	clearings := noise(at.Mul(1.0 / 120).Add(point{31, 17}))
	forest := smoothstep(470, 380, at.Sub(forestAt).Len()+150*clearings)
	foothills := smoothstep(35, 60, altitude(at)) * smoothstep(-0.05, -0.25, clearings)
	belowTreeLine := smoothstep(165, 115, altitude(at))
	return max(forest, foothills) * belowTreeLine * smoothstep(35, 70, inland(at))
}

// groundNormal returns the way that the ground faces, averaged over a few metres.
func groundNormal(at point) vec {
	const step = 8
	east := altitude(at.Add(point{step, 0})) - altitude(at.Sub(point{step, 0}))
	south := altitude(at.Add(point{0, step})) - altitude(at.Sub(point{0, step}))
	return vec{-east, 2 * step, -south}.Normalize()
}

// noise varies smoothly, between about -1 and 1, over each unit of the map.
func noise(at point) float32 {
	x, z := floor(at[0]), floor(at[1])
	slope := func(x, z float32) float32 {
		dx, dz := around(chance(x, z))
		return dx*(at[0]-x) + dz*(at[1]-z)
	}
	across, down := smoothstep(0, 1, at[0]-x), smoothstep(0, 1, at[1]-z)
	return 1.5 * lerp(lerp(slope(x, z), slope(x+1, z), across), lerp(slope(x, z+1), slope(x+1, z+1), across), down)
}

// chance returns a number from 0 to 1 that belongs to a pair of whole numbers.
func chance(x, z float32) float32 {
	hash := uint32(int32(x))*0x9e3779b1 + uint32(int32(z))*0x85ebca6b + 0x2545f491
	hash = (hash ^ hash>>15) * 0x2c1b3c6d
	hash = (hash ^ hash>>13) * 0x297a2d39
	return float32(hash>>8) / (1 << 24)
}

// bell is 1 at 0, and nearly 0 from 2 away.
func bell(v float32) float32 { return float32(math.Exp(-float64(v * v))) }

func lerp(from, to, t float32) float32 { return from + (to-from)*t }

func floor(v float32) float32 { return float32(math.Floor(float64(v))) }
