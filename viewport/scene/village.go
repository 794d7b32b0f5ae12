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
	model := village.Build()
	meshes := meshesOf(model)
	return &Scene{
		Meshes: meshes, Lights: lampsOf(model), Bounds: boundsOf(meshes),
		Framing: Box{Min: mgl32.Vec3{-22, 0, -34}, Max: mgl32.Vec3{22, 18, 20}},
		View:    View{Eye: mgl32.Vec3{4.2, 2.7, 16.5}, Target: mgl32.Vec3{-0.9, 3.3, -2}},
	}
})

// white is the base colour of the sample levels' materials, which take their colours from the vertices.
var white = mgl32.Vec4{1, 1, 1, 1}

func meshesOf(model *village.Model) []Mesh {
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
	var meshes []Mesh
	for surface, part := range model.Parts {
		meshes = append(meshes, meshOf(part, materials[surface]))
	}
	return meshes
}

func meshOf(part village.Part, material Material) Mesh {
	return Mesh{Material: material, Positions: part.Positions, Normals: part.Normals, Colors: part.Colors, Indices: part.Indices}
}

func lampsOf(model *village.Model) []Light {
	lamplight := mgl32.Vec3{1, 0.56, 0.22}
	var lights []Light
	for _, at := range model.Lamps {
		lights = append(lights, Light{Position: at, Color: lamplight, Intensity: 9, Range: 13, NightOnly: true})
	}
	return lights
}
