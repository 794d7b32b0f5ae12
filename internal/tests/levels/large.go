package levels

import (
	"bytes"
	"fmt"
	"image"
	"image/jpeg"
	"math"
	"math/rand/v2"

	"github.com/go-gl/mathgl/mgl32"
)

// Forest returns a GLB of level ground about the origin, with GPU instances of one fir tree about 6 m apart.
// A tree has trianglesEach triangles, rounded down to a multiple of 20.
func Forest(trees, trianglesEach int) []byte {
	const spacing = 6
	var f File
	side := spacing * math.Sqrt(float64(trees))
	f.Place("Ground", Ground(side+2*spacing, 0), f.Material("Earth", 0.2, 0.17, 0.1))
	random := rand.New(rand.NewPCG(1, 2))
	var positions, scales []mgl32.Vec3
	var rotations []mgl32.Vec4
	for range trees {
		positions = append(positions, Point(side*(random.Float64()-0.5), 0, side*(random.Float64()-0.5)))
		sin, cos := math.Sincos(math.Pi * random.Float64())
		rotations = append(rotations, mgl32.Vec4{0, float32(sin), 0, float32(cos)})
		scales = append(scales, mgl32.Vec3{1, 1, 1}.Mul(0.7+0.6*random.Float32()))
	}
	attributes := Object{"TRANSLATION": Vectors(&f, positions), "ROTATION": Vectors(&f, rotations), "SCALE": Vectors(&f, scales)}
	f.Add("nodes", Object{
		"name": "Trees", "mesh": f.Mesh(Fir(trianglesEach), f.Material("Needles", 0.05, 0.2, 0.07)),
		"extensions": Object{"EXT_mesh_gpu_instancing": Object{"attributes": attributes}},
	})
	f.Keys = Object{"extensionsUsed": []string{"EXT_mesh_gpu_instancing"}}
	return f.GLB()
}

// Fir returns a tree 8 m high, whose number of triangles is rounded down to a multiple of 20.
func Fir(triangles int) Shape {
	const height, trunk, widest = 8, 0.15, 1.8
	return Surface(10, max(triangles/20, 1), func(u, v float64) mgl32.Vec3 {
		radius := widest * v * (0.8 + 0.2*math.Cos(10*math.Pi*v))
		if v > 0.85 {
			radius = trunk
		}
		x, z := math.Sincos(u * 2 * math.Pi)
		return Point(radius*x, height*(1-v), radius*z)
	})
}

// Hills returns a GLB of rolling land in 40 m tiles, each with its own triangles and its own JPEG texture of 2048².
func Hills(tiles, trianglesEach int) []byte {
	const tileSide = 40
	var f File
	texture := grainyJPEG(2048)
	across := int(math.Ceil(math.Sqrt(float64(tiles))))
	cells := int(math.Ceil(math.Sqrt(float64(trianglesEach) / 2)))
	for i := range tiles {
		land := Surface(cells, cells, func(u, v float64) mgl32.Vec3 {
			x, z := tileSide*(float64(i%across)+u), tileSide*(float64(i/across)+v)
			return Point(x, 4*math.Sin(x/17)*math.Cos(z/23), z)
		})
		source := f.Add("images", Object{"bufferView": f.View(texture), "mimeType": "image/jpeg"})
		surface := Object{"baseColorTexture": Object{"index": f.Add("textures", Object{"source": source})}, "metallicFactor": 0}
		f.Place(fmt.Sprint("Tile ", i), land, f.Add("materials", Object{"name": fmt.Sprint("Land ", i), "pbrMetallicRoughness": surface}))
	}
	return f.GLB()
}

func grainyJPEG(side int) []byte {
	random := rand.New(rand.NewPCG(3, 4))
	picture := image.NewRGBA(image.Rect(0, 0, side, side))
	for i := 0; i < len(picture.Pix); i += 4 {
		grain := uint8(random.IntN(32))
		copy(picture.Pix[i:], []uint8{70 + grain, 100 + grain, 50 + grain, 255})
	}
	var file bytes.Buffer
	err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: 85})
	return must(file.Bytes(), err)
}
