package viewport

import (
	"fmt"
	"image"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// addCone adds an open cone of so many triangles, which stands on the height bottom.
func addCone(m *scene.Mesh, triangles int, radius, bottom, top float32) {
	rim := func(i int) mgl32.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(triangles))
		ragged := radius * (1 - 0.2*float32(i%2))
		return mgl32.Vec3{ragged * float32(sin), bottom, ragged * float32(cos)}
	}
	tip := uint32(len(m.Positions))
	m.Positions = append(m.Positions, mgl32.Vec3{0, top, 0})
	m.Normals = append(m.Normals, mgl32.Vec3{0, 1, 0})
	for i := range triangles {
		p := rim(i)
		m.Positions = append(m.Positions, p)
		m.Normals = append(m.Normals, mgl32.Vec3{p.X() * (top - bottom), radius * radius, p.Z() * (top - bottom)}.Normalize())
		m.Indices = append(m.Indices, tip, tip+1+uint32(i), tip+1+uint32((i+1)%triangles))
	}
}

// forest has firs of 200 triangles about 6 m apart, on sand, round a clearing at the origin.
func forest(trees int) *scene.Scene {
	trunk, crown := scene.Mesh{Material: matte(0.15, 0.08, 0.04)}, scene.Mesh{Material: matte(0.03, 0.16, 0.04)}
	addCone(&trunk, 20, 0.3, 0, 7)
	for tier := range 6 {
		rise := float32(tier)
		addCone(&crown, 30, 2.4-0.33*rise, 2+1.1*rise, 4+1.1*rise)
	}
	half := 3 * float32(math.Sqrt(float64(trees)))
	random := rand.New(rand.NewPCG(1, 2))
	for len(trunk.Instances) < trees {
		position := mgl32.Vec3{2*random.Float32() - 1, 0, 2*random.Float32() - 1}.Mul(half)
		width, height := 0.8+0.4*random.Float32(), 0.7+0.6*random.Float32()
		turn := mgl32.QuatRotate(2*math.Pi*random.Float32(), mgl32.Vec3{0, 1, 0})
		if position.Len() > 14 {
			trunk.Instances = append(trunk.Instances, scene.Instance{Position: position, Rotation: turn, Scale: mgl32.Vec3{width, height, width}})
		}
	}
	crown.Instances = trunk.Instances
	ground := panel(matte(0.45, 0.33, 0.2), mgl32.Vec3{}, mgl32.Vec3{half, 0, 0}, mgl32.Vec3{0, 0, -half})
	return scene.New([]scene.Mesh{trunk, crown, ground}, nil)
}

// flattened returns the same scene with no instances.
func flattened(s *scene.Scene) *scene.Scene {
	var meshes []scene.Mesh
	for _, m := range s.Meshes {
		if len(m.Instances) == 0 {
			meshes = append(meshes, m)
			continue
		}
		flat := scene.Mesh{Material: m.Material}
		for _, instance := range m.Instances {
			matrix := instance.Matrix()
			turn := matrix.Mat3().Inv().Transpose()
			for _, index := range m.Indices {
				flat.Indices = append(flat.Indices, uint32(len(flat.Positions))+index)
			}
			for i, position := range m.Positions {
				flat.Positions = append(flat.Positions, mgl32.TransformCoordinate(position, matrix))
				flat.Normals = append(flat.Normals, turn.Mul3x1(m.Normals[i]).Normalize())
			}
		}
		meshes = append(meshes, flat)
	}
	flat := scene.New(meshes, nil)
	flat.Bounds, flat.Framing = s.Bounds, s.Framing
	return flat
}

var eyeLevel = Camera{Eye: mgl32.Vec3{0, 1.7, 10}, Target: mgl32.Vec3{0, 1.7, 0}}

func greenShare(picture image.Image) float64 {
	return meanOver(picture, func(r, g, b float64) float64 {
		if g > r && g > b {
			return 1
		}
		return 0
	})
}

// trianglesDrawn counts what a frame draws of meshes.
func trianglesDrawn(t *testing.T, f Frame) (count int) {
	into := image.NewRGBA(image.Rectangle{Max: f.Size})
	onPainter(t, func(p *painter) error {
		before := p.device.Triangles()
		err := p.paint(newShot(f), into)
		count = p.device.Triangles() - before
		return err
	})
	return count
}

