package realweather

import (
	"context"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/recording"
)

// mirrors keeps the project's live places up to date, once the author has asked for that.
// Opening a project never calls a service.
type mirrors struct {
	session *session.Session
	changed func() // a log has
	project *project.Project
	on      bool
	running map[recording.Live]context.CancelFunc
}

func newMirrors(s *session.Session, changed func()) *mirrors {
	m := &mirrors{session: s, changed: changed, project: s.Project(), running: map[recording.Live]context.CancelFunc{}}
	s.Subscribe(session.Opened|session.World, m.sync)
	return m
}

func (m *mirrors) client() observe.Client {
	c := m.session.Preferences().Services
	c.Version = fyne.CurrentApp().Metadata().Version
	return c.WithEnvironment()
}

// set starts or stops mirroring. Starting again makes each mirror take up new settings and logs.
func (m *mirrors) set(on bool) {
	m.stopAll()
	m.on = on
	m.sync()
	m.changed()
}

func (m *mirrors) stopAll() {
	for _, stop := range m.running {
		stop()
	}
	clear(m.running)
}

// sync runs one mirror for each real place in the world, and none for any other.
func (m *mirrors) sync() {
	s := m.session
	if s.Project() != m.project {
		m.project, m.on = s.Project(), false
		m.stopAll()
	}
	if !m.on || s.Snapshot().Previewing {
		return
	}
	before := m.running
	m.running = map[recording.Live]context.CancelFunc{}
	for _, live := range project.LivePlaces(s.World(), "") {
		if m.running[live] = before[live]; before[live] == nil {
			m.running[live] = m.start(live)
		}
		delete(before, live)
	}
	for _, stop := range before {
		stop()
	}
}

func (m *mirrors) start(live recording.Live) context.CancelFunc {
	s, p, client := m.session, m.project, m.client()
	ctx, stop := context.WithCancel(context.Background())
	go func() {
		log, _ := p.Log(live) // one that cannot be read is started afresh
		client.Mirror(ctx, live, log, func(log observe.Log) {
			s.Post(func() {
				if ctx.Err() == nil {
					s.Run("", func(context.Context, func(float64)) error { return p.SetLog(live, log) }, func(err error) {
						s.Warn(err)
						m.changed()
					})
				}
			})
		})
	}()
	return stop
}

// fetch updates one log now, and calls done with any failure.
func (m *mirrors) fetch(live recording.Live, done func(error)) {
	p, client := m.project, m.client()
	m.stopAll()
	m.session.Run("Fetching the weather in "+live.String(), func(ctx context.Context, _ func(float64)) error {
		log, _ := p.Log(live)
		log, failure := client.Update(ctx, live, log)
		if err := p.SetLog(live, log); err != nil {
			return err
		}
		return failure
	}, func(err error) {
		done(err)
		m.set(m.on)
	})
}
