package ui

import (
	"strings"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

const (
	tipDelay = 500 * time.Millisecond
	tipWidth = 300
)

// Root is a window's content, with tooltips drawn over it. A Fyne overlay would take the pointer.
type Root struct {
	widget.BaseWidget
	content  fyne.CanvasObject
	tip      *fyne.Container
	tipOwner fyne.CanvasObject
	tipTimer *fyne.Animation // its ticks arrive on the UI thread
	scrolls  []*container.Scroll
}

// NewRoot wraps a window's content.
func NewRoot(content fyne.CanvasObject) *Root {
	r := &Root{content: content, tip: container.NewWithoutLayout()}
	r.ExtendBaseWidget(r)
	return r
}

// CreateRenderer implements [fyne.Widget].
func (r *Root) CreateRenderer() fyne.WidgetRenderer {
	return widget.NewSimpleRenderer(container.NewStack(r.content, r.tip))
}

// KeepFocusInView makes a scroller follow the keyboard, and leave no tooltip behind.
func (r *Root) KeepFocusInView(scroll *container.Scroll) {
	r.scrolls = append(r.scrolls, scroll)
	scroll.OnScrolled = func(fyne.Position) { r.HideTip() }
}

func rootOf(object fyne.CanvasObject) *Root {
	if c := canvasOf(object); c != nil && c.Overlays().Top() == nil {
		root, _ := c.Content().(*Root)
		return root
	}
	return nil
}

// Covered reports whether a dialog, a menu or a tooltip may be drawn over an object.
func Covered(object fyne.CanvasObject) bool {
	r := rootOf(object)
	if r == nil {
		return true
	}
	return r.menuOpen(object) || r.tipCovers(object)
}

// menuOpen reports whether the focus is in the menu bar, the only thing above the content.
func (r *Root) menuOpen(except fyne.CanvasObject) bool {
	focused, ok := canvasOf(r).Focused().(fyne.CanvasObject)
	if !ok || focused == except {
		return false
	}
	y := positionOf(focused).Y
	return y >= 0 && y < positionOf(r).Y
}

func (r *Root) tipCovers(object fyne.CanvasObject) bool {
	if len(r.tip.Objects) == 0 {
		return false
	}
	tip := r.tip.Objects[0]
	at := positionOf(object).Subtract(positionOf(r))
	from := tip.Position().Subtract(at)
	to := tip.Position().Add(tip.Size()).Subtract(at)
	return to.X > 0 && to.Y > 0 && from.X < object.Size().Width && from.Y < object.Size().Height
}

func positionOf(object fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(object)
}

func (r *Root) reveal(object fyne.CanvasObject) {
	for _, scroll := range r.scrolls {
		at := positionOf(object).Subtract(positionOf(scroll.Content))
		content := scroll.Content.Size()
		if positionOf(scroll).IsZero() || at.X < 0 || at.Y < 0 || at.X >= content.Width || at.Y >= content.Height {
			continue
		}
		lowest := at.Y + object.Size().Height + Margin - scroll.Size().Height
		scroll.ScrollToOffset(fyne.NewPos(0, max(0, min(max(scroll.Offset.Y, lowest), at.Y-Margin))))
	}
}

func showTip(owner fyne.CanvasObject, text string, delay time.Duration) {
	r := rootOf(owner)
	if r == nil || text == "" {
		return
	}
	r.HideTip()
	r.tipOwner = owner
	if delay == 0 {
		r.drawTip(text)
		return
	}
	r.tipTimer = fyne.NewAnimation(delay, func(done float32) {
		// Fyne gives no position to an owner that has been hidden meanwhile.
		if done == 1 && r.tipOwner == owner && !positionOf(owner).IsZero() && rootOf(owner) == r {
			r.drawTip(text)
		}
	})
	r.tipTimer.Start()
}

func hideTip(owner fyne.CanvasObject) {
	if c := canvasOf(owner); c != nil {
		if r, ok := c.Content().(*Root); ok && r.tipOwner == owner {
			r.HideTip()
		}
	}
}

// HideTip takes away any tooltip, as when its control may have gone from under the pointer.
func (r *Root) HideTip() {
	if r.tipTimer != nil {
		r.tipTimer.Stop()
	}
	r.tipOwner = nil
	r.tipTimer = nil
	if len(r.tip.Objects) > 0 {
		r.tip.Objects = nil
		repaint(r)
	}
}

func (r *Root) drawTip(text string) {
	lines := wrap(text, tipWidth)
	size := fyne.NewSize(0, float32(len(lines))*lineHeight+2*Gap)
	for _, line := range lines {
		size.Width = max(size.Width, TextWidth(line, fyne.TextStyle{})+2*Margin)
	}
	owner := positionOf(r.tipOwner).Subtract(positionOf(r))
	x := max(0, min(owner.X, r.Size().Width-size.Width-Gap))
	y := owner.Y + r.tipOwner.Size().Height + Gap
	if y+size.Height > r.Size().Height {
		y = owner.Y - Gap - size.Height
	}
	box := newBox()
	styleBox(box, theme.ColorNameInputBackground, false)
	box.StrokeColor = theme.Color(theme.ColorNameInputBorder)
	box.StrokeWidth = 1
	Place(box, x, y, size.Width, size.Height)
	r.tip.Objects = []fyne.CanvasObject{box}
	for i, line := range lines {
		t := newText()
		t.Text = line
		t.Color = theme.Color(theme.ColorNameForeground)
		Place(t, x+Margin, y+Gap+float32(i)*lineHeight, size.Width, lineHeight)
		r.tip.Objects = append(r.tip.Objects, t)
	}
	repaint(r)
}

// wrap breaks text into lines of at most the given width, at spaces.
func wrap(text string, width float32) (lines []string) {
	for paragraph := range strings.SplitSeq(text, "\n") {
		line := ""
		for _, word := range strings.Fields(paragraph) {
			switch {
			case line == "":
				line = word
			case TextWidth(line+" "+word, fyne.TextStyle{}) > width:
				lines = append(lines, line)
				line = word
			default:
				line += " " + word
			}
		}
		lines = append(lines, line)
	}
	return lines
}
