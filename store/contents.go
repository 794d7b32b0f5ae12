package store

import (
	"fmt"
	"maps"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/squall/squall/internal/base/atomicfile"
)

// contents is everything of a project that can be read, ready to be written to a new file.
// Creating, compacting, backing up, Save As and rescuing all go through it.
type contents struct {
	source         records
	head           head
	current, saved version
	steps          map[int]step
	catalog        catalog
	wanted         map[Blob]string // the assets to copy from source, with a name for each that has one
	lost           []string        // what could not be read
}

// gather collects what belongs to a head, whose two worlds are already known.
func gather(source records, h head, current, saved version) *contents {
	c := &contents{source: source, head: h, current: current, saved: saved, wanted: map[Blob]string{}}
	c.gatherSteps()
	c.gatherCatalog()
	c.want(saved.State)
	c.want(current.State)
	c.checkAssets()
	return c
}

func (c *contents) losef(format string, args ...any) {
	c.lost = append(c.lost, fmt.Sprintf(format, args...))
}

func (c *contents) want(state State) {
	for name, b := range state.Assets {
		c.wanted[b] = name
	}
}

// gatherSteps follows the history both ways from the current world, for as long as it joins up.
func (c *contents) gatherSteps() {
	h := &c.head
	versions := map[int][]step{}
	c.source.steps(h.Oldest+1, h.Newest, func(number int, s step) { versions[number] = append(versions[number], s) })
	c.steps = map[int]step{}
	keep := func(number int, joins func(step) bool) bool {
		i := slices.IndexFunc(versions[number], joins)
		if i >= 0 {
			c.steps[number] = versions[number][i]
			for _, b := range c.steps[number].Assets {
				c.wanted[b] = ""
			}
		}
		return i >= 0
	}
	oldest, newest := h.Cursor, h.Cursor
	for sum := h.Sum; keep(oldest, func(s step) bool { return s.After == sum }); oldest-- {
		sum = c.steps[oldest].Before
	}
	for sum := h.Sum; keep(newest+1, func(s step) bool { return s.Before == sum }); newest++ {
		sum = c.steps[newest+1].After
	}
	if oldest > h.Oldest {
		c.losef("the history up to step %d", oldest)
	}
	if newest < h.Newest {
		c.losef("the undone steps from %d on", newest+1)
	}
	if h.Oldest, h.Newest = oldest, newest; h.SavedAt > newest {
		h.SavedAt = noStep
	}
}

func (c *contents) gatherCatalog() {
	var sound bool
	if c.catalog, sound = c.source.catalog(c.head); !sound {
		c.losef("the latest list of releases and notes")
		for _, earlier := range c.source.heads(c.head.Project) {
			if c.catalog, sound = c.source.catalog(earlier); sound {
				break
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(c.catalog.Notes)) {
		if _, sound := c.source.blob(noteSection, c.catalog.Notes[name]); !sound {
			c.losef("the note %q", name)
			delete(c.catalog.Notes, name)
		}
	}
	c.catalog.Releases = slices.DeleteFunc(c.catalog.Releases, func(listed listedRelease) bool {
		v, sound := c.source.release(listed)
		if sound {
			c.want(v.State)
		} else {
			c.losef("the release %.12s", listed.ID)
		}
		return !sound
	})
}

func (c *contents) checkAssets() {
	known := c.head.Lost
	c.head.Lost = nil
	for _, b := range sortedBlobs(c.wanted) {
		if c.source.holds(assetSection, b) {
			continue
		}
		switch name := c.wanted[b]; {
		case slices.Contains(known, b):
		case name == "":
			c.losef("an asset that only the history uses")
		default:
			c.losef("the asset %s", name)
		}
		c.head.Lost = append(c.head.Lost, b)
		delete(c.wanted, b)
	}
}

// size estimates the file that c would make.
func (c *contents) size() int {
	const stepOverhead = 130
	size := len(c.current.text) + len(c.saved.text)
	for _, s := range c.steps {
		size += len(s.Delta)*4/3 + stepOverhead
	}
	c.eachBlob(func(_ section, b Blob) { size += b.Size })
	return size
}

// eachBlob visits what must be copied from the source.
func (c *contents) eachBlob(visit func(section, Blob)) {
	for _, b := range sortedBlobs(c.wanted) {
		visit(assetSection, b)
	}
	for _, b := range c.catalog.Notes {
		visit(noteSection, b)
	}
	for _, listed := range c.catalog.Releases {
		visit(releaseSection, listed.blob())
	}
}

// write makes a new file beside path, and has place move it there.
func (c *contents) write(path string, place func(*atomicfile.Draft) error) error {
	draft, err := atomicfile.New(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	f, err := lock(draft.Name(), bolt.Options{NoSync: true}) // The draft is synced once, as it is placed.
	if err != nil {
		return atomicfile.Explain(path, err)
	}
	f.path = path
	err = c.fill(f)
	if closeErr := f.close(); err == nil {
		err = atomicfile.Explain(path, closeErr)
	}
	if err != nil {
		return err
	}
	return place(draft)
}

func (c *contents) fill(f *file) (err error) {
	c.eachBlob(func(in section, b Blob) {
		for from := 0; err == nil && from < b.chunks(); from += batchChunks {
			err = f.update(func(w *writer) error {
				to := min(from+batchChunks, b.chunks())
				if !c.source.chunks(in, b, from, to, w.put) {
					return damaged(f.path, "a record became unreadable while it was being copied")
				}
				return nil
			})
		}
	})
	if err != nil {
		return err
	}
	return f.update(func(w *writer) error {
		h := c.head
		h.Base, h.Patches, h.Sum = w.replaceBlob(worldSection, Blob{}, c.current.text), nil, checksum(c.current.text)
		h.Saved = w.replaceBlob(savedSection, Blob{}, c.saved.text)
		h.Catalog = w.replaceBlob(catalogSection, Blob{}, encode(c.catalog))
		for number := h.Oldest + 1; number <= h.Newest; number++ {
			w.put(stepKey(number), encode(c.steps[number]))
		}
		w.put(headKey, encode(h))
		w.put(formatKey, encode(currentFormat()))
		return nil
	})
}
