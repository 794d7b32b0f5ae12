package room

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/squall/squall/internal/app/room/internal/storage"
	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/weather"
)

const recordFormat = 1

// A record is all that a room keeps, apart from files.
type record struct {
	Format int `json:"format"`
	wire.Message
	// Logs has the hash of each live place's [observe.Log], by path, so that the next host keeps to the service's rules.
	Logs map[string]string `json:"logs,omitempty"`
}

func decode(stored storage.Record) (r record, err error) {
	if stored.Version == 0 {
		return r, errors.New("the room has been emptied; start the host again")
	}
	err = json.Unmarshal(stored.Data, &r)
	if r.Format > recordFormat {
		return r, fmt.Errorf("the room has format %d, and this Squall reads up to %d; use a newer Squall", r.Format, recordFormat)
	}
	return r, err
}

// A view is a record, ready to serve. It never changes.
type view struct {
	record
	release *release
	world   *weather.World    // the release's, with the cues and observations
	live    map[string][]byte // the observations, by hash
	event   []byte            // the record as viewers are sent it
	stale   chan struct{}     // closed when there is a newer view
}

// file returns a file that the view holds in memory.
func (v *view) file(hash string) (data []byte, ok bool) {
	if v == nil {
		return nil, false
	}
	if data, ok := v.release.files[hash]; ok {
		return data, true
	}
	data, ok = v.live[hash]
	return data, ok
}

// hashes lists the files that the view needs.
func (v *view) hashes() []string {
	hashes := slices.Collect(maps.Keys(v.release.files))
	hashes = slices.AppendSeq(hashes, maps.Keys(v.live))
	return slices.AppendSeq(hashes, maps.Values(v.Logs))
}

// read returns a file of the room, from memory if the current view has it.
func (h *Host) read(ctx context.Context, hash string) ([]byte, error) {
	if data, ok := h.view.Load().file(hash); ok {
		return data, nil
	}
	data, err := h.store.Get(ctx, hash)
	if err == nil && wire.Hash(data) != hash {
		return nil, fmt.Errorf("the room's file %.12s is damaged; start a new room, and apply the world again", hash)
	}
	return data, err
}

// resolve makes the view of a record. It takes the release from one of those given, if it can.
func (h *Host) resolve(ctx context.Context, r record, known ...*release) (_ *view, err error) {
	v := &view{record: r, live: map[string][]byte{}, stale: make(chan struct{})}
	if current := h.view.Load(); current != nil {
		known = append(known, current.release)
	}
	if i := slices.IndexFunc(known, func(k *release) bool { return k.id == r.Release }); i >= 0 {
		v.release = known[i]
	} else {
		v.release, err = h.loadRelease(ctx, r.Release)
		if err != nil {
			return nil, err
		}
	}
	for _, hash := range r.Live {
		v.live[hash], err = h.read(ctx, hash)
		if err != nil {
			return nil, err
		}
	}
	v.world, err = r.Direct(v.release.World(), v.release.ReadFile, func(hash string) ([]byte, error) { return v.live[hash], nil })
	if err != nil {
		return nil, invalid(err)
	}
	v.event, err = event(wire.ReleaseEvent, r.Message)
	return v, err
}

// catchUp shows a stored record if it is new, and returns its view. The caller holds h.changing.
func (h *Host) catchUp(ctx context.Context, stored storage.Record, known ...*release) (*view, error) {
	r, err := decode(stored)
	if err != nil {
		return nil, err
	}
	if v := h.view.Load(); v != nil && v.Authority == r.Authority && v.Revision == r.Revision {
		return v, nil
	}
	v, err := h.resolve(ctx, r, known...)
	if err == nil {
		h.show(v)
	}
	return v, err
}

// show makes a view current and wakes every stream, unless a newer one is shown.
// The caller holds h.changing.
func (h *Host) show(v *view) {
	old := h.view.Load()
	if old != nil && !v.Follows(old.Message) {
		return
	}
	h.view.Store(v)
	if old != nil {
		close(old.stale)
	}
}

// adopt shows a record that another host may have written.
func (h *Host) adopt(ctx context.Context, stored storage.Record) error {
	ctx, cancel := context.WithTimeout(ctx, storeTime)
	defer cancel()
	h.changing.Lock()
	defer h.changing.Unlock()
	_, err := h.catchUp(ctx, stored)
	return err
}

// errUnchanged lets an edit say that there is nothing to do.
var errUnchanged = errors.New("unchanged")

// change edits a copy of the newest record, and stores and shows it if its world is sound.
// The edit may run more than once. It may set the maps' entries, but not alter what is in them.
func (h *Host) change(ctx context.Context, edit func(next *record, current *view) error, known ...*release) (*view, error) {
	ctx, cancel := context.WithTimeout(ctx, storeTime)
	defer cancel()
	h.changing.Lock()
	defer h.changing.Unlock()
	for {
		stored, err := h.store.Load(ctx)
		if err != nil {
			return nil, err
		}
		current, err := h.catchUp(ctx, stored, known...)
		if err != nil {
			return nil, err
		}
		next := current.record
		next.Revision = stored.Version + 1
		next.Cues = copyOf(next.Cues)
		next.Plays = copyOf(next.Plays)
		next.Live = copyOf(next.Live)
		next.Logs = copyOf(next.Logs)
		err = edit(&next, current)
		if errors.Is(err, errUnchanged) {
			return current, nil
		}
		if err != nil {
			return nil, err
		}
		v, err := h.commit(ctx, next, current, known)
		if !errors.Is(err, storage.ErrMoved) {
			return v, err
		}
	}
}

func (h *Host) commit(ctx context.Context, next record, current *view, known []*release) (*view, error) {
	v, err := h.resolve(ctx, next, known...)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(next)
	if err != nil {
		return nil, err
	}
	needs := v.hashes()
	if current != nil {
		needs = append(needs, current.hashes()...) // for viewers that are still loading them
	}
	if err := h.store.Swap(ctx, storage.Record{Version: next.Revision, Data: data}, needs); err != nil {
		return nil, err
	}
	h.show(v)
	return v, nil
}

// copyOf is [maps.Clone], except that it never returns nil.
func copyOf[V any](m map[string]V) map[string]V {
	made := map[string]V{}
	maps.Copy(made, m)
	return made
}
