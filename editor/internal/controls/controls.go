// Package controls is the Edit, View, Play and Help menus, and their buttons.
package controls

import (
	"math"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/leveltree"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// Install adds the menus and their buttons.
func Install(sh *shell.Shell) {
	installEdit(sh)
	installClipboard(sh)
	installPlay(sh)
	installView(sh)
	installHelp(sh)
}

func installEdit(sh *shell.Shell) {
	s := sh.Session
	canRedo := func() bool { return s.Snapshot().Redo != "" }
	undoCommand := sh.AddCommand(shell.Command{
		Menu:    "Edit",
		Group:   10,
		Label:   "Undo",
		Keys:    "Ctrl+Z",
		Run:     s.Undo,
		Enabled: s.CanUndo,
	})
	undo := sh.Button(undoCommand, ui.IconUndo)
	redoCommand := sh.AddCommand(shell.Command{
		Menu:    "Edit",
		Group:   10,
		Label:   "Redo",
		Keys:    "Ctrl+Y",
		Run:     s.Redo,
		Enabled: canRedo,
	})
	redo := sh.Button(redoCommand, ui.IconRedo)
	sh.AddCommand(shell.Command{
		Menu:     "Edit",
		Group:    10,
		Label:    "Redo",
		Keys:     "Ctrl+Shift+Z",
		Run:      s.Redo,
		Unlisted: true,
	})
	sh.AddToBar(shell.ToolbarLeft, undo, redo)
	undoTip, redoTip := undo.Tip, redo.Tip
	sh.Watch(session.HistoryChanged, func() {
		undo.Tip = undoTip + "\n" + s.Snapshot().Undo
		redo.Tip = redoTip + "\n" + s.Snapshot().Redo
	})

	sh.AddCommand(shell.Command{
		Menu:    "Edit",
		Group:   20,
		Label:   "Duplicate",
		Keys:    "Ctrl+D",
		Run:     s.DuplicateSelected,
		Enabled: func() bool { return s.Part() == leveltree.None },
	})
	// A place is selected whenever nothing else is, so a stray Delete must not take it.
	sh.AddCommand(shell.Command{
		Menu:    "Edit",
		Group:   20,
		Label:   "Remove",
		Keys:    "Delete",
		Run:     s.RemoveSelected,
		Enabled: func() bool { return s.Selection().Kind != session.Place },
	})
}

func installPlay(sh *shell.Shell) {
	s := sh.Session
	playCommand := sh.AddCommand(shell.Command{
		Menu:    "Play",
		Group:   10,
		Label:   "Play",
		Keys:    "Space",
		Checked: s.Playing,
		Run:     func() { s.SetPlaying(!s.Playing()) },
	})
	play := sh.Button(playCommand, ui.IconPlay)
	followCommand := sh.AddCommand(shell.Command{
		Menu:    "Play",
		Group:   10,
		Label:   "Follow the Wall Clock",
		Checked: s.Following,
		Run:     func() { s.SetFollowing(!s.Following()) },
	})
	follow := sh.Button(followCommand, ui.IconClock)
	sh.AddCommand(shell.Command{Menu: "Play", Group: 10, Label: "Go to the Present", Run: func() {
		s.CloseClip()
		s.Seek(s.Now())
	}})

	animateCommand := sh.AddPreference(shell.Command{Menu: "Play", Group: 30, Label: "Animate"},
		func(p *session.Preferences) *bool { return &p.Animate })
	animate := sh.Button(animateCommand, ui.IconAnimate)
	animate.Tip = "Keep drops falling while the weather is stopped, so that a half-made turn can be studied."
	animate.SetText("Animate")
	sh.AddToBar(shell.ViewRight, animate)

	clock := ui.NewLabel("")
	clock.Width = 156
	clock.Tip = "The playhead: the instant whose weather is shown."
	sh.AddToBar(shell.ToolbarCentre, play, follow, ui.Inset(ui.Margin, 0, clock))
	sh.Watch(session.PlaybackChanged|session.Ticked|session.WorldChanged, func() {
		if s.Playing() {
			play.SetIcon(ui.IconPause)
		} else {
			play.SetIcon(ui.IconPlay)
		}
		if clip := s.Clip(); clip != nil {
			clock.SetText(ui.Shorten(clip.ID, 12) + "  " + quantity.FormatClipTime(math.Floor(s.Local())) + " / " + quantity.FormatClipTime(clip.Length))
			return
		}
		clock.SetText(weather.Time(s.Playhead()).Format("2 Jan 2006  15:04:05 UTC"))
	})
}

func checkedItem(label string, checked bool, action func()) *fyne.MenuItem {
	return &fyne.MenuItem{Label: label, Checked: checked, Action: action}
}
