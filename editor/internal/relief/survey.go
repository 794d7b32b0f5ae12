package relief

import (
	"cmp"
	"context"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/viewport/scene"
)

const (
	// nodesAcross the longer side are about as many as the map has pixels.
	nodesAcross = 640
	// margin is how far the grid reaches beyond the level's framing, as a share of its longer side.
	margin = 0.2
	// An instance fewer cells across than speck is drawn as a disc, so that a forest costs little.
	speck = 8

	nothing = -math.MaxFloat32
)

// A survey is a relief in the making. Its points are in cells from the corner, with Y in metres.
type survey struct {
	*Relief
	tops    []float32 // the highest surface, plants included
	albedos []mgl32.Vec3
}

// Survey draws a level from above. It fails only if it is cancelled.
func Survey(ctx context.Context, level *scene.Scene) (*Relief, error) {
	size := level.Framing.Size()
	longer := float64(max(size.X(), size.Z(), 1))
	border := margin * longer
	cell := (longer + 2*border) / nodesAcross
	s := survey{Relief: &Relief{
		Corner:  mgl64.Vec2{float64(level.Framing.Min.X()) - border, float64(level.Framing.Min.Z()) - border},
		Cell:    cell,
		columns: int((float64(size.X())+2*border)/cell) + 2,
		rows:    int((float64(size.Z())+2*border)/cell) + 2,
	}}
	s.heights = slices.Repeat([]float32{nothing}, s.columns*s.rows)
	s.tops = slices.Clone(s.heights)
	s.albedos = make([]mgl32.Vec3, len(s.heights))
	for i := range level.Meshes {
		if err := s.addMesh(ctx, &level.Meshes[i]); err != nil {
			return nil, err
		}
	}
	s.fillHoles(level.Framing.Min.Y())
	s.shade()
	return s.Relief, nil
}

func (s *survey) toGrid(p mgl32.Vec3) mgl32.Vec3 {
	return mgl32.Vec3{float32((float64(p.X()) - s.Corner[0]) / s.Cell), p.Y(), float32((float64(p.Z()) - s.Corner[1]) / s.Cell)}
}

func (s *survey) addMesh(ctx context.Context, mesh *scene.Mesh) error {
	if len(mesh.Indices) == 0 {
		return nil
	}
	points := make([]mgl32.Vec3, len(mesh.Positions))
	addCopy := func(placing mgl32.Mat4) {
		for i, p := range mesh.Positions {
			points[i] = s.toGrid(mgl32.TransformCoordinate(p, placing))
		}
		for corners := range slices.Chunk(mesh.Indices, 3) {
			s.addTriangle(mesh, points, corners)
		}
	}
	if len(mesh.Instances) == 0 {
		addCopy(mgl32.Ident4())
		return ctx.Err()
	}
	box := mesh.Bounds()
	crown := mgl32.Vec3{box.Center().X(), box.Max.Y(), box.Center().Z()}
	albedo := meanAlbedo(mesh)
	for _, instance := range mesh.Instances {
		if err := ctx.Err(); err != nil {
			return err
		}
		across := max(box.Size().X()*instance.Scale.X(), box.Size().Z()*instance.Scale.Z()) / float32(s.Cell)
		if across < speck {
			s.addDisc(s.toGrid(mgl32.TransformCoordinate(crown, instance.Matrix())), across/2, albedo)
		} else {
			addCopy(instance.Matrix())
		}
	}
	return nil
}

// span returns the first and the last of count nodes that lie between two positions.
func span(from, to float32, count int) (first, last int) {
	return int(math.Ceil(float64(mgl32.Clamp(from, 0, float32(count))))), int(math.Floor(float64(mgl32.Clamp(to, -1, float32(count-1)))))
}

func (s *survey) addDisc(centre mgl32.Vec3, radius float32, albedo mgl32.Vec3) {
	firstColumn, lastColumn := span(centre.X()-radius, centre.X()+radius, s.columns)
	firstRow, lastRow := span(centre.Z()-radius, centre.Z()+radius, s.rows)
	for row := firstRow; row <= lastRow; row++ {
		for column := firstColumn; column <= lastColumn; column++ {
			node := row*s.columns + column
			offset := mgl32.Vec2{float32(column) - centre.X(), float32(row) - centre.Z()}
			if offset.Len() <= radius && centre.Y() > s.tops[node] {
				s.tops[node] = centre.Y()
				s.albedos[node] = albedo
			}
		}
	}
}

