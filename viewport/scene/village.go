package scene

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene/internal/village"
)

// Village returns the sample village, which a place with no scene shows. Its
// square is centred on the origin with the ground at y = 0. Every call returns the same scene.
func Village() *Scene { return sampleVillage() }

var sampleVillage = sync.OnceValue(func() *Scene {
	white := mgl32.Vec4{1, 1, 1, 1}
	lamplight := mgl32.Vec3{1, 0.56, 0.22}
	materials := [village.Surfaces]Material{
		village.Roofs:   {Name: "roofs", BaseColor: white, Roughness: 0.65},
		village.Walls:   {Name: "walls", BaseColor: white, Roughness: 0.85},
		village.Windows: {Name: "windows", BaseColor: white, Roughness: 0.15, Emissive: mgl32.Vec3{0.75, 0.33, 0.08}, NightOnly: true},
		village.Lamps:   {Name: "lamps", BaseColor: white, Roughness: 0.3, Emissive: mgl32.Vec3{4, 1.9, 0.55}, NightOnly: true, NoShelter: true},
		village.Slender: {Name: "posts and rails", BaseColor: white, Roughness: 0.85, NoShelter: true},
		village.Leaves:  {Name: "leaves", BaseColor: white, Roughness: 0.95},
		village.Paving:  {Name: "paving", BaseColor: white, Roughness: 0.7},
		village.Land:    {Name: "land", BaseColor: white, Roughness: 1},
	}
	model := village.Build()
	var meshes []Mesh
	for surface, part := range model.Parts {
		meshes = append(meshes, Mesh{
			Material:  materials[surface],
			Positions: part.Positions, Normals: part.Normals, Colors: part.Colors, Indices: part.Indices,
		})
	}
	var lights []Light
	for _, at := range model.Lamps {
		lights = append(lights, Light{Position: at, Color: lamplight, Intensity: 9, Range: 13, NightOnly: true})
	}
	return &Scene{
		Meshes: meshes, Lights: lights, Bounds: boundsOf(meshes),
		Framing: Box{Min: mgl32.Vec3{-22, 0, -34}, Max: mgl32.Vec3{22, 18, 20}},
		View:    View{Eye: mgl32.Vec3{4.2, 2.7, 16.5}, Target: mgl32.Vec3{-0.9, 3.3, -2}},
	}
})
