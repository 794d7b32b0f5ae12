package viewport

import (
	"image"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/weather"
)

func lookKey(key string, value any) edit {
	return func(p *weather.Place) { weather.Schema().Find("places.look").Find(key).Set(&p.Look, value) }
}

func drive(d weather.Drive) edit { return func(p *weather.Place) { p.Weather.Drive = d } }

func darkness(p image.Image) float64 { return -brightness(p) }

func redness(p image.Image) float64 {
	return meanOver(p, func(r, _, b float64) float64 { return r - b })
}

func variance(p image.Image) float64 {
	mean := meanOver(p, func(_, g, _ float64) float64 { return g })
	return meanOver(p, func(_, g, _ float64) float64 { return (g - mean) * (g - mean) })
}

func TestEveryLookKeyDoesItsJob(t *testing.T) {
	intoSun := Camera{Eye: mgl32.Vec3{14, 2, -24}, Target: mgl32.Vec3{4, 5, -6}, FOV: 70}
	foggy, wet := lookKey("fogDensity", 0.02), lookKey("puddles", 1.0)
	cases := map[string]struct {
		value  any
		raises func(image.Image) float64 // nil where the change has no one direction
		given  edit
		camera Camera
	}{
		"sunIntensity":         {value: 6.0, raises: brightness},
		"sunColor":             {value: []float64{1, 0.3, 0.1}, raises: redness},
		"ambientIntensity":     {value: 2.0, raises: brightness},
		"shadowStrength":       {value: 0.2, raises: brightness},
		"shadowSoftness":       {value: 12.0},
		"fogDensity":           {value: 0.03, raises: func(p image.Image) float64 { return -variance(p) }},
		"fogColor":             {value: []float64{1, 0.3, 0.1}, raises: redness, given: foggy},
		"fogHeight":            {value: 2.0, raises: colourfulness, given: foggy},
		"fogGlow":              {value: 2.0, raises: brightness, given: foggy, camera: intoSun},
		"fogVolumetric":        {value: 2.0, raises: brightness, given: foggy, camera: intoSun},
		"skyHaze":              {value: 1.0, raises: redness},
		"cloudCover":           {value: 0.9, raises: redness},
		"rain":                 {value: 1.0},
		"snow":                 {value: 1.0},
		"dust":                 {value: 1.0},
		"wetness":              {value: 1.0, raises: darkness},
		"puddles":              {value: 1.0},
		"snowCover":            {value: 1.0, raises: brightness},
		"saturation":           {value: 1.5, raises: colourfulness},
		"contrast":             {value: 1.4, raises: variance},
		"exposure":             {value: -1.0, raises: darkness},
		"reflectionScale":      {value: 0.0, raises: darkness, given: wet},
		"reflectionSaturation": {value: 0.0, raises: redness, given: wet},
		"windSpeed":            {value: 8.0},
		"windFrom":             {value: 90.0},
		"gusts":                {value: 1.0, given: lookKey("rain", 1.0)},
	}
	for _, row := range weather.Schema().Find("places.look").Fields {
		c, ok := cases[row.Key]
		if !ok {
			if row.Key != "soundVolume" {
				t.Errorf("the look's %s has no case", row.Key)
			}
			continue
		}
		picture := func(edits ...edit) *image.RGBA {
			if c.given != nil {
				edits = append([]edit{c.given}, edits...)
			}
			f := villageFrame(t, edits...)
			f.Camera = c.camera
			return draw(t, f)
		}
		before, after := picture(), picture(lookKey(row.Key, c.value))
		if share := changedShare(before, after, 6); share < 0.01 {
			t.Errorf("%s visibly changes only %.2f%% of the picture", row.Key, 100*share)
		}
		if c.raises != nil && c.raises(after) <= c.raises(before) {
			t.Errorf("%s moves the picture the wrong way, from %.1f to %.1f", row.Key, c.raises(before), c.raises(after))
		}
	}
}

