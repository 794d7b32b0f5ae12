package scene

import (
	"sync"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene/internal/village"
)

// Island returns the level of the island template: about 2 km of coast, marsh, forest and mountain
// in an open sea, with the sample village at the origin. Every call returns the same scene.
func Island() *Scene { return sampleIsland() }

var sampleIsland = sync.OnceValue(func() *Scene {
	island := village.BuildIsland()
	meshes := meshesOf(island.Model)
	for _, wood := range island.Woods {
		trees := meshOf(wood.Tree, Material{Name: wood.Name, BaseColor: white, Roughness: 0.95, Role: Foliage})
		for _, spot := range wood.Spots {
			trees.Instances = append(trees.Instances, Instance{
				Position: spot.Position,
				Rotation: mgl32.QuatRotate(mgl32.DegToRad(spot.Yaw), mgl32.Vec3{0, 1, 0}),
				Scale:    mgl32.Vec3{spot.Size, spot.Size, spot.Size},
			})
		}
		meshes = append(meshes, trees)
	}
	meshes = append(meshes, meshOf(island.Water, Material{Name: "water", BaseColor: white, Roughness: 0.1, Role: Water}))
	return &Scene{
		Meshes: meshes, Lights: lampsOf(island.Model), Bounds: boundsOf(meshes),
		Framing: Box{Min: mgl32.Vec3{-1100, -3, -1700}, Max: mgl32.Vec3{1100, 440, 250}},
		View:    View{Eye: mgl32.Vec3{640, 360, 2050}, Target: mgl32.Vec3{0, 690, -650}},
	}
})
