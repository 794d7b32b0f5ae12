package session

import (
	"cmp"
	"math"
	"reflect"
	"slices"

	"github.com/squall/squall/weather"
)

// A Direction is what lies on the timeline: the open clip's things, or else the place's own.
// Its times count from [Session.Origin].
type Direction struct {
	Cues    []weather.Cue
	Storms  []weather.Storm
	Strikes []weather.AuthoredStrike
	Keys    []weather.Keyframe
	Plays   []weather.Play
}

// TimedKinds are the kinds that lie on a timeline.
var TimedKinds = []Kind{Cue, Play, Storm, Strike, Key}

// Timed reports whether things of this kind lie on a timeline.
func (k Kind) Timed() bool { return slices.Contains(TimedKinds, k) }

// Direction returns what lies on the timeline. Do not change it.
func (s *Session) Direction() Direction {
	if c := s.Clip(); c != nil {
		return Direction{Cues: c.Cues, Storms: c.Storms, Strikes: c.Strikes, Keys: c.Keys}
	}
	p := s.Place()
	return Direction{Cues: p.Cues, Storms: p.Storms, Strikes: p.Strikes, Plays: p.Plays}
}

// Object returns the index-th thing of a kind in the place shown, or in the open clip if the kind lies on a timeline.
func (s *Session) Object(kind Kind, index int) Object {
	o := Object{Kind: kind, Place: s.Place().ID, Index: index}
	if kind.Timed() {
		o.Clip = s.rehearsal.clip
	}
	return o
}

// Adding returns the change that [Session.Add] makes, for a gesture.
func (s *Session) Adding(kind Kind, value any) Change {
	beside := s.Object(kind, 0)
	return func(document *weather.Document) {
		list, _ := beside.list(document)
		list.Set(reflect.Append(list, reflect.ValueOf(value)))
		nameLast(list)
	}
}

// Directed lists the things of one kind, in the list that [Session.Add] adds to.
func (s *Session) Directed(kind Kind) []Object { return s.beside(s.Object(kind, 0)) }

// Storms lists the place's own storms, and then those of the open clip.
func (s *Session) Storms() []Object {
	storms := s.Objects(Storm, s.Place().ID)
	if s.Clip() != nil {
		storms = append(storms, s.Directed(Storm)...)
	}
	return storms
}

// Origin returns the instant from which the timeline counts: the open clip's start, or else 0.
func (s *Session) Origin() float64 {
	if s.rehearsal.clip == "" {
		return 0
	}
	return s.rehearsal.start
}

// Local returns the playhead, counted from [Session.Origin].
func (s *Session) Local() float64 { return s.Playhead() - s.Origin() }

// SeekLocal moves the playhead to a time that counts from [Session.Origin].
func (s *Session) SeekLocal(t float64) { s.Seek(s.Origin() + t) }

// LocalEpoch is the time that a thing gets when it is put on the timeline at the playhead.
func (s *Session) LocalEpoch() float64 {
	if s.rehearsal.clip == "" {
		return s.Epoch()
	}
	return s.Inside(s.Local())
}

// Inside returns the nearest time to t, in milliseconds, at which a thing may start on the timeline.
func (s *Session) Inside(t float64) float64 {
	last := LastInstant
	if clip := s.Clip(); clip != nil {
		last = clip.Length
	}
	return max(0, min(math.Round(t*1000)/1000, last))
}

// A Span is when a thing on the timeline starts, and how long it lasts. A strike or a key has no length.
type Span struct{ At, Length float64 }

// Span returns that of a thing on the timeline.
func (s *Session) Span(o Object) Span {
	switch thing := o.In(&s.document).(type) {
	case *weather.Cue:
		return Span{thing.At, thing.Duration}
	case *weather.Storm:
		return Span{thing.EpochSeconds, thing.Duration}
	case *weather.AuthoredStrike:
		return Span{At: thing.At}
	case *weather.Keyframe:
		return Span{At: thing.At}
	case *weather.Play:
		clip, _ := s.document.Place(o.Place).Clip(thing.Clip) // the world has checked it
		return Span{thing.At, clip.Length}
	}
	return Span{}
}

