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

	view     atomic.Pointer[view]
	clock    atomic.Pointer[hostClock]
	linked   atomic.Bool // to the store
	viewers  atomic.Int64
	oldFiles chan struct{} // a place for each download that holds a copy of its file

	changing sync.Mutex // held to replace the view
	mirrors  mirrors
	stop     context.CancelFunc
	running  sync.WaitGroup
}

// Open takes over a room, or starts one. ctx bounds only the opening.
func Open(ctx context.Context, config Config) (_ *Host, err error) {
	if err := checkToken(config.Token); err != nil {
		return nil, err
	}
	h := &Host{
		token:      sha256.Sum256([]byte(config.Token)),
		maxViewers: cmp.Or(config.MaxViewers, DefaultMaxViewers),
		log:        cmp.Or(config.Log, slog.New(slog.DiscardHandler)),
		oldFiles:   make(chan struct{}, maxOldDownloads),
	}
	h.mirrors = mirrors{h, config.Weather, map[string]context.CancelFunc{}}
	if config.Database != "" {
		h.store, err = storage.OpenPostgres(ctx, config.Database)
	} else {
		h.store, err = storage.OpenFile(config.File)
	}
	if err != nil {
		return nil, err
	}
	var life context.Context
	life, h.stop = context.WithCancel(context.WithoutCancel(ctx))
	if err = h.seed(ctx, config.First); err == nil {
		started := make(chan error, 1)
		h.running.Go(func() { h.follow(life, started) })
		select {
		case err = <-started:
		case <-ctx.Done():
			err = ctx.Err()
		}
	}
	if err != nil {
		_ = h.Close()
		return nil, err
	}
	return h, nil
}

// Close lets go of the room. Call it after [Host.Serve] has returned.
func (h *Host) Close() error {
	h.stop()
	h.running.Wait()
	return h.store.Close()
}

// follow keeps the host in step with its store, and tells started how the first attempt went.
// Each new link takes the room over, since this host may have been superseded while it was away.
func (h *Host) follow(ctx context.Context, started chan<- error) {
	settle := sync.OnceFunc(func() { close(started) })
	for ctx.Err() == nil {
		err := h.store.Watch(ctx, func(s storage.Sighting) error {
			if err := h.see(ctx, s); err != nil {
				return err
			}
			settle()
			return nil
		})
		h.mirrors.keep(ctx, nil)
		if h.clock.Load() == nil {
			started <- err
			return
		}
		if h.linked.Swap(false) && ctx.Err() == nil {
			h.log.Error("lost the database", "error", err)
		}
		select {
		case <-time.After(reconnectWait):
		case <-ctx.Done():
		}
	}
}

func (h *Host) see(ctx context.Context, s storage.Sighting) (err error) {
	if !h.linked.Load() {
		err = h.takeOver(ctx, s.Time)
	} else if s.Record.Data != nil {
		err = h.adopt(ctx, s.Record)
	}
	if err != nil {
		return err
	}
	h.clock.Store(h.clock.Load().corrected(s))
	h.linked.Store(true)
	if s.Leader {
		h.mirrors.keep(ctx, h.view.Load().release.lives)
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

// corrected moves the clock no further than a sighting proves that it must, so a slow answer does not shake it.
func (c *hostClock) corrected(s storage.Sighting) *hostClock {
	earliest := weather.Seconds(s.Time)
	next := &hostClock{time: earliest, at: s.Answered, confirmed: time.Now()}
	if c != nil {
		next.time = min(max(c.read(s.Answered), earliest), earliest+s.Answered.Sub(s.Asked).Seconds())
	}
	return next
}

// now returns the room's time, and whether the host has heard from its store lately enough to speak for the room.
func (h *Host) now() (t float64, fresh bool) {
	c, at := h.clock.Load(), time.Now()
	return c.read(at), at.Sub(c.confirmed) < grace
}
