package weather_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

func utf16File(text string, order binary.AppendByteOrder) (file []byte) {
	for _, unit := range utf16.Encode([]rune("\ufeff" + text)) {
		file = order.AppendUint16(file, unit)
	}
	return file
}

func TestDocumentsAsPeopleSaveThemReadLikeCleanOnes(t *testing.T) {
	respelled := func(pairs ...string) []byte { return []byte(strings.NewReplacer(pairs...).Replace(harbour)) }
	want := string(must(weather.Load([]byte(harbour))).JSON())
	for name, file := range map[string][]byte{
		"byte-order mark":   []byte("\ufeff" + harbour),
		"UTF-16LE":          utf16File(harbour, binary.LittleEndian),
		"UTF-16BE":          utf16File(harbour, binary.BigEndian),
		"CRLF and tabs":     respelled("\n", "\r\n", "  ", "\t"),
		"names' case":       respelled(`"mist"`, `" Mist "`, `"sandstorm"`, `"SandStorm"`, `"rain"`, `"RAIN"`, "precipitation", "Precipitation"),
		"keys' case":        respelled("fogDensity", "FogDensity", "places", "PLACES", "epochSeconds", "epochseconds"),
		"RFC 3339":          respelled("1800000000", `"2027-01-15T08:00:00Z"`),
		"an offset":         respelled("1800000000", `"2027-01-15 09:00:00+01:00"`),
		"exponents":         respelled("1800000000", "1.8e9", "42", "42.0"),
		"a joined sequence": respelled(`["clear", "mist", "rain"]`, `"clear, mist ,rain,"`),
		"a null target":     respelled(`"hold"`, `"target": null, "hold"`),
		"every drive":       respelled(`"hold"`, `"drive": "all", "hold"`),
		"negative zero":     respelled("[0, 4, 0]", "[-0, 4, -0.0]"),
	} {
		if bytes.Equal(file, []byte(harbour)) {
			t.Fatalf("%s: the variant is the original", name)
		}
		if weather.KindOf(file) != weather.WorldFile {
			t.Errorf("%s: not taken for a world", name)
		}
		if world, err := weather.Load(file); err != nil {
			t.Errorf("%s: %v", name, err)
		} else if diff := cmp.Diff(want, string(world.JSON())); diff != "" {
			t.Errorf("%s reads differently:\n%s", name, diff)
		}
	}
}

