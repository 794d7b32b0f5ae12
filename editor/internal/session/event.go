package session

// Event is a set of things that have happened to a session. Only the session announces them, so
// an event is always true. A panel whose own state has changed refreshes itself.
type Event uint

// The events.
const (
	ProjectOpened      Event = 1 << iota // another project is open
	ProjectMoved                         // the project has another path, after Save As
	WorldChanged                         // by an edit, an undo or a gesture's preview
	HistoryChanged                       // the steps, or whether they are saved
	SelectionLeaving                     // the selection may be about to change; edits still go to the old one
	SelectionChanged                     // the selected object, or the place shown
	SelectionRemoved                     // a change to the world took the selected object away
	GestureReleased                      // the user let go of a drag, whether or not it made a step
	GestureCancelled                     // a gesture was ended before its release, as by Esc or another edit
	PlaybackChanged                      // the playhead was moved, or playing, speed or following changed
	Ticked                               // the playhead ran on; ten times a second in play
	CameraMoved                          // the camera of the place shown
	ProbeMoved                           // the point whose weather is read out; see [Session.Probe]
	DisplayChanged                       // what is hidden, or a view option
	AssetsLoaded                         // loading the scene or the emitters' images has ended
	RendererStarted                      // the graphics driver is known, which decides the automatic quality
	PreferencesChanged                   // by [Session.Prefer], or a new recent project
	StatusChanged                        // the message, or work in progress
)

// SampleChanged is every event after which the weather at the playhead may be different.
const SampleChanged = WorldChanged | SelectionChanged | PlaybackChanged | Ticked | ProbeMoved

// QualityChanged is every event after which [Session.Quality] may be different.
const QualityChanged = PreferencesChanged | RendererStarted

// projectReplaced is all that changes when another project is opened.
const projectReplaced = ProjectOpened | WorldChanged | HistoryChanged | SelectionChanged |
	PlaybackChanged | CameraMoved | DisplayChanged | PreferencesChanged | StatusChanged

type subscriber struct {
	events Event
	call   func()
}

// Subscribe has call called once after each change that includes any of the events.
func (s *Session) Subscribe(events Event, call func()) {
	s.subscribers = append(s.subscribers, subscriber{events, call})
}

func (s *Session) announce(events Event) {
	for _, sub := range s.subscribers {
		if sub.events&events != 0 {
			sub.call()
		}
	}
}
