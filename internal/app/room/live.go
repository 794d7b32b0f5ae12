package room

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/recording"
)

// pollers poll the services of a room's live places. Only the leading host has any running.
type pollers struct {
	host    *Host
	client  observe.Client
	running map[string]context.CancelFunc // by the path of the log
}

// runOnly starts and stops pollers until just the given ones run. Only [Host.follow] calls it.
func (p *pollers) runOnly(ctx context.Context, lives []recording.Live) {
	for path, stop := range p.running {
		if !slices.ContainsFunc(lives, func(live recording.Live) bool { return live.File() == path }) {
			stop()
			delete(p.running, path)
		}
	}
	for _, live := range lives {
		if p.running[live.File()] != nil {
			continue
		}
		ctx, stop := context.WithCancel(ctx)
		p.running[live.File()] = stop
		p.host.running.Go(func() { p.host.poll(ctx, p.client, live) })
	}
}

// poll keeps one live place up to date until ctx ends.
func (h *Host) poll(ctx context.Context, client observe.Client, live recording.Live) {
	log := h.log.With("live", live.String())
	start, err := h.lastLog(ctx, live.File())
	if err != nil {
		log.Warn("starting a new log of observations", "error", err)
	}
	client.Mirror(ctx, live, start, func(observed observe.Log) {
		if observed.Problem != "" {
			log.Warn("the weather service failed, so the last observations stay", "error", observed.Problem)
		}
		if err := h.storeLog(ctx, live.File(), observed); err != nil && ctx.Err() == nil {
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

// storeLog puts a live place's log and its observations in the room, for every host and viewer.
func (h *Host) storeLog(ctx context.Context, path string, log observe.Log) error {
	logFile, err := json.Marshal(log)
	if err != nil {
		return err
	}
	observations, err := log.Recording.JSON()
	if err != nil {
		return err
	}
	for _, data := range [][]byte{logFile, observations} {
		if err := h.store.Put(ctx, wire.Hash(data), data); err != nil {
			return err
		}
	}
	_, err = h.change(ctx, func(next *record, current *view) error {
		if !current.release.hasLog(path) || next.Logs[path] == wire.Hash(logFile) {
			return errUnchanged
		}
		next.Logs[path] = wire.Hash(logFile)
		next.Live[path] = wire.Hash(observations)
		return nil
	})
	return err
}
