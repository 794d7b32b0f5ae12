package ui

import (
	"fmt"
	"math"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/quantity"
)

// Change receives what a user does to a field. A drag is any number of previews and then one
// commit or one cancel; a typed value is one commit. Preview and Cancel may be nil.
type Change[T any] struct {
	Preview func(T)
	Commit  func(T)
	Cancel  func()
}

func (c Change[T]) preview(value T) {
	if c.Preview != nil {
		c.Preview(value)
	}
}

func (c Change[T]) cancel() {
	if c.Cancel != nil {
		c.Cancel()
	}
}

// Range describes the numbers that a field takes.
type Range struct {
	Min, Max  float64 // what may be typed
	Low, High float64 // what the slider spans; equal for a number that has no slider
	Unit      string
	Whole     bool
	// Percent shows and takes a fraction as a percentage.
	Percent bool
	// Curved gives the low end of the slider more room, for values that span several orders of magnitude.
	Curved bool
}

// curve is the power that a curved slider follows.
const curve = 3

func (r Range) format(value float64) string {
	if r.Percent {
		return quantity.Format(math.Round(1000*value)/10, "%")
	}
	return quantity.Format(value, r.Unit)
}

// fraction is where a value lies on the slider. It may be outside 0–1.
func (r Range) fraction(value float64) float64 {
	f := (value - r.Low) / (r.High - r.Low)
	if r.Curved && f > 0 {
		return math.Pow(f, 1.0/curve)
	}
	return f
}

// moved returns value moved by a fraction of the slider, rounded to a tidy number.
// A value that was typed beyond the slider's end can be dragged from where it is.
func (r Range) moved(value, by float64) float64 {
	if r.High == r.Low {
		return min(max(math.Round(value+100*by), r.Min), r.Max)
	}
	f := r.fraction(value) + by
	if r.Curved && f > 0 {
		f = math.Pow(f, curve)
	}
	span := r.High - r.Low
	step := math.Pow(10, math.Floor(math.Log10(span))-2)
	if r.Curved {
		step /= 100
	}
	if r.Whole {
		step = 1
	}
	next := quantity.Round(math.Round((r.Low+f*span)/step) * step)
	least := max(min(r.Low, value), r.Min)
	most := min(max(r.High, value), r.Max)
	return min(max(next, least), most)
}

// A Number is a slider that holds its own number and unit. Drag it, with Shift for fine steps and
// Esc to cancel; click it to type. With the focus, the arrows step it and a digit starts typing.
type Number struct {
	textInput
	Range  Range
	Change Change[float64]
	// Prefix is a short name shown at the left, such as an axis.
	Prefix string
	// Format, if set, replaces the usual text of the value.
	Format func(float64) string
	// Typed, if set, takes a typed value in place of Change.Commit, and may refuse it.
	Typed func(float64) error

	value float64
	drag  *numberDrag
}

type numberDrag struct {
	from, travel float64
	cancelled    bool
}

// NewNumber returns a number field.
func NewNumber(r Range, change Change[float64]) *Number {
	n := &Number{Range: r, Change: change}
	n.accept = n.acceptText
	n.extend(n)
	return n
}

// Value returns the number shown.
func (n *Number) Value() float64 { return n.value }

// SetValue shows a number, unless the user is dragging to another.
func (n *Number) SetValue(value float64) {
	if value != n.value {
		n.dropRefused()
	}
	if n.drag == nil || n.drag.cancelled {
		update(n, &n.value, value)
	}
}

func (n *Number) acceptText(text string) error {
	r := n.Range
	if r.Percent && !strings.Contains(text, "%") {
		text += "%"
	}
	value, err := quantity.Parse(text, r.Unit)
	switch {
	case err != nil:
		return err
	case value < r.Min || value > r.Max:
		return fmt.Errorf("%s is outside %s to %s", r.format(value), r.format(r.Min), r.format(r.Max))
	case r.Whole && value != math.Trunc(value):
		return fmt.Errorf("%s is not a whole number", quantity.Exact(value))
	case n.Typed != nil:
		return n.Typed(value)
	}
	n.Change.Commit(value)
	return nil
}

// Cursor implements [desktop.Cursorable].
func (n *Number) Cursor() desktop.Cursor {
	if n.disabled {
		return desktop.DefaultCursor
	}
	return desktop.HResizeCursor
}

// Tapped implements [fyne.Tappable].
func (n *Number) Tapped(*fyne.PointEvent) {
	if n.Range.Percent {
		n.begin(n.Range.format(n.value))
	} else {
		n.begin(quantity.Exact(n.value))
	}
}

