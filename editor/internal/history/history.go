// Package history is the History panel: every step, to click back through.
package history

import (
	"time"

	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/store"
)

// A panel has a row for each position in the history: the start, and then one after each step.
type panel struct {
	session *session.Session
	history store.History
	list    *ui.List
	note    *ui.Note
}

// Install adds the panel.
func Install(sh *shell.Shell) {
	p := &panel{session: sh.Session, note: ui.NewNote("", ui.ColorMuted)}
	p.list = ui.NewList(p.item, func(row int) { p.session.Jump(p.history.Oldest + row) })
	sh.AddPanel(ui.Right, shell.Panel{
		Title:   "History",
		Content: container.NewBorder(nil, ui.Inset(ui.Margin, ui.Gap, p.note), nil, nil, p.list),
		On:      session.HistoryChanged,
		Refresh: p.refresh,
	})
}

func (p *panel) refresh() {
	var err error
	p.history, err = p.session.Project().History()
	h := p.history
	switch {
	case err != nil:
		p.note.SetText(err.Error())
	case h.Current < h.Oldest+len(h.Steps):
		p.note.SetText("The next edit will drop the faded steps.")
	default:
		p.note.SetText("Click a step to go back to it.")
	}
	p.list.SetLength(len(p.history.Steps) + 1)
	p.list.SetCurrent(p.history.Current - p.history.Oldest)
}

func (p *panel) item(row int) ui.Item {
	h := &p.history
	item := ui.Item{Text: "The new project", Faded: h.Oldest+row > h.Current}
	if row > 0 {
		step := h.Steps[row-1]
		item.Text = step.Label
		item.Detail = when(step.Time, time.Unix(int64(p.session.Now()), 0))
	} else if h.Oldest > 0 {
		item.Text = "The oldest world that is kept"
	}
	if h.Oldest+row == h.Saved {
		item.Icon = ui.IconSave
		item.IconColor = theme.ColorNameSuccess
		item.Detail = "saved  " + item.Detail
	}
	return item
}

// when writes a step's local time, or its date if that was not today.
func when(t, now time.Time) string {
	t = t.Local()
	if t.Format(time.DateOnly) != now.Local().Format(time.DateOnly) {
		return t.Format("2 Jan 2006")
	}
	return t.Format("15:04")
}
