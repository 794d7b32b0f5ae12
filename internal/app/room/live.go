package room

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/recording"
)

// mirrors polls the services of a room's live places. Only the leading host has any running.
type mirrors struct {
	host    *Host
	client  observe.Client
	running map[string]context.CancelFunc // by the path of the log
}

// keep starts and stops mirrors until just the given ones run. Only [Host.follow] calls it.
func (m *mirrors) keep(ctx context.Context, lives []recording.Live) {
	for path, stop := range m.running {
		if !slices.ContainsFunc(lives, func(live recording.Live) bool { return live.File() == path }) {
			stop()
			delete(m.running, path)
		}
	}
	for _, live := range lives {
		if m.running[live.File()] != nil {
			continue
		}
		ctx, stop := context.WithCancel(ctx)
		m.running[live.File()] = stop
		m.host.running.Go(func() { m.host.mirror(ctx, m.client, live) })
	}
}

func (h *Host) mirror(ctx context.Context, client observe.Client, live recording.Live) {
	log := h.log.With("live", live.String())
	start, err := h.lastLog(ctx, live.File())
	if err != nil {
		log.Warn("starting a new log of observations", "error", err)
	}
	client.Mirror(ctx, live, start, func(observed observe.Log) {
		if observed.Problem != "" {
			log.Warn("the weather service failed, so the last observations stay", "error", observed.Problem)
		}
		if err := h.share(ctx, live.File(), observed); err != nil && ctx.Err() == nil {
			log.Error("cannot share the observations", "error", err)
		}
	})
}

// lastLog returns the room's log of a live place, or else starts one from the release's copy of the observations.
func (h *Host) lastLog(ctx context.Context, path string) (log observe.Log, err error) {
	v := h.view.Load()
	hash, logged := v.Logs[path]
	if !logged {
		log.Recording, err = recording.Parse(v.release.files[v.release.hashes[path]])
		return log, err
	}
	data, err := h.read(ctx, hash)
	if err == nil {
		err = json.Unmarshal(data, &log)
	}
	return log, err
}

func (h *Host) share(ctx context.Context, path string, log observe.Log) error {
	kept, err := json.Marshal(log)
	if err != nil {
		return err
	}
	observations, err := log.Recording.JSON()
	if err != nil {
		return err
	}
	for _, data := range [][]byte{kept, observations} {
		if err := h.store.Put(ctx, wire.Hash(data), data); err != nil {
			return err
		}
	}
	_, err = h.change(ctx, func(next *record, current *view) error {
		if !current.release.mirrors(path) || next.Logs[path] == wire.Hash(kept) {
			return errUnchanged
		}
		next.Logs[path], next.Live[path] = wire.Hash(kept), wire.Hash(observations)
		return nil
	})
	return err
}
