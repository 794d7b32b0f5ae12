package files

import (
	"errors"
	"fmt"
	"strings"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/base/atomicfile"
	"github.com/squall/squall/store"
)

// Explain says why the project at path did not open, and offers what can be done. Nil does nothing.
func Explain(sh *shell.Shell, path string, err error) {
	m := menu{sh, sh.Session}
	var answers []dialogs.Answer
	switch {
	case err == nil:
		return
	case errors.Is(err, store.ErrDamaged), errors.Is(err, store.ErrEmpty):
		answers = m.offerRescue(path)
	case errors.Is(err, store.ErrReadOnly):
		answers = []dialogs.Answer{dialogs.Cancel, {
			Label: "Open read-only",
			Run: func() {
				m.s.Fail("Cannot open the project", m.s.OpenReadOnly(path))
			},
		}}
	}
	dialogs.Ask(sh.Window, "Cannot open the project", err.Error(), answers...)
}

// remedies offers a way out of a failure of the open project's file.
func (m menu) remedies(err error) []dialogs.Answer {
	switch {
	case errors.Is(err, store.ErrDamaged):
		return m.offerRescue(m.s.Snapshot().Path)
	case errors.Is(err, atomicfile.ErrDiskFull), errors.Is(err, store.ErrGone), errors.Is(err, store.ErrReadOnly):
		return []dialogs.Answer{{Label: "Close"}, {Label: "Save As…", Run: m.saveAs}}
	}
	return nil
}

func (m menu) offerRescue(path string) []dialogs.Answer {
	return []dialogs.Answer{{Label: "Close"}, {Label: "Rescue into a new file", Run: func() { m.rescue(path) }}}
}

func (m menu) rescue(path string) {
	to := project.RecoveredPath(path)
	rescueTo := func(to string) (store.Report, error) { return project.Recover(path, to) }
	if open := m.s.Project(); open != nil && open.Snapshot().Path == path {
		rescueTo = open.Recover
	}
	var report store.Report
	m.s.Write("Rescuing", func() (err error) {
		report, err = rescueTo(to)
		return err
	}, func(err error) {
		if err != nil {
			dialogs.Ask(m.Window, "Cannot rescue the project", err.Error())
			return
		}
		lost := "Nothing was found to be lost."
		if len(report.Lost) > 0 {
			lost = "Lost: " + strings.Join(report.Lost, "; ") + "."
		}
		dialogs.Ask(m.Window, "Rescued", fmt.Sprintf("The rescued project is %s. The original is untouched.\n\nSteps of history: %d. Files: %d. Releases: %d.\n%s",
			to, report.Steps, report.Assets, report.Releases, lost),
			dialogs.Answer{Label: "Close"}, dialogs.Answer{Label: "Open it", Run: func() { m.open(to) }})
	})
}
