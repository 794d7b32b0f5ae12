package viewport

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

func emitters(list ...weather.Emitter) edit { return func(p *weather.Place) { p.Emitters = list } }

// disc is an emitter of one still particle, a metre wide, at a height of 2 m.
func disc(z float64, tint weather.Color, blend float64) weather.Emitter {
	e := weather.NewEmitter()
	e.Position, e.Rate, e.Lifetime, e.Size, e.Speed, e.Wind = weather.Vec3{0, 2, z}, 1, particle.Range{1, 1}, particle.Range{1, 1}, particle.Range{}, 0
	e.Texture, e.Color, e.OverLife.Blend = "disc", tint, particle.Curve{{Value: blend}}
	return e
}

// closeUp looks along Z, from a place on that axis, at the point 2 m above the village's square.
func closeUp(t *testing.T, z float32, edits ...edit) Frame {
	t.Helper()
	f := villageFrame(t, edits...)
	f.Camera, f.Quality = Camera{Eye: mgl32.Vec3{0, 2, z}, Target: mgl32.Vec3{0, 2, 0}}, weather.Performance
	return f
}

func centreOf(picture *image.RGBA) color.RGBA { return picture.RGBAAt(96, 54) }

var pureRed, pureBlue = weather.Color{1, 0, 0}, weather.Color{0, 0, 1}

func TestOverlappingParticlesAreInOrderFromBothSides(t *testing.T) {
	pair := emitters(disc(0.3, pureRed, 1), disc(-0.3, pureBlue, 1))
	if c := centreOf(draw(t, closeUp(t, 3, pair))); c.R < 150 || c.B > 30 {
		t.Errorf("from the red side the centre is %v", c)
	}
	if c := centreOf(draw(t, closeUp(t, -3, pair))); c.B < 150 || c.R > 30 {
		t.Errorf("from the blue side the centre is %v", c)
	}
}

func TestBlendRunsFromAddingToCovering(t *testing.T) {
	dim := weather.Color{0.1, 0, 0}
	plain, added := draw(t, closeUp(t, 3)), draw(t, closeUp(t, 3, emitters(disc(0, weather.Color{0.1, 0.1, 0.1}, 0))))
	for i := range plain.Pix {
		const dither = 1
		if int(added.Pix[i])+dither < int(plain.Pix[i]) {
			t.Fatalf("blend 0 darkens byte %d from %d to %d", i, plain.Pix[i], added.Pix[i])
		}
	}
	if centreOf(added).R < centreOf(plain).R+10 {
		t.Errorf("blend 0 takes the centre only from %v to %v", centreOf(plain), centreOf(added))
	}
	behind := disc(-1, weather.Color{0, 5, 0}, 0)
	over := func(blend float64, others ...weather.Emitter) color.RGBA {
		return centreOf(draw(t, closeUp(t, 3, emitters(append(others, disc(0, dim, blend))...))))
	}
	if alone, half, whole := over(1), over(0.5, behind), over(1, behind); whole != alone || half.G < 200 {
		t.Errorf("over a green light it is %v at blend 1 and %v at 0.5; alone it is %v", whole, half, alone)
	}
}

func TestOnlyWhatCoversIsLitAndAllIsFogged(t *testing.T) {
	red := func(blend float64, edits ...edit) int {
		return int(centreOf(draw(t, closeUp(t, 3, append(edits, emitters(disc(0, pureRed, blend)))...))).R)
	}
	unlit := func(p *weather.Place) { p.Look.SunIntensity, p.Look.AmbientIntensity = 0, 0 }
	foggy := func(p *weather.Place) { p.Look.FogDensity, p.Look.FogColor = 10, weather.Color{} }
	if covering, adding := red(1, unlit), red(0, unlit); covering > 40 || adding < 200 {
		t.Errorf("in the dark, red is %d where it covers and %d where it adds", covering, adding)
	}
	if covering, adding := red(1, foggy), red(0, foggy); covering > 110 || adding > 110 {
		t.Errorf("in black fog, red is %d where it covers and %d where it adds", covering, adding)
	}
}

func TestParticlesFadeIntoWhatIsSolid(t *testing.T) {
	var greens []uint8
	for _, height := range []float64{-0.1, 0.03, 0.1, 0.6} {
		e := disc(0, weather.Color{0, 0.5, 0}, 0)
		e.Position[1] = height
		f := villageFrame(t, emitters(e))
		f.Scene, f.Camera = sheets(mgl32.Vec3{}, lawn(20)), Camera{Eye: mgl32.Vec3{0, 4, 0.01}}
		greens = append(greens, centreOf(draw(t, f)).G)
	}
	if greens[0]+2 > greens[1] || greens[1]+10 > greens[2] || greens[2]+10 > greens[3] {
		t.Errorf("rising out of the ground, its green goes %v", greens)
	}
}

