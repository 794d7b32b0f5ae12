package session

import (
	"math"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// A rehearsal is the clip that is open. The place shown plays it, whether or not the world does,
// and the playhead stays inside it.
type rehearsal struct {
	clip string // its id, or "" on the place's own timeline
	// start is the instant of its 0:00, and end is when it has handed the place back.
	start, end float64
	// resume is where the playhead goes when it is closed.
	resume float64
	loop   Loop
}

// A Loop is a stretch of the open clip that plays again and again, in seconds from its start.
type Loop struct {
	On bool
	// From and To are both 0 for the whole clip.
	From, To float64
}

// Clip returns the clip that is open, or nil on the place's own timeline. Do not change it.
// Selecting a clip, or something in one, opens it.
func (s *Session) Clip() *weather.Clip {
	clip, _ := s.ClipObject().In(&s.document).(*weather.Clip)
	return clip
}

// ClipObject returns the clip that is open as an object, which is in no document if none is.
func (s *Session) ClipObject() Object { return clipNamed(&s.document, s.Place().ID, s.rehearsal.clip) }

func clipNamed(document *weather.Document, place, id string) Object {
	o := Object{Kind: Clip, Place: place, Index: -1}
	if id == "" || document.Place(place) == nil {
		return o
	}
	for i, clip := range document.Place(place).Clips {
		if clip.ID == id {
			o.Index = i
		}
	}
	return o
}

// CloseClip returns to the place's own timeline.
func (s *Session) CloseClip() {
	if s.rehearsal.clip == "" {
		return
	}
	s.Deselect()
	s.CancelGesture()
	s.openClip("")
	s.enterPlace()
	s.rememberSoon()
	s.announce(SelectionChanged | PlaybackChanged)
}

// clipFor returns the id of the clip that is open once an object is selected, given the one that is open before.
func (s *Session) clipFor(o Object, open string) string {
	switch {
	case o.Kind == Clip:
		return o.In(&s.document).(*weather.Clip).ID
	case o.Kind.Timed():
		return o.Clip
	case o.Place != s.Place().ID:
		return ""
	}
	return open
}

// openClip stops the playhead at the 0:00 of a clip, or with "" returns it to where it was. [Session.enterPlace] must follow.
func (s *Session) openClip(id string) {
	resume := s.Playhead()
	if s.rehearsal.clip != "" {
		resume = s.rehearsal.resume
	}
	s.rehearsal = rehearsal{clip: id, start: resume, end: resume, resume: resume}
	s.setClock(resume, false, false)
}

// followClip keeps a clip open through a change to the world, and closes it if it has gone.
func (s *Session) followClip(before *weather.Document, place string) Event {
	if s.rehearsal.clip == "" {
		return 0
	}
	clip, ok := clipNamed(before, place, s.rehearsal.clip).follow(before, &s.document)
	if !ok {
		s.openClip("")
		return PlaybackChanged
	}
	s.rehearsal.clip = clip.In(&s.document).(*weather.Clip).ID
	return 0
}

// rehearse returns the world to sample: that in which the open clip plays. If the clip's start has
// moved, the playhead moves with it.
func (s *Session) rehearse() *weather.World {
	clip := s.Clip()
	if clip == nil {
		return s.World()
	}
	world, start, err := project.Rehearse(s.World(), s.Place().ID, clip.ID)
	if err != nil {
		s.Warn(err)
		return s.World()
	}
	r, shown := &s.rehearsal, s.Local()
	r.start = start
	r.end = start + clip.Length + clip.EaseSeconds
	if r.loop.To > clip.Length {
		r.loop = Loop{On: r.loop.On}
	}
	s.clock.at = r.confine(start + shown)
	if s.clock.playing {
		s.clock.since = s.options.Now()
	}
	return world
}

// anchorFirstClip has a place's first clip lie over the climate's weather at the playhead, and not over that of 1970.
// A clip with no play starts at the epoch of the place's weather, which a climate has no other use for.
func (s *Session) anchorFirstClip(document *weather.Document) {
	place := document.Place(s.Place().ID)
	if place.Weather.Source == weather.SourceClimate && len(place.Clips) == 0 {
		place.Weather.EpochSeconds = math.Floor(s.Playhead())
	}
}

// confine returns the nearest instant to t that the playhead may stand at.
func (r *rehearsal) confine(t float64) float64 {
	if r.clip == "" {
		return min(max(t, 0), LastInstant)
	}
	return min(max(t, r.start), r.end)
}

// looped returns where a playhead that has run on to t stands.
func (s *Session) looped(t float64) float64 {
	r := &s.rehearsal
	loop := s.Loop()
	if past := t - r.start - loop.To; loop.On && past >= 0 {
		return r.start + loop.From + math.Mod(past, loop.To-loop.From)
	}
	return r.confine(t)
}

// atClipEnd reports whether the open clip has played out.
func (s *Session) atClipEnd() bool { return s.rehearsal.clip != "" && s.Playhead() >= s.rehearsal.end }

// Loop returns the loop of the open clip, with its end filled in.
func (s *Session) Loop() Loop {
	loop := s.rehearsal.loop
	if clip := s.Clip(); clip != nil && loop.To == 0 {
		loop.To = clip.Length
	}
	return loop
}

// SetLoop sets the loop of the open clip. A stretch with no length stands for the whole clip.
func (s *Session) SetLoop(loop Loop) {
	if s.Clip() == nil {
		return
	}
	if loop.To <= loop.From {
		loop = Loop{On: loop.On}
	}
	playhead := s.Playhead()
	s.rehearsal.loop = loop
	s.changeClock(playhead, s.clock.playing, false)
}

// showUnplayedClip selects the first clip of a place that plays none, since nothing of it would show otherwise.
// It is seen from the first saved view.
func (s *Session) showUnplayedClip() {
	place := s.Place()
	if len(place.Clips) == 0 || len(place.Plays) > 0 {
		return
	}
	s.setSelection(Object{Kind: Clip, Place: place.ID})
	if len(place.Views) > 0 {
		s.memory.Cameras[place.ID] = CameraOf(place.Views[0])
	}
}

// recallClip opens the clip that holds the selection, or else the one that was open last.
func (s *Session) recallClip() {
	id := s.clipFor(s.selected, s.memory.Clip)
	if clipNamed(&s.document, s.Place().ID, id).Index >= 0 {
		s.openClip(id)
		s.rehearsal.start -= s.memory.ClipTime // [Session.rehearse] keeps the playhead this far from the start
	}
}
