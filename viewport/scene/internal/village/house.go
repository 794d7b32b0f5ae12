package village

const (
	plinthHeight = 0.55
	storeyHeight = 2.7
	jetty        = 0.3  // how far an upper storey juts out
	overhang     = 0.55 // of a roof past its walls
	bayWidth     = 1.8
)

// A house has its ridge along X and its front toward +Z.
type house struct {
	width, depth          float32
	storeys               int
	rise                  float32 // from the eaves to the ridge
	plaster, tiles, paint vec
	timbered              bool
	doorSide              int // as pen.sides counts them
	chimneyAt             float32
}

func (h house) build(p pen) {
	p.addFootprint(h.width, h.depth, 1)
	p.in(stone).shaded(0.8).block(h.width+0.16, plinthHeight, h.depth+0.16)
	for storey := range h.storeys {
		floor := p.at(0, storeyHeight*float32(storey), 0)
		if storey > 0 {
			h.width, h.depth = h.width+2*jetty, h.depth+2*jetty
			floor.in(timber).at(0, -0.1, 0).slab(h.width+0.12, 0.26, h.depth+0.12)
		}
		floor.sides(h.width, h.depth, func(side int, p pen, length float32) { h.wall(p, length, storey, side) })
	}
	eaves := p.at(0, storeyHeight*float32(h.storeys), 0)
	for _, facing := range []float32{90, -90} {
		h.gable(eaves.yaw(facing).at(0, 0, h.width/2))
	}
	roof(eaves.in(h.tiles), h.width, h.depth, h.rise, overhang)
	chimney(eaves.at(h.chimneyAt, h.rise-1.2, -0.6))
}

func (h house) wall(p pen, length float32, storey, side int) {
	// The top of a wall lies in the shade of the eaves or the storey above.
	p.in(h.plaster).gradedPanel(1, 1, 0, length, 0, 1.6, 0)
	p.in(h.plaster).gradedPanel(1, 0.62, 0, length, 1.6, storeyHeight, 0)
	bays := int(length/bayWidth) | 1 // odd, so that a door can be in the middle
	bay := length / float32(bays)
	frame := p.in(timber)
	framed := h.timbered && storey == h.storeys-1
	for i := range bays {
		x := (float32(i)+0.5)*bay - length/2
		fromMiddle := i - bays/2
		switch {
		case storey == 0 && side == h.doorSide && fromMiddle == 0:
			door(p.at(x, 0, 0), h.paint)
		case (fromMiddle+storey)%2 != 0:
			window(p.at(x, 1.05, 0), h.paint, side == h.doorSide)
		case framed:
			frame.strip(x-bay/2, 0.1, x+bay/2, storeyHeight-0.1, 0.14, 0.02)
			frame.strip(x+bay/2, 0.1, x-bay/2, storeyHeight-0.1, 0.14, 0.025)
		}
		if framed && i > 0 {
			frame.panel(x-bay/2, 0.17, 0, storeyHeight, 0.03)
		}
	}
	if h.timbered {
		frame.panel(0.09-length/2, 0.26, 0, storeyHeight, 0.04)
		frame.panel(length/2-0.09, 0.26, 0, storeyHeight, 0.04)
		frame.panel(0, length, storeyHeight-0.2, storeyHeight, 0.035)
	}
}

func (h house) gable(p pen) {
	half := h.depth / 2
	p.in(h.plaster).gradedFace([]float32{0.85, 0.85, 0.6}, vec{-half, 0, 0}, vec{half, 0, 0}, vec{0, h.rise, 0})
	pane(p.at(0, 0.45, 0), 0.6, 0.75)
	if h.timbered {
		frame, collar := p.in(timber), 0.52*h.rise
		frame.panel(0, 0.96*half, collar-0.08, collar+0.08, 0.03)
		frame.panel(0, 0.16, collar, h.rise, 0.025)
		frame.panel(-0.44*half, 0.16, 0, collar, 0.025)
		frame.panel(0.44*half, 0.16, 0, collar, 0.025)
	}
}

// pane draws framed, crossed glass whose sill is at the origin.
func pane(p pen, width, height float32) {
	frame := p.in(timber)
	frame.panel(0, width+0.18, -0.09, height+0.09, 0.045)
	p.on(Windows).in(rgb(0x3c5468)).panel(0, width, 0, height, 0.06)
	frame.panel(0, 0.06, 0, height, 0.075)
	frame.panel(0, width, 0.58*height, 0.58*height+0.06, 0.075)
}

