package shell

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
)

// newStatusLine shows the last message, and any work in progress with a way to cancel it.
func (sh *Shell) newStatusLine() fyne.CanvasObject {
	s := sh.Session
	message := ui.NewCaption("")
	work := ui.NewLabel("")
	message.Width = 100
	work.Width = 240
	work.Align = fyne.TextAlignTrailing
	cancel := ui.NewTool(ui.IconClose, "Cancel", func() {
		if task := s.Busy(); task != nil && task.Cancel != nil {
			task.Cancel()
		}
	})
	busy := ui.Strip(work, cancel)
	sh.Watch(session.StatusChanged, func() {
		text, problem := s.Message()
		message.SetText(dialogs.OneLine(text))
		if problem {
			message.SetColor(theme.ColorNameWarning)
		} else {
			message.SetColor(ui.ColorMuted)
		}
		task := s.Busy()
		ui.SetVisible(busy, task != nil)
		if task != nil {
			work.SetText(describeTask(task))
			cancel.SetEnabled(task.Cancel != nil)
		}
	})
	return ui.Bar(ui.Inset(ui.Margin, 0, container.NewBorder(nil, nil, nil, ui.Strip(busy, sh.bars[StatusRight]), message)))
}

func describeTask(task *session.Task) string {
	if task.Fraction() > 0 {
		return fmt.Sprintf("%s… %.0f%%", task.Label, 100*task.Fraction())
	}
	return task.Label + "…"
}

// showFailure tells of something that the user asked for and did not get, with any way out.
func (sh *Shell) showFailure(title string, err error) {
	var answers []dialogs.Answer
	if sh.Remedies != nil {
		answers = sh.Remedies(err)
	}
	dialogs.Ask(sh.Window, title, err.Error(), answers...)
}
