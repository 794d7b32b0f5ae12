package ui

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Progress is a thin bar that fills as work is done. At 0 it cannot be seen, but keeps its room.
type Progress struct {
	widget.BaseWidget
	fraction float64
}

// NewProgress returns an empty bar.
func NewProgress() *Progress {
	p := &Progress{}
	p.ExtendBaseWidget(p)
	return p
}

// SetFraction fills the bar, from 0 to 1.
func (p *Progress) SetFraction(fraction float64) { update(p, &p.fraction, fraction) }

// CreateRenderer implements [fyne.Widget].
func (p *Progress) CreateRenderer() fyne.WidgetRenderer {
	well, bar := newBox(), newBox()
	return &Renderer{
		Widget:  p,
		Parts:   []fyne.CanvasObject{well, bar},
		Measure: func() fyne.Size { return fyne.NewSize(60, 2*radius) },
		Arrange: func(size fyne.Size) {
			styleBox(well, theme.ColorNameInputBackground, false)
			styleBox(bar, theme.ColorNamePrimary, false)
			well.Hidden = p.fraction == 0
			bar.Hidden = p.fraction == 0
			well.Resize(size)
			Place(bar, 0, 0, size.Width*float32(p.fraction), size.Height)
		},
	}
}