func window(p pen, paint vec, flowers bool) {
	pane(p, 0.78, 1.05)
	p.in(paint).panel(-0.66, 0.34, -0.06, 1.11, 0.06)
	p.in(paint).panel(0.66, 0.34, -0.06, 1.11, 0.06)
	if flowers {
		p.in(planks).at(0, -0.3, 0.15).slab(1.05, 0.22, 0.28)
		bed := p.on(Leaves).in(stems).at(0, -0.08, 0.16)
		bed.block(0.98, 0.13, 0.22)
		for i := range 4 {
			bloom(bed.at(0.25*float32(i)-0.375, 0.12+p.jitter(0.04), 0.1), petals[i%2], 0.1)
		}
	}
}

func door(p pen, paint vec) {
	arch := func(p pen, half, top, z float32) {
		p.face(vec{-half, 0, z}, vec{half, 0, z}, vec{half, top - 0.35, z}, vec{half / 2, top, z}, vec{-half / 2, top, z}, vec{-half, top - 0.35, z})
	}
	arch(p.in(timber), 0.68, 2.35, 0.1)
	arch(p.in(paint), 0.54, 2.22, 0.115)
	for _, y := range []float32{0.65, 1.6} {
		p.in(iron).panel(-0.12, 0.84, y, y+0.07, 0.13)
	}
	p.in(stone).at(0, 0, 0.4).block(1.6, 0.17, 0.7)
}

// roof covers a width × depth plan at the pen's height with two slopes.
func roof(p pen, width, depth, rise, overhang float32) {
	run := depth/2 + overhang
	for _, facing := range []float32{0, 180} {
		slope(p.yaw(facing).at(0, rise, 0), width+2*overhang, run, rise*run/(depth/2))
	}
	reach := width/2 + overhang + 0.04
	p.on(Roofs).shaded(0.7).at(0, rise+0.1, 0).slab(2*reach, 0.17, 0.26)
}

// slope draws one side of a roof, whose underside starts at the origin and falls toward +Z.
// Its tiles lie in courses, each lapping the next.
func slope(p pen, width, run, fall float32) {
	const thickness, lap = 0.17, 0.06
	half := width / 2
	wood := p.in(timber)
	wood.face(vec{-half, 0, 0}, vec{half, 0, 0}, vec{half, -fall, run}, vec{-half, -fall, run})
	wood.panel(0, width, -fall, thickness-fall, run)
	edge := float32(thickness + lap)
	wood.face(vec{half, 0, 0}, vec{half, edge, 0}, vec{half, edge - fall, run}, vec{half, -fall, run})
	wood.face(vec{-half, 0, 0}, vec{-half, -fall, run}, vec{-half, edge - fall, run}, vec{-half, edge, 0})

	tiles := p.on(Roofs).at(0, thickness, 0)
	courses, across := int(hypot(run, fall)/0.8)+1, int(width/2.2)+1
	for course := range courses {
		upper, lower := float32(course)/float32(courses), float32(course+1)/float32(courses)
		top, bottom := vec{0, -fall * upper, run * upper}, vec{0, lap - fall*lower, run * lower}
		tiles.shaded(0.45).panel(0, width, bottom[1]-lap, bottom[1], bottom[2])
		left := vec{-half, 0, 0}
		for i := 1; i <= across; i++ {
			right := vec{half, 0, 0}
			if i < across {
				right[0] = width*(float32(i)+p.jitter(0.4))/float32(across) - half
			}
			tiles.mottled(0.13).gradedFace([]float32{1.05, 1.05, 0.78, 0.78}, bottom.Add(left), bottom.Add(right), top.Add(right), top.Add(left))
			left = right
		}
	}
}

func chimney(p pen) {
	p.in(rgb(0x9a7c6a)).post(0.75, 2, 0.75)
	p.in(stone).at(0, 2, 0).slab(0.95, 0.16, 0.95)
	p.in(clay).at(0, 2.16, 0).lathe(5, 0, ring{0.22, 0, 0.8}, ring{0.17, 0.4, 1}, ring{0, 0.3, 0})
}

