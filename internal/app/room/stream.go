package room

import (
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"

	"github.com/squall/squall/internal/base/wire"
)

const (
	// heartbeat leaves a viewer, which runs on for one second, room to miss a beat.
	heartbeat = 400 * time.Millisecond
	// stateCheck is how late a state stream may tell of a change.
	stateCheck = 200 * time.Millisecond
	// keepAlive is the most seconds that a state stream stays silent, so that proxies leave it open.
	keepAlive = 15
)

// A feed is one viewer's stream. next appends whatever the viewer should be told now,
// in pieces so that viewers can share the large ones.
type feed struct {
	interval time.Duration
	next     func(out [][]byte, v *view, now float64) ([][]byte, error)
}

func event(name string, data any) ([]byte, error) {
	text, err := json.Marshal(data)
	return fmt.Appendf(nil, "event:%s\ndata:%s\n\n", name, text), err
}

// roomFeed sends the record whenever it is new, and the time always.
func roomFeed(*http.Request) feed {
	var sent wire.Message
	var clock []byte
	return feed{heartbeat, func(out [][]byte, v *view, now float64) ([][]byte, error) {
		if sent.Release != "" && sent.Release != v.Release { // A new viewer may have the files already, or get them from a cache.
			out = append(out, v.release.event)
		}
		if v.Follows(sent) {
			out = append(out, v.event)
			sent = v.Message
		}
		clock = append(clock[:0], "data:"...)
		clock = strconv.AppendFloat(clock, now, 'f', 3, 64)
		clock = append(clock, "\n\n"...)
		return append(out, clock), nil
	}}
}

var eventLines = strings.NewReplacer("\r", "\ndata:", "\n", "\ndata:")

// stateFeed sends a place's state whenever it is new.
func stateFeed(r *http.Request) feed {
	place := r.URL.Query().Get("place")
	var sent string
	var sentAt float64
	return feed{stateCheck, func(out [][]byte, v *view, now float64) ([][]byte, error) {
		state, err := v.state(place, now)
		switch {
		case err != nil:
			return nil, err
		case state != sent:
			sent, sentAt = state, now
			return append(out, fmt.Appendf(nil, "data:%s\n\n", eventLines.Replace(state))), nil
		case now-sentAt >= keepAlive:
			sentAt = now
			return append(out, []byte(":\n\n")), nil
		}
		return out, nil
	}}
}

func (v *view) state(place string, now float64) (string, error) {
	sampler, err := v.world.Sampler(place)
	if err != nil {
		return "", refuse(http.StatusNotFound, "%v", err)
	}
	return sampler.State(now), nil
}

func (h *Host) serveState(w http.ResponseWriter, r *http.Request) error {
	now, fresh := h.now()
	if !fresh {
		return errNoDatabase
	}
	state, err := h.view.Load().state(r.URL.Query().Get("place"), now)
	if err != nil {
		return err
	}
	w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = fmt.Fprintln(w, state)
	return nil
}

// stream serves a feed as server-sent events. Each viewer has its own goroutine and timer, and reads
// only the newest view, so one that stalls holds up nobody and costs no more than any other.
func (h *Host) stream(serving context.Context, open func(*http.Request) feed) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		viewers := h.viewers.Add(1)
		defer h.viewers.Add(-1)
		if viewers > int64(h.maxViewers) {
			w.Header().Set("Retry-After", "5")
			return refuse(http.StatusServiceUnavailable, "the room is full: this host takes %d viewers", h.maxViewers)
		}
		f := open(r)
		v, out, err := h.advance(f, nil)
		if err != nil {
			return err
		}
		w.Header().Set("Content-Type", "text/event-stream")
		w.Header().Set("Cache-Control", "no-store, no-transform")
		w.Header().Set("X-Accel-Buffering", "no") // for nginx
		ticker := time.NewTicker(f.interval)
		defer ticker.Stop()
		if r.Method != http.MethodGet {
			return nil
		}
		// Once the stream has begun, an error can only end it. The viewer learns why when it comes back.
		for {
			if err := flush(w, out); err != nil {
				return nil
			}
			select {
			case <-ticker.C:
			case <-v.stale:
			case <-r.Context().Done():
				return nil
			case <-serving.Done():
				return nil
			}
			v, out, err = h.advance(f, out[:0])
			if err != nil {
				return nil
			}
		}
	}
}

func (h *Host) advance(f feed, out [][]byte) (*view, [][]byte, error) {
	now, fresh := h.now()
	if !fresh {
		return nil, nil, errNoDatabase
	}
	v := h.view.Load()
	out, err := f.next(out, v, now)
	return v, out, err
}

func flush(w http.ResponseWriter, out [][]byte) error {
	allowTime(w, stallTimeout)
	for _, piece := range out {
		if _, err := w.Write(piece); err != nil {
			return err
		}
	}
	clear(out) // or a quiet stream would keep an old release's event alive
	return http.NewResponseController(w).Flush()
}
