// Package session is the state of the editor, free of any toolkit: the open project, what is
// selected, the playhead, cameras and preferences. Panels read it, change it through its methods,
// and subscribe to its events.
//
// It belongs to the UI thread. [Load], [Session.Run] and [Session.Write] do slow work elsewhere,
// and [Session.Post] is the way back.
package session

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
)

// Options connect a session to the outside.
type Options struct {
	// Folder holds the preferences and the scratch project.
	Folder string
	// Post runs a function on the UI thread, without waiting for it.
	Post func(func())
	Now  func() time.Time
}

// A Session is one editor's state. Open a project before using it.
type Session struct {
	options     Options
	subscribers []subscriber
	closed      atomic.Bool

	project  *project.Project
	snapshot *project.Snapshot
	document weather.Document
	sampler  *weather.Sampler
	gesture  *Gesture

	place     int
	selected  Object
	others    []Object // selected along with it
	memory    memory
	clock     clock
	rehearsal rehearsal
	scene     resource[scene.Scene]
	level     level
	sprites   resource[sprite.Atlas]
	prefs     Preferences
	software  bool // the renderer has no GPU
	// unweathered is not remembered: nobody should open a project and find its weather missing.
	unweathered   bool
	presetPreview presetPreview
	probeResting  bool // see [Session.followCamera]

	message   string
	problem   bool
	onFailure func(title string, err error)
	tasks     []*Task
	working   *sync.WaitGroup // the tasks of the open project
	closing   sync.WaitGroup  // projects that are no longer shown, and not yet closed
	locks     int             // how many tasks refuse edits; see [Session.RunLocked]

	stopRemembering func()
	stopExpiry      func()
	memoryWritten   chan struct{} // closed when the latest write of the memory has ended
}

// New returns a session with the user's preferences and no project.
func New(options Options) *Session {
	s := &Session{options: options, working: &sync.WaitGroup{}, stopRemembering: func() {}, stopExpiry: func() {}}
	s.onFailure = func(_ string, err error) { s.Warn(err) }
	s.clock = clock{speed: 1, stopTicks: func() {}}
	s.Subscribe(CameraMoved, s.followCamera)
	s.loadPreferences()
	return s
}

// Project returns the open project. Changes made directly to it reach the session too, a moment later.
func (s *Session) Project() *project.Project { return s.project }

// Snapshot returns the project as the editor shows it.
func (s *Session) Snapshot() *project.Snapshot { return s.snapshot }

// World returns the world shown, with any gesture's preview.
func (s *Session) World() *weather.World { return s.snapshot.World }

// Document returns the document of that world. Do not change it; see [Session.Edit].
func (s *Session) Document() *weather.Document { return &s.document }

// Place returns the place shown. Do not change it.
func (s *Session) Place() *weather.Place { return &s.document.Places[s.place] }

// Sampler returns the sampler of the place shown.
func (s *Session) Sampler() *weather.Sampler { return s.sampler }

// Sample returns the weather of the place shown, at the playhead.
func (s *Session) Sample() weather.Sample { return s.sampler.At(s.Playhead()) }

// Title is the window's title, which marks unsaved work.
func (s *Session) Title() string {
	if s.snapshot.Unsaved {
		return s.snapshot.Name() + "* – Squall"
	}
	return s.snapshot.Name() + " – Squall"
}

// sync catches up with the project, and announces what changed.
func (s *Session) sync() {
	last := s.snapshot
	next := s.project.Snapshot()
	if next == last {
		return
	}
	s.snapshot = next
	var events Event
	if next.Revision != last.Revision || next.Unsaved != last.Unsaved {
		events |= HistoryChanged
	}
	if next.Path != last.Path {
		events |= ProjectMoved | PreferencesChanged
		s.noteRecent()
	}
	if next.World != last.World || next.Revision != last.Revision {
		before := s.document
		s.document = next.World.Document()
		events |= WorldChanged | s.followObjects(&before)
		s.enterPlace()
	}
	s.announce(events)
	s.tellNotices(len(last.Notices))
}

// enterPlace readies the place shown for sampling and drawing.
func (s *Session) enterPlace() {
	sampler, err := s.rehearse().Sampler(s.Place().ID)
	if err != nil {
		// Its recording cannot be read. The place must still show, so that this can be mended.
		s.Warn(err)
		sampler = defaultSampler(s.Place().ID)
	}
	s.sampler = sampler
	s.loadScene()
	s.loadSprites()
}

// defaultSampler samples a new place. The defaults are valid and need no file, so it cannot fail.
func defaultSampler(id string) *weather.Sampler {
	document := weather.Document{Format: weather.Format, Places: []weather.Place{weather.NewPlace(id)}}
	world, _ := weather.New(document)
	sampler, _ := world.Sampler(id)
	return sampler
}

// PlaceIndex returns where the place shown is in the document's list.
func (s *Session) PlaceIndex() int { return s.place }