func dormer(p pen, plaster, tiles, paint vec) {
	p.in(plaster).shaded(0.85).post(1.7, 1.45, 1.9)
	front := p.at(0, 0, 0.95)
	front.in(paint).face(vec{-0.85, 1.45, 0}, vec{0.85, 1.45, 0}, vec{0, 2.15, 0})
	pane(front.at(0, 0.45, 0), 0.9, 0.8)
	roof(p.in(tiles).at(0, 1.45, -0.5).yaw(90), 2.9, 1.7, 0.7, 0.25)
}

// porch builds a roofed deck against a wall that faces +Z.
func porch(p pen, width, depth float32, tiles vec) {
	const deck, head, boards = 0.2, 2.35, 9
	p.at(0, 0, depth/2).addFootprint(width, depth, 0.55)
	p.in(timber).at(0, 0, depth/2).post(width, deck, depth)
	for i := range boards {
		near, far := depth*float32(i+1)/boards, depth*float32(i)/boards
		p.in(planks).mottled(0.16).face(vec{-width / 2, deck, near}, vec{width / 2, deck, near}, vec{width / 2, deck, far}, vec{-width / 2, deck, far})
	}
	slope(p.in(tiles).at(0, head+0.85, 0.3), width+0.7, depth+0.1, 0.8)
	wood := p.in(timber).at(0, 0, depth-0.15)
	end := width/2 - 0.15
	wood.at(0, head, 0).slab(width, 0.16, 0.18)
	for _, side := range []float32{-1, 1} {
		for _, x := range []float32{side * end, side * 1.15} {
			wood.at(x, deck, 0).post(0.18, head-deck, 0.18)
		}
		wood.beam(vec{side * end, head - 0.6, 0}, vec{side * (end - 0.6), head, 0}, 0.1)
		wood.beam(vec{side * 1.15, head - 0.6, 0}, vec{side * 1.75, head, 0}, 0.1)
		wood.beam(vec{side * end, 1.05, 0}, vec{side * 1.15, 1.05, 0}, 0.09)
	}
	bench(p.at(-2.2, deck, 0.5))
	p.in(iron).at(0.8, 2.45, 1.3).post(0.03, 0.5, 0.03)
	lantern(p.at(0.8, 2.05, 1.3).scaled(0.55))
}

// chapel builds a nave with a tower and spire at its front.
func chapel(p pen) {
	const side, height = 3.4, 10.5
	masonry := rgb(0xbcb4a2)
	nave := p.at(0, 0, -5.5).yaw(90)
	nave.addFootprint(8, 6, 1)
	nave.sides(8, 6, func(side int, p pen, length float32) {
		p.in(masonry).gradedPanel(1, 0.75, 0, length, 0, 4.2, 0)
		if side%2 == 1 {
			p.in(masonry).shaded(0.75).face(vec{-3, 4.2, 0}, vec{3, 4.2, 0}, vec{0, 7.4, 0})
			return
		}
		pane(p.at(-1.8, 1.5, 0), 0.7, 1.8)
		pane(p.at(1.8, 1.5, 0), 0.7, 1.8)
	})
	roof(nave.in(slate).at(0, 4.2, 0), 8, 6, 3.2, 0.35)

	p.addFootprint(side, side, 1)
	p.in(masonry).post(side, height, side)
	for _, y := range []float32{3.6, 7.4, height} {
		p.in(stone).at(0, y, 0).slab(side+0.3, 0.22, side+0.3)
	}
	p.sides(side, side, func(_ int, p pen, _ float32) { pane(p.at(0, 8.2, 0), 0.8, 1.5) })
	front := p.at(0, 0, side/2)
	door(front, red)
	clock := front.at(0, 5.7, 0).pitch(90)
	clock.in(whitewash).lathe(10, 0, ring{0.8, 0, 0.1}, ring{0.7, 0.08, 1}, ring{0, 0.08, 1})
	front.in(iron).strip(0, 5.7, 0.1, 6.26, 0.08, 0.1)
	front.in(iron).strip(0, 5.7, -0.36, 5.5, 0.1, 0.1)
	p.on(Roofs).in(rgb(0x54867c)).at(0, height+0.22, 0).lathe(4, 0.06, ring{2.8, 0, 0.8}, ring{1.6, 1.1, 0.9}, ring{0, 6, 1.1})
}
