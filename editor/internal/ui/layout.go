package ui

import (
	"math"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"
)

// Rows stacks objects closely, each at the full width.
func Rows(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedVBoxLayout(3), objects...)
}

// Strip lines objects up from the left. A [layout.NewSpacer] pushes the rest to the right.
func Strip(objects ...fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedHBoxLayout(2), objects...)
}

// Columns sets objects side by side at equal widths.
func Columns(objects ...fyne.CanvasObject) *fyne.Container {
	return container.NewGridWithRows(1, objects...)
}

// Inset leaves a margin round an object: x at its sides, y above and below.
func Inset(x, y float32, object fyne.CanvasObject) *fyne.Container {
	return container.New(layout.NewCustomPaddedLayout(y, y, x, x), object)
}

// Bar puts an object on the colour of toolbars.
func Bar(content fyne.CanvasObject) fyne.CanvasObject {
	return container.NewStack(newFill(ColorChrome, fyne.Size{}), content)
}

// Divider is an upright line between groups of a strip.
func Divider() fyne.CanvasObject {
	return Inset(Gap, Gap, newFill(theme.ColorNameInputBorder, fyne.NewSize(1, 1)))
}

// fill is a rectangle that follows the theme.
type fill struct {
	widget.BaseWidget
	color fyne.ThemeColorName
	least fyne.Size
}

func newFill(color fyne.ThemeColorName, least fyne.Size) *fill {
	f := &fill{color: color, least: least}
	f.ExtendBaseWidget(f)
	return f
}

func (f *fill) CreateRenderer() fyne.WidgetRenderer {
	box := &canvas.Rectangle{}
	return &Renderer{
		Widget:  f,
		Parts:   []fyne.CanvasObject{box},
		Measure: func() fyne.Size { return f.least },
		Arrange: func(size fyne.Size) {
			box.FillColor = theme.Color(f.color)
			box.Resize(size)
		},
	}
}

// A Row is a label, a control, and a revert button that shows while the value is changed.
// Put its Container in the window.
type Row struct {
	*fyne.Container
	Label  *Label
	revert *Button
}

// NewRow returns a labelled row. revert may be nil.
func NewRow(label, help string, control fyne.CanvasObject, revert func()) *Row {
	r := &Row{Label: NewCaption(label), revert: NewTool(IconRevert, "Revert "+label, revert)}
	r.Label.Tip = help
	r.Label.Width = 1
	r.revert.Hidden = true
	if tipped, ok := control.(interface{ SetTip(string) }); ok {
		tipped.SetTip(help)
	}
	r.Container = container.New(rowLayout{}, r.Label, control, r.revert)
	return r
}

// Stack puts the control on a line of its own below the label, for one that needs the width.
func (r *Row) Stack() { r.Layout = rowLayout{stacked: true} }

// SetChanged marks the value as differing from its default.
func (r *Row) SetChanged(changed bool) {
	SetVisible(r.revert, changed && r.revert.OnTapped != nil)
	if changed {
		r.Label.SetColor(theme.ColorNameForeground)
	} else {
		r.Label.SetColor(ColorMuted)
	}
}

// rowLayout lines controls up down a panel. The revert button takes the end of the label's column.
type rowLayout struct{ stacked bool }

const revertWidth = 18

func (r rowLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	if r.stacked {
		return objects[1].MinSize().AddWidthHeight(0, RowHeight)
	}
	return objects[1].MinSize().AddWidthHeight(100, 0)
}

func (r rowLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	column := float32(math.Round(float64(min(size.Width*0.44, 170))))
	if r.stacked {
		Place(objects[1], 0, RowHeight, size.Width, size.Height-RowHeight)
	} else {
		column = min(column, size.Width-objects[1].MinSize().Width)
		Place(objects[1], column, 0, size.Width-column, size.Height)
	}
	Place(objects[0], 0, 0, column-revertWidth-2, RowHeight)
	Place(objects[2], column-revertWidth-2, 0, revertWidth, RowHeight)
}

// A Section is content that folds away under its title. Put its Container in the window.
type Section struct {
	*fyne.Container
	// OnToggled is called when the user folds or unfolds the section.
	OnToggled func(open bool)

	heading *Button
	body    fyne.CanvasObject
}

// NewSection returns an open section.
func NewSection(title string, content fyne.CanvasObject) *Section {
	s := &Section{body: Inset(Margin, Gap+2, content)}
	s.heading = NewButton(title, IconDown, func() {
		s.SetOpen(!s.Open())
		if s.OnToggled != nil {
			s.OnToggled(s.Open())
		}
	})
	s.heading.Style = Heading
	s.Container = container.New(layout.NewCustomPaddedVBoxLayout(0), s.heading, s.body)
	return s
}

// Open reports whether the content shows.
func (s *Section) Open() bool { return s.body.Visible() }

// SetOpen unfolds or folds the section.
func (s *Section) SetOpen(open bool) {
	SetVisible(s.body, open)
	if open {
		s.heading.SetIcon(IconDown)
	} else {
		s.heading.SetIcon(IconRight)
	}
}

// Tabs shows one of several pages. Put its Container in the window.
type Tabs struct {
	*fyne.Container
	// OnSelected is called when another page comes to the front.
	OnSelected func(index int)

	buttons, pages *fyne.Container
	current        int
}

// NewTabs returns tabs with no pages.
func NewTabs() *Tabs {
	t := &Tabs{buttons: container.New(layout.NewCustomPaddedHBoxLayout(0)), pages: container.NewStack()}
	t.Container = container.New(tabsLayout{}, Bar(t.buttons), t.pages)
	return t
}

// Append adds a page, and returns its tab.
func (t *Tabs) Append(title string, page fyne.CanvasObject) *Button {
	index := len(t.pages.Objects)
	tab := NewButton(title, "", func() { t.Select(index) })
	tab.Style = Tab
	tab.on = index == t.current
	SetVisible(page, tab.on)
	t.buttons.Add(tab)
	t.pages.Add(page)
	return tab
}

// Current returns the index of the page in front.
func (t *Tabs) Current() int { return t.current }

// Select brings a page to the front.
func (t *Tabs) Select(index int) {
	t.current = index
	for i, page := range t.pages.Objects {
		t.buttons.Objects[i].(*Button).SetOn(i == index)
		SetVisible(page, i == index)
	}
	t.pages.Layout.Layout(t.pages.Objects, t.pages.Size())
	if t.OnSelected != nil {
		t.OnSelected(index)
	}
}

type tabsLayout struct{}

func (tabsLayout) MinSize(objects []fyne.CanvasObject) fyne.Size {
	bar := objects[0].MinSize()
	page := objects[1].MinSize()
	return fyne.NewSize(max(bar.Width, page.Width), bar.Height+page.Height)
}

func (tabsLayout) Layout(objects []fyne.CanvasObject, size fyne.Size) {
	bar := objects[0].MinSize().Height
	Place(objects[0], 0, 0, size.Width, bar)
	Place(objects[1], 0, bar, size.Width, size.Height-bar)
}

// Beside sets an object of a fixed width to the left of one that takes the rest.
func Beside(width float32, left, rest fyne.CanvasObject) *fyne.Container {
	fixed := container.NewGridWrap(fyne.NewSize(width, RowHeight+Gap), left)
	return container.NewBorder(nil, nil, fixed, nil, Inset(Gap, 0, rest))
}
