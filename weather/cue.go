package weather

import (
	"math"

	"github.com/squall/squall/weather/param"
)

// A Cue starts a turn to Target at the instant At, from whatever weather is then in force, and
// holds it until the next cue. A cue with no Target hands the place back to its source.
type Cue struct {
	At       float64 `json:"at"`
	Target   string  `json:"target,omitempty"`
	Duration float64 `json:"duration"`
}

var cueRow = &param.Param{Kind: param.Object, Label: "Cue", Fields: rows{
	{Key: "at", Label: "At", Unit: "s", Kind: param.Time, Max: maxSeconds, Help: "When the turn starts. Of cues at one instant, the last listed wins."},
	{Key: "target", Label: "Target", Kind: param.Preset, Help: "The weather to turn to and hold. With none, the place goes back to its source."},
	durationRow(),
}}

// withCues lays the cues of the place and its plays over base.
func (pc *placeContext) withCues(base source) source {
	cues := pc.place.directedCues()
	if len(cues) == 0 {
		return base
	}
	soFar := &script{legs: []leg{{start: math.Inf(-1)}}, base: base}
	for _, cue := range cues {
		inForce := soFar.find(cue.At)
		if cue.Target == "" && soFar.legs[inForce].handsOver() {
			continue
		}
		from := freeze(soFar, cue.At)
		soFar.legs = soFar.legs[:inForce+1] // drops a hand-back that this cue interrupts
		if cue.Target != "" {
			soFar.legs = append(soFar.legs, pc.leg(cue.At, cue.Duration, from, pc.blend(cue.Target)))
			continue
		}
		// Aiming at where the source will be keeps the turn's integral in closed form.
		end := cue.At + cue.Duration
		back := pc.leg(cue.At, cue.Duration, from, freeze(base, end))
		back.handsBack = true
		soFar.legs = append(soFar.legs, back, leg{start: end})
	}
	return pc.script(soFar.legs, base)
}
