package village

var (
	sand    = rgb(0xd9c79a)
	meadow  = rgb(0x6a8a3e)
	pasture = rgb(0x86994a)
	heath   = rgb(0x7d7c4e)
	sedge   = rgb(0x66783c)
	crag    = rgb(0x746e66)
	crops   = []vec{rgb(0xc4ac58), rgb(0x7fa046), rgb(0x5e853c), rgb(0xa2a650), rgb(0x6f943f)}
)

// terrain lays the island's ground as a net of triangles: smooth where it is grass, and faceted where it is rock.
func terrain(p pen) {
	const (
		spacing       = 22
		columns, rows = 108, 112
	)
	part := &p.model.Parts[Land]
	var knots [rows][columns]vec
	for row := range rows {
		for column := range columns {
			// Odd rows are shifted by half a step, so that the triangles have nearly equal sides.
			offset := point{float32(column-columns/2) + 0.5*float32(row%2), 0.87 * float32(row-rows/2)}
			at := islandMiddle.Add(offset.Add(point{p.jitter(0.22), p.jitter(0.22)}).Mul(spacing))
			knots[row][column] = vec{at[0], max(altitude(at), seaLevel-2), at[1]}
		}
	}

	shared := map[vec]uint32{}
	smoothVertex := func(at vec) uint32 {
		index, added := shared[at]
		if !added {
			index = uint32(len(part.Positions))
			shared[at] = index
			part.addVertex(at, groundNormal(onMap(at)), groundColor(at))
		}
		return index
	}
	triangle := func(a, b, c vec) {
		if max(a[1], b[1], c[1]) < seaLevel {
			return
		}
		middle := a.Add(b).Add(c).Mul(1.0 / 3)
		rock := rockiness(middle, b.Sub(a).Cross(c.Sub(a)).Normalize())
		if rock > 0 {
			p.in(mix(groundColor(middle), crag, rock)).mottled(0.14*rock).face(a, b, c)
			return
		}
		part.Indices = append(part.Indices, smoothVertex(a), smoothVertex(b), smoothVertex(c))
	}
	for row := range rows - 1 {
		north, south := knots[row], knots[row+1]
		for i := range columns - 1 {
			if row%2 == 0 {
				triangle(north[i], south[i], north[i+1])
				triangle(north[i+1], south[i], south[i+1])
			} else {
				triangle(north[i], south[i], south[i+1])
				triangle(north[i], south[i+1], north[i+1])
			}
		}
	}
}

func onMap(at vec) point { return point{at[0], at[2]} }

// rockiness is 1 where the ground is too steep or too high for grass.
func rockiness(at, normal vec) float32 {
	return max(smoothstep(0.9, 0.74, normal[1]), smoothstep(150, 250, at[1]))
}

func groundColor(at vec) vec {
	here := onMap(at)
	color := mix(meadow, pasture, smoothstep(-0.5, 0.6, noise(here.Mul(1.0/95))))
	color = mix(color, fieldColor(here), smoothstep(60, 90, here.Len())*smoothstep(400, 330, here.Len()))
	color = mix(color, heath, smoothstep(70, 150, at[1]))
	color = mix(color, sedge, marshiness(here))
	color = mix(color, needles, 0.8*woodedness(here))
	return mix(color, sand, smoothstep(34, 18, inland(here))*smoothstep(6, 0, at[1]))
}

// fieldColor returns the crop of the field that a point lies in.
func fieldColor(at point) vec {
	const width, length = 62, 88
	along, across := 0.87*at[0]+0.5*at[1], 0.87*at[1]-0.5*at[0]
	crop := chance(floor(along/length), floor(across/width))
	return crops[int(crop*float32(len(crops)))]
}
