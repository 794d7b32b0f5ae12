package viewport

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"math"
	"strings"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/tests/gltest"
	"github.com/squall/squall/weather"
)

// variedFrames differ, each from the last, in something that a cache must notice.
func variedFrames(t *testing.T) []Frame {
	f := villageFrame(t, lookKey("puddles", 0.5))
	frames := []Frame{f}
	for _, change := range []func(){
		func() { f.Time += 400 },
		func() { f.Camera = f.Camera.Orbit(0.3, 0.1) },
		func() { f.Weather = villageFrame(t, lookKey("puddles", 0.5), lookKey("skyHaze", 1.0)).Weather },
		func() { f.Weather = villageFrame(t, mood(weather.Sunset)).Weather },
		func() { f.Weather = villageFrame(t, mood(weather.Night)).Weather },
		func() { f.Quality = weather.Balanced },
		func() { f.Weather = villageFrame(t, preset("storm")).Weather },
		func() { f.Quality = weather.High },
		func() { f.Size = image.Pt(101, 67) },
		func() { f.Hidden.Scene = true },
		func() { f.Hidden.Scene, f.Scene = false, yard() },
	} {
		change()
		frames = append(frames, f)
	}
	return frames
}

func TestAPictureDoesNotDependOnThoseBeforeIt(t *testing.T) {
	frames := variedFrames(t)
	var forwards []*image.RGBA
	for _, f := range frames {
		forwards = append(forwards, draw(t, f))
	}
	for i := len(frames) - 1; i >= 0; i-- {
		if !bytes.Equal(draw(t, frames[i]).Pix, forwards[i].Pix) {
			t.Errorf("frame %d differs when it is reached backwards", i)
		}
		if i > 0 && bytes.Equal(forwards[i].Pix, forwards[i-1].Pix) {
			t.Errorf("frame %d is the same as the one before", i)
		}
	}
}

func TestGLObjectsAreFreed(t *testing.T) {
	var counts [2]int
	for round := range counts {
		for _, f := range variedFrames(t) {
			draw(t, f)
		}
		counts[round] = renderer(t).Objects()
	}
	if counts[0] == 0 || counts[0] != counts[1] {
		t.Errorf("the same frames leave %d objects, and then %d", counts[0], counts[1])
	}
}

// Missing the relay changes no pixel, but doubles a frame's time on software GL.
func TestTheBusiestShadersFitTheRelay(t *testing.T) {
	draw(t, villageFrame(t, mood(weather.Night), lookKey("puddles", 1.0), lookKey("snowCover", 0.3), lookKey("rain", 0.3)))
	onPainter(t, func(p *painter) error {
		if n := p.device.Driver.Unrelayed(); n > 0 {
			t.Errorf("%d programs read their uniforms the slow way", n)
		}
		return nil
	})
}

func TestRenderFillsPartOfALargerPictureOpaquely(t *testing.T) {
	f := villageFrame(t)
	large := image.NewRGBA(image.Rect(0, 0, 300, 200))
	area := image.Rectangle{Max: f.Size}.Add(image.Pt(30, 20))
	if err := renderer(t).Render(f, large.SubImage(area).(*image.RGBA)); err != nil {
		t.Fatal(err)
	}
	alone := draw(t, f)
	for y := range 200 {
		for x := range 300 {
			if got, want := large.RGBAAt(x, y), alone.RGBAAt(x-30, y-20); got != want || (got.A == 255) != image.Pt(x, y).In(area) {
				t.Fatalf("pixel %d, %d is %v, want %v", x, y, got, want)
			}
		}
	}
}