func TestNearCopiesLookLikeTheirMeshes(t *testing.T) {
	grove := forest(100)
	f := yardFrame(t, grove)
	f.Camera = eyeLevel
	instanced := draw(t, f)
	f.Scene = flattened(grove)
	if share := changedShare(instanced, draw(t, f), 8); share > 0.01 || greenShare(instanced) < 0.1 {
		t.Errorf("%.3f of the pixels differ, and %.2f are green", share, greenShare(instanced))
	}
}

// The flattened forest is drawn in full, so it shows what stand-ins and thinning should look like.
func TestAFarForestKeepsItsCoverAndItsBrightness(t *testing.T) {
	wood := forest(2000)
	var frames []Frame
	for _, camera := range []Camera{
		{Eye: mgl32.Vec3{0, 25, 140}},
		{Eye: mgl32.Vec3{40, 90, 90}},
		{Eye: mgl32.Vec3{0, 300, 10}},
		{Eye: mgl32.Vec3{0, 700, 700}}, // each tree is under two pixels wide
	} {
		f := yardFrame(t, wood, lookKey("fogDensity", 0.0), lookKey("skyHaze", 0.0))
		f.Camera, f.Quality = camera, weather.High
		frames = append(frames, f)
	}
	middle := func(f Frame) image.Image {
		reach := int(80 / f.Camera.PixelSize(mgl32.Vec3{}, f.Size))
		return draw(t, f).SubImage(image.Rect(-reach, -reach*2/3, reach, reach*2/3).Add(f.Size.Div(2)))
	}
	var got []image.Image
	for _, f := range frames {
		got = append(got, middle(f))
	}
	full := flattened(wood)
	for i, f := range frames {
		f.Scene = full
		want := middle(f)
		t.Logf("green %.3f for %.3f, brightness %.1f for %.1f", greenShare(got[i]), greenShare(want), brightness(got[i]), brightness(want))
		if greenShare(want) < 0.15 || math.Abs(greenShare(got[i])-greenShare(want)) > 0.08 || math.Abs(brightness(got[i])-brightness(want)) > 8 {
			t.Errorf("from %v, the forest does not look as it does in full", f.Camera.Eye)
		}
	}
}

func TestAFramePaysForWhatItShows(t *testing.T) {
	wood := forest(2000)
	for name, s := range map[string]*scene.Scene{"instanced": wood, "plain": flattened(wood)} {
		f := yardFrame(t, s)
		f.Camera = Camera{Eye: mgl32.Vec3{120, 2, 120}, Target: mgl32.Vec3{121, 2, 121}}
		draw(t, f)
		f.Camera.Eye[1]++
		if drawn := trianglesDrawn(t, f); drawn == 0 || drawn > s.Triangles()/20 {
			t.Errorf("looking out of the %s forest draws %d of its %d triangles", name, drawn, s.Triangles())
		}
	}
	f := yardFrame(t, wood)
	f.Camera = Camera{Eye: mgl32.Vec3{0, 300, 10}}
	draw(t, f)
	f.Camera.Eye[1]++
	if drawn := trianglesDrawn(t, f); drawn == 0 || drawn > wood.Triangles()/50 {
		t.Errorf("the whole forest from above draws %d of its %d triangles", drawn, wood.Triangles())
	}
}

func TestAForestDoesNotDependOnTheFramesBefore(t *testing.T) {
	f := yardFrame(t, forest(1000))
	f.Camera = Camera{Eye: mgl32.Vec3{0, 14, 40}}
	first := draw(t, f)
	objects := renderer(t).Objects()
	elsewhere := f
	elsewhere.Camera = Camera{Eye: mgl32.Vec3{-300, 200, 0}, Target: mgl32.Vec3{50, 0, 50}}
	draw(t, elsewhere)
	if share := changedShare(first, draw(t, f), 0); share > 0 {
		t.Errorf("%.3f of the pixels have changed", share)
	}
	f.Scene = forest(1000)
	if draw(t, f); renderer(t).Objects() != objects {
		t.Errorf("loading the forest again leaves %d objects, not %d", renderer(t).Objects(), objects)
	}
}

// BenchmarkForest orbits a forest at eye level in a storm, turn about with the village so that both meet the same machine.
func BenchmarkForest(b *testing.B) {
	for _, trees := range []int{10_000, 100_000} {
		f := villageFrame(b, preset("storm"))
		f.Scene, f.Camera = forest(trees), eyeLevel
		b.Run(fmt.Sprint(trees), func(b *testing.B) { benchmarkAgainstVillage(b, f) })
	}
}
