package village

var (
	needles = rgb(0x35603f)
	stems   = rgb(0x5a8c3a)
	petals  = []vec{rgb(0xdc4450), rgb(0xf0a0a8), rgb(0xf4d45c), rgb(0xf0eee4)}
)

// bloom draws a flower head, tilted toward +Z.
func bloom(p pen, color vec, radius float32) {
	p.in(color).pitch(40).yaw(p.jitter(180)).lathe(4, 0.15, ring{radius, 0, 0.9}, ring{0, 0.5 * radius, 1})
}

// wildflowers scatters a few stems about the origin.
func wildflowers(p pen) {
	for i := range 6 {
		tall := 0.26 + p.jitter(0.1)
		stem := p.on(Slender).in(stems).at(p.jitter(0.55), 0, p.jitter(0.4)).yaw(p.jitter(50)).pitch(p.jitter(12))
		stem.lathe(3, 0.2, ring{0.05, 0, 1}, ring{0, tall, 1.4})
		if i%3 > 0 {
			bloom(stem.at(0, tall-0.02, 0), petals[1+i%3], 0.06)
		}
	}
}

func broadleaf(p pen, color vec) {
	p.addFootprint(1.5, 1.5, 0.5)
	p.in(timber).lathe(5, 0.15, ring{0.42, 0, 1}, ring{0.25, 0.6, 1.2}, ring{0.18, 3.4, 0.7})
	crown := p.on(Leaves).in(color)
	crown.at(0, 4.9, 0).clump(1.75)
	for i := range 4 {
		crown.mottled(0.18).yaw(90*float32(i)+p.jitter(20)).at(0, 3.6+p.jitter(0.45), 1.3).clump(1.35 + p.jitter(0.2))
	}
}

// clump draws a ball of leaves about the origin: an icosahedron, darker underneath.
func (p pen) clump(radius float32) {
	p = p.yaw(p.jitter(180)).pitch(p.jitter(15)).scaled(radius)
	var upper, lower [6]vec
	for i := range 5 {
		x, z := around(float32(i) / 5)
		lower[i] = vec{x, -0.42, z}.Mul(1 + p.jitter(0.1))
		x, z = around((float32(i) + 0.5) / 5)
		upper[i] = vec{0.9 * x, 0.48, 0.9 * z}.Mul(1 + p.jitter(0.1))
	}
	upper[5], lower[5] = upper[0], lower[0]
	for i := range 5 {
		p.mottled(0.08).gradedFace([]float32{1, 1, 1.2}, upper[i], upper[i+1], vec{0, 0.92, 0})
		p.mottled(0.08).gradedFace([]float32{0.7, 0.7, 1}, lower[i], lower[i+1], upper[i])
		p.mottled(0.08).gradedFace([]float32{0.7, 1, 1}, lower[i+1], upper[i+1], upper[i])
		p.mottled(0.08).gradedFace([]float32{0.7, 0.7, 0.5}, lower[i+1], lower[i], vec{0, -0.8, 0})
	}
}

func fir(p pen) {
	p.addFootprint(1.5, 1.5, 0.6)
	p.in(timber).lathe(4, 0, ring{0.3, 0, 1}, ring{0.2, 2, 0.6})
	boughs := p.on(Leaves).in(needles).mottled(0.2)
	boughs.lathe(7, 0, ring{0, 1.9, 0.3}, ring{2.3, 1.3, 0.6})
	for tier := range 4 {
		y := 1.3 + 1.6*float32(tier)
		boughs.yaw(p.jitter(30)*float32(min(tier, 1))).lathe(7, 0.1, ring{2.3 - 0.45*float32(tier), y, 1.15}, ring{0, y + 3.1, 0.6})
	}
}

// woods scatters stands of plain firs over the slopes round the village.
func woods(p pen) {
	const stands, trees = 15, 5
	for stand := range stands {
		x, z := around((float32(stand) + p.jitter(0.3)) / stands)
		distance := 72 + p.jitter(24)
		for range trees {
			x, z := distance*x+p.jitter(9), distance*z+p.jitter(9)
			tree := p.on(Leaves).in(needles).mottled(0.25).at(x, height(x, z)-0.6, z).yaw(p.jitter(180)).scaled(1 + p.jitter(0.3))
			tree.lathe(5, 0.08, ring{2.8, 0, 0.8}, ring{0, 7.5, 0.8})
			tree.lathe(5, 0.08, ring{1.9, 4, 1.1}, ring{0, 10.5, 1})
		}
	}
}
