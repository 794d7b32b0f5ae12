package view

import (
	"testing"
	"time"
)

// playFrames plays frames that cost a fixed time plus a time for their pixels, and counts the late ones.
func playFrames(g *governor, frames int, fixed, full time.Duration) (late int) {
	for range frames {
		took := fixed + time.Duration(float64(full)*g.Scale()*g.Scale())
		if took > time.Second/24 {
			late++
		}
		g.Observe(took)
	}
	return late
}

func TestSettlesAtTheRateWithoutWastingResolution(t *testing.T) {
	for full := 10 * time.Millisecond; full <= 250*time.Millisecond; full += 5 * time.Millisecond {
		var g governor
		playFrames(&g, 5*framesPerJudgement, 10*time.Millisecond, full)
		if late := playFrames(&g, 1000, 10*time.Millisecond, full); late > 30 {
			t.Errorf("at %v a full frame, %d of 1000 were late", full, late)
		}
		if spent := time.Duration(float64(full) * g.Scale() * g.Scale()); g.Scale() < 1 && spent < 15*time.Millisecond {
			t.Errorf("at %v a full frame, scale %.2f spends only %v", full, g.Scale(), spent)
		}
	}
}

func TestRecoversWhenTheLoadGoes(t *testing.T) {
	var g governor
	playFrames(&g, 100, 0, 200*time.Millisecond)
	if g.Scale() > 0.5 {
		t.Fatalf("scale %.2f under load", g.Scale())
	}
	playFrames(&g, 100, 0, 10*time.Millisecond)
	if g.Scale() != 1 {
		t.Errorf("scale %.2f after the load went", g.Scale())
	}
}

func TestIgnoresAHiccup(t *testing.T) {
	var g governor
	g.Observe(time.Second)
	playFrames(&g, framesPerJudgement-1, 0, 20*time.Millisecond)
	if g.Scale() != 1 {
		t.Errorf("one slow frame lowered the scale to %.2f", g.Scale())
	}
}
