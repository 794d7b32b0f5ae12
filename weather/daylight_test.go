package weather_test

import (
	"testing"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/internal/sun"
)

func TestDaylightModes(t *testing.T) {
	if fixed := loadPlace(t, `"daylight": {"hour": 9}`); fixed.Sky(0) != fixed.Sky(epoch) || fixed.Sky(0).Sun[0] <= 0 {
		t.Errorf("a sun fixed at 9:00 moves, or is not in the east: %+v", fixed.Sky(0))
	}
	loop := loadPlace(t, `"daylight": {"mode": "loop", "hour": 6, "daySeconds": 240, "epochSeconds": 1800000000}`)
	for after, want := range map[float64]float64{0: 6, 60: 12, 190: 1, -30: 3, 240*1_400_000 + 60: 12} {
		wantNear(t, "a looping day's hour", loop.Sky(epoch+after).Hour, want, 1e-9)
	}
	london := loadPlace(t, `"daylight": {"mode": "real", "latitude": 51.5074, "longitude": -0.1278}`)
	elevation, _ := sun.Angles(london.Sky(1718971200).Sun)
	wantNear(t, "London's sun at midsummer noon", elevation, 61.925, 0.1)
}

func TestMoodsSetTheSunWhereverThePlaceIs(t *testing.T) {
	for _, latitude := range []float64{-35, 0, 45, 60} {
		daylight := weather.NewPlace("").Daylight
		daylight.Mode, daylight.Latitude = weather.DaylightReal, latitude
		sky := func(mood weather.Mood) weather.Sky { return daylight.WithMood(mood).At(epoch) }
		dawn, noon, sunset, night := sky(weather.Dawn), sky(weather.Noon), sky(weather.Sunset), sky(weather.Night)
		if dawn.Sun[0] < 0.5 || sunset.Sun[0] > -0.5 || noon.Night != 0 || night.Night != 1 || night.Moon[1] < 0.3 {
			t.Errorf("at latitude %v: dawn %v, noon %v, sunset %v, night %+v", latitude, dawn.Sun, noon.Sun, sunset.Sun, night)
		}
		wantNear(t, "the height of the dawn sun", dawn.Sun[1], 0.06, 0.02)
		wantNear(t, "the height of the setting sun", sunset.Sun[1], 0.06, 0.02)
	}
}
