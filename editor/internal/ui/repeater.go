package ui

import "fyne.io/fyne/v2"

// A Repeater shows a changing number of similar rows. Put its Container in the window.
type Repeater struct {
	*fyne.Container
	build     func(index int) (fyne.CanvasObject, func())
	refreshes []func()
}

// NewRepeater returns a repeater that builds each row when it is first needed, and keeps it.
func NewRepeater(build func(index int) (row fyne.CanvasObject, refresh func())) *Repeater {
	return &Repeater{Container: Rows(), build: build}
}

// ShowRows refreshes the first count rows, and hides the rest.
func (r *Repeater) ShowRows(count int) {
	for len(r.refreshes) < count {
		row, refresh := r.build(len(r.refreshes))
		r.refreshes = append(r.refreshes, refresh)
		r.Add(row)
	}
	for i, row := range r.Objects {
		if i < count {
			r.refreshes[i]()
		}
		SetVisible(row, i < count)
	}
	SetVisible(r.Container, count > 0)
}

// RefreshAll joins the functions that refresh the parts of a section into one.
func RefreshAll(refreshes ...func()) func() {
	return func() {
		for _, refresh := range refreshes {
			refresh()
		}
	}
}
