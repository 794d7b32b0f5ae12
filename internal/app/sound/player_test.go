package sound

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/weather"
)

// place returns the sampler of a place with the given keys. Its preset "dry" is rare lightning and nothing else.
func place(t *testing.T, keys string) *weather.Sampler {
	t.Helper()
	world, err := weather.Load([]byte(`{"format": 2, "presets": {"dry": {"lightning": 0.1, "wind": 0}}, "places": [{"id": "a", ` + keys + `}]}`))
	if err != nil {
		t.Fatal(err)
	}
	sampler, err := world.Sampler("")
	if err != nil {
		t.Fatal(err)
	}
	return sampler
}

// loneStrike returns a strike with no other near it in time, and a moment at its flash, 3,430 m to the west.
func loneStrike(t *testing.T) Moment {
	t.Helper()
	sampler := place(t, `"weather": {"preset": "dry"}`)
	for strike := range sampler.Strikes(1.8e9, 1.8e9+3600) {
		if len(slices.Collect(sampler.Strikes(strike.Time-longestDelay, strike.Time+longestDelay))) == 1 {
			listener := strike.Position
			listener[0] -= 3430
			return Moment{Sampler: sampler, Time: strike.Time, Listener: listener, Right: weather.Vec3{1, 0, 0}}
		}
	}
	t.Fatal("no lone strike in an hour")
	return Moment{}
}

func TestThunderFrom3430MetresComesTenSecondsLateAndFromItsSide(t *testing.T) {
	frames := Mix(loneStrike(t), 12)
	onset := slices.IndexFunc(frames, func(f Frame) bool { return f != Frame{} })
	if onset < at(10) || onset > at(10.02) || peak(frames[:at(10.2)]) < 0.05 {
		t.Errorf("thunder starts at %g s and soon reaches %g", float64(onset)/SampleRate, peak(frames[:at(10.2)]))
	}
	var left, right float32
	for _, f := range frames {
		left, right = left+f[0]*f[0], right+f[1]*f[1]
	}
	if right < 2*left {
		t.Errorf("thunder on the right has the power %g on the left and %g on the right", left, right)
	}
}

func TestRainAndWindAreThoseOfTheListenersPoint(t *testing.T) {
	sampler := place(t, `"storms": [{"id": "s", "preset": "storm", "radius": 400, "path": [[0, 0]], "epochSeconds": 0, "duration": 600}]`)
	inside := levelsAt(Moment{Sampler: sampler, Time: 300})
	outside := levelsAt(Moment{Sampler: sampler, Time: 300, Listener: weather.Vec3{2000, 0, 0}})
	if inside.rain != 1 || outside.rain != 0 || math.Abs(inside.windSpeed/outside.windSpeed-3.2) > 1e-9 {
		t.Errorf("inside the storm the levels are %+v, and 2 km away %+v", inside, outside)
	}
}

func TestOnlyPlayingThroughItStartsThunder(t *testing.T) {
	flash := loneStrike(t)
	for _, c := range []struct {
		name    string
		playing bool
		seconds []float64
		peals   int
	}{
		{"playing", true, []float64{9.8, 9.9, 10.1, 10.1, 10.2}, 1},
		{"scrubbing to and fro", false, []float64{9.9, 10.1, 9.9, 10.1}, 0},
		{"jumping over it", true, []float64{-0.1, 0.1, 10.5, 10.6}, 0},
		{"rewinding", true, []float64{10.1, 9.9, 0.1, -0.1}, 0},
	} {
		p := NewPlayer()
		for _, second := range c.seconds {
			m := flash
			m.Time, m.Playing = m.Time+second, c.playing
			p.Hear(m)
		}
		if len(p.synth.peals) != c.peals {
			t.Errorf("%s started %d peals, want %d", c.name, len(p.synth.peals), c.peals)
		}
	}
}

func TestALoopPlaysAtTheRainVolume(t *testing.T) {
	const shower = `"volumes": [{"profile": "precipitation.1", "kind": "rain", "intensity": 0.6, "position": [%d, 0, 0], "bounds": [5, 5, 5]}]`
	hum := &Clip{rate: SampleRate, frames: slices.Repeat([]Frame{{0.5, 0.5}}, 100)}
	for keys, want := range map[string]float64{
		`"weather": {"preset": "rain"}, "look": {"soundVolume": 0.8, "windSpeed": 0}`: 0.8 * 0.5,
		`"weather": {"preset": "storm"}, "look": {"soundVolume": 0}`:                  0,
		`"weather": {"preset": "storm", "drive": ["rain", "wind", "lightning"]}`:      0,
		`"weather": {"preset": "dry"}, ` + fmt.Sprintf(shower, 0):                     0.6,
		`"weather": {"preset": "dry"}, ` + fmt.Sprintf(shower, 500):                   0,
	} {
		got := peak(Mix(Moment{Sampler: place(t, keys), Loops: Loops{Rain: hum}}, 0.2)) / 0.5
		if math.Abs(got-want) > 1e-6 {
			t.Errorf("%s: the gain is %g, want %g", keys, got, want)
		}
	}
	windy := Moment{Sampler: place(t, `"look": {"windSpeed": 14, "gusts": 0}`), Loops: Loops{Wind: hum}}
	if got := peak(Mix(windy, 0.2)); math.Abs(got-0.25) > 1e-6 {
		t.Errorf("a wind loop at 14 m/s peaks at %g, want half of its 0.5", got)
	}
}

func TestShelterMuffles(t *testing.T) {
	open := steady(levels{rain: 1, volume: 1, openness: 1}).take(1)
	covered := steady(levels{rain: 1, volume: 1}).take(1)
	if level, high := loudness(covered)/loudness(open), treble(covered)/treble(open); level < 0.2 || level > 0.5 || high > level/3 {
		t.Errorf("under cover, %g of the sound and %g of its treble are left", level, high)
	}
}

func TestReadStreamsWholeFrames(t *testing.T) {
	m := Moment{Sampler: place(t, `"weather": {"preset": "rain"}`)}
	p, twin := NewPlayer(), NewPlayer()
	p.Hear(m)
	twin.Hear(m)
	want := twin.synth.take(0.1)
	data := make([]byte, len(want)*FrameBytes+3)
	n, err := p.Read(data)
	right := math.Float32frombits(le.Uint32(data[n-4:]))
	if n != len(data)-3 || err != nil || right != want[len(want)-1][1] || right == 0 {
		t.Errorf("read %d bytes ending in %g, %v", n, right, err)
	}
}

func TestABadLoopIsNamedAndTheOtherStillLoads(t *testing.T) {
	files := map[string][]byte{"roof.ogg": toneOgg(t), "gale.wav": []byte("ID3")}
	loops, err := LoadLoops(weather.Sound{Rain: "roof.ogg", Wind: "gale.wav"}, func(path string) ([]byte, error) { return files[path], nil })
	if loops.Rain == nil || loops.Wind != nil || err == nil || !strings.HasPrefix(err.Error(), "gale.wav: the sound is MP3") {
		t.Errorf("got %v, %v", loops, err)
	}
}
