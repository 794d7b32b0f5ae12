package session

import (
	"maps"
	"slices"
	"time"

	"github.com/squall/squall/viewport"
	"github.com/squall/squall/weather"
)

const (
	memoryName    = "editor"
	rememberDelay = 2 * time.Second
)

// memory is what a project remembers of the editor, outside its history.
type memory struct {
	Playhead    *float64                   `json:"playhead"`
	Follow      bool                       `json:"follow"`
	Selected    Object                     `json:"selected"`
	Cameras     map[string]viewport.Camera `json:"cameras"`
	Probes      map[string]weather.Vec3    `json:"probes"`
	Hidden      []Object                   `json:"hidden"`
	ShowShelter bool                       `json:"showShelter"`
	Clip        string                     `json:"clip"` // the one that is open
	ClipTime    float64                    `json:"clipTime"`
}

func (s *Session) recall() {
	s.memory = memory{}
	s.rehearsal = rehearsal{}
	if _, err := s.project.Recall(memoryName, &s.memory); err != nil {
		s.memory = memory{} // a lost camera must not keep anyone from their world
	}
	if s.memory.Cameras == nil {
		s.memory.Cameras = map[string]viewport.Camera{}
	}
	if s.memory.Probes == nil {
		s.memory.Probes = map[string]weather.Vec3{}
	}
	selected := s.memory.Selected
	if selected.Kind < Place || int(selected.Kind) >= len(kinds) || selected.In(&s.document) == nil {
		selected = Object{Place: s.document.Places[0].ID}
	}
	s.setSelection(selected)
	playhead := s.nowRounded()
	if s.memory.Playhead != nil {
		playhead = *s.memory.Playhead
	} else { // the project has never been opened
		s.showUnplayedClip()
	}
	s.setClock(playhead, s.memory.Follow, s.memory.Follow)
	s.recallClip()
}

func (s *Session) rememberSoon() {
	s.stopRemembering()
	s.stopRemembering = s.After(rememberDelay, s.remember)
}

// remember writes the memory in the background, since the project may be busy with a long write.
func (s *Session) remember() { s.working.Go(s.memoryWriter()) }

// memoryWriter returns a function, for any goroutine, that writes the memory as it is now.
// It must be called once. Writes happen in the order in which their functions were made.
func (s *Session) memoryWriter() (write func()) {
	s.stopRemembering()
	m := s.memory
	m.Playhead = new(s.Playhead())
	m.Clip = s.rehearsal.clip
	m.ClipTime = 0
	if m.Clip != "" {
		m.Playhead = new(s.rehearsal.resume)
		m.ClipTime = s.Local()
	}
	m.Follow = s.clock.following
	m.Selected = s.selected
	m.Cameras = maps.Clone(m.Cameras)
	m.Probes = maps.Clone(m.Probes)
	m.Hidden = slices.Clone(m.Hidden)

	p := s.project
	previous := s.memoryWritten
	written := make(chan struct{})
	s.memoryWritten = written
	return func() {
		defer close(written)
		if previous != nil {
			<-previous
		}
		// A file that cannot take this cannot take an edit either, and that is when to say so.
		_ = p.Remember(memoryName, m)
	}
}
