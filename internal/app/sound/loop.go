package sound

import "math"

// Ambience is steady weather, as a game's sound loop gives it.
type Ambience struct {
	Rain      float64 // how hard it rains, 0–1
	Hail      float64 // how hard it hails, 0–1
	DropSize  float64 // a multiplier; 0 stands for 1
	WindSpeed float64 // m/s
	Thunder   bool
}

// The wind speed and the distance of thunder at which a package's layers are made. The web player scales them from there.
const (
	LayerWind     = 10  // m/s
	LayerDistance = 700 // metres
)

// loopPeals are the two peals in a loop with thunder: when each starts, how far away in metres, and on which side.
var loopPeals = []struct {
	second         int
	distance, side float64
}{{2, 1100, -0.6}, {11, 4200, 0.7}}

// Loop returns a stretch of the ambience whose end runs into its start without a seam:
// 8 s long, or 20 s with two peals of thunder. Loops keep their loudness relative to each other.
func (a Ambience) Loop() []Frame {
	const overlap = SampleRate
	s := newSynth()
	s.target = levels{rain: clamp(a.Rain), hail: clamp(a.Hail), depth: depthOf(a.DropSize), windSpeed: a.WindSpeed, volume: 1, openness: 1}
	s.jumpToTarget()
	s.fill(make([]Frame, SampleRate/4)) // until the filters and the drops are under way

	frames := make([]Frame, 8*SampleRate+overlap)
	filled := 0
	if a.Thunder {
		frames = make([]Frame, 20*SampleRate+overlap)
		for i, peal := range loopPeals {
			s.fill(frames[filled : peal.second*SampleRate])
			s.thunder(uint32(i), peal.distance, peal.side)
			filled = peal.second * SampleRate
		}
	}
	s.fill(frames[filled:])
	return limitPeak(joinEnds(frames, overlap))
}

// Peal returns one peal of thunder from straight ahead, so many metres away.
func Peal(distance float64) []Frame {
	s := newSynth()
	s.target = levels{volume: 1, openness: 1}
	s.jumpToTarget()
	s.thunder(0, distance, 0)
	frames := make([]Frame, int(s.peals[0].length*SampleRate))
	s.fill(frames)
	return frames
}

// limitPeak turns a loop down, in place, if two peaks met where its ends were joined.
func limitPeak(frames []Frame) []Frame {
	gain := float32(ceiling / max(ceiling, peak(frames)))
	for i, f := range frames {
		frames[i] = Frame{f[0] * gain, f[1] * gain}
	}
	return frames
}

func peak(frames []Frame) (level float64) {
	for _, f := range frames {
		level = max(level, math.Abs(float64(f[0])), math.Abs(float64(f[1])))
	}
	return level
}
