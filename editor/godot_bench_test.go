//go:build linux

package editor

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"image"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/view"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather"
)

var pictures = flag.String("pictures", "", "a folder in which BenchmarkAgainstGodot leaves what each side drew")

// A street is what both sides draw, under a sky, with a sun's shadow and fog. Each reads it as JSON from STREET.
type street struct {
	Boxes       []cuboid
	Ground      float32 // half its width
	Rain        cuboid
	Drops       int
	Saturation  float64
	Reflections bool
	Camera      viewport.Camera
	Turn        float32 // radians a frame
	Picture     string  // where to leave one, if anywhere
}

type cuboid struct{ Centre, Half mgl32.Vec3 }

func newStreet(reflections bool, turn float32) street {
	s := street{
		Ground: 100, Rain: cuboid{mgl32.Vec3{0, 6, 0}, mgl32.Vec3{15, 6, 15}}, Drops: 2048, Saturation: 0.7, Reflections: reflections,
		Camera: viewport.Camera{Eye: mgl32.Vec3{0, 3, 18}, Target: mgl32.Vec3{0, 3, 0}, FOV: 70}, Turn: turn,
	}
	for i := range 40 {
		s.Boxes = append(s.Boxes, cuboid{mgl32.Vec3{float32(i%8*6 - 21), 0, float32(i / 8 * -7)}, mgl32.Vec3{1.2, float32(1 + i%4), 1.2}})
	}
	return s
}

