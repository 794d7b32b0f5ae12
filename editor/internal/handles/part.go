package handles

import (
	"slices"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/viewport/scene"
)

// selectPart selects the part of the level that a click has hit, and reports whether it did.
// Repeated clicks go through the objects in front, and then to the node and to its material.
func (h *handles) selectPart(hit scene.Hit, inFront []session.Object) bool {
	level := h.s.Level()
	if level == nil {
		return false
	}
	parts := level.At(hit)
	next := slices.Index(parts, h.s.Part()) + 1
	pastObjects := len(inFront) == 0 || next > 0 || h.s.Selection() == inFront[len(inFront)-1]
	if !pastObjects || next == len(parts) {
		return false
	}
	h.s.SelectPart(parts[next])
	return true
}
