package weather_test

import (
	"fmt"
	"log"

	"github.com/squall/squall/weather"
)

const harbour = `{
  "format": 1,
  "name": "Harbour",
  "presets": {
    "sandstorm": {"sun": 0.5, "fogDensity": 10, "fogTint": [0.82, 0.62, 0.38],
                  "fogTintAmount": 0.85, "saturation": 0.8, "exposure": 0.4}
  },
  "places": [{
    "id": "quay",
    "look": {"sunIntensity": 3, "fogDensity": 0.004},
    "weather": {"preset": "clear", "sequence": ["clear", "mist", "rain"],
                "hold": 8, "duration": 10, "epochSeconds": 1800000000},
    "volumes": [{
      "id": "shower", "profile": "precipitation.2", "kind": "rain", "seed": 42, "intensity": 0.7,
      "position": [0, 4, 0], "bounds": [6, 4, 6], "wind": [0.5, -0.2], "epochSeconds": 1800000000,
      "cycle": {"clearSeconds": 4, "wetSeconds": 4, "transitionSeconds": 2}
    }]
  }]
}`

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}

// A game loads a world once, and then asks about any instants, in any order.
func Example() {
	world, err := weather.Load([]byte(harbour))
	if err != nil {
		log.Fatal(err)
	}
	quay, err := world.Sampler("quay")
	if err != nil {
		log.Fatal(err)
	}
	for _, t := range []float64{1800000017, 1800000004, 1800000040} { // in a game: weather.Seconds(time.Now())
		now := quay.At(t)
		fmt.Printf("%-5s sun %.4f rain %.1f\n", now.State, now.Look.SunIntensity, now.Look.Rain)
	}
	// Output:
	// mist  sun 1.3962 rain 0.0
	// clear sun 3.0000 rain 0.0
	// rain  sun 0.2400 rain 0.5
}

// Every problem is reported at once, by its path.
func ExampleLoad_problems() {
	_, err := weather.Load([]byte(`{"format": 1, "places": [
		{"id": "quay", "weather": {"preset": "strom"}, "volumes": [{"intensity": 1.4}]}]}`))
	fmt.Println(err)
	// Output:
	// places[0].volumes[0].intensity: 1.4 is outside 0–1
	// places[0].weather.preset: "strom" is not a preset; the nearest is "storm"
}

// A world can be made in code, with presets of its own.
func ExampleNew() {
	crater := weather.NewPlace("crater")
	crater.Weather.Preset = "ashfall"
	world := must(weather.New(
		weather.Document{Format: weather.Format, Places: []weather.Place{crater}},
		weather.WithPresets(map[string]weather.Preset{"ashfall": {"sun": 0.2, "dust": 1, "fogTint": weather.Color{0.3, 0.28, 0.27}}}),
	))
	now := must(world.Sample("crater", 0))
	fmt.Println(now.State, now.Look.Dust)
	// Output: ashfall 1
}

// A game calls for a storm, and hands the place back a minute later.
func ExampleWorld_WithCues() {
	const now = 1800000000
	world := must(weather.Load([]byte(harbour)))
	directed := must(world.WithCues("quay",
		weather.Cue{At: now, Target: "storm", Duration: 10},
		weather.Cue{At: now + 60, Duration: 10},
	))
	quay := must(directed.Sampler("quay"))
	fmt.Println(quay.At(now+2).Turn, quay.State(now+30), quay.State(now+75))
	// Output: {clear storm 0.2} storm mist
}

// The same conditions drive a look in the game's own units, here lux.
func ExampleLook_Driven() {
	storm := must(must(weather.Load([]byte(harbour))).Preset("storm"))
	mine := weather.Look{SunIntensity: 100_000, FogDensity: 0.001}
	driven := mine.Driven(storm, weather.DriveLights)
	fmt.Println(driven.SunIntensity, driven.FogDensity)
	// Output: 3000 0.001
}

// A pool gives a volume's drops each frame, ready for a vertex buffer.
func ExampleDropPool() {
	quay := must(must(weather.Load([]byte(harbour))).Sampler("quay"))
	shower := quay.Place().Volumes[0]
	pool := weather.NewDropPool(weather.High)
	for _, t := range []float64{1800000002, 1800000005, 1800000007} {
		drops := pool.Sample(&shower, t) // x, y, z, opacity, x, y, z, opacity, …
		fmt.Println(len(drops)/4, "drops")
	}
	// Output:
	// 0 drops
	// 717 drops
	// 1434 drops
}

// Thunder follows each strike at the speed of sound.
func ExampleSampler_Strikes() {
	world := must(weather.Load([]byte(`{"format": 1, "places": [{"id": "moor", "weather": {"preset": "storm"}}]}`)))
	listener := weather.Vec3{0, 2, 0}
	for strike := range must(world.Sampler("moor")).Strikes(0, 20) {
		fmt.Printf("flash at %.1f s, thunder at %.1f s\n", strike.Time, strike.ThunderAt(listener))
	}
	// Output:
	// flash at 3.0 s, thunder at 8.9 s
	// flash at 11.0 s, thunder at 13.8 s
	// flash at 14.6 s, thunder at 24.5 s
	// flash at 16.3 s, thunder at 18.0 s
}