func TestEachDriveChangesThePictureAndGivesItBack(t *testing.T) {
	at := float64(someTime)
	for strike := range villageFrame(t, preset("storm")).Weather.Strikes(at, at+600) {
		if at = strike.Time + 0.02; vec3(strike.Position).Len() < 1000 {
			break
		}
	}
	picture := func(name string, d weather.Drive) *image.RGBA {
		f := villageFrame(t, lookKey("puddles", 0.5), preset(name), drive(d))
		f.Time, f.Speed = at, 1
		return draw(t, f)
	}
	undriven := picture("clear", weather.DriveAll)
	if share := changedShare(undriven, picture("storm", 0), 1); share > 0 {
		t.Errorf("with every drive off, a storm still changes %.2f%% of the picture", 100*share)
	}
	for d := weather.Drive(1); d < weather.DriveAll; d <<= 1 {
		name, _ := d.MarshalJSON()
		if share := changedShare(undriven, picture("storm", d), 4); (share > 0.01) != (d != weather.DriveSound) {
			t.Errorf("the drive %s changes %.2f%% of the picture", name, 100*share)
		}
	}
}

func TestAStormIsDarkerAndGreyerThanClear(t *testing.T) {
	for _, q := range []weather.Quality{weather.Performance, weather.High} {
		clearSky, storm := villageFrame(t), villageFrame(t, preset("storm"))
		clearSky.Quality, storm.Quality = q, q
		clearSky.Size, storm.Size = image.Pt(480, 270), image.Pt(480, 270)
		a, b := draw(t, clearSky), draw(t, storm)
		if brightness(b) > 0.85*brightness(a) || colourfulness(b) > 0.5*colourfulness(a) {
			t.Errorf("%v: brightness goes from %.0f to %.0f, and colour from %.0f to %.0f",
				q, brightness(a), brightness(b), colourfulness(a), colourfulness(b))
		}
	}
}

func TestUnweatheredShowsTheAuthoredLook(t *testing.T) {
	still := drive(weather.DriveAll &^ weather.DriveWind) // the clouds keep the place that the wind has given them
	f := villageFrame(t, preset("storm"), still, func(p *weather.Place) { p.Volumes = []weather.Volume{weather.NewVolume()} })
	f.Unweathered = true
	if share := changedShare(draw(t, f), draw(t, villageFrame(t, still)), 0); share > 0 {
		t.Errorf("%.2f%% of the picture differs from clear weather", 100*share)
	}
}

func TestNoWeatherIsMuddyOrBurntOut(t *testing.T) {
	for _, name := range []string{"clear", "storm", "snow_heavy"} {
		for _, m := range weather.Moods() {
			if got := brightness(draw(t, villageFrame(t, preset(name), mood(m)))); got < 35 || got > 215 {
				t.Errorf("%s at %s has a brightness of %.0f", name, m, got)
			}
		}
	}
}

// A NaN shows as black, and spreads through the blurs.
func TestTheLimitsOfTheLookDrawNoHoles(t *testing.T) {
	mayBeBlack := map[string]bool{"exposure": true, "ambientIntensity": true, "fogColor": true}
	for _, row := range weather.Schema().Find("places.look").Fields {
		for _, limit := range []float64{row.Min, row.Max} {
			var value any = limit
			if strings.HasSuffix(row.Key, "Color") {
				value = []float64{limit, limit, limit}
			}
			if limit == row.Min && mayBeBlack[row.Key] || row.Key == "contrast" || row.Key == "saturation" {
				continue
			}
			f := villageFrame(t, lookKey("puddles", 0.5), lookKey(row.Key, value))
			black := meanOver(draw(t, f), func(r, g, b float64) float64 { return 1 - min(1, max(r+g+b-3, 0)) })
			if black > 0.001 {
				t.Errorf("%s at %v leaves %.1f%% of the picture black", row.Key, value, 100*black)
			}
		}
	}
}