func (s *survey) addTriangle(mesh *scene.Mesh, points []mgl32.Vec3, corners []uint32) {
	const onEdge = -1e-4 // so that no node falls between two triangles
	a, b, c := points[corners[0]], points[corners[1]], points[corners[2]]
	area := (b.X()-a.X())*(c.Z()-a.Z()) - (c.X()-a.X())*(b.Z()-a.Z())
	if area == 0 {
		return
	}
	firstColumn, lastColumn := span(min(a.X(), b.X(), c.X()), max(a.X(), b.X(), c.X()), s.columns)
	firstRow, lastRow := span(min(a.Z(), b.Z(), c.Z()), max(a.Z(), b.Z(), c.Z()), s.rows)
	for row := firstRow; row <= lastRow; row++ {
		for column := firstColumn; column <= lastColumn; column++ {
			x, z := float32(column)-a.X(), float32(row)-a.Z()
			towardsB := (x*(c.Z()-a.Z()) - (c.X()-a.X())*z) / area
			towardsC := ((b.X()-a.X())*z - x*(b.Z()-a.Z())) / area
			weights := [3]float32{1 - towardsB - towardsC, towardsB, towardsC}
			if min(weights[0], weights[1], weights[2]) < onEdge {
				continue
			}
			node := row*s.columns + column
			height := weights[0]*a.Y() + weights[1]*b.Y() + weights[2]*c.Y()
			if mesh.Material.Role != scene.Foliage {
				s.heights[node] = max(s.heights[node], height)
			}
			if height > s.tops[node] {
				s.tops[node] = height
				s.albedos[node] = albedoAt(mesh, corners, weights)
			}
		}
	}
}

// albedoAt returns the linear colour at a point of a triangle.
func albedoAt(mesh *scene.Mesh, corners []uint32, weights [3]float32) mgl32.Vec3 {
	albedo := mesh.Material.BaseColor.Vec3()
	if mesh.Colors != nil {
		var tint mgl32.Vec4
		for i, corner := range corners {
			tint = tint.Add(mesh.Colors[corner].Mul(weights[i]))
		}
		albedo = tinted(albedo, tint.Vec3())
	}
	if texture := mesh.Material.Texture; texture != nil && mesh.UVs != nil {
		var uv mgl32.Vec2
		for i, corner := range corners {
			uv = uv.Add(mesh.UVs[corner].Mul(weights[i]))
		}
		albedo = tinted(albedo, texel(texture, uv))
	}
	return albedo
}

func tinted(a, b mgl32.Vec3) mgl32.Vec3 { return mgl32.Vec3{a[0] * b[0], a[1] * b[1], a[2] * b[2]} }

// texel reads a texture as if it repeated, which is near enough for a map.
func texel(texture *scene.Texture, uv mgl32.Vec2) mgl32.Vec3 {
	wrap := func(position float32, size int) int {
		return int((float64(position) - math.Floor(float64(position))) * float64(size-1))
	}
	size := texture.Image.Rect.Size()
	c := texture.Image.NRGBAAt(wrap(uv.X(), size.X), wrap(uv.Y(), size.Y))
	linear := func(encoded uint8) float32 { return float32(graphics.DecodeSRGB(float64(encoded) / 255)) }
	return mgl32.Vec3{linear(c.R), linear(c.G), linear(c.B)}
}

func meanAlbedo(mesh *scene.Mesh) (mean mgl32.Vec3) {
	for corners := range slices.Chunk(mesh.Indices, 3) {
		mean = mean.Add(albedoAt(mesh, corners, [3]float32{1.0 / 3, 1.0 / 3, 1.0 / 3}))
	}
	return mean.Mul(1 / float32(mesh.Triangles()))
}

// fillHoles puts bare ground at the level's floor wherever it has none.
func (s *survey) fillHoles(floor float32) {
	const bare = 0.1
	for node := range s.heights {
		if s.heights[node] == nothing {
			s.heights[node] = floor
		}
		if s.tops[node] == nothing {
			s.tops[node] = floor
			s.albedos[node] = mgl32.Vec3{bare, bare, bare}
		}
	}
	s.Lowest = float64(slices.Min(s.heights))
	s.Highest = float64(slices.Max(s.heights))
}

// shade lights the ground from the north-west, as maps do, and finds what lies beyond the grid.
func (s *survey) shade() {
	const steepest, contrast = 0.8, 0.75
	var edge []int
	s.colors = make([]color.RGBA, len(s.heights))
	for node, albedo := range s.albedos {
		column, row := node%s.columns, node/s.columns
		light := 1.0
		if column == 0 || row == 0 || column == s.columns-1 || row == s.rows-1 {
			edge = append(edge, node)
		} else {
			slope := float64(s.heights[node+s.columns+1]-s.heights[node-s.columns-1]) / (2 * math.Sqrt2 * s.Cell)
			light += contrast * mgl64.Clamp(slope, -steepest, steepest)
		}
		lit := graphics.Widen(albedo).Mul(light)
		s.colors[node] = color.RGBA{graphics.SRGBByte(lit[0]), graphics.SRGBByte(lit[1]), graphics.SRGBByte(lit[2]), 0xff}
	}
	slices.SortFunc(edge, func(a, b int) int { return cmp.Compare(s.heights[a], s.heights[b]) })
	median := edge[len(edge)/2]
	s.beyondHeight = s.heights[median]
	s.beyondColor = s.colors[median]
}
