package emitters

import (
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
	"github.com/squall/squall/weather/particle"
)

const rampHelp = "\nFrom birth, at the left, to death. Click to add a point, drag to move one, and right-click to remove it."

func (p *panel) lifeSection() (fyne.CanvasObject, func()) {
	content := ui.Rows()
	var refreshes []func()
	for _, row := range session.Emitter.Row().Find("overLife").Fields {
		editor, refresh := p.rampRows(row)
		content.Add(editor)
		refreshes = append(refreshes, refresh)
	}
	return content, ui.RefreshAll(refreshes...)
}

// rampRows edits one curve or the gradient, with exact fields for its selected point.
func (p *panel) rampRows(row *param.Param) (fyne.CanvasObject, func()) {
	label := "Set " + strings.ToLower(row.Label) + " over life"
	valueRow := row.Item.Fields[1]
	store := func(stops []ui.Stop) session.Change {
		return p.change(func(e *weather.Emitter) { setStops(row.Get(&e.OverLife), stops) })
	}
	change := form.Drag(p.s, label, store)

	var ramp *ui.Ramp
	// edit returns the change for a field that sets part of the selected point.
	edit := func(set func(*ui.Stop)) session.Change {
		stop, _ := ramp.Selected()
		set(&stop)
		return store(ramp.Replace(stop))
	}
	number := func(r ui.Range, tip string, field func(*ui.Stop) *float64) *ui.Number {
		n := ui.NewNumber(r, form.Drag(p.s, label, func(v float64) session.Change {
			return edit(func(s *ui.Stop) { *field(s) = v })
		}))
		n.SetTip(tip)
		n.SetOnRefused(p.s.Warn)
		return n
	}
	at := number(ui.Range{Max: 1, High: 1, Percent: true}, "Where the selected point is in the particle's life.", func(s *ui.Stop) *float64 {
		return &s.At
	})
	at.Prefix = "At"
	typed := []*ui.Number{at}
	var value interface {
		fyne.CanvasObject
		SetEnabled(bool)
	}
	var showValue func([3]float64)
	if valueRow.Kind == param.Color {
		swatch := ui.NewColorField(valueRow.Max, form.Drag(p.s, label, func(v [3]float64) session.Change {
			return edit(func(s *ui.Stop) { s.Value = v })
		}))
		swatch.SetTip(valueRow.Help)
		ramp = ui.NewGradient(int(row.Max), change)
		value = swatch
		showValue = swatch.SetValue
	} else {
		n := number(form.RangeOf(valueRow), valueRow.Help, func(s *ui.Stop) *float64 { return &s.Value[0] })
		ramp = ui.NewCurve(valueRow.Max, int(row.Max), change)
		value = n
		showValue = func(v [3]float64) { n.SetValue(v[0]) }
		typed = append(typed, n)
	}
	add := ui.NewTool(ui.IconAdd, "Add a point (Insert)", ramp.Add)
	remove := ui.NewTool(ui.IconClose, "Remove the point (Delete)", ramp.Remove)
	ramp.OnSelected = func() {
		stop, ok := ramp.Selected()
		at.SetValue(stop.At)
		showValue(stop.Value)
		at.SetEnabled(ok)
		value.SetEnabled(ok)
		remove.SetEnabled(ok)
	}
	line := ui.NewRow(row.Label+" over life", row.Help+rampHelp, ramp, func() {
		p.s.Edit("Revert "+strings.ToLower(row.Label)+" over life", store(nil))
	})
	line.Stack()
	ramp.Tip = "" // the label has it; here it would cover the fields below

	var shown session.Object
	return ui.Rows(line.Container, container.NewBorder(nil, nil, nil, ui.Strip(add, remove), ui.Columns(at, value))), func() {
		for _, field := range typed {
			if shown != p.s.Selection() {
				field.Abandon()
			}
		}
		shown = p.s.Selection()
		stops := stopsOf(row.Get(&p.selected().OverLife))
		ramp.SetStops(stops)
		ramp.OnSelected()
		title := row.Label + " over life"
		mixed := session.Differ(p.s, func(e *weather.Emitter) any { return stopsOf(row.Get(&e.OverLife)) })
		if mixed {
			title = row.Label + ": mixed"
		}
		line.Label.SetText(title)
		line.SetChanged(len(stops) > 0 || mixed)
	}
}

// stopsOf reads a *particle.Curve or a *particle.Gradient.
func stopsOf(list any) (stops []ui.Stop) {
	switch list := list.(type) {
	case *particle.Curve:
		for _, key := range *list {
			stops = append(stops, ui.Stop{At: key.At, Value: [3]float64{key.Value}})
		}
	case *particle.Gradient:
		for _, stop := range *list {
			stops = append(stops, ui.Stop{At: stop.At, Value: stop.Color})
		}
	}
	return stops
}

func setStops(list any, stops []ui.Stop) {
	switch list := list.(type) {
	case *particle.Curve:
		*list = nil
		for _, stop := range stops {
			*list = append(*list, particle.Key{At: stop.At, Value: stop.Value[0]})
		}
	case *particle.Gradient:
		*list = nil
		for _, stop := range stops {
			*list = append(*list, particle.Stop{At: stop.At, Color: stop.Value})
		}
	}
}
