package village

func well(p pen) {
	p.addFootprint(1.6, 1.6, 0.5)
	p.in(stone).lathe(10, 0.2, ring{1, 0, 0.8}, ring{0.97, 0.42, 0.9}, ring{1.03, 0.85, 1}, ring{0.75, 0.87, 1.1}, ring{0.72, 0.3, 0.3})
	p.on(Paving).in(rgb(0x1c2c36)).lathe(10, 0, ring{0.75, 0.4, 1}, ring{0, 0.4, 1})
	wood := p.in(timber)
	wood.at(-0.88, 0.85, 0).post(0.14, 1.75, 0.14)
	wood.at(0.88, 0.85, 0).post(0.14, 1.75, 0.14)
	p.in(planks).beam(vec{-1.15, 1.7, 0}, vec{1.15, 1.7, 0}, 0.12)
	p.in(thatch).at(0, 1.35, 0).post(0.03, 0.35, 0.03)
	p.in(planks).at(0, 1.08, 0).lathe(6, 0.15, ring{0.13, 0, 0.8}, ring{0.18, 0.28, 1}, ring{0, 0.2, 0.2})
	roof(p.in(russet).at(0, 2.2, 0), 1.8, 1.4, 0.5, 0.3)
}

func firePit(p pen) {
	const stones = 9
	p.in(rgb(0x2a2624)).lathe(stones, 0.2, ring{0.75, 0.03, 1}, ring{0, 0.1, 0.5})
	for i := range stones {
		p.in(stone).mottled(0.25).yaw(360*float32(i)/stones).at(0, 0, 0.72).yaw(p.jitter(40)).
			lathe(4, 0.1, ring{0.3, 0, 0.7}, ring{0.2, 0.22 + p.jitter(0.04), 0.9}, ring{0, 0.27, 1})
	}
	for i := range 4 {
		p.in(timber).mottled(0.3).yaw(90*float32(i)+20).beam(vec{0, 0.05, 0.48}, vec{0.04, 0.42, 0.02}, 0.11)
	}
	bench(p.yaw(115).at(0, 0, 2))
}

func bench(p pen) {
	p.in(planks).at(0, 0.4, 0).slab(1.7, 0.08, 0.42)
	p.in(timber).at(-0.62, 0, 0).post(0.1, 0.4, 0.34)
	p.in(timber).at(0.62, 0, 0).post(0.1, 0.4, 0.34)
}

func streetLamp(p pen) {
	p.in(iron).lathe(6, 0, ring{0.17, 0, 1}, ring{0.13, 0.55, 1}, ring{0.06, 0.7, 1}, ring{0.045, 2.85, 1}, ring{0.15, 3, 1})
	lantern(p.at(0, 3, 0))
}

// lantern stands a glazed lamp on the origin, and lights it.
func lantern(p pen) {
	p.on(Lamps).in(rgb(0xe8dcb4)).lathe(4, 0, ring{0, 0, 1}, ring{0.16, 0, 1}, ring{0.26, 0.46, 1})
	p.in(iron).lathe(4, 0, ring{0, 0.46, 1}, ring{0.36, 0.46, 1}, ring{0.08, 0.68, 1}, ring{0, 0.86, 1})
	p.model.Lamps = append(p.model.Lamps, p.world(vec{0, 0.22, 0}))
}

func signpost(p pen) {
	p.in(timber).block(0.12, 2.1, 0.12)
	p.in(planks).at(0, 1.75, 0).yaw(90).at(0.3, 0, 0).slab(0.95, 0.2, 0.14)
	p.in(planks).at(0, 1.45, 0).yaw(10).at(0.25, 0, 0).slab(0.85, 0.2, 0.14)
}

func barrel(p pen) {
	p.addFootprint(0.5, 0.5, 0.3)
	p.in(planks).lathe(7, 0.15, ring{0.33, 0, 0.9}, ring{0.41, 0.3, 1})
	p.in(iron).lathe(7, 0, ring{0.41, 0.3, 1}, ring{0.42, 0.37, 1})
	p.in(planks).lathe(7, 0.15, ring{0.42, 0.37, 1}, ring{0.41, 0.68, 1}, ring{0.33, 0.98, 0.9}, ring{0, 0.94, 0.7})
}

func crate(p pen) {
	const side = 0.8
	p.in(planks).block(side, side, side)
	p.in(timber).sides(side, side, func(_ int, p pen, _ float32) { p.strip(-0.35, 0.05, 0.35, 0.75, 0.1, 0.015) })
}

// fence joins posts at the given X and Z with two rails.
func fence(p pen, posts [][2]float32) {
	p = p.on(Slender).in(planks).shaded(0.8)
	for i, at := range posts {
		p.mottled(0.2).at(at[0], 0, at[1]).yaw(p.jitter(40)).pitch(p.jitter(4)).block(0.15, 1.1, 0.15)
		if i == 0 {
			continue
		}
		for _, y := range []float32{0.45, 0.88} {
			p.mottled(0.2).beam(vec{posts[i-1][0], y + p.jitter(0.05), posts[i-1][1]}, vec{at[0], y + p.jitter(0.05), at[1]}, 0.08)
		}
	}
}