// Dragged implements [fyne.Draggable].
func (n *Number) Dragged(event *fyne.DragEvent) {
	if n.disabled {
		return
	}
	if n.drag == nil {
		hideTip(n)
		n.dropRefused()
		Focus(n) // for Esc
		n.drag = &numberDrag{from: n.value}
	}
	if n.drag.cancelled {
		return
	}
	// A narrow field, such as one axis of three, would otherwise cross its whole range in a twitch.
	by := float64(event.Dragged.DX / n.Size().Width)
	if n.Prefix != "" {
		by = float64(event.Dragged.DX) / 500
	}
	if Modifiers()&fyne.KeyModifierShift != 0 {
		by /= 10
	}
	n.drag.travel += by
	if value := n.Range.moved(n.drag.from, n.drag.travel); value != n.value {
		update(n, &n.value, value)
		n.Change.preview(value)
	}
}

// DragEnd implements [fyne.Draggable].
func (n *Number) DragEnd() {
	drag := n.drag
	n.drag = nil
	switch {
	case drag == nil || drag.cancelled:
	case n.value == drag.from:
		n.Change.cancel()
	default:
		n.Change.Commit(n.value)
	}
}

// TypedKey implements [fyne.Focusable].
func (n *Number) TypedKey(event *fyne.KeyEvent) {
	switch {
	case n.drag != nil:
		if event.Name == fyne.KeyEscape && !n.drag.cancelled {
			n.drag.cancelled = true
			n.SetValue(n.drag.from)
			n.Change.cancel()
		}
	case IsEnter(event.Name):
		n.Tapped(nil)
	case event.Name == fyne.KeyLeft:
		n.step(-1)
	case event.Name == fyne.KeyRight:
		n.step(1)
	case event.Name == fyne.KeyDelete || event.Name == fyne.KeyBackspace: // meant for the number, not the selection
		n.Tapped(nil)
	case len(event.Name) == 1 && strings.Contains(numberStarts, string(event.Name)):
		// TypedRune starts typing, so this key is no shortcut.
	default:
		n.control.TypedKey(event)
	}
}

const numberStarts = "0123456789-+.,"

// TypedRune implements [fyne.Focusable].
func (n *Number) TypedRune(r rune) {
	if n.drag != nil || !strings.ContainsRune(numberStarts, r) {
		return
	}
	n.Tapped(nil)
	if n.active {
		n.entry.TypedRune(r)
	}
}

// step commits the nearest different value at least a hundredth of the slider away.
func (n *Number) step(direction float64) {
	for by := 0.01; by < 1 && !n.disabled; by *= 2 {
		if value := n.Range.moved(n.value, direction*by); (value-n.value)*direction > 0 {
			n.Change.Commit(value)
			return
		}
	}
}

// CreateRenderer implements [fyne.Widget].
func (n *Number) CreateRenderer() fyne.WidgetRenderer {
	box := newBox()
	fill := newBox()
	prefix := newText()
	text := newText()
	text.Alignment = fyne.TextAlignTrailing
	arrange := func(size fyne.Size) {
		styleBox(box, theme.ColorNameInputBackground, n.focused)
		styleBox(fill, ColorFill, false)
		if n.disabled {
			styleBox(fill, theme.ColorNameDisabledButton, false)
		} else if n.hovered {
			box.FillColor = hoverColor(box.FillColor)
			fill.FillColor = hoverColor(fill.FillColor)
		}
		box.Resize(size)
		filled := float32(0)
		if n.Range.High > n.Range.Low && n.Prefix == "" {
			filled = float32(min(n.Range.fraction(n.value), 1)) * (size.Width - 2)
		}
		fill.Hidden = filled < 1 || n.mixed
		Place(fill, 1, 1, filled, size.Height-2)
		left := Gap + 1 + TextWidth(n.Prefix, fyne.TextStyle{})
		Place(prefix, Gap+1, 0, size.Width, size.Height)
		setText(prefix, n.Prefix, ColorMuted)
		Place(text, left, 0, size.Width-left-Gap-2, size.Height)
		shown := n.Range.format(n.value)
		if n.Format != nil {
			shown = n.Format(n.value)
		}
		shown, ink := n.shown(shown)
		setText(text, shown, ink)
		n.placeEntry(size)
	}
	n.active = false
	n.parts = &Renderer{
		Widget:  n,
		Parts:   []fyne.CanvasObject{box, fill, prefix, text},
		Arrange: arrange,
		Measure: func() fyne.Size { return fyne.NewSize(48, RowHeight) },
	}
	return n.parts
}
