package viewport

import (
	"slices"
	"testing"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/weather"
)

// A cached pass that samples a texture which it does not declare would show a stale picture.
func TestPassesDeclareTheTexturesThatTheySample(t *testing.T) {
	f := villageFrame(t, mood(weather.Night), lookKey("puddles", 1.0), lookKey("snowCover", 0.3), lookKey("rain", 0.3))
	draw(t, f)
	onPainter(t, func(p *painter) error {
		s := newShot(f)
		p.prepare(s)
		for _, pass := range picture.Passes {
			declared := append([]string{"source"}, pass.Reads...)
			for _, d := range pass.Draws {
				for _, sampler := range newDrawCall(p.device, &d, s.values).use().Samplers() {
					if !slices.Contains(declared, sampler) {
						t.Errorf("the pass %q samples %s, which is not among its reads", pass.Name, sampler)
					}
				}
				declared = append(declared, d.Into)
			}
		}
		return p.device.Err()
	})
}

func TestPassesReadOnlyWhatExistsByThen(t *testing.T) {
	values := newShot(villageFrame(t)).values
	known := []string{picture.Setting, "shelterHeights", "images", "groundNodes", "skyNodes", "fogNodes", "tintNodes"}
	for _, pass := range picture.Passes {
		for _, name := range pass.Reads {
			if !slices.Contains(known, name) && values.Lookup(name) == nil {
				t.Errorf("the pass %q reads %s, which is no value, and which no earlier pass draws", pass.Name, name)
			}
		}
		for _, d := range pass.Draws {
			if !slices.ContainsFunc(picture.Targets, func(target picture.Target) bool { return target.Name == d.Into }) {
				t.Errorf("the pass %q draws into %s, which is no target", pass.Name, d.Into)
			}
			known = append(known, d.Into)
		}
	}
}

func TestAPassIsDrawnAgainOnlyWhenWhatItReadsChanges(t *testing.T) {
	cached := []string{"noiseMap", "occlusionMap", "shadowMap", "skyTable", "cloudField", "cloudPicture", "geometry", "ssao", "reflections"}
	versions := func(f Frame) (list []float64) {
		draw(t, f)
		onPainter(t, func(p *painter) error {
			for _, name := range cached {
				list = append(list, p.device.Version(name))
			}
			return nil
		})
		return list
	}
	first := villageFrame(t, lookKey("puddles", 1.0))
	first.Quality = weather.High
	moved, turned := first, first
	moved.Motion++
	turned.Camera = CameraOf(first.Scene).Turn(0.1, 0)
	hazy := villageFrame(t, lookKey("puddles", 1.0), lookKey("skyHaze", 0.77))
	hazy.Quality = weather.High
	for _, c := range []struct {
		name  string
		frame Frame
		want  []string
	}{
		{"motion", moved, nil},
		{"the camera", turned, []string{"cloudPicture", "geometry", "ssao", "reflections"}},
		{"haze", hazy, []string{"skyTable", "cloudPicture", "reflections"}},
	} {
		before, after := versions(first), versions(c.frame)
		var redrawn []string
		for i, name := range cached {
			if before[i] != after[i] {
				redrawn = append(redrawn, name)
			}
		}
		if !slices.Equal(redrawn, c.want) {
			t.Errorf("a change of %s draws %v again, want %v", c.name, redrawn, c.want)
		}
	}
}
