package sound

import "math"

// ceiling is the highest level of a mix, 1 dB under full scale, which leaves room for resampling.
const ceiling = 0.89

// limiter keeps a mix under the ceiling without distorting it. It holds one block back,
// so the gain is already down when a peak comes.
type limiter struct {
	held     block
	heldPeak float64
	cut      ramp // 1 less the gain
}

// pass takes the next block and writes the one before.
func (l *limiter) pass(next *block, out *[blockFrames]Frame) {
	var peak float64
	for _, f := range next {
		peak = max(peak, math.Abs(f[0]), math.Abs(f[1]))
	}
	const recovery = 1 - blockSeconds/0.4
	needed := 1 - ceiling/max(peak, l.heldPeak, ceiling)
	l.cut.set(max(l.cut.to*recovery, needed))
	for i, f := range l.held {
		gain := 1 - l.cut.at(i)
		out[i] = Frame{float32(f[0] * gain), float32(f[1] * gain)}
	}
	l.held, l.heldPeak = *next, peak
}