func TestWhatIsNotJSONGetsLineColumnAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"":                              "line 1, column 1: the file is empty",
		"{\n \"hold\": 0,7\n}":          "line 2, column 11: 0,7 has a decimal comma; write 0.7",
		`{"wind": [0,05, 1]}`:           "column 13: 05 seems to follow a decimal comma",
		"{\r\n\"é\": 1,\r\n}":           "line 2, column 7: a trailing comma stands before }",
		`{"a": [1, 2,]}`:                "column 12: a trailing comma stands before ]",
		`{“format”: 1}`:                 "column 2: “ is a curly quote",
		"{\"name\": \"Quay”,\n}":        "column 10: this text ends in a curly quote",
		`{'format': 1}`:                 "single quotes",
		`{format: 1}`:                   "found format where a key in double quotes should be",
		"{\n// rain\n}":                 "line 2, column 1: JSON has no comments",
		`{"a": 1 "b": 2}`:               "column 9: found \" where a comma or } should be",
		`{"a": True}`:                   "True must be written true",
		`{"a": .5}`:                     ".5 is not a JSON number",
		`{"a": 5s}`:                     "with no unit",
		`{"a": −5}`:                     "typographic minus",
		"{\"a\":\u00a05}":               "U+00A0 is a no-break",
		`{"a": rain}`:                   `write "rain"`,
		`{"a": "scenes\quay.glb"}`:      "backslash",
		`{"places": [{`:                 "cut short",
		`{"a": "\`:                      "no closing quote",
		`{} {}`:                         "where the end of the file should be",
		"{\n<<<<<<< HEAD\n}":            "merge conflict",
		"\x01\x02\x03":                  "binary data",
		`[1]`:                           "found a list where an object in { } should be",
		strings.Repeat(`{"a":`, 100000): "nested more than 32 deep",
	} {
		_, err := weather.Load([]byte(text))
		testkit.WantError(t, err, want)
	}
}

func TestBadValuesAreRefusedByPath(t *testing.T) {
	for members, want := range map[string]string{
		`"volumes": [{"intensity": 1.4}]`:            "places[0].volumes[0].intensity: 1.4 is outside 0–1",
		`"volumes": [{"bounds": [1, 0.4, 1]}]`:       "places[0].volumes[0].bounds[1]: 0.4 is outside 0.5–100",
		`"volumes": [{"wind": [0, -11]}]`:            "wind[1]: -11 is outside -10 to 10",
		`"volumes": [{"position": [0,5, 4, 0]}]`:     "position: has 4 values and needs 3; if it has a decimal comma",
		`"volumes": [{"seed": 4294967296}]`:          "seed: 4294967296 is outside 0–4294967295",
		`"volumes": [{"seed": -1}]`:                  "seed: -1 is outside",
		`"volumes": [{"seed": 1.5}]`:                 "seed: 1.5 is not a whole number",
		`"volumes": [{"epochSeconds": -1}]`:          "epochSeconds: -1 is outside",
		`"volumes": [{"epochSeconds": 1.8e12}]`:      "in milliseconds",
		`"volumes": [{"kind": "hail"}]`:              `kind: "hail" is unknown`,
		`"volumes": [{"profile": "fire.1"}]`:         "allowed: precipitation.1, precipitation.2",
		`"volumes": [{"cycle": {}}]`:                 `cycle: is refused with profile "precipitation.1"`,
		`"volumes": [{"profile":"precipitation.2"}]`: "cycle: is required",
		`"volumes": [{"id": "a"}, {"id": "A"}]`:      `volumes[1].id: "A" is already the id of places[0].volumes[0]`,
		`"look": {"fogDensty": 1}`:                   `look.fogDensty: unknown key; did you mean "fogDensity"?`,
		`"look": {"rain": 0, "Rain": 1}`:             "look.rain: the key is repeated",
		`"look": {"rain": NaN}`:                      "look.rain: NaN is not a finite number",
		`"look": {"rain": 1e999}`:                    "look.rain: 1e999 is not a finite number",
		`"look": {"rain": "0,5"}`:                    "decimal comma as a point (line 1, column 58)",
		`"look": {"rain": "n/a"}`:                    "should be (line 1",
		`"look": {"rain": null}`:                     "found null where a number (0–1) should be",
		`"weather": {"duration": 0}`:                 "duration: 0 is outside 0.1–86400",
		`"weather": {"preset": ""}`:                  "preset: is empty",
		`"weather": {"sequence": "clear,rian"}`:      `sequence[1]: "rian" is not a preset; the nearest is "rain"`,
		`"weather": {"drive": ["light"]}`:            `drive[0]: "light" is unknown; did you mean "lights"?`,
		`"cues": [{"at": "2027-01-15T08:00:00"}]`:    "has no time zone",
		`"cues": [{"at": "01/02/2027"}]`:             "is not a time",
		`"cues": [{"target": "sunny"}]`:              `cues[0].target: "sunny" is not a preset`,
		`"scene": "../town.glb"`:                     "scene.file: \"../town.glb\" is not a file inside",
		`"scene": "a/../../town.glb"`:                "is not a file inside",
		`"scene": "/town.glb"`:                       "is not a file inside",
		`"scene": "C:\\town.glb"`:                    "is not a file inside",
		`"scene": "https://example.com/town.glb"`:    "is not a file inside",
		`"volumes": [{"id": "a\nb"}]`:                "control character",

		`"volumes": [{"profile": "precipitation.2", "cycle": {"clearSeconds": 0.5}}]`:                        "clearSeconds: 0.5 is outside",
		`"volumes": [{"profile": "precipitation.2", "cycle": {"transitionSeconds": 601}}]`:                   "601 is outside 1–600",
		`"volumes": [{"profile": "precipitation.2", "cycle": {"clearSeconds": 50000, "wetSeconds": 40000}}]`: "the whole period is 90010 s",
		`"volumes": [{}` + strings.Repeat(",{}", 64) + `]`:                                                   "volumes: has 65 entries, and the limit is 64",
		`"volumes": [{"id": "` + strings.Repeat("é", 129) + `"}]`:                                            "longer than 128 characters",
	} {
		_, err := weather.Load(onePlace(members))
		testkit.WantError(t, err, want)
	}
	for text, want := range map[string]string{
		`{"places": [{"id": "a"}]}`:                                             "format: this key is required",
		`{"format": 1}`:                                                         "places: this key is required",
		`{"format": 1, "places": []}`:                                           "places: has 0 entries and needs at least 1",
		`{"format": 1, "places": [{}]}`:                                         "places[0].id: this key is required",
		`{"format": 1, "places": [{"id": "a"}, {"id": " A"}]}`:                  "places[1].id",
		`{"format": 1, "places": [{"id": "a"}], "presets": {"a": {}, "A": {}}}`: "presets.a: the key is repeated",
		`{"format": 1, "places": [{"id": "a"}], "presets": {"a": {"rain": 2}}}`: "presets.a.rain: 2 is outside 0–1",
	} {
		_, err := weather.Load([]byte(text))
		testkit.WantError(t, err, want)
	}
}

func TestEveryProblemIsReportedOnce(t *testing.T) {
	_, err := weather.Load([]byte(`{"format": 1, "colour": 1, "places": [
		{"id": 7, "look": {"rain": 2}, "weather": {"preset": "sunny"}, "volumes": [{"cycle": {}}]}]}`))
	problems, _ := errors.AsType[weather.Problems](err)
	var paths []string
	for _, p := range problems {
		paths = append(paths, p.Path)
	}
	want := []string{"colour", "places[0].id", "places[0].look.rain", "places[0].weather.preset", "places[0].volumes[0].cycle"}
	if diff := cmp.Diff(want, paths); diff != "" {
		t.Error(diff)
	}
}

func TestANewerFormatIsTheOnlyProblem(t *testing.T) {
	_, err := weather.Load([]byte(`{"format": 99, "tides": [], "places": [{"id": "a", "moons": 2}]}`))
	if want := fmt.Sprintf("format: 99 is newer than this Squall, which reads format %d; update Squall", weather.NewestFormat()); err == nil || err.Error() != want {
		t.Errorf("got %v, want %s", err, want)
	}
}

func TestLimits(t *testing.T) {
	_, err := weather.Load(make([]byte, param.MaxBytes+1))
	testkit.WantError(t, err, "larger than 64 MiB")

	_, err = weather.Load(onePlace(`"cues": [0` + strings.Repeat(",0", 9999) + `]`))
	if problems, _ := errors.AsType[weather.Problems](err); len(problems) != param.MaxProblems+1 {
		t.Errorf("10,000 bad cues gave %d problems", len(problems))
	}

	// A world that could be written out but never read again would lose work.
	cues := make([]weather.Cue, 10_000)
	for i := range cues {
		cues[i].Duration = 1
	}
	doc := weather.Document{Format: weather.Format}
	for i := range 50 {
		place := weather.NewPlace(string(rune('Ѡ' + 2*i)))
		place.Cues = cues
		doc.Places = append(doc.Places, place)
	}
	_, err = weather.New(doc)
	testkit.WantError(t, err, "would pass its limit of 64 MiB")
}

func TestValuesFromCodeAreCheckedToo(t *testing.T) {
	place := weather.NewPlace("here")
	place.Look.Exposure, place.Weather.Drive = math.Inf(1), 1<<15
	_, err := weather.New(weather.Document{Format: 1, Places: []weather.Place{place}, Presets: map[string]weather.Preset{
		"a": {"sun": "dim", "fogTint": []float64{1}, "moon": 1, "rain": nil}, "A": {},
	}})
	testkit.WantError(t, err, "look.exposure: +Inf is not a finite", "drive: 0x8000 has unknown flags", "presets.a: the name is repeated",
		"presets.a.sun: found dim", "presets.a.fogTint: found [1]", "presets.a.moon: unknown key", "presets.a.rain: found")
}

func TestZeroIsAValueAndALeftOutKeyTakesItsDefault(t *testing.T) {
	place := loadPlace(t, `"look": {"sunIntensity": 0}, "weather": {"hold": 0, "drive": []}, "volumes": [{"seed": 0, "enabled": false}]`).Place()
	want := weather.NewPlace("here")
	want.Volumes = []weather.Volume{weather.NewVolume()}
	want.Look.SunIntensity, want.Weather.Hold, want.Weather.Drive, want.Volumes[0].Seed, want.Volumes[0].Enabled = 0, 0, 0, 0, false
	again := must(weather.Parse(samplerOf(t, place).World().JSON())).Places[0]
	if diff := cmp.Diff(want, place) + cmp.Diff(want, again); diff != "" {
		t.Error(diff)
	}
	defaults := weather.Weather{Source: "manual", Preset: "clear", Duration: 6, Cycling: true, Hold: 20, Drive: weather.DriveAll}
	if diff := cmp.Diff(defaults, weather.NewPlace("").Weather); diff != "" {
		t.Error(diff)
	}
}

func TestKindOf(t *testing.T) {
	for text, want := range map[string]weather.FileKind{
		`{"format": 1, "places": [{"id": “a”}]}`:    weather.WorldFile,
		`{"kind": "snow", "intensity": 0,5}`:        weather.VolumeFile,
		`{"asset": {"version": "2.0"}}`:             weather.OtherFile,
		"time,temperature\n2027-01-15T08:00Z,3.5\n": weather.OtherFile,
	} {
		if got := weather.KindOf([]byte(text)); got != want {
			t.Errorf("%s: got kind %d, want %d", text, got, want)
		}
	}
}

func TestParseVolume(t *testing.T) {
	v := must(weather.ParseVolume([]byte(`{"kind": "Snow", "epochSeconds": 12}`)))
	if v.Kind != weather.Snow || v.EpochSeconds != 12 || !v.Enabled {
		t.Errorf("got %+v", v)
	}
	_, err := weather.ParseVolume([]byte(`{"intensity": 3, "cycle": {}}`))
	testkit.WantError(t, err, "intensity: 3 is outside 0–1", "cycle: is refused")
}

func TestEveryRowIsDocumented(t *testing.T) {
	var walk func(path string, row *param.Param)
	walk = func(path string, row *param.Param) {
		if row.Item != nil {
			walk(path, row.Item)
		}
		for _, field := range row.Fields {
			if field.Label == "" || !strings.HasSuffix(field.Help, ".") {
				t.Errorf("%s.%s needs a label and a sentence of help", path, field.Key)
			}
			if field.SliderMin < field.Min || field.SliderMax > field.Max {
				t.Errorf("%s.%s has a slider outside its range", path, field.Key)
			}
			walk(path+"."+field.Key, field)
		}
	}
	walk("", weather.Schema())
}

// Whatever loads must export canonically, load again, and give finite weather.
func FuzzLoad(f *testing.F) {
	f.Add([]byte(harbour), 1.8e9)
	f.Add(onePlace(`"scene": "a\\b.glb", "cues": [{"at": 1, "target": "snow"}, {"at": 2}], "daylight": {"mode": "real"}`), 3.0)
	f.Add(onePlace(`"weather": {"target": "dust", "sequence": "fog,sleet", "hold": 0, "drive": "fog,rain"}, "ground": {"soakSeconds": 0.1}`), -1e12)
	f.Fuzz(func(t *testing.T, data []byte, at float64) {
		world, err := weather.Load(data)
		if err != nil {
			return
		}
		again, err := weather.Load(world.JSON())
		if err != nil || !json.Valid(world.JSON()) || !bytes.Equal(world.JSON(), again.JSON()) {
			t.Fatalf("the export does not read back the same: %v\n%s", err, world.JSON())
		}
		sampler := must(world.Sampler(""))
		if _, err := json.Marshal([]any{sampler.At(at), sampler.Sky(at), sampler.WindTravel(at-5, at)}); err != nil {
			t.Fatal(err)
		}
	})
}
