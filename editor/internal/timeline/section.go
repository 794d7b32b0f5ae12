package timeline

import (
	"fmt"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/timeline/plot"
	"github.com/squall/squall/editor/internal/ui"
)

// addSections relates the selected thing to the playhead, below its fields in Details. A storm has its own Timing.
func addSections(sh *shell.Shell) {
	for _, kind := range []session.Kind{session.Cue, session.Play, session.Strike, session.Key} {
		sh.AddSectionFrom(shell.Section{For: kind, Title: "Playhead", Order: 20}, playheadSection)
	}
}

func playheadSection(s *session.Session) (fyne.CanvasObject, func()) {
	play := ui.NewButton("Play it", ui.IconPlay, func() {
		const runUp = 2 // real seconds
		s.SeekLocal(s.Span(s.Selection()).At - runUp*s.Speed())
		s.SetPlaying(true)
	})
	move := ui.NewButton("Move it here", ui.IconCue, func() { s.MoveTo(s.Selection(), s.LocalEpoch()) })
	play.Tip = "Play from just before it."
	move.Tip = "Start it at the playhead."
	where := ui.NewCaption("")
	where.Width = 1
	return ui.Rows(where, ui.Columns(play, move)), func() {
		where.SetText(describeProgress(s.Selection().Kind, s.Span(s.Selection()), s.Local()))
	}
}

func describeProgress(kind session.Kind, span session.Span, t float64) string {
	const moment = 0.05 // shorter than what is written
	subject := "It"
	if kind == session.Cue {
		subject = "Its turn"
	}
	past := t - span.At - span.Length
	switch {
	case span.Length == 0 && past > moment:
		return "It was " + plot.FormatSpan(past) + " ago."
	case span.Length == 0 && past < -moment:
		return "It comes in " + plot.FormatSpan(-past) + "."
	case span.Length == 0:
		return "It is at the playhead."
	case t < span.At:
		return "It starts in " + plot.FormatSpan(span.At-t) + "."
	case past < 0:
		return fmt.Sprintf("%s is %.0f%% done.", subject, 100*(t-span.At)/span.Length)
	}
	return subject + " ended " + plot.FormatSpan(past) + " ago."
}