func TestAwkwardFramesDraw(t *testing.T) {
	for name, change := range map[string]func(*Frame){
		"one pixel":     func(f *Frame) { f.Size = image.Pt(1, 1) },
		"straight down": func(f *Frame) { f.Camera = Camera{Eye: mgl32.Vec3{0, 30, 0}} },
		"straight up":   func(f *Frame) { f.Camera = Camera{Eye: mgl32.Vec3{0, 2, 0}, Target: mgl32.Vec3{0, 30, 0}} },
		"underground":   func(f *Frame) { f.Camera = Camera{Eye: mgl32.Vec3{0, -900, 5}} },
		"from orbit":    func(f *Frame) { f.Camera = Camera{Eye: mgl32.Vec3{0, 2e4, 5}} },
		"far future":    func(f *Frame) { f.Time, f.Motion = 1e12, 1e12 },
		"before 1970":   func(f *Frame) { f.Time, f.Motion = -1e9, -1e9 },
	} {
		f := villageFrame(t, lookKey("puddles", 0.5))
		change(&f)
		if got := brightness(draw(t, f)); got < 60 {
			t.Errorf("%s: a day has a brightness of %.0f", name, got)
		}
	}
}

func TestBadFramesAreRefused(t *testing.T) {
	for message, change := range map[string]func(*Frame){
		"has no weather":        func(f *Frame) { f.Weather = nil },
		"not a finite number":   func(f *Frame) { f.Camera.Eye[0] = float32(math.NaN()) },
		"from 1 to 8192 pixels": func(f *Frame) { f.Size.X = MaxSide + 1 },
		"7680×4320 at most":     func(f *Frame) { f.Size = image.Pt(MaxSide, MaxSide) },
		"but the frame is":      func(f *Frame) { f.Size.X++ },
	} {
		f := villageFrame(t)
		picture := image.NewRGBA(image.Rectangle{Max: f.Size})
		change(&f)
		if err := renderer(t).Render(f, picture); err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %q", err, message)
		}
	}
}

func TestAClosedRendererSaysSo(t *testing.T) {
	ctx := gltest.Context(t)
	defer ctx.Destroy()
	r, err := New(ctx)
	if err != nil || r.Driver() == "" {
		t.Fatal(err)
	}
	r.Close()
	r.Close()
	f := villageFrame(t)
	if err := r.Render(f, image.NewRGBA(image.Rectangle{Max: f.Size})); !errors.Is(err, ErrClosed) {
		t.Errorf("got %v", err)
	}
}

func TestTheOverlayIsWhereTheCameraProjectsIt(t *testing.T) {
	green := color.NRGBA{0, 255, 0, 255}
	greenness := func(p image.Image) float64 {
		return meanOver(p, func(r, g, b float64) float64 { return g - max(r, b) })
	}
	for _, q := range []weather.Quality{weather.Performance, weather.High} {
		f := yardFrame(t, yard())
		f.Quality = q
		f.Overlay = Overlay{
			Lines:   []Line{{From: mgl32.Vec3{-4, 1.5, -1}, To: mgl32.Vec3{4, 1.5, -1}, Color: green, Width: 8}},
			Boxes:   []Box{{Min: mgl32.Vec3{2, 0.2, 0}, Max: mgl32.Vec3{3, 1, 20}, Color: green, Width: 8}},
			Handles: []Handle{{Position: mgl32.Vec3{0, 0.4, -1}, Color: green}},
		}
		open, edge, handle := patchAt(t, f, -3, 1.5, -1), patchAt(t, f, 2, 0.2, 1), patchAt(t, f, 0, 0.4, -1)
		if min(greenness(open), greenness(edge), greenness(handle)) < 250 {
			t.Errorf("%v: greenness is %.0f on the line, %.0f on the box and %.0f on the handle", q, greenness(open), greenness(edge), greenness(handle))
		}
		if behind, wall := greenness(patchAt(t, f, 0, 1.5, -1)), greenness(patchAt(t, f, 0.7, 0.9, 0)); behind > 100 || behind < wall+50 {
			t.Errorf("%v: behind the wall the line's greenness is %.0f, and the wall's is %.0f", q, behind, wall)
		}
	}
}
