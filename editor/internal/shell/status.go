package shell

import (
	"fmt"
	"strings"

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
	message, work := ui.NewCaption(""), ui.NewLabel("")
	message.Width, work.Width, work.Align = 100, 240, fyne.TextAlignTrailing
	cancel := ui.NewTool(ui.IconClose, "Cancel", func() {
		if task := s.Busy(); task != nil {
			task.Cancel()
		}
	})
	busy := ui.Strip(work, cancel)
	s.Subscribe(session.Status, func() {
		text, problem := s.Message()
		message.SetText(dialogs.Sentence(strings.ReplaceAll(text, "\n", " ")))
		message.SetColor(map[bool]fyne.ThemeColorName{false: ui.ColorMuted, true: theme.ColorNameWarning}[problem])
		task := s.Busy()
		switch ui.SetVisible(busy, task != nil); {
		case task == nil:
		case task.Fraction() > 0:
			work.SetText(fmt.Sprintf("%s… %.0f%%", task.Label, 100*task.Fraction()))
		default:
			work.SetText(task.Label + "…")
		}
	})
	return ui.Bar(ui.Inset(ui.Margin, 0, container.NewBorder(nil, nil, nil, ui.Strip(busy, sh.bars[StatusRight]), message)))
}

// showFailure tells of something that the user asked for and did not get, with any way out.
func (sh *Shell) showFailure(title string, err error) {
	var answers []dialogs.Answer
	if sh.Remedies != nil {
		answers = sh.Remedies(err)
	}
	dialogs.Ask(sh.Window, title, err.Error(), answers...)
}