// extent is the size of what an emitter with no blue covers of the empty sky.
func extent(t *testing.T, e weather.Emitter, eye mgl32.Vec3, atlas *sprite.Atlas) image.Point {
	t.Helper()
	f := closeUp(t, 0, emitters(e))
	f.Scene, f.Camera.Eye, f.Sprites = nil, eye, atlas
	with := draw(t, f)
	f.Hidden.Emitters = []int{0}
	without := draw(t, f)
	var area image.Rectangle
	for y := range f.Size.Y {
		for x := range f.Size.X {
			if int(without.RGBAAt(x, y).B)-int(with.RGBAAt(x, y).B) > 60 {
				area = area.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area.Size()
}

func TestBillboards(t *testing.T) {
	for billboard, want := range map[string]float64{particle.Facing: 1, particle.Upright: 2, particle.Stretched: 3} {
		e := disc(0, pureRed, 1)
		e.Billboard, e.Direction, e.Spread, e.Speed, e.Stretch = billboard, weather.Vec3{1, 0, 0}, 0, particle.Range{0.2, 0.2}, 10
		size := extent(t, e, mgl32.Vec3{0, 2 + 3.46, 2}, nil) // from 60° above
		if got := float64(size.X) / float64(size.Y); got < 0.88*want || got > 1.12*want {
			t.Errorf("%s is %v pixels, want %v times as wide as high", billboard, size, want)
		}
	}
}

func TestAnAuthorsSheetGivesEachParticleOneVariant(t *testing.T) {
	sheet := image.NewNRGBA(image.Rect(0, 0, 64, 16))
	for i := 0; i < len(sheet.Pix); i += 4 {
		sheet.Pix[i+i/4%64/32], sheet.Pix[i+3] = 255, 255 // red on the left, green on the right
	}
	var file bytes.Buffer
	if err := png.Encode(&file, sheet); err != nil {
		t.Fatal(err)
	}
	atlas, err := sprite.Load([]string{"other.png", "sheet.png"}, func(string) ([]byte, error) { return file.Bytes(), nil })
	if err != nil {
		t.Fatal(err)
	}
	e := disc(0, weather.Color{1, 1, 0}, 1)
	e.Image = &particle.Image{File: "sheet.png", Columns: 2, Rows: 1}
	f := closeUp(t, 3, emitters(e))
	f.Sprites = atlas
	seen := map[[3]bool]int{}
	for range 12 {
		f.Motion++
		c := centreOf(draw(t, f))
		seen[[3]bool{c.R > 100, c.G > 100, c.B > 100}]++
	}
	if red, green := seen[[3]bool{true}], seen[[3]bool{false, true}]; red == 0 || green == 0 || red+green != 12 {
		t.Errorf("twelve particles show the channels %v", seen)
	}
	eye := mgl32.Vec3{0, 2, 3}
	if own, missing := extent(t, e, eye, atlas), extent(t, e, eye, nil); own.X < 2*own.Y-5 || own.X > 2*own.Y+5 || missing.X != missing.Y {
		t.Errorf("a variant of 32×16 is drawn %v, and the built-in disc in its absence %v", own, missing)
	}
}

func TestEmittersAndPrecipitationTakeNothingFromEachOther(t *testing.T) {
	greedy := disc(0, pureRed, 1)
	greedy.Rate, greedy.Size = 100_000, particle.Range{0.01, 0.01}
	count := func(edits ...edit) int {
		f := closeUp(t, 3, append(edits, func(p *weather.Place) { p.Look.CloudCover = 0 })...)
		return drawn(t, f)
	}
	rain := wild(rainLevel, 2)
	none := count()
	drops, particles, both := count(rain)-none, count(emitters(greedy))-none, count(rain, emitters(greedy))-none
	if drops < 2040 || particles < 2*2046 || particles > 2*2048 || both != drops+particles {
		t.Errorf("triangles: %d of rain, %d of particles, and %d together", drops, particles, both)
	}
}

func TestAFireLightsTheGroundAtNight(t *testing.T) {
	fire := weather.Effects()[0]
	dark := fire
	dark.Light = weather.Color{}
	ground := func(e weather.Emitter) float64 {
		f := villageFrame(t, mood(weather.Night), emitters(e))
		f.Camera = Camera{Eye: mgl32.Vec3{0, 4, 3}}
		return brightness(draw(t, f))
	}
	if lit, unlit := ground(fire), ground(dark); lit < unlit+10 {
		t.Errorf("the square's brightness is %.1f with the fire's light and %.1f without", lit, unlit)
	}
}
