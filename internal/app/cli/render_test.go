//go:build cgo

package cli

import (
	"image"
	"image/gif"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/glcontext"
)

const renderWorld = `{"format": 1, "places": [
	{"id": "dry"},
	{"id": "wet", "weather": {"preset": "rain"}, "occasions": [{"preset": "rain", "from": "01-01", "to": "02-01"}]}]}`

// renderer returns a function that draws small pictures of a world in a new folder, and returns the file's bytes.
func renderer(t *testing.T) func(output string, args ...string) string {
	gl, err := glcontext.Headless()
	testkit.Need(t, err)
	gl.Destroy()
	inFolder(t)
	save(t, "sky.json", renderWorld)
	return func(output string, args ...string) string {
		t.Helper()
		succeed(t, append([]string{"render", "sky.json", "-o", output, "--size", "64x36", "--quality", "performance"}, args...)...)
		data, _ := os.ReadFile(output) // numbered frames leave none
		return string(data)
	}
}

func TestRenderAPicture(t *testing.T) {
	render := renderer(t)
	dry, wet := render("a.png"), render("a.png", "--place", "wet")
	if config, format, err := image.DecodeConfig(strings.NewReader(dry)); err != nil || format != "png" || config.Width != 64 || config.Height != 36 {
		t.Errorf("got a %s of %+v: %v", format, config, err)
	}
	if dry == wet || render("b.png", "--preset", " Rain") != wet || render("b.png", "--place", "wet", "--preset", "clear") != dry {
		t.Error("--preset does not give the picture of a place in that weather")
	}
	for _, args := range [][]string{{"--mood", "Sunset"}, {"--camera", "-9,5,20"}, {"--look-at", "9,0,0"}, {"--at", "60"}, {"--fov", "70"}} {
		if render("c.png", args...) == dry {
			t.Errorf("%q changes nothing", args)
		}
	}
}

func TestRenderAView(t *testing.T) {
	render := renderer(t)
	want := render("a.png", "--camera", "0,30,20", "--look-at", "0,0,-5", "--fov", "70")
	save(t, "sky.json", `{"format": 2, "places": [{"id": "dry", "views": [{"id": "Tower", "eye": [0, 30, 20], "target": [0, 0, -5], "fov": 70}]}]}`)
	if render("b.png", "--view", "tower") != want || render("b.png", "--view", "tower", "--fov", "45") == want {
		t.Error("--view does not give the view's camera, or --fov does not override it")
	}
	refuse(t, exitFailure, `no view "gate"; choose from "Tower"`, "render", "sky.json", "-o", "c.png", "--view", "gate")
}

func TestRenderAContactSheet(t *testing.T) {
	render := renderer(t)
	sheet, format, err := image.Decode(strings.NewReader(render("sheet.JPG", "--sheet", "--preset", "clear,rain,clear", "--mood", "noon,sunset")))
	testkit.OK(t, err)
	if size := sheet.Bounds().Size(); format != "jpeg" || size.X/64 != 3 || size.Y/36 != 4 {
		t.Errorf("three rows of two, with labels, make a %s of %v", format, size)
	}
}

func TestRenderAnAnimation(t *testing.T) {
	render := renderer(t)
	animation, err := gif.DecodeAll(strings.NewReader(render("rain.gif", "--place", "wet", "--seconds", "0.1", "--fps", "30")))
	testkit.OK(t, err)
	if !slices.Equal(animation.Delay, []int{3, 4, 3}) || slices.Equal(animation.Image[0].Pix, animation.Image[1].Pix) {
		t.Errorf("the delays are %v, or the frames are alike", animation.Delay)
	}
	render("rain.png", "--place", "wet", "--at", "100", "--seconds", "1", "--fps", "2")
	if names, _ := filepath.Glob("rain*.png"); !slices.Equal(names, []string{"rain-0001.png", "rain-0002.png"}) {
		t.Fatalf("wrote %q", names)
	}
	if load(t, "rain-0002.png") != render("still.png", "--place", "wet", "--at", "100.5") {
		t.Error("the second frame is not the picture of its instant")
	}
}

func TestRenderAClipFromAView(t *testing.T) {
	render := renderer(t)
	save(t, "sky.json", `{"format": 2, "places": [{"id": "keep", "views": [{"id": "tower", "eye": [0, 30, 20], "target": [0, 0, -5]}],
		"clips": [{"id": "dusk", "length": 40, "keys": [{"at": 0, "hour": 14}, {"at": 20, "hour": 23}]}]}]}`)
	whole, err := gif.DecodeAll(strings.NewReader(render("clip.gif", "--clip", "dusk", "--view", "tower", "--speed", "10", "--fps", "1")))
	testkit.OK(t, err)
	testkit.Equal(t, len(whole.Image), 4)

	render("clip.png", "--clip", "dusk", "--view", "tower", "--speed", "20", "--fps", "1", "--seconds", "2")
	at20 := render("still.png", "--clip", "dusk", "--at", "0:20", "--camera", "0,30,20", "--look-at", "0,0,-5")
	if load(t, "clip-0002.png") != at20 || load(t, "clip-0001.png") == at20 {
		t.Error("the frames are not those of the clip's instants, from the view")
	}
}

func TestAGIFOfALongClipIsMadeSmallEnough(t *testing.T) {
	for length, want := range map[float64]image.Point{60: {640, 360}, 180: {432, 243}} {
		command := renderCmd{Output: "clip.gif", FPS: 25, Speed: 1}
		testkit.OK(t, command.runToClipsEnd(timeline{length: length}, 0))
		testkit.Equal(t, command.size(), want)
		testkit.Equal(t, *command.Seconds, length)
	}
}

func TestRenderRefusals(t *testing.T) {
	inFolder(t)
	save(t, "sky.json", renderWorld)
	save(t, "a.png", "kept")
	for _, c := range []struct {
		status        int
		args, message string
	}{
		{exitUsage, "-o a.bmp", "must end in .png"},
		{exitUsage, "-o a.png --size 640", "write WxH"},
		{exitUsage, "-o a.png --size 0x9000", "from 1 to 8192"},
		{exitUsage, "-o a.png --quality best", "choose one of performance"},
		{exitUsage, "-o a.png --mood dusk", "choose dawn"},
		{exitUsage, "-o a.png --preset rain,snow", "add --sheet"},
		{exitUsage, "-o a.png --camera 1,2,3 --look-at 1,2,3", "stands on the point"},
		{exitUsage, "-o a.png --camera 1e30,2,3", "within 1,000,000 m"},
		{exitUsage, "-o a.png --seconds NaN", "must be above 0"},
		{exitUsage, "-o a.png --seconds 1 --sheet", "still picture"},
		{exitUsage, "-o a.gif --seconds 1 --fps 60", "at most 50"},
		{exitUsage, "-o a.gif --seconds 600", "500 million pixels"},
		{exitFailure, "-o a.png --preset strom", `the nearest is "storm"`},
		{exitFailure, "-o a.png --place moon", "moon"},
	} {
		refuse(t, c.status, c.message, append([]string{"render", "sky.json"}, strings.Fields(c.args)...)...)
	}
	if load(t, "a.png") != "kept" {
		t.Error("a refusal spoilt the file that was there")
	}
}
