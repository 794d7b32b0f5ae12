package viewport

import (
	"image"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// sheets returns a scene of quads that have no thickness, turned off the shelter's grid and moved to a spot.
func sheets(at mgl32.Vec3, quads ...[4]mgl32.Vec3) *scene.Scene {
	mesh := scene.Mesh{Material: scene.Material{BaseColor: mgl32.Vec4{0.3, 0.2, 0.15, 1}, Roughness: 0.7, DoubleSided: true}}
	for _, quad := range quads {
		first := uint32(len(mesh.Positions))
		normal := quad[1].Sub(quad[0]).Cross(quad[2].Sub(quad[0])).Normalize()
		for _, corner := range quad {
			mesh.Positions = append(mesh.Positions, askew.Mul3x1(corner).Add(at))
			mesh.Normals = append(mesh.Normals, askew.Mul3x1(normal))
		}
		mesh.Indices = append(mesh.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	return scene.New([]scene.Mesh{mesh}, nil)
}

var askew = mgl32.Rotate3DY(0.5)

func lawn(half float32) [4]mgl32.Vec3 {
	return [4]mgl32.Vec3{{-half, 0, -half}, {-half, 0, half}, {half, 0, half}, {half, 0, -half}}
}

// house is 8 m square, with no eaves.
func house(roofed bool) [][4]mgl32.Vec3 {
	quads := [][4]mgl32.Vec3{lawn(20)}
	for _, side := range []float32{-4, 4} {
		quads = append(quads,
			[4]mgl32.Vec3{{side, 0, -4}, {side, 0, 4}, {side, 3, 4}, {side, 3, -4}},
			[4]mgl32.Vec3{{-4, 0, side}, {0, 0, side}, {0, 6, side}, {-4, 3, side}},
			[4]mgl32.Vec3{{4, 0, side}, {0, 0, side}, {0, 6, side}, {4, 3, side}})
		if roofed {
			quads = append(quads, [4]mgl32.Vec3{{side, 3, -4}, {side, 3, 4}, {0, 6, 4}, {0, 6, -4}})
		}
	}
	return quads
}

func boxed(open bool, at, half weather.Vec3) edit {
	return func(p *weather.Place) {
		p.Shelter.Boxes = append(p.Shelter.Boxes, weather.ShelterBox{Open: open, Position: at, Bounds: half})
	}
}

var allCovered = boxed(false, weather.Vec3{}, weather.Vec3{1e4, 1e4, 1e4})

// weatherIndoors is the largest share of a few views from inside the house that changes if everything is put under cover.
func weatherIndoors(t *testing.T, s *scene.Scene, at mgl32.Vec3, edits ...edit) float64 {
	t.Helper()
	as, covered := villageFrame(t, edits...), villageFrame(t, append(edits, allCovered)...)
	most := 0.0
	for i, eye := range []mgl32.Vec3{{-3, 1.6, -3}, {3, 1.6, 3}, {-3, 2.5, 3}, {3, 0.5, -3}} {
		for _, f := range []*Frame{&as, &covered} {
			f.Scene, f.Camera = s, Camera{Eye: askew.Mul3x1(eye).Add(at), Target: at.Add(mgl32.Vec3{0, 1.8, 0}), FOV: 80}
			f.Time += 1.37 * float64(i)
			f.Motion, f.Quality = f.Time, weather.Qualities()[i%3]
		}
		most = max(most, changedShare(draw(t, as), draw(t, covered), 1))
	}
	return most
}

func wild(level func(*weather.Look) *float64, windSpeed float64) edit {
	return func(p *weather.Place) { *level(&p.Look), p.Look.WindSpeed, p.Look.Gusts = 1, windSpeed, 1 }
}

func galeVolume(kind string) edit {
	return func(p *weather.Place) {
		v := weather.NewVolume()
		v.Kind, v.Intensity, v.Wind = kind, 1, weather.Vec2{10, -10}
		p.Volumes = append(p.Volumes, v)
	}
}

func rainLevel(l *weather.Look) *float64 { return &l.Rain }

func TestNothingGetsIntoAClosedHouse(t *testing.T) {
	closed, open := sheets(mgl32.Vec3{}, house(true)...), sheets(mgl32.Vec3{}, house(false)...)
	for name, falling := range map[string]edit{
		"rain":           wild(rainLevel, 100),
		"slanting rain":  wild(rainLevel, 5),
		"snow":           wild(func(l *weather.Look) *float64 { return &l.Snow }, 100),
		"dust":           wild(func(l *weather.Look) *float64 { return &l.Dust }, 100),
		"wetness":        wild(func(l *weather.Look) *float64 { return &l.Wetness }, 100),
		"puddles":        wild(func(l *weather.Look) *float64 { return &l.Puddles }, 100),
		"snow cover":     wild(func(l *weather.Look) *float64 { return &l.SnowCover }, 100),
		"volume of rain": galeVolume(weather.Rain),
		"volume of snow": galeVolume(weather.Snow),
	} {
		if share := weatherIndoors(t, closed, mgl32.Vec3{}, falling); share > 0 {
			t.Errorf("%s shows in %.3f%% of the closed house", name, 100*share)
		}
		if share := weatherIndoors(t, open, mgl32.Vec3{}, falling); share < 0.005 {
			t.Errorf("%s shows in only %.3f%% of the house with its roof off", name, 100*share)
		}
	}
}

func TestShelterIsSharpAnywhereInALargeLevel(t *testing.T) {
	for _, roofed := range []bool{true, false} {
		quads := house(roofed)
		for _, quad := range house(true) { // a second house, 2 km away, and a third between
			for _, away := range []float32{1000, 2000} {
				for i := range quad {
					quad[i] = quad[i].Add(mgl32.Vec3{away, 0, away}.Mul(0.5))
				}
				quads = append(quads, quad)
			}
		}
		at := mgl32.Vec3{-900, 30, 700}
		s := sheets(at, quads...)
		if smallLevel(s) {
			t.Fatalf("the level's framing is only %v", s.Framing.Size())
		}
		if share := weatherIndoors(t, s, at, preset("rain_heavy")); (share == 0) != roofed {
			t.Errorf("roofed %v: rain shows in %.3f%% of the house", roofed, 100*share)
		}
	}
}

func TestOrbitingALargeLevelFromTheAirBakesItsShelterOnce(t *testing.T) {
	f := villageFrame(t, preset("rain"))
	f.Scene = scene.Island()
	offshore := CameraOf(f.Scene) // lower than the island's peak
	var bakes []float64
	for turn := range 3 {
		f.Camera = offshore.Orbit(0.1*float32(turn), 0)
		draw(t, f)
		onPainter(t, func(p *painter) error {
			bakes = append(bakes, p.device.Version("shelterHeights"))
			return nil
		})
	}
	if again := bakes[2] - bakes[0]; again != 0 {
		t.Errorf("the shelter was baked %v more times", again)
	}
}

func TestBoxesAndTheSwitchOverrideARoof(t *testing.T) {
	closed, rain := sheets(mgl32.Vec3{}, house(true)...), wild(rainLevel, 0)
	room := weather.Vec3{5, 7, 5}
	if weatherIndoors(t, closed, mgl32.Vec3{}, rain, boxed(true, weather.Vec3{}, room)) < 0.005 {
		t.Error("an open box lets no rain in")
	}
	if weatherIndoors(t, closed, mgl32.Vec3{}, rain, boxed(true, weather.Vec3{}, room), boxed(false, weather.Vec3{}, room)) > 0 {
		t.Error("the last box does not win")
	}
	crowded := []edit{rain}
	for i := range 40 {
		crowded = append(crowded, boxed(false, weather.Vec3{100, 0, float64(i)}, room))
	}
	if weatherIndoors(t, closed, mgl32.Vec3{}, append(crowded, boxed(true, weather.Vec3{}, room))...) < 0.005 {
		t.Error("the nearest of many boxes is left out")
	}
	on, off := villageFrame(t, rain), villageFrame(t, rain, func(p *weather.Place) { p.Shelter.Enabled = false })
	indoors := Camera{Eye: mgl32.Vec3{-2, 1.6, -2}, Target: mgl32.Vec3{0, 1.6, 0}}
	on.Scene, on.Camera, off.Scene, off.Camera = closed, indoors, closed, indoors
	if changedShare(draw(t, on), draw(t, off), 1) < 0.005 {
		t.Error("no rain comes in with shelter switched off")
	}
}

func TestTheOverlayTintsOnlyWhatIsCovered(t *testing.T) {
	f := villageFrame(t, func(p *weather.Place) { p.Look.WindSpeed = 0 }, boxed(false, weather.Vec3{-10, 0, 0}, weather.Vec3{10, 5, 20}))
	f.Scene, f.Camera, f.Quality = sheets(mgl32.Vec3{}, lawn(40)), Camera{Eye: mgl32.Vec3{0, 12, 3}}, weather.Performance
	plain := draw(t, f)
	f.ShowShelter = true
	tinted := draw(t, f)
	gain := func(area image.Rectangle) float64 {
		orange := func(r, _, b float64) float64 { return r - b }
		return meanOver(tinted.SubImage(area), orange) - meanOver(plain.SubImage(area), orange)
	}
	if covered, open := gain(image.Rect(40, 0, 90, 108)), gain(image.Rect(110, 0, 192, 108)); covered < 30 || open != 0 {
		t.Errorf("the overlay adds %.1f levels of orange under cover and %.1f in the open", covered, open)
	}
}

func TestGroundStaysDryUnderItsRoofInAStorm(t *testing.T) {
	f := villageFrame(t, preset("storm"), func(p *weather.Place) { p.Look.WindSpeed = 0 })
	roof := lawn(3)
	for i := range roof {
		roof[i][1] = 2.5
	}
	f.Scene, f.Quality, f.NoFlashes = sheets(mgl32.Vec3{}, lawn(40), roof), weather.Balanced, true
	dry := f
	dry.Weather = villageFrame(t, preset("storm"), allCovered, func(p *weather.Place) { p.Look.WindSpeed = 0 }).Weather
	wetted := func(x float32) float64 {
		f.Camera = Camera{Eye: mgl32.Vec3{x, 1.5, 0.5}, Target: mgl32.Vec3{x, 0, 0}}
		dry.Camera = f.Camera
		return changedShare(draw(t, f), draw(t, dry), 4)
	}
	if under, open := wetted(0), wetted(12); under > 0 || open < 0.8 {
		t.Errorf("the storm changes %.3f of the ground under a roof, and %.3f of that in the open", under, open)
	}
}
