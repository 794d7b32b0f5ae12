package sound

import (
	"math"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

// mixOf returns two seconds of a calm place that is held in a preset with the given keys.
func mixOf(keys string) []Frame {
	document := `{"format": 2, "presets": {"own": {"wind": 0, ` + keys + `}}, "places": [{"id": "a", "weather": {"preset": "own"}}]}`
	world := testkit.Must(weather.Load([]byte(document)))
	return Mix(Moment{Sampler: testkit.Must(world.Sampler(""))}, 2)
}

// unevenness is how much the loudness varies from one hundredth of a second to the next, as a share of its mean.
func unevenness(frames []Frame) float64 {
	var sum, squares, n float64
	for start := 0; start+at(0.01) <= len(frames); start += at(0.01) {
		level := loudness(frames[start : start+at(0.01)])
		sum, squares, n = sum+level, squares+level*level, n+1
	}
	return math.Sqrt(squares*n/(sum*sum) - 1)
}

func TestHailRattlesWhereRainHisses(t *testing.T) {
	none, light, hard, rain := mixOf(`"hail": 0`), mixOf(`"hail": 0.3`), mixOf(`"hail": 1`), mixOf(`"rain": 1`)
	t.Logf("loudness: %.3f and %.3f, against rain's %.3f; unevenness: %.2f against %.2f; peak %.2f",
		loudness(light), loudness(hard), loudness(rain), unevenness(hard), unevenness(rain), peak(hard))
	if peak(none) != 0 || loudness(hard) < 2*loudness(light) || loudness(hard) < loudness(rain)/3 || peak(hard) > ceiling {
		t.Error("hail does not grow from silence to a level that is heard beside rain")
	}
	if unevenness(hard) < 2*unevenness(rain) {
		t.Error("hail is nearly as even as rain")
	}
}

func TestLargerDropsSoundLower(t *testing.T) {
	for _, falling := range []string{`"rain": 1`, `"hail": 1`} {
		last := math.Inf(1)
		for _, size := range []string{"0.1", "1", "3", "10"} {
			frames := mixOf(falling + `, "dropSize": ` + size)
			brightness := treble(frames) / loudness(frames)
			if !(brightness < last) || peak(frames) > ceiling {
				t.Errorf("%s at a size of %s has the brightness %v after %v, and the peak %v", falling, size, brightness, last, peak(frames))
			}
			last = brightness
		}
	}
}
