package timeline

import (
	"cmp"
	"fmt"
	"slices"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/timeline/plot"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// A thing is a cue, a play, a storm, a strike or a key, as the pointer finds it.
type thing struct {
	session.Object
	// end says that the pointer is on the end of its bar, which resizes it.
	end bool
	// channel is that of a key's lane.
	channel session.Channels
}

// laneAt returns the kind of thing that lies at a height. ok is false where nothing can be placed.
func (t *Track) laneAt(y float64) (kind session.Kind, channel session.Channels, ok bool) {
	switch l := &t.lanes; {
	case l.Cues.Holds(y):
		return session.Cue, 0, true
	case l.Plays.Holds(y):
		return session.Play, 0, true
	case l.Storms.Holds(y):
		return session.Storm, 0, true
	case l.Strikes.Holds(y):
		return session.Strike, 0, true
	case l.Hour.Holds(y):
		return session.Key, session.HourChannel, true
	case l.Wind.Holds(y):
		return session.Key, session.WindChannel, true
	}
	return 0, 0, false
}

// thingAt returns what is under a point.
func (t *Track) thingAt(x, y float64) (found thing, ok bool) {
	s := t.session
	kind, channel, ok := t.laneAt(y)
	if x < 0 || !ok {
		return found, false
	}
	objects := s.Directed(kind)
	if kind == session.Key {
		objects = slices.DeleteFunc(objects, func(o session.Object) bool {
			return session.ChannelsOf(s.Direction().Keys[o.Index])&channel == 0
		})
	}
	var spans []session.Span
	var times []float64
	for _, o := range objects {
		span := s.Span(o)
		spans = append(spans, span)
		times = append(times, span.At)
	}
	var index int
	switch kind {
	case session.Storm:
		index, found.end = t.axis.StormAt(s.Direction().Storms, t.selected(kind), x)
	case session.Cue:
		index, found.end = t.axis.BarAt(spans, t.selected(kind), x)
	case session.Play: // it is as long as its clip
		index, _ = t.axis.BarAt(spans, t.selected(kind), x)
	default:
		index = t.axis.Nearest(times, x)
	}
	if index < 0 {
		return found, false
	}
	found.Object = objects[index]
	found.channel = channel
	return found, true
}

// everything lists what lies on the timeline.
func (t *Track) everything() (all []session.Object) {
	for _, kind := range session.TimedKinds {
		all = append(all, t.session.Directed(kind)...)
	}
	return all
}

func (t *Track) describeThing(th thing) string {
	s, span := t.session, t.session.Span(th.Object)
	when := t.axis.When(span.At)
	switch value := th.In(s.Document()).(type) {
	case *weather.Cue:
		return fmt.Sprintf("%s at %s, over %s", plot.CueTitle(*value), when, quantity.Format(span.Length, "s"))
	case *weather.Storm:
		return fmt.Sprintf("%s sets out at %s, and lasts %s", s.Name(th.Object), when, quantity.FormatSpan(span.Length))
	case *weather.Play:
		return fmt.Sprintf("%s plays at %s", value.Clip, when)
	case *weather.Keyframe:
		return fmt.Sprintf("%s at %s", plot.KeyTitle(*value, th.channel), when)
	}
	return "A bolt strikes at " + when
}

// anchors lists the times that snapping clings to: the ends of the clip, and of everything but one thing.
func (t *Track) anchors(except session.Object) (times []float64) {
	if t.axis.InClip() {
		times = append(times, 0, t.axis.Length)
	}
	for _, o := range t.everything() {
		if span := t.session.Span(o); o != except {
			times = append(times, span.At, span.At+span.Length)
		}
	}
	return times
}

// snapped returns a time as snapping has it. Ctrl switches snapping for the moment.
func (t *Track) snapped(at float64, anchors []float64) float64 {
	if ctrl := ui.Modifiers()&fyne.KeyModifierShortcutDefault != 0; t.snapping == ctrl {
		return t.axis.Snap(at)
	}
	return t.axis.Snapped(at, anchors)
}

// pointedAt returns the time at which a click would place something.
func (t *Track) pointedAt(x float64) float64 {
	anchors := append(t.anchors(session.Object{}), t.session.LocalEpoch())
	return t.session.Inside(t.snapped(t.axis.Time(x), anchors))
}

// dragThing selects a thing, and moves it or its end as one gesture.
func (t *Track) dragThing(th thing, from float64) *drag {
	s := t.session
	s.Select(th.Object)
	label := "Move " + th.Kind.String()
	if th.end {
		label = "Resize " + th.Kind.String()
	}
	gesture := s.Begin(label)
	start := s.Span(th.Object)
	last := start
	anchors := append(t.anchors(th.Object), s.LocalEpoch())
	return &drag{
		move: func(x float64) {
			seconds := t.axis.Time(x) - t.axis.Time(from)
			span := start
			switch {
			case x == from:
			case th.end:
				span.Length = quantity.Milliseconds(t.snapped(start.At+start.Length+seconds, anchors) - start.At)
			default:
				span.At = s.Inside(t.snapped(start.At+seconds, anchors))
			}
			if span != last && gesture.Active() {
				last = span
				t.preview(gesture, th, span)
			}
		},
		finish: func() {
			t.hint.SetText("")
			if last == start {
				gesture.Cancel()
			} else {
				gesture.Commit()
			}
		},
		cancel: func() {
			t.hint.SetText("")
			gesture.Cancel()
			s.Select(th.Object)
		},
	}
}

// preview shows a thing that is being dragged, at a span.
func (t *Track) preview(gesture *session.Gesture, th thing, span session.Span) {
	if th.Kind == session.Key {
		gesture.Preview(session.MoveKey(th.Object, th.channel, span.At))
		th.Object = t.session.KeyAt(span.At)
		gesture.Select(th.Object)
	} else {
		gesture.Preview(session.Reschedule(th.Object, span))
	}
	t.hint.SetText(t.describeThing(th) + "  ·  Esc cancels")
}

// selectBeside selects the thing after the selected one in time, or before it. With none selected
// it starts from the playhead.
func (t *Track) selectBeside(earlier bool) {
	s := t.session
	all := t.everything()
	at := func(o session.Object) float64 { return s.Span(o).At }
	slices.SortStableFunc(all, func(a, b session.Object) int { return cmp.Compare(at(a), at(b)) })
	i := slices.Index(all, s.Selection())
	if i < 0 {
		i, _ = slices.BinarySearchFunc(all, s.Local(), func(o session.Object, t float64) int {
			return cmp.Compare(at(o), t)
		})
	} else if !earlier {
		i++
	}
	if earlier {
		i--
	}
	if len(all) > 0 {
		s.Select(all[max(0, min(i, len(all)-1))])
		t.hint.SetText("Shift with Left or Right moves it; Enter changes it")
	}
}