// BenchmarkAgainstGodot times Godot 3 and the editor in turn, each presenting a 1280×720 picture in its window,
// and compares their medians. Squall keeps the scene's geometry while its camera is still, and Godot does not,
// so there are both cases. %shaded is the width at which the quality shades the scene; Godot's is always 100.
func BenchmarkAgainstGodot(b *testing.B) {
	if _, err := exec.LookPath("godot3"); err != nil {
		b.Skip(err)
	}
	const rounds = 3
	for _, quality := range []weather.Quality{weather.Balanced, weather.High} {
		for i, camera := range []string{"still", "orbiting"} {
			b.Run(fmt.Sprint(quality, "/", camera), func(b *testing.B) {
				d, s := newDesktop(b), newStreet(quality == weather.High, 0.002*float32(i))
				path := s.project(b, quality)
				var godot, squall []float64
				for b.Loop() {
					for range rounds {
						godot, squall = append(godot, s.timeGodot(d, quality)), append(squall, s.timeSquall(d, quality, path))
					}
				}
				b.ReportMetric(0, "ns/op")
				b.ReportMetric(median(godot), "godot-ms/frame")
				b.ReportMetric(median(squall), "squall-ms/frame")
				b.ReportMetric(median(godot)/median(squall), "times-faster")
				b.ReportMetric(float64(picture.Percent(quality)), "%shaded")
			})
		}
	}
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// env describes the street for one side, and names that side's picture.
func (s *street) env(side string, quality weather.Quality) string {
	if *pictures != "" {
		s.Picture = filepath.Join(*pictures, fmt.Sprintf("%s-%v.png", side, quality))
	}
	text, _ := json.Marshal(s) // it is plain data
	return "STREET=" + string(text)
}

func (s *street) timeGodot(d *xServer, quality weather.Quality) (frame float64) {
	folder := d.tb.TempDir()
	if err := os.CopyFS(folder, os.DirFS("testdata/godot")); err != nil {
		d.tb.Fatal(err)
	}
	out := d.output("env", s.env("godot", quality), "godot3", "--path", folder, "--audio-driver", "Dummy", "--script", "street.gd")
	_, figure, _ := bytes.Cut(out, []byte("\nframe "))
	if _, err := fmt.Sscan(string(figure), &frame); err != nil {
		d.tb.Fatalf("Godot gave no figure:\n%s", out)
	}
	return frame
}

func (s *street) timeSquall(d *xServer, quality weather.Quality, path string) float64 {
	d.prefer(map[string]any{"quality": quality, "adaptResolution": false, "limitFrameRate": false, "outlines": false})
	w, size := d.launch(path, s.env("squall", quality)), image.Pt(1280, 720)
	w.keys("F11")
	view := w.until("the viewport has the window", func(r report) bool { return r.View.Dx() == size.X }).View
	w.output("xdotool", "windowsize", w.id, size.X, 2*size.Y-view.Dy())
	sized := w.until("it is drawn at 1280×720", func(r report) bool { return r.Drawn == size })
	w.until("it has warmed up", func(r report) bool { return r.Frames > sized.Frames+15 })
	first, start := w.ask(""), time.Now()
	time.Sleep(3 * time.Second)
	last := w.ask("")
	frame := milliseconds(time.Since(start)) / float64(last.Frames-first.Frames)
	if s.Picture != "" {
		w.output("import", "-window", w.id, s.Picture)
	}
	w.keys("ctrl+q")
	w.wait()
	return frame
}

// aimAtStreet moves the editor's camera as Godot's moves, if there is a street.
func aimAtStreet(sh *shell.Shell) {
	var s street
	if json.Unmarshal([]byte(os.Getenv("STREET")), &s) != nil {
		return
	}
	frames := 0
	sh.View.OnFrame(func(view.Painted) {
		frames++
		if camera := s.Camera.Orbit(-s.Turn*float32(frames%50), 0); camera != sh.Session.Camera() {
			sh.Session.Post(func() { sh.Session.SetCamera(camera) })
		}
	})
}

// project saves the street as a project, and returns its path.
func (s *street) project(b *testing.B, quality weather.Quality) string {
	place := weather.NewPlace("street")
	place.Scene.File, place.Scene.Floor, place.Look.Saturation = "street.glb", false, s.Saturation
	if s.Reflections {
		place.Look.Wetness, place.Look.Puddles = 1, 0.6
	}
	// One volume holds too few drops at balanced quality.
	for seed := range s.Drops / quality.VolumeDrops() {
		rain := weather.NewVolume()
		rain.Seed, rain.Intensity = uint32(seed), 1
		for i := range 3 {
			rain.Position[i], rain.Bounds[i] = float64(s.Rain.Centre[i]), float64(s.Rain.Half[i])
		}
		place.Volumes = append(place.Volumes, rain)
	}
	world, err := weather.New(weather.Document{Format: 1, Places: []weather.Place{place}})
	if err != nil {
		b.Fatal(err)
	}
	glb, err := gltf.Encode(s.scene())
	if err != nil {
		b.Fatal(err)
	}
	path := filepath.Join(b.TempDir(), "street.squall")
	p, err := project.Create(path, world.JSON(), project.Asset{Name: place.Scene.File, Data: glb})
	if err == nil {
		err = p.Close()
	}
	if err != nil {
		b.Fatal(err)
	}
	return path
}

func (s *street) scene() *scene.Scene {
	mesh := scene.Mesh{Material: scene.Material{BaseColor: mgl32.Vec4{0.4, 0.4, 0.4, 1}, Roughness: 0.8}}
	face := func(c cuboid, axis int, sign float32) {
		first := uint32(len(mesh.Positions))
		for _, corner := range [][2]float32{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}} {
			var normal, way mgl32.Vec3
			normal[axis], way[axis], way[(axis+1)%3], way[(axis+2)%3] = sign, sign, corner[0], sign*corner[1]
			mesh.Positions, mesh.Normals = append(mesh.Positions, c.Centre.Add(mgl32.Diag3(c.Half).Mul3x1(way))), append(mesh.Normals, normal)
		}
		mesh.Indices = append(mesh.Indices, first, first+1, first+2, first, first+2, first+3)
	}
	for _, box := range s.Boxes {
		for axis := range 3 {
			face(box, axis, 1)
			face(box, axis, -1)
		}
	}
	face(cuboid{Half: mgl32.Vec3{s.Ground, 0, s.Ground}}, 1, 1)
	return scene.New([]scene.Mesh{mesh}, nil)
}
