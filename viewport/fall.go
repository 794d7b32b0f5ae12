package viewport

import (
	"math"

	"github.com/squall/squall/weather"
)

// fallBlock is the Fall block.
type fallBlock struct {
	Wind        weather.Vec2
	Seed, Reach float64
	Carried     [][4]float64
}

// fallBlock looks back from Time, so while the weather stands still drops keep to the paths that it left them on.
func (s *shot) fallBlock() fallBlock {
	block := fallBlock{
		Wind:    s.carryingWind(),
		Seed:    s.values.Number("fallSeed"),
		Reach:   s.values.Number("fallReach"),
		Carried: make([][4]float64, s.count("carriedSteps")),
	}
	if s.ReducedMotion {
		return block
	}
	stepsPerSecond := s.values.Number("stepsPerSecond")
	for i := 1; i < len(block.Carried); i++ {
		leg := s.Weather.WindTravel(s.Time-float64(i)/stepsPerSecond, s.Time-float64(i-1)/stepsPerSecond)
		block.Carried[i][0] = block.Carried[i-1][0] + leg[0]*s.windScale
		block.Carried[i][1] = block.Carried[i-1][1] + leg[1]*s.windScale
	}
	return block
}

// carryingWind is the wind with its gusts, or without them under reduced motion.
func (s *shot) carryingWind() weather.Vec2 {
	if !s.ReducedMotion {
		wind := s.Weather.Wind(s.Time)
		return weather.Vec2{wind[0] * s.windScale, wind[1] * s.windScale}
	}
	sin, cos := math.Sincos(s.look.WindFrom * math.Pi / 180)
	return weather.Vec2{-s.look.WindSpeed * sin, s.look.WindSpeed * cos}
}
