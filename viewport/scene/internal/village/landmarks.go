package village

// harbour builds the pier at the end of the lane, with boats moored beside it.
func harbour(p pen) {
	const width, length, deck = 3, 44, -1.1
	pier := p.at(5, deck, 46+length/2)
	pier.in(planks).slab(width, 0.25, length)
	for z := float32(4 - length/2); z < length/2; z += 5.6 {
		for _, x := range []float32{-width / 2, width / 2} {
			pier.on(Slender).in(timber).at(x, seaLevel-deck-0.5, z).block(0.3, 3.3, 0.3)
		}
	}
	streetLamp(pier.on(Slender).at(1, 0.25, length/2-1))
	boat(p.at(9.5, seaLevel, 80).yaw(8), red)
	boat(p.at(0.4, seaLevel, 85).yaw(172), blue)
	boat(p.at(-34, seaLevel, 112).yaw(60).scaled(1.4), teal)
}

// boat builds a small sailing boat, afloat at the origin with its bow toward +Z.
func boat(p pen, paint vec) {
	gunwale := []vec{{0, 1, 3.4}, {1.1, 0.75, 1}, {0.9, 0.75, -2.6}, {-0.9, 0.75, -2.6}, {-1.1, 0.75, 1}}
	waterline := func(at vec) vec { return vec{0.7 * at[0], -0.1, 0.85 * at[2]} }
	for i, this := range gunwale {
		next := gunwale[(i+1)%len(gunwale)]
		p.in(paint).face(waterline(this), waterline(next), next, this)
	}
	p.in(planks).face(gunwale...)
	rigging := p.on(Slender)
	rigging.in(timber).at(0, 0.75, 0.8).post(0.12, 6, 0.12)
	tack, clew, head := vec{0, 1.5, 0.7}, vec{0.3, 1.5, -2.5}, vec{0, 6.5, 0.7}
	rigging.in(cream).face(tack, clew, head)
	rigging.in(cream).face(clew, tack, head)
}

// lighthouse builds a banded tower with its lantern, and the keeper's cottage.
func lighthouse(p pen) {
	const facets, bands, bandHeight = 10, 5, 5.2
	p.in(stone).lathe(facets, 0.1, ring{5.6, -3, 0.7}, ring{5.2, 1.2, 1}, ring{0, 1.2, 1})
	radius := func(band int) float32 { return 4 - 0.3*float32(band) }
	for band := range bands {
		paint := []vec{whitewash, red}[band%2]
		p.in(paint).at(0, bandHeight*float32(band), 0).lathe(facets, 0.02, ring{radius(band), 0, 1}, ring{radius(band + 1), bandHeight, 1})
	}
	gallery := p.at(0, bands*bandHeight, 0)
	gallery.in(iron).lathe(facets, 0, ring{2.5, -0.8, 1}, ring{3.6, 0, 1}, ring{3.6, 0.4, 1}, ring{0, 0.4, 1})
	gallery.on(Lamps).in(rgb(0xe8dcb4)).lathe(facets, 0, ring{1.9, 0.4, 1}, ring{1.9, 3.2, 1})
	gallery.on(Roofs).in(red).lathe(facets, 0.05, ring{0, 3.2, 0.5}, ring{2.6, 3.2, 0.8}, ring{0.3, 5.2, 1}, ring{0, 7, 1})
	cottage(p.at(-12, 0, -9).yaw(30), whitewash, slate)
}

// farms builds the cottages that stand among the fields.
func farms(p pen) {
	for i, at := range []point{{-92, 8}, {74, -34}, {-150, -128}, {128, -150}, {-48, -96}, {112, 28}, {-255, -36}} {
		plaster, tiles := []vec{cream, whitewash, ochre}[i%3], []vec{clay, thatch}[i%2]
		cottage(p.standing(at).yaw(p.jitter(60)), plaster, tiles)
	}
}

// cottage builds a house that is plain enough to be seen from afar, on a footing that suits a slope.
func cottage(p pen, plaster, tiles vec) {
	const width, depth, height, rise = 10, 6, 3.6, 2.8
	p.in(stone).shaded(0.8).at(0, -2, 0).post(width+0.2, 2.9, depth+0.2)
	p.sides(width, depth, func(side int, p pen, length float32) {
		p.in(plaster).gradedPanel(1, 0.75, 0, length, 0, height, 0)
		if side%2 == 1 {
			p.in(plaster).shaded(0.75).face(vec{-depth / 2, height, 0}, vec{depth / 2, height, 0}, vec{0, height + rise, 0})
			return
		}
		pane(p.at(-2.8, 1.6, 0), 0.9, 1.1)
		pane(p.at(2.8, 1.6, 0), 0.9, 1.1)
	})
	door(p.at(0, 0.5, depth/2), teal)
	roof(p.in(tiles).at(0, height, 0), width, depth, rise, overhang)
}

// seaStacks stands rocks in the water off the cliffs.
func seaStacks(p pen) {
	for _, turns := range []float32{0.064, 0.07, 0.076, 0.16, 0.168, 0.29, 0.3, 0.42, 0.55, 0.56, 0.93} {
		x, z := around(turns)
		at := islandMiddle.Add(point{x, z}.Mul(coastRadius(turns) + 48 + p.jitter(26)))
		stack := p.in(crag).at(at[0], seaLevel, at[1]).yaw(p.jitter(180)).pitch(p.jitter(7)).scaled(1 + p.jitter(0.5))
		stack.lathe(5, 0.2, ring{12, -2, 0.5}, ring{8.5, 7, 0.9}, ring{6, 19, 1}, ring{0, 23, 1.1})
	}
}
