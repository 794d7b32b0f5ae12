package village

// A Wood is one kind of tree, and everywhere that it stands.
type Wood struct {
	Name  string
	Tree  Part
	Spots []Spot
}

// A Spot is where one tree stands.
type Spot struct {
	Position vec
	Yaw      float32 // in degrees
	Size     float32
}

// The kinds of tree, as indices of [Island.Woods].
const (
	darkFirs = iota
	paleFirs
	oaks
	beeches
	noTree
)

// plantWoods tries a spot in each square of a grid over the island, and plants what would grow there.
func plantWoods(p pen) []Wood {
	const spacing, reach = 15, 1100
	woods := []Wood{
		darkFirs: {Name: "dark firs", Tree: plainFir(needles)},
		paleFirs: {Name: "pale firs", Tree: plainFir(rgb(0x4a7444))},
		oaks:     {Name: "oaks", Tree: plainBroadleaf(rgb(0x5c8a3c))},
		beeches:  {Name: "beeches", Tree: plainBroadleaf(rgb(0xa8963a))},
	}
	for z := float32(-reach); z < reach; z += spacing {
		for x := float32(-reach); x < reach; x += spacing {
			at := islandMiddle.Add(point{x + p.jitter(spacing/2), z + p.jitter(spacing/2)})
			kind := treeAt(at, p.model.random.Float32(), p.model.random.Float32())
			if kind == noTree {
				continue
			}
			spot := Spot{Position: vec{at[0], altitude(at) - 1, at[1]}, Yaw: p.jitter(180), Size: 1 + p.jitter(0.3)}
			woods[kind].Spots = append(woods[kind].Spots, spot)
		}
	}
	return woods
}

// treeAt returns the kind of tree that grows at a point. Luck and variety are chances from 0 to 1.
func treeAt(at point, luck, variety float32) int {
	if inland(at) < 40 || at.Len() < 55 || at.Sub(lighthouseAt).Len() < 70 || inPool(at) || groundNormal(at)[1] < 0.78 {
		return noTree
	}
	inForest := luck < 0.72*woodedness(at)
	copses := smoothstep(0.3, 0.55, noise(at.Mul(1.0/70).Add(point{5, 40})))
	inCopse := altitude(at) < 45 && luck < 0.008+0.5*copses
	switch {
	case inForest && variety < 0.6:
		return darkFirs
	case inForest:
		return paleFirs
	case inCopse && variety < 0.75:
		return oaks
	case inCopse:
		return beeches
	}
	return noTree
}

// plainFir models a fir of few triangles, to stand in thousands.
func plainFir(color vec) Part {
	m, p := newModel()
	p = p.in(color)
	p.lathe(5, 0.08, ring{5.4, 0, 0.6}, ring{0, 14, 0.9})
	p.yaw(36).lathe(5, 0.08, ring{3.7, 7.5, 1}, ring{0, 20, 1.15})
	return m.Parts[p.surface]
}

// plainBroadleaf models a round tree of few triangles.
func plainBroadleaf(color vec) Part {
	m, p := newModel()
	p.in(timber).lathe(3, 0, ring{0.9, 0, 1}, ring{0, 9, 0.7})
	p.in(color).at(0, 7.6, 0).clump(5.2)
	return m.Parts[p.surface]
}
