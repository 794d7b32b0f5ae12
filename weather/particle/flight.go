package particle

import (
	"math"

	"github.com/squall/squall/weather/internal/maths"
)

// launch gives each flight the offset from the emitter at which it was born, and its heading as a velocity of 1.
func (s *preparedEmitter) launch(flights []flight) {
	widest := 1 - s.cosSpread
	if s.shape == sphereShape {
		widest = 2
	}
	for i := range flights {
		f := &flights[i]
		aim := maths.Hash(f.id, 1)
		bearing := &circle[aim%uint32(len(circle))]
		cos := 1 - high(aim)*widest
		outward := s.across.times(bearing[0]).plus(s.over.times(bearing[1]))
		f.velocity = s.axis.times(cos).plus(outward.times(math.Sqrt(1 - cos*cos)))
		f.at = vector{}
		if s.shape == coneShape {
			f.at = outward.times(s.Radius * math.Sqrt(high(aim)))
		}
	}
	if s.shape != boxShape && s.shape != sphereShape {
		return
	}
	for i := range flights {
		f := &flights[i]
		rolls := maths.Hash(f.id, 2)
		a, b, c := high(rolls), low(rolls), high(maths.Hash(f.id, 3))
		if s.shape == boxShape {
			f.at = vector{(2*a - 1) * s.Bounds[0], (2*b - 1) * s.Bounds[1], (2*c - 1) * s.Bounds[2]}
		} else {
			// The largest of three uniform numbers is distributed like the distance of a point in a ball.
			f.at = f.velocity.times(s.Radius * max(a, b, c))
		}
	}
}

// fly moves each flight by its own speed, by gravity and by drag.
func (s *preparedEmitter) fly(flights []flight) {
	for i := range flights {
		f := &flights[i]
		speed := maths.Lerp(s.Speed[0], s.Speed[1], high(maths.Hash(f.id, 4)))
		coast, fall := slowing(s.Drag * f.age)
		coasted := f.age * coast
		at := vectorOf(s.Position).plus(f.at).plus(f.velocity.times(speed * coasted))
		at.y -= s.Gravity * f.age * f.age * fall
		velocity := f.velocity.times(speed * (1 - s.Drag*coasted))
		velocity.y -= s.Gravity * coasted
		f.at, f.velocity = at, velocity
	}
}

// blow moves each flight by the way that the wind has gone since its birth.
func (s *preparedEmitter) blow(flights []flight, p *recentWeather, wind [2]float64) {
	if s.Wind == 0 {
		return
	}
	for i := range flights {
		f := &flights[i]
		moved, moving := s.Wind, s.Wind
		if s.WindLag > 0 {
			// Its speed closes on the wind's over WindLag, so it has lost a share of the way.
			lags := f.age / s.WindLag
			lost, _ := slowing(lags)
			moved, moving = s.Wind*(1-lost), s.Wind*lags*lost
		}
		step, weight := birthStep(f.birth, windBits)
		before, after := &p.carried[step], &p.carried[step+1]
		f.at.x += maths.Lerp(before[0], after[0], weight) * moved
		f.at.z += maths.Lerp(before[1], after[1], weight) * moved
		f.velocity.x += wind[0] * moving
		f.velocity.z += wind[1] * moving
	}
}

func (s *preparedEmitter) sway(flights []flight) {
	if s.Sway == 0 {
		return
	}
	for i := range flights {
		f := &flights[i]
		start := maths.Hash(f.id, 7) // half of its bits for each axis
		turned := f.age * s.SwayRate * fixedOne
		width := s.Sway * f.lived
		f.at.x += width * wave(uint32(int64(turned))+start&0xffff0000)
		f.at.z += width * wave(uint32(int64(0.77*turned))+start<<16)
	}
}

// wave is a sine made of two parabolas, over a phase that wraps. It falls first.
func wave(phase uint32) float64 {
	const half = 1 << 31
	x := int64(phase) - half
	return float64(x*(half-max(x, -x))) * (4.0 / half / half)
}

// write turns each flight into a particle, with its size, angle and colour.
func (s *preparedEmitter) write(flights []flight, out []Particle) {
	for i := range flights {
		f, p := &flights[i], &out[i]
		turn := maths.Hash(f.id, 5)
		p.Position[0], p.Position[1], p.Position[2] = float32(f.at.x), float32(f.at.y), float32(f.at.z)
		p.Velocity[0], p.Velocity[1], p.Velocity[2] = float32(f.velocity.x), float32(f.velocity.y), float32(f.velocity.z)
		p.Size = float32(maths.Lerp(s.Size[0], s.Size[1], low(maths.Hash(f.id, 4))))
		p.Angle = float32((maths.Lerp(s.Angle[0], s.Angle[1], high(turn)) + maths.Lerp(s.Spin[0], s.Spin[1], low(turn))*f.age) * degree)
	}
	red, green, blue := float32(s.ColorVariation[0]), float32(s.ColorVariation[1]), float32(s.ColorVariation[2])
	for i := range flights {
		f, p := &flights[i], &out[i]
		steps := f.lived * lifeSteps
		step := int(steps)
		a, b := &s.appearances[step], &s.appearances[step+1]
		weight := float32(steps - float64(step))
		tint := maths.Hash(f.id, 6)
		vary := float32(high(tint))
		p.Size *= lerp32(a.size, b.size, weight)
		p.Color[0] = lerp32(a.red, b.red, weight) * lerp32(1, red, vary)
		p.Color[1] = lerp32(a.green, b.green, weight) * lerp32(1, green, vary)
		p.Color[2] = lerp32(a.blue, b.blue, weight) * lerp32(1, blue, vary)
		p.Alpha, p.Blend = lerp32(a.alpha, b.alpha, weight), lerp32(a.blend, b.blend, weight)
		p.Emitter, p.Variant = s.index, uint16(tint)
	}
}
