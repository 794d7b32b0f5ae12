package village

import "github.com/go-gl/mathgl/mgl32"

// A footprint is where something stands, and keeps skylight from the ground about it.
type footprint struct {
	toLocal              mgl32.Mat4
	halfWidth, halfDepth float32
	strength             float32
}

// addFootprint records a width × depth footprint at the pen's origin. A strength of 1 suits a house.
func (p pen) addFootprint(width, depth, strength float32) {
	p.model.footprints = append(p.model.footprints, footprint{p.frame.Inv(), width / 2, depth / 2, strength})
}

// bakeOcclusion darkens the colours where little sky is seen: the ground close
// to what stands on it, and upright faces close to the ground.
func (m *Model) bakeOcclusion() {
	for surface := range m.Parts {
		part := &m.Parts[surface]
		for i, at := range part.Positions {
			open := float32(1)
			if part.Normals[i][1] < 0.9 {
				open = 0.68 + 0.32*smoothstep(0, 1.2, at[1])
			} else if at[1] < 0.3 {
				open = m.openGround(at)
			}
			c := part.Colors[i].Vec3().Mul(open)
			part.Colors[i] = mgl32.Vec4{min(c[0], 1), min(c[1], 1), min(c[2], 1), 1}
		}
	}
}

func (m *Model) openGround(at vec) float32 {
	open := float32(1)
	for _, f := range m.footprints {
		local := f.toLocal.Mul4x1(at.Vec4(1))
		distance := hypot(max(abs(local[0])-f.halfWidth, 0), max(abs(local[2])-f.halfDepth, 0))
		open *= 1 - 0.55*f.strength*smoothstep(3*f.strength, 0, distance)
	}
	return open
}
