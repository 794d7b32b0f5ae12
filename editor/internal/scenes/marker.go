package scenes

import (
	"image/color"

	"github.com/squall/squall/editor/internal/leveltree"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/viewport"
	"github.com/squall/squall/viewport/scene"
)

var (
	tintColor = color.NRGBA{255, 170, 40, 90}
	boxColor  = color.NRGBA{255, 200, 60, 170}
)

// A marker tints the selected part, and draws its box, which shows through whatever is in front.
type marker struct {
	s    *session.Session
	tree *leveltree.Tree
	part leveltree.ID
	box  scene.Box // round that part of that tree
}

func (m *marker) draw(frame *viewport.Frame) {
	tree, id := m.s.Level(), m.s.Part()
	if id == leveltree.None {
		m.tree = nil // so that the level can be freed
		return
	}
	if part := tree.Part(id); part.IsMaterial {
		frame.Overlay.Selection = viewport.Selection{Material: part.Name, Color: tintColor}
		return // its pieces may be anywhere
	}
	if tree != m.tree || id != m.part {
		m.tree = tree
		m.part = id
		m.box = tree.Bounds(id)
	}
	frame.Overlay.Selection = viewport.Selection{Part: int(id), Color: tintColor}
	frame.Overlay.Boxes = append(frame.Overlay.Boxes, viewport.Box{Min: m.box.Min, Max: m.box.Max, Color: boxColor, Width: 1})
}
