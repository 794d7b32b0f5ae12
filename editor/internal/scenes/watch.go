package scenes

import (
	"context"
	"path/filepath"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
)

// The files are polled, since exporters replace them by renaming, and network drives send no events.
const pollInterval = time.Second

// A watcher notices that the files of the level shown have changed, and offers to re-import it.
// The offer is in the status line, where it takes no focus and can be left unanswered.
type watcher struct {
	s     *session.Session
	offer *fyne.Container
	label *ui.Label

	level     watched
	polling   bool
	last      change          // what the latest poll found
	dismissed map[change]bool // offers that have been answered, either way
}

// watched names the stored level that a poll is about.
type watched struct{ project, file, hash string }

// A change is a version of a level's files that differs from what was imported. The zero value is none.
type change struct{ path, version string }

func (w *watcher) install(sh *shell.Shell, reimport func()) {
	w.s = sh.Session
	w.dismissed = map[change]bool{}
	w.label = ui.NewLabel("")
	w.label.SetColor(theme.ColorNameWarning)
	accept := ui.NewButton("Re-import It", "", reimport)
	accept.SetOn(true)
	w.offer = ui.Strip(ui.Inset(ui.Gap, 0, w.label), accept, ui.NewTool(ui.IconClose, "Not now. Ask again at the next change.", w.dismiss))
	w.offer.Hide()
	sh.AddToBar(shell.StatusRight, w.offer)
	sh.Watch(session.WorldChanged|session.SelectionChanged|session.ProjectMoved, w.follow)
}

// follow withdraws the offer when another level is shown, and starts polling.
func (w *watcher) follow() {
	snapshot := w.s.Snapshot()
	file := w.s.Place().Scene.File
	if level := (watched{snapshot.Path, file, snapshot.Assets.Hash(file)}); level != w.level {
		w.level = level
		w.last = change{}
		ui.SetVisible(w.offer, false)
	}
	if !w.polling {
		w.pollSoon()
	}
}

func (w *watcher) pollSoon() {
	w.polling = w.level.file != ""
	if w.polling {
		w.s.After(pollInterval, w.poll)
	}
}

func (w *watcher) poll() {
	p, level := w.s.Project(), w.level
	session.Load(w.s, "", func(ctx context.Context, _ func(float64)) (change, error) {
		version, changed := p.SceneChanged(ctx, level.file)
		if !changed {
			return change{}, nil
		}
		origin, _ := p.SceneOrigin(level.file) // a level that has changed has an origin
		return change{origin.Path, version}, nil
	}, func(found change, err error) {
		if err == nil && level == w.level {
			w.notice(found)
		}
		w.pollSoon()
	})
}

// notice waits for two polls to agree, so that a file is not offered while it is being written.
func (w *watcher) notice(found change) {
	settled := found == w.last
	w.last = found
	offered := settled && found != change{} && !w.dismissed[found]
	if offered {
		w.label.SetText(ui.Shorten(filepath.Base(found.path), 30) + " has changed.")
	}
	ui.SetVisible(w.offer, offered)
}

// dismiss withdraws the offer until the files change again.
func (w *watcher) dismiss() {
	w.dismissed[w.last] = true
	ui.SetVisible(w.offer, false)
}
