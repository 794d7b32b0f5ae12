package room

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"slices"
	"unicode/utf8"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/app/publish"
	"github.com/squall/squall/internal/app/room/internal/storage"
	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/pack"
	"github.com/squall/squall/weather/recording"
)

const (
	// maxRelease is the most bytes in a release. A host keeps the current one in memory.
	maxRelease = 512 << 20
	// maxPushed is the most bytes of files that go down a stream, where they hold up the clock.
	// Pushing them spares the host a connection and two requests from every viewer at once.
	maxPushed = 64 << 10
)

// A release is a verified package.
type release struct {
	*pack.Package
	id     string
	hashes map[string]string // by path, the manifest included
	files  map[string][]byte // by hash
	lives  []recording.Live
	event  []byte // the files that every Apply changes, as viewers are sent them; nil if they are too large
}

// checkSizes refuses a release past the limits, before any of it is moved.
func checkSizes(files []pack.File) error {
	var total int64
	for _, file := range files {
		total += file.Size
		if file.Size > wire.MaxFile {
			return refuse(http.StatusRequestEntityTooLarge, "%s is %d MiB, and a room takes files of up to %d MiB", file.Path, file.Size>>20, wire.MaxFile>>20)
		}
	}
	if total > maxRelease {
		return refuse(http.StatusRequestEntityTooLarge, "the release is %d MiB, and a room takes up to %d MiB", total>>20, maxRelease>>20)
	}
	return nil
}

func missingFiles(hashes ...string) error {
	refusal := refuse(http.StatusFailedDependency, "the room lacks %d of the release's files; upload them and apply again", len(hashes))
	refusal.Missing = hashes
	return refusal
}

// readManifest returns a release's manifest, and the hash of each of its paths.
func (h *Host) readManifest(ctx context.Context, id string) (pack.Manifest, map[string]string, error) {
	data, err := h.read(ctx, id)
	if err != nil {
		return pack.Manifest{}, nil, err
	}
	manifest, err := pack.ParseManifest(data)
	if err != nil {
		return manifest, nil, invalid(err)
	}
	hashes := map[string]string{pack.ManifestFile: id}
	for _, file := range manifest.Files {
		hashes[file.Path] = file.SHA256
	}
	return manifest, hashes, nil
}

func (h *Host) loadRelease(ctx context.Context, id string) (*release, error) {
	manifest, hashes, err := h.readManifest(ctx, id)
	if errors.Is(err, storage.ErrMissing) {
		return nil, missingFiles(id)
	}
	if err != nil {
		return nil, err
	}
	if err := checkSizes(manifest.Files); err != nil {
		return nil, err
	}
	files, err := h.readFiles(ctx, slices.Compact(slices.Sorted(maps.Values(hashes))))
	if err != nil {
		return nil, err
	}
	folder := memoryFS{}
	for path, hash := range hashes {
		folder[path] = files[hash]
	}
	pkg, err := pack.Load(folder)
	if err != nil {
		return nil, invalid(err)
	}
	r := &release{Package: pkg, id: id, hashes: hashes, files: files, lives: project.LivePlaces(pkg.World(), "")}
	r.event, err = r.filesEvent()
	return r, err
}

// readFiles returns files by hash. If the room lacks any, it reads none and names them all.
func (h *Host) readFiles(ctx context.Context, hashes []string) (map[string][]byte, error) {
	missing, err := h.store.Missing(ctx, hashes)
	if err != nil {
		return nil, err
	}
	if len(missing) > 0 {
		return nil, missingFiles(missing...)
	}
	files := map[string][]byte{}
	for _, hash := range hashes {
		files[hash], err = h.read(ctx, hash)
		if err != nil {
			return nil, err
		}
	}
	return files, nil
}

// filesEvent returns the event that carries the manifest and the world, or nil if they cannot go down a stream.
func (r *release) filesEvent() ([]byte, error) {
	worldHash := r.hashes[pack.WorldFile]
	manifest, world := r.files[r.id], r.files[worldHash]
	if len(manifest)+len(world) > maxPushed || !utf8.Valid(manifest) || !utf8.Valid(world) {
		return nil, nil
	}
	return event(wire.FilesEvent, map[string]string{r.id: string(manifest), worldHash: string(world)})
}

// seed gives a new room its first release. Of hosts that start together, one does.
func (h *Host) seed(ctx context.Context, first *publish.Package) error {
	if stored, err := h.store.Load(ctx); err != nil || stored.Version > 0 {
		return err
	}
	id, files, err := contents(first)
	if err != nil {
		return err
	}
	for hash, data := range files {
		if err := h.store.Put(ctx, hash, data); err != nil {
			return err
		}
	}
	_, err = h.commit(ctx, record{Format: recordFormat, Message: wire.Message{Revision: 1, Release: id}}, nil, nil)
	if errors.Is(err, storage.ErrMoved) {
		return nil
	}
	return err
}

// apply makes a release current, if base still is. Applying the current release changes nothing and
// succeeds whatever the base, so an Apply whose reply was lost can be sent again.
func (h *Host) apply(ctx context.Context, base, id string) (*view, error) {
	check := func(current *view) error {
		switch current.Release {
		case id:
			return errUnchanged
		case base:
			return nil
		}
		refusal := refuse(http.StatusConflict, "conflict: the room is on release %.12s, and this Apply is based on %.12s", current.Release, base)
		refusal.Release = current.Release
		return refusal
	}
	// A stale Apply is refused before its files are asked for.
	current, err := h.change(ctx, func(_ *record, current *view) error {
		if err := check(current); err != nil {
			return err
		}
		return errUnchanged
	})
	if err != nil || current.Release == id {
		return current, err
	}
	r, err := h.loadRelease(ctx, id)
	if err != nil {
		return nil, err
	}
	v, err := h.change(ctx, func(next *record, current *view) error {
		next.moveTo(r)
		return check(current)
	}, r)
	if err == nil {
		h.log.Info("applied", "release", id, "base", base, "revision", v.Revision)
	}
	return v, err
}

// moveTo changes the release, and keeps the cues, plays and observations that still mean something in it.
func (r *record) moveTo(next *release) {
	r.Release = next.id
	world, before := next.World(), r.Cues
	document := world.Document()
	r.Cues = map[string][]weather.Cue{}
	for id, cues := range before {
		cues = slices.DeleteFunc(slices.Clone(cues), func(cue weather.Cue) bool {
			_, err := world.Preset(cue.Target)
			return cue.Target != "" && err != nil
		})
		if place := document.Place(id); place != nil && len(cues) > 0 {
			r.Cues[place.ID] = cues
		}
	}
	r.Plays = playsIn(&document, r.Plays)
	gone := func(path, _ string) bool { return !next.hasLog(path) }
	maps.DeleteFunc(r.Live, gone)
	maps.DeleteFunc(r.Logs, gone)
}

// hasLog reports whether a path is the log of one of the release's live places.
func (r *release) hasLog(path string) bool {
	return slices.ContainsFunc(r.lives, func(live recording.Live) bool { return live.File() == path })
}
