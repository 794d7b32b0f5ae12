package timeline

import (
	"fmt"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

func stormObject(s *session.Session, index int) session.Object {
	return session.Object{Kind: session.Storm, Place: s.Place().ID, Index: index}
}

// stormAt returns the storm under a point, or -1, and whether the point is on the end of its bar.
func (t *Track) stormAt(x, y float64) (index int, end bool) {
	if x < 0 || !t.lanes.Storms.Holds(y) {
		return -1, false
	}
	return t.axis.StormAt(t.session.Place().Storms, t.selected(session.Storm), x)
}

func (t *Track) describeStorm(index int) string {
	s := t.session
	storm := &s.Place().Storms[index]
	return fmt.Sprintf("%s sets out at %s, and lasts %s", s.Name(stormObject(s, index)), t.when(storm.EpochSeconds), quantity.FormatSpan(storm.Duration))
}

// dragStorm selects a storm, and moves it in time or changes its duration as one gesture.
func (t *Track) dragStorm(index int, end bool, from float64) *drag {
	s := t.session
	o := stormObject(s, index)
	s.Select(o)
	grabbedAt := t.axis.Time(from)
	change := form.Drag(s, "Retime "+s.Name(o), func(seconds float64) session.Change {
		return func(document *weather.Document) {
			storm, ok := o.In(document).(*weather.Storm)
			switch {
			case !ok:
			case end:
				session.SetStormDuration(storm, t.axis.Snap(storm.Duration+seconds))
			default:
				storm.EpochSeconds = max(0, min(t.axis.Snap(storm.EpochSeconds+seconds), session.LastInstant))
			}
		}
	})
	seconds := 0.0
	return &drag{
		move: func(x float64) {
			if s.Selection() == o {
				seconds = t.axis.Time(x) - grabbedAt
				change.Preview(seconds)
				t.hint.SetText(t.describeStorm(index) + "  ·  Esc cancels")
			}
		},
		finish: func() {
			t.hint.SetText("")
			if seconds == 0 {
				change.Cancel()
			} else {
				change.Commit(seconds)
			}
		},
		cancel: func() {
			t.hint.SetText("")
			change.Cancel()
		},
	}
}
