// Package room hosts a room, and speaks to one for an author or a director.
//
// A room is one record (the release, the cues and the live observations) and the files that it
// names. Every change reads the record, checks the world that would result, and swaps the record
// if nobody else has meanwhile. Viewers are sent only the newest record and the time, so nothing
// queues for a slow one. docs/rooms.md describes the protocol.
package room

import (
	"cmp"
	"context"
	"crypto/sha256"
	"log/slog"
	"sync"
	"sync/atomic"
	"time"

	"github.com/squall/squall/internal/app/publish"
	"github.com/squall/squall/internal/app/room/internal/storage"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/observe"
)

// DefaultMaxViewers is how many streams a host keeps open unless it is told otherwise.
const DefaultMaxViewers = 10_000

const (
	// grace is how long a host goes on serving without its database. After that it may be out of date, and sends its viewers away.
	grace         = 30 * time.Second
	reconnectWait = 250 * time.Millisecond
	// storeTime bounds one change to the room, with the reading of its files.
	storeTime = time.Minute
)

// Config says how to host a room.
type Config struct {
	// Database is a PostgreSQL URL. Without one, the room is kept in the bbolt File.
	Database, File string
	// First is the release of a room that has none yet.
	First *publish.Package
	// Token is the secret that every write needs.
	Token      string
	MaxViewers int
	// Weather polls the services of live places.
	Weather observe.Client
	Log     *slog.Logger // may be nil
}

// A Host serves one room. It is safe for concurrent use.
type Host struct {
	store      storage.Store
	token      [sha256.Size]byte
	maxViewers int
	log        *slog.Logger

	view          atomic.Pointer[view]
	clock         atomic.Pointer[hostClock]
	connected     atomic.Bool // to the store
	viewers       atomic.Int64
	downloadSlots chan struct{} // a slot for each download that holds a copy of its file

	changing sync.Mutex // held to replace the view
	pollers  pollers
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// Open takes over a room, or starts one. ctx bounds only the opening.
func Open(ctx context.Context, config Config) (_ *Host, err error) {
	if err := checkToken(config.Token); err != nil {
		return nil, err
	}
	h := &Host{
		token:         sha256.Sum256([]byte(config.Token)),
		maxViewers:    cmp.Or(config.MaxViewers, DefaultMaxViewers),
		log:           cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		downloadSlots: make(chan struct{}, maxOldDownloads),
	}
	h.pollers = pollers{h, config.Weather, map[string]context.CancelFunc{}}
	if config.Database != "" {
		h.store, err = storage.OpenPostgres(ctx, config.Database)
	} else {
		h.store, err = storage.OpenFile(config.File)
	}
	if err != nil {
		return nil, err
	}
	if err := h.start(ctx, config.First); err != nil {
		_ = h.Close()
		return nil, err
	}
	return h, nil
}

// start gives a new room its first release, and waits until the host is following its store.
func (h *Host) start(ctx context.Context, first *publish.Package) error {
	life, stop := context.WithCancel(context.WithoutCancel(ctx))
	h.stop = stop
	if err := h.seed(ctx, first); err != nil {
		return err
	}
	started := make(chan error, 1)
	h.running.Go(func() { h.follow(life, started) })
	select {
	case err := <-started:
		return err
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Close lets go of the room. Call it after [Host.Serve] has returned.
func (h *Host) Close() error {
	h.stop()
	h.running.Wait()
	return h.store.Close()
}

// follow keeps the host in step with its store, and tells started how the first attempt went.
// Each new connection takes the room over, since this host may have been superseded while it was away.
func (h *Host) follow(ctx context.Context, started chan<- error) {
	markStarted := sync.OnceFunc(func() { close(started) })
	for ctx.Err() == nil {
		err := h.store.Watch(ctx, func(report storage.Report) error {
			if err := h.handleReport(ctx, report); err != nil {
				return err
			}
			markStarted()
			return nil
		})
		h.pollers.runOnly(ctx, nil)
		if h.clock.Load() == nil {
			started <- err
			return
		}
		wasConnected := h.connected.Swap(false)
		if wasConnected && ctx.Err() == nil {
			h.log.Error("lost the database", "error", err)
		}
		select {
		case <-time.After(reconnectWait):
		case <-ctx.Done():
		}
	}
}

func (h *Host) handleReport(ctx context.Context, report storage.Report) (err error) {
	if !h.connected.Load() {
		err = h.takeOver(ctx, report.Time)
	} else if report.Record.Data != nil {
		err = h.adopt(ctx, report.Record)
	}
	if err != nil {
		return err
	}
	h.clock.Store(h.clock.Load().corrected(report))
	h.connected.Store(true)
	if report.Leader {
		h.pollers.runOnly(ctx, h.view.Load().release.lives)
	}
	return nil
}

// takeOver raises the room's authority, which every host that is still in touch then shares.
// It is never less than the time in milliseconds, so even a room that was wiped outranks its former self.
func (h *Host) takeOver(ctx context.Context, now time.Time) error {
	v, err := h.change(ctx, func(next *record, _ *view) error {
		next.Authority = max(next.Authority+1, now.UnixMilli())
		return nil
	})
	if err == nil {
		h.log.Info("took over", "authority", v.Authority, "release", v.Release)
	}
	return err
}

// A hostClock carries the store's time on by this machine's monotonic clock.
type hostClock struct {
	time      float64 // the room's, at the instant at
	at        time.Time
	confirmed time.Time
}

func (c *hostClock) read(at time.Time) float64 { return c.time + at.Sub(c.at).Seconds() }

// corrected moves the clock no further than a report proves that it must, so a slow answer does not shake it.
func (c *hostClock) corrected(report storage.Report) *hostClock {
	earliest := weather.Seconds(report.Time)
	next := &hostClock{time: earliest, at: report.Answered, confirmed: time.Now()}
	if c != nil {
		latest := earliest + report.Answered.Sub(report.Asked).Seconds()
		next.time = min(max(c.read(report.Answered), earliest), latest)
	}
	return next
}

// now returns the room's time, and whether the host has heard from its store lately enough to speak for the room.
func (h *Host) now() (t float64, fresh bool) {
	c, at := h.clock.Load(), time.Now()
	return c.read(at), at.Sub(c.confirmed) < grace
}
