package guess

import (
	"cmp"
	"slices"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/scene"
)

// findSkies hides the shells round a level, from the outermost in.
func (l *level) findSkies() {
	const mostShells = 8
	for range mostShells {
		sky := l.outerSky()
		if sky == nil {
			return
		}
		for _, p := range sky {
			p.run.Guess = scene.GuessSky
		}
	}
}

// outerSky returns the pieces of a sky, or nil. A sky is the highest thing in its level, so
// it tries the highest piece, with each set of others that may make up one shell with it.
func (l *level) outerSky() []*piece {
	shown := l.shown()
	if len(shown) < 2 {
		return nil
	}
	top := slices.MaxFunc(shown, func(a, b *piece) int { return cmp.Compare(a.box.Max[1], b.box.Max[1]) })
	skyPart := l.skyAncestor(top.run.Part)
	parent := l.parts[top.run.Part].Parent
	for _, belongs := range []func(p *piece) bool{
		func(p *piece) bool { return skyPart > 0 && l.skyAncestor(p.run.Part) == skyPart },
		func(p *piece) bool { return p.run.Part == top.run.Part },
		func(p *piece) bool { return p.mesh == top.mesh },
		func(p *piece) bool { return l.parts[p.run.Part].Parent == parent },
		func(p *piece) bool { return sameSize(p, top) }, // the six faces of a box
		func(p *piece) bool { return p == top },
	} {
		var shell, rest []*piece
		for _, p := range shown {
			if belongs(p) {
				shell = append(shell, p)
			} else {
				rest = append(rest, p)
			}
		}
		if len(shell) > 0 && l.isSky(shell, rest) {
			return shell
		}
	}
	return nil
}

func sameSize(a, b *piece) bool {
	longest := max(a.box.Size().Elem())
	return len(a.indices) == len(b.indices) && mgl32.Abs(max(b.box.Size().Elem())-longest) < longest/100
}

// skyAncestor returns the outermost part, from this one up, that is named as a sky. With none it returns 0.
func (l *level) skyAncestor(part int) (found int) {
	for ; part > 0; part = l.parts[part].Parent {
		if l.name(l.parts[part].Name).isSky() {
			found = part
		}
	}
	return found
}

// isSky tells a sky from a hangar or a cave, which also lie over all else.
// Those are lit, stand on their floor, and are not much wider than it.
func (l *level) isSky(shell, rest []*piece) bool {
	const (
		// No building is both plain in shape and this high, in metres.
		vastHeight = 100
		// A dome that is lower than this may be a building.
		buildingHeight = 30
	)
	box := boxOf(shell)
	height := box.Size()[1]
	// An inner shell, such as a dome of clouds, is no part of the level.
	rest = slices.DeleteFunc(rest, func(p *piece) bool {
		inner := p.box.Size()[1] > height/4 && width(p.box) > width(box)/2
		return inner && (p.selfLit || l.namedSky(p) || shapeOf([]*piece{p}) == round)
	})
	if len(rest) == 0 {
		return false
	}
	whole := boxOf(rest)
	// The ground may run out past the sky.
	standing := boxOf(slices.DeleteFunc(slices.Clone(rest), (*piece).level))
	if standing == noBox {
		standing = scene.Box{Min: whole.Center(), Max: whole.Center()}
	}
	if !liesOver(box, standing) {
		return false
	}
	if all(shell, l.namedSky) {
		return true
	}
	reachesDown := box.Min[1] <= whole.Max[1] && height > width(box)/20
	if !reachesDown || box.Max[1]-whole.Max[1] < whole.Size()[1]/2 {
		return false
	}
	selfLit := func(p *piece) bool { return p.selfLit }
	if all(shell, selfLit) && !all(rest, selfLit) && width(box) >= buildingHeight {
		return true
	}
	shape := shapeOf(shell)
	sunk := whole.Min[1]-box.Min[1] > height/5
	if shape == irregular || (shape == boxy && !sunk) {
		return false
	}
	floats := width(box) > 1.2*width(whole) && (sunk || height >= buildingHeight)
	vast := height >= vastHeight && width(box) >= 3*width(standing)
	return floats || vast
}

func (l *level) namedSky(p *piece) bool {
	return l.skyAncestor(p.run.Part) > 0 || l.name(p.mesh.Material.Name).isSky()
}

// liesOver reports whether a box is above the middle of a level, and at least half as wide.
func liesOver(box, level scene.Box) bool {
	middle := level.Center()
	above := box.Min[0] < middle[0] && middle[0] < box.Max[0] && box.Min[2] < middle[2] && middle[2] < box.Max[2]
	return above && box.Max[1] > level.Max[1] && width(box) >= width(level)/2
}

func all(pieces []*piece, test func(*piece) bool) bool {
	return !slices.ContainsFunc(pieces, func(p *piece) bool { return !test(p) })
}

type shape int

const (
	irregular shape = iota
	boxy            // a box or a drum
	round           // a sphere or a hemisphere, perhaps squashed, or a sphere cut at any height
)

func shapeOf(pieces []*piece) shape {
	const (
		slack = 0.06
		// A box has so few corners however it is turned. They would also pass for points on a dome.
		boxCorners = 36
	)
	box := boxOf(pieces)
	middle, size := box.Center(), box.Size()
	centre, radius := sphereOfCap(box)
	sphere, dome, cut, onFaces, corners := true, true, true, true, 0
	nearOne := func(v float32) bool { return mgl32.Abs(v-1) < slack }
	for _, p := range pieces {
		for corner := range p.corners() {
			// Each coordinate runs from −1 to 1 across the box.
			offset := corner.Sub(middle).Mul(2)
			x, y, z := offset[0]/size[0], offset[1]/size[1], offset[2]/size[2]
			sphere = sphere && nearOne(mgl32.Vec3{x, y, z}.Len())
			dome = dome && (nearOne(mgl32.Vec3{x, (y + 1) / 2, z}.Len()) || nearOne(-y))
			cut = cut && (nearOne(corner.Sub(centre).Len()/radius) || nearOne(-y))
			onFaces = onFaces && (nearOne(max(x, -x, y, -y, z, -z)) || nearOne(mgl32.Vec2{x, z}.Len()))
			corners++
			if !sphere && !dome && !cut && !onFaces {
				return irregular
			}
		}
	}
	if (sphere || dome || cut) && corners > boxCorners {
		return round
	}
	return boxy
}

// sphereOfCap returns the sphere whose upper part, cut off level, would just fill a box.
func sphereOfCap(box scene.Box) (centre mgl32.Vec3, radius float32) {
	height := box.Size()[1]
	radius = width(box) / 2
	if height < radius {
		radius = (height*height + radius*radius) / (2 * height)
	}
	centre = box.Center()
	centre[1] = box.Max[1] - radius
	return centre, radius
}
