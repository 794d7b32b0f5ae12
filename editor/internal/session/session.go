// Package session is the state of the editor, free of any toolkit: the open project, what is
// selected, the playhead, cameras and preferences. Panels read it, change it through its methods,
// and subscribe to its events.
//
// It belongs to the UI thread. [Session.Run] does slow work elsewhere, and [Session.Post] is the way back.
package session

import (
	"sync"
	"sync/atomic"
	"time"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// Event is a set of the things that may change.
type Event uint

// The events. Opening a project announces them all.
const (
	Opened    Event = 1 << iota // another project, or the same under another name
	World                       // the world shown, by an edit, an undo or a gesture's preview
	History                     // the steps, or whether they are saved
	Selection                   // the selected object, or the place
	Playback                    // the playhead was moved, or playing, speed or following changed
	Tick                        // the playhead has run on; ten times a second in play
	Camera                      // the place's camera
	Display                     // what is hidden, the scene, or a view option
	Prefs                       // the preferences
	Status                      // the message, or work in progress

	Any = 1<<iota - 1
	// Leaving comes just before the selection changes, while edits still go to the old one.
	Leaving Event = Any + 1
	// Gone comes when a change to the world has taken the selected object away.
	Gone = Leaving << 1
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

	place    int
	selected Object
	memory   memory
	clock    clock
	scenes   scenes
	sprites  sprites
	prefs    Preferences
	software bool // the renderer has no GPU
	// unweathered is not remembered: nobody should open a project and find its weather missing.
	unweathered bool
	audition    audition

	message   string
	problem   bool
	onFailure func(title string, err error)
	tasks     []*Task
	working   sync.WaitGroup

	stopRemembering, stopExpiry func()
}

type subscriber struct {
	events Event
	call   func()
}

// New returns a session with the user's preferences and no project.
func New(options Options) *Session {
	s := &Session{options: options, stopRemembering: func() {}, stopExpiry: func() {}}
	s.onFailure = func(_ string, err error) { s.Warn(err) }
	s.clock = clock{speed: 1, stopTicks: func() {}}
	s.loadPreferences()
	return s
}

// Subscribe has call called once after each change that includes any of the events.
func (s *Session) Subscribe(events Event, call func()) {
	s.subscribers = append(s.subscribers, subscriber{events, call})
}

// Announce calls the subscribers of the events. The session's own methods do this themselves.
func (s *Session) Announce(events Event) {
	for _, sub := range s.subscribers {
		if sub.events&events != 0 {
			sub.call()
		}
	}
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
	last, next := s.snapshot, s.project.Snapshot()
	if next == last {
		return
	}
	s.snapshot = next
	var events Event
	if next.Revision != last.Revision || next.Unsaved != last.Unsaved {
		events |= History
	}
	if next.Path != last.Path {
		events |= Opened
		s.noteRecent()
	}
	if next.World != last.World || next.Revision != last.Revision {
		before := s.document
		s.document = next.World.Document()
		events |= World | s.followObjects(&before)
		s.enterPlace()
	}
	s.Announce(events)
	s.tellNotices(len(last.Notices))
}

// enterPlace readies the place shown for sampling and drawing.
func (s *Session) enterPlace() {
	var err error
	if s.sampler, err = s.World().Sampler(s.Place().ID); err != nil {
		// Its recording cannot be read. The place must still show, so that this can be mended.
		s.Warn(err)
		bare, _ := weather.New(weather.Document{Format: weather.Format, Places: []weather.Place{weather.NewPlace(s.Place().ID)}})
		s.sampler, _ = bare.Sampler("") // defaults are valid, and need no file
	}
	s.loadScene()
	s.loadSprites()
}
