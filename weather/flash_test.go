package weather_test

import (
	"testing"

	"github.com/squall/squall/weather"
)

func TestAtMostThreeFlashesInARealSecond(t *testing.T) {
	for _, sky := range []string{`"preset": "storm"`, `"sequence": "clear,storm", "hold": 1, "duration": 0.1`} {
		world, err := weather.Load([]byte(`{"format": 1, "places": [{"id": "a", "weather": {` + sky + `}}]}`))
		if err != nil {
			t.Fatal(err)
		}
		sampler, _ := world.Sampler("")
		for _, speed := range []float64{0.5, 1, 1.5, 3, 10, 60, 1000, -1, -1000} {
			const fps, frames = 60, 60 * 600
			var peaks []int
			last, rising := 0.0, false
			for frame := range frames {
				_, brightness := sampler.Flash(1.8e9+speed*float64(frame)/fps, speed)
				if rising && brightness < last {
					peaks = append(peaks, frame)
				}
				last, rising = brightness, brightness > last
			}
			if len(peaks) < 10 {
				t.Errorf("%s at %v×: only %d flashes in ten minutes", sky, speed, len(peaks))
			}
			for i := 3; i < len(peaks); i++ {
				if peaks[i]-peaks[i-3] <= fps {
					t.Fatalf("%s at %v×: four flashes at frames %v", sky, speed, peaks[i-3:i+1])
				}
			}
		}
	}
}

func TestEveryStrikeFlashesAtNormalSpeed(t *testing.T) {
	world, err := weather.Load([]byte(`{"format": 1, "places": [{"id": "a", "weather": {"preset": "storm"}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	sampler, _ := world.Sampler("")
	count := 0
	for strike := range sampler.Strikes(-600, 600) {
		count++
		shown, peak := sampler.Flash(strike.Time+0.02, 1)
		_, before := sampler.Flash(strike.Time-0.01, 1)
		_, after := sampler.Flash(strike.Time+0.46, 1)
		if shown != strike || peak < 0.999*strike.Strength || before != 0 || after != 0 {
			t.Fatalf("%+v shows as %+v: %v before, %v at its peak and %v after", strike, shown, before, peak, after)
		}
	}
	if count < 100 {
		t.Errorf("only %d strikes", count)
	}
}
