package realweather

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/recording"
)

// An updater keeps the project's live places up to date, once the author has asked for that.
// Opening a project never calls a service.
type updater struct {
	session *session.Session
	changed func() // called when a log has changed
	project *project.Project
	on      bool
	running map[recording.Live]context.CancelFunc
}

func newUpdater(s *session.Session, changed func()) *updater {
	u := &updater{session: s, changed: changed, project: s.Project(), running: map[recording.Live]context.CancelFunc{}}
	s.Subscribe(session.ProjectOpened|session.WorldChanged, u.sync)
	return u
}

func (u *updater) client() observe.Client {
	c := u.session.Preferences().Services
	c.Version = fyne.CurrentApp().Metadata().Version
	return c.WithEnvironment()
}

// set starts or stops updating.
func (u *updater) set(on bool) {
	u.on = on
	u.restart()
}

// restart makes each place take up new settings and logs.
func (u *updater) restart() {
	u.stopAll()
	u.sync()
	u.changed()
}

func (u *updater) stopAll() {
	for _, stop := range u.running {
		stop()
	}
	clear(u.running)
}

// sync runs one goroutine for each real place in the world, and none for any other.
func (u *updater) sync() {
	s := u.session
	if s.Project() != u.project {
		u.project = s.Project()
		u.on = false
		u.stopAll()
	}
	if !u.on || s.Snapshot().Previewing {
		return
	}
	before := u.running
	u.running = map[recording.Live]context.CancelFunc{}
	for _, live := range project.LivePlaces(s.World(), "") {
		stop, running := before[live]
		if !running {
			stop = u.start(live)
		}
		u.running[live] = stop
		delete(before, live)
	}
	for _, stop := range before {
		stop()
	}
}

func (u *updater) start(live recording.Live) context.CancelFunc {
	s := u.session
	p := u.project
	client := u.client()
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		log, _ := p.Log(live) // one that cannot be read is started afresh
		client.Mirror(ctx, live, log, func(log observe.Log) {
			s.Post(func() {
				if ctx.Err() == nil {
					u.keep(live, log)
				}
			})
		})
	}()
	return stop
}

// keep writes a log into the project, off the UI thread.
func (u *updater) keep(live recording.Live, log observe.Log) {
	p := u.project
	u.session.Run("", func(context.Context, func(float64)) error {
		return p.SetLog(live, log)
	}, func(err error) {
		u.session.Warn(err)
		u.changed()
	})
}

// fetch updates one log now, and calls done with any failure.
func (u *updater) fetch(live recording.Live, done func(error)) {
	p, client := u.project, u.client()
	u.stopAll()
	u.session.Run("Fetching the weather in "+live.String(), func(ctx context.Context, _ func(float64)) error {
		log, _ := p.Log(live)
		log, failure := client.Update(ctx, live, log)
		if err := p.SetLog(live, log); err != nil {
			return err
		}
		return failure
	}, func(err error) {
		done(err)
		u.restart()
	})
}