// Reschedule gives a cue, a storm, a strike or a play another span. For a key, see [MoveKey].
func Reschedule(o Object, span Span) Change {
	return func(document *weather.Document) {
		switch thing := o.In(document).(type) {
		case *weather.Cue:
			row := Cue.Row().Find("duration")
			thing.At = span.At
			thing.Duration = max(row.Min, min(span.Length, row.Max))
		case *weather.Storm:
			thing.EpochSeconds = span.At
			SetStormDuration(thing, span.Length)
		case *weather.AuthoredStrike:
			thing.At = span.At
		case *weather.Play:
			thing.At = span.At
		}
	}
}

// Channels are what a key can hold: the hour, the wind, or both.
type Channels int

// The channels.
const (
	HourChannel Channels = 1 << iota
	WindChannel
	AllChannels = HourChannel | WindChannel
)

// ChannelsOf returns those that a key holds.
func ChannelsOf(key weather.Keyframe) (held Channels) {
	if key.Hour != nil {
		held |= HourChannel
	}
	if key.WindSpeed != nil || key.WindFrom != nil {
		held |= WindChannel
	}
	return held
}

// TakeKey takes some channels out of a key, and returns them. A key that is left empty goes.
func TakeKey(document *weather.Document, o Object, channels Channels) (taken weather.Keyframe) {
	key, ok := o.In(document).(*weather.Keyframe)
	if !ok {
		return taken
	}
	if channels&HourChannel != 0 {
		taken.Hour, key.Hour = key.Hour, nil
	}
	if channels&WindChannel != 0 {
		taken.WindSpeed, key.WindSpeed = key.WindSpeed, nil
		taken.WindFrom, key.WindFrom = key.WindFrom, nil
	}
	if ChannelsOf(*key) == 0 {
		clip := o.clipIn(document)
		clip.Keys = slices.Delete(clip.Keys, o.Index, o.Index+1)
	}
	return taken
}

// putKey adds a key to a clip in order of time. It joins any key that has the same time.
func putKey(clip *weather.Clip, key weather.Keyframe) {
	index, taken := findKey(clip.Keys, key.At)
	if !taken {
		clip.Keys = slices.Insert(clip.Keys, index, key)
		return
	}
	old := &clip.Keys[index]
	old.Hour = cmp.Or(key.Hour, old.Hour)
	old.WindSpeed = cmp.Or(key.WindSpeed, old.WindSpeed)
	old.WindFrom = cmp.Or(key.WindFrom, old.WindFrom)
}

func findKey(keys []weather.Keyframe, at float64) (index int, found bool) {
	return slices.BinarySearchFunc(keys, at, func(key weather.Keyframe, at float64) int { return cmp.Compare(key.At, at) })
}

// MoveKey moves some channels of a key to another time, past other keys too. Select it there with [Session.KeyAt].
func MoveKey(o Object, channels Channels, to float64) Change {
	return func(document *weather.Document) {
		if o.In(document) != nil {
			key := TakeKey(document, o, channels)
			key.At = to
			putKey(o.clipIn(document), key)
		}
	}
}

// KeyAt returns the open clip's key that has a time.
func (s *Session) KeyAt(at float64) Object {
	index, _ := findKey(s.Direction().Keys, at)
	return s.Object(Key, index)
}

// AddKey adds a key to the open clip as one step, and selects it.
func (s *Session) AddKey(key weather.Keyframe) {
	s.announce(SelectionLeaving)
	clip := s.ClipObject()
	if s.Edit("Add key", func(document *weather.Document) { putKey(clip.In(document).(*weather.Clip), key) }) {
		s.Select(s.KeyAt(key.At))
	}
}

// MoveTo moves a thing on the timeline to another time as one step, and keeps it selected.
func (s *Session) MoveTo(o Object, at float64) {
	at = s.Inside(at)
	label := "Move " + o.Kind.String()
	if o.Kind != Key {
		s.Edit(label, Reschedule(o, Span{at, s.Span(o).Length}))
	} else if s.Edit(label, MoveKey(o, AllChannels, at)) {
		s.Select(s.KeyAt(at))
	}
}
