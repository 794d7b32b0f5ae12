package sun

import (
	"math"
	"testing"
	"time"
)

func unix(t *testing.T, text string) float64 {
	t.Helper()
	instant, err := time.Parse(time.DateTime, text)
	if err != nil {
		t.Fatal(err)
	}
	return float64(instant.Unix())
}

// The first row is the worked example of NREL's solar position algorithm; the others were
// computed with astronomy-engine 2.1.19.
func TestSunAgreesWithEphemerides(t *testing.T) {
	for _, c := range []struct {
		place, utc                              string
		latitude, longitude, elevation, azimuth float64
	}{
		{"Golden", "2003-10-17 19:30:30", 39.742476, -105.1786, 39.872, 194.340},
		{"London", "2024-06-21 12:00:00", 51.5074, -0.1278, 61.925, 178.814},
		{"Sydney", "2024-06-21 02:00:00", -33.8688, 151.2093, 32.686, 359.181},
		{"Tromsø, midnight sun", "2024-06-21 22:45:00", 69.6492, 18.9553, 3.081, 359.725},
		{"Tromsø, polar night", "2024-12-21 10:45:00", 69.6492, 18.9553, -3.091, 180.587},
		{"Quito", "2024-03-20 13:00:00", -0.1807, -78.4678, 24.705, 89.737},
		{"Tokyo, night", "2024-12-21 12:00:00", 35.6762, 139.6503, -53.472, 278.429},
	} {
		elevation, azimuth := Angles(At(c.longitude, unix(t, c.utc)).Sun.Direction(c.latitude))
		miss := max(math.Abs(elevation-c.elevation), math.Abs(azimuth-c.azimuth))
		t.Logf("%s: off by %.4f°", c.place, miss)
		if miss > 0.1 {
			t.Errorf("%s: got %.3f, %.3f; want %.3f, %.3f", c.place, elevation, azimuth, c.elevation, c.azimuth)
		}
	}
}

func TestMoonCoversTheSunAtAnEclipse(t *testing.T) {
	sky := At(-104, unix(t, "2024-04-08 18:17:00"))
	if d := math.Hypot(sky.Sun.HourAngle-sky.Moon.HourAngle, sky.Sun.Declination-sky.Moon.Declination); d > 2 {
		t.Errorf("the moon is %.1f° from the sun", d)
	}
	if phase := At(0, unix(t, "2025-03-14 06:58:00")).MoonPhase; math.Abs(phase-0.5) > 0.01 {
		t.Errorf("the phase at a lunar eclipse is %.3f, want 0.5", phase)
	}
}

func TestHoursFromNoonInvertsTheElevation(t *testing.T) {
	hour := 12 + HoursFromNoon(4, 52, 15)
	if elevation, azimuth := Angles(Authored(hour, 15, 0).Sun.Direction(52)); math.Abs(elevation-4) > 1e-9 || azimuth < 270 {
		t.Errorf("at %.2f h the sun is at %.3f, %.3f; want 4° high in the north-west", hour, elevation, azimuth)
	}
	if night, day := HoursFromNoon(0, 80, -23), HoursFromNoon(0, 80, 23); night != 0 || day != 12 {
		t.Errorf("polar night and day last %v and %v hours from noon", night, day)
	}
}
