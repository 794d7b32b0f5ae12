//go:build cgo

package browser_test

import (
	"cmp"
	"testing"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/tests/levels"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
)

// swatches stands a panel of each kind of material on the ground, with a lamp that they shade it from.
func swatches() *scene.Scene {
	white := mgl32.Vec4{1, 1, 1, 1}
	panel := func(m scene.Material, corner, across, up mgl32.Vec3) scene.Mesh {
		normal := across.Cross(up).Normalize()
		m.BaseColor = cmp.Or(m.BaseColor, white)
		return scene.Mesh{
			Material: m, Indices: []uint32{0, 1, 2, 0, 2, 3},
			Positions: []mgl32.Vec3{corner, corner.Add(across), corner.Add(across).Add(up), corner.Add(up)},
			Normals:   []mgl32.Vec3{normal, normal, normal, normal},
			UVs:       []mgl32.Vec2{{0, 1}, {1, 1}, {1, 0}, {0, 0}},
			SecondUVs: []mgl32.Vec2{{1, 0}, {0, 0}, {0, 1}, {1, 1}},
		}
	}
	quarters := &scene.Texture{Image: chequers(16)}
	turned := &scene.Texture{Image: quarters.Image, SecondUVs: true}
	var meshes []scene.Mesh
	for i, m := range []scene.Material{
		{Roughness: 0.6, NormalTexture: quarters, NormalScale: 0.7, OcclusionTexture: turned, OcclusionStrength: 0.8},
		{BaseColor: mgl32.Vec4{1, 0.77, 0.34, 1}, Roughness: 1, Metallic: 1, MetallicRoughnessTexture: quarters},
		{Texture: quarters, Unlit: true},
		{Texture: quarters, Roughness: 0.7, AlphaMode: scene.Mask, AlphaCutoff: 0.5, DoubleSided: true, Name: "Leaves"},
	} {
		meshes = append(meshes, panel(m, mgl32.Vec3{2.5*float32(i) - 5, 0, 0}, mgl32.Vec3{2, 0, 0}, mgl32.Vec3{0, 3, 0}))
	}
	return scene.New(meshes, []scene.Light{{Position: mgl32.Vec3{-0.25, 2, -1.5}, Color: mgl32.Vec3{1, 0.5, 0.2}, Intensity: 20, Range: 15}})
}

const swatchesWorld = `{"format": 2, "places": [{"id": "yard", "emitters": [], "look": {"windSpeed": 20, "sunIntensity": 0.7},
	"daylight": {"mode": "fixed", "hour": 14}, "scene": {"file": "level.glb", "parts": [{"name": "Leaves", "role": "foliage"}]}}]}`

func TestPlayerMatchesRenderWithMapsPlantsAndLamps(t *testing.T) {
	folder := publishLevel(t, swatchesWorld, testkit.Must(gltf.Encode(swatches())))
	wantMatchFrom(t, folder, "yard", viewpoint{"swatches", "0.5,3,7.5", "0,1,0"})
}

const courtyardWorld = `{"format": 2, "places": [
	{"id": "sun", "daylight": {"hour": 15}, "scene": {"file": "level.glb"}},
	{"id": "rain", "weather": {"preset": "rain"}, "daylight": {"hour": 15}, "scene": {"file": "level.glb"}},
	{"id": "snow", "weather": {"preset": "snow"}, "daylight": {"hour": 15}, "scene": {"file": "level.glb"}},
	{"id": "night", "daylight": {"hour": 22}, "scene": {"file": "level.glb"}}]}`

var courtyardViews = []viewpoint{{"yard", "-5.5,1.5,6.6", "2,2.9,-6"}, {"cobbles", "-1,0.6,5.5", "-5,0.7,-4"}}

func TestPlayerMatchesRenderInTheCourtyard(t *testing.T) {
	wantMatchFrom(t, publishLevel(t, courtyardWorld, levels.Courtyard(256)), "sun", courtyardViews...)
}
