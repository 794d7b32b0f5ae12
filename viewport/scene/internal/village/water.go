package village

var skyward = vec{0, 1, 0}

// sea lays the water in rings that follow the coast, from surf over sand to the deep at the horizon.
// The outer rings have fewer spokes, since the pixels along a triangle's edges are shaded twice.
func sea(part *Part) {
	deep := rgb(0x123c5c)
	var innerSpokes uint32
	for _, band := range []struct {
		offshore float32
		spokes   uint32
		color    vec
	}{
		{-30, 160, rgb(0xe4f0ea)}, {2, 160, rgb(0xc8e6dc)}, {12, 160, rgb(0x52b8b0)}, {60, 80, rgb(0x24869c)},
		{190, 40, rgb(0x17527a)}, {600, 20, deep}, {9000, 20, deep},
	} {
		for spoke := range band.spokes {
			turns := float32(spoke) / float32(band.spokes)
			x, z := around(turns)
			radius := coastRadius(turns) + band.offshore
			part.addVertex(vec{islandMiddle[0] + radius*x, seaLevel, islandMiddle[1] + radius*z}, skyward, band.color)
		}
		if innerSpokes > 0 {
			part.joinRings(innerSpokes, band.spokes)
		}
		innerSpokes = band.spokes
	}
}

// A pool is open water in the marsh.
type pool struct {
	middle point
	radius float32
}

var marshPools = []pool{
	{point{-640, -400}, 52}, {point{-545, -470}, 34}, {point{-700, -505}, 30}, {point{-555, -335}, 28},
	{point{-625, -540}, 22}, {point{-735, -420}, 20}, {point{-500, -400}, 16},
}

// pools lays the marsh's pools, each as a ragged fan just above the ground.
func pools(part *Part) {
	const spokes, level = 18, marshLevel + 0.3
	color := rgb(0x2c4c50)
	for _, p := range marshPools {
		middle := uint32(len(part.Positions))
		part.addVertex(vec{p.middle[0], level, p.middle[1]}, skyward, color)
		for i := range uint32(spokes) {
			x, z := around(float32(i) / spokes)
			radius := p.radius * (1 + 0.45*noise(p.middle.Add(point{x, z})))
			part.addVertex(vec{p.middle[0] + radius*x, level, p.middle[1] + radius*z}, skyward, color)
			part.Indices = append(part.Indices, middle, middle+1+i, middle+1+(i+1)%spokes)
		}
	}
}

// inPool reports whether a point is in one of the marsh's pools, or on its edge.
func inPool(at point) bool {
	for _, p := range marshPools {
		if at.Sub(p.middle).Len() < 1.2*p.radius {
			return true
		}
	}
	return false
}
