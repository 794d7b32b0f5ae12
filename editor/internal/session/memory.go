package session

import (
	"time"

	"github.com/squall/squall/viewport"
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
	Hidden      []Object                   `json:"hidden"`
	ShowShelter bool                       `json:"showShelter"`
}

func (s *Session) recall() {
	s.memory = memory{}
	if _, err := s.project.Recall(memoryName, &s.memory); err != nil {
		s.memory = memory{} // a lost camera must not keep anyone from their world
	}
	if s.memory.Cameras == nil {
		s.memory.Cameras = map[string]viewport.Camera{}
	}
	selected := s.memory.Selected
	if selected.Kind < Place || selected.Kind > Cue || selected.In(&s.document) == nil {
		selected = Object{Place: s.document.Places[0].ID}
	}
	s.choose(selected)
	playhead := s.present()
	if s.memory.Playhead != nil {
		playhead = *s.memory.Playhead
	}
	s.setClock(playhead, s.memory.Follow, s.memory.Follow)
}

func (s *Session) rememberSoon() {
	s.stopRemembering()
	s.stopRemembering = s.After(rememberDelay, s.remember)
}

func (s *Session) remember() {
	s.stopRemembering()
	s.memory.Playhead, s.memory.Follow, s.memory.Selected = new(s.Playhead()), s.clock.following, s.selected
	// A file that cannot take this cannot take an edit either, and that is when to say so.
	_ = s.project.Remember(memoryName, s.memory)
}
