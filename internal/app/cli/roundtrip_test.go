package cli

import (
	"os"
	"testing"

	"github.com/squall/squall/internal/app/sound"
	"github.com/squall/squall/internal/tests/testkit"
)

func saveSound(t *testing.T, path string, level float32) string {
	t.Helper()
	frames := make([]sound.Frame, 48_000)
	frames[100] = sound.Frame{level, level}
	save(t, path, string(sound.EncodeWAV(frames)))
	return load(t, path)
}

func TestSoundsOfOneNameStayApartUnderPortableNames(t *testing.T) {
	inFolder(t)
	const name = "rain #1 100%.WAV"
	first := saveSound(t, name, 0.5)
	succeed(t, "import", "h.squall", name)
	second := saveSound(t, name, 0.25)
	succeed(t, "import", "h.squall", name, "--place", `=SUM(1,"2")`)
	succeed(t, "export", "h.squall", "-o", "out/")
	if load(t, "out/sounds/rain-1-100.wav") != first || load(t, "out/sounds/rain-1-100-2.wav") != second {
		t.Error("one place's sound replaced the other's")
	}
}

func TestAPackageCanBeImportedButNotExportedOver(t *testing.T) {
	inFolder(t)
	loop := saveSound(t, "rain.wav", 0.5)
	succeed(t, "import", "h.squall", "rain.wav")
	for _, published := range []string{"package", "package.zip"} {
		succeed(t, "publish", "h.squall", "-o", published, quickly())
		succeed(t, "new", "copy.squall", "--template", "empty")
		testkit.WantText(t, succeed(t, "import", "copy.squall", published), "2 places")
		succeed(t, "export", "copy.squall", "-o", published+"-out/")
		if load(t, published+"-out/world.json") != load(t, "package/world.json") || load(t, published+"-out/sounds/rain.wav") != loop {
			t.Errorf("%s came back changed", published)
		}
		testkit.OK(t, os.Remove("copy.squall"))
	}
	refuse(t, exitFailure, "it belongs to a package", "export", "h.squall", "-o", "package")
	succeed(t, "check", "package")
}

func TestAWorldIsNotImportedWithAFileThatCannotBeUsed(t *testing.T) {
	inFolder(t)
	saveSound(t, "a.wav", 0.5)
	const sounding, sparkling = `"sound": {"rain": "a.wav"}`, `"emitters": [{"image": {"file": "a.wav"}}]`
	importWith := func(keys string) []string {
		save(t, "w.json", `{"format": 1, "places": [{"id": "a", `+keys+`}]}`)
		return []string{"import", "h.squall", "w.json"}
	}
	refuse(t, exitFailure, "PNG", importWith(sparkling)...)
	succeed(t, importWith(sounding)...)
	save(t, "a.wav", "a note")
	refuse(t, exitFailure, "w.json: a.wav: this is not a WAV", importWith(sounding)...)
	testkit.OK(t, os.Remove("a.wav"))
	succeed(t, importWith(sounding)...) // The project has its own copy.
}

func TestImportWarnsOfFlagsThatDoNothing(t *testing.T) {
	inFolder(t)
	r := squall(t, "import", "h.squall", "harbour.json", "--scale", "2", "--month", "2027-01")
	testkit.WantText(t, r.stderr, "flags for scenes do nothing", "flags for records do nothing")
}

func TestPublishRefusesAnUnreadableSoundWhicheverPartsItHas(t *testing.T) {
	inFolder(t)
	save(t, "rain.wav", "not a sound")
	save(t, "w.json", `{"format": 1, "places": [{"id": "a", "sound": {"rain": "rain.wav"}}]}`)
	refuse(t, exitFailure, "rain.wav", "publish", "w.json", "-o", "out", quickly())
}
