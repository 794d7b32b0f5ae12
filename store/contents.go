package store

import (
	"fmt"
	"maps"
	"slices"
	"strings"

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
	c := outline(source, h, current, saved)
	c.checkAssets(nil)
	return c
}

// outline is [gather] without the long part: it lists the assets, and does not read them.
func outline(source records, h head, current, saved version) *contents {
	c := &contents{source: source, head: h, current: current, saved: saved, wanted: map[Blob]string{}}
	c.gatherSteps()
	c.gatherCatalog()
	c.want(saved.State)
	c.want(current.State)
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
	// keepStep keeps the version of a step that joins the history, and reports whether there is one.
	keepStep := func(number int, joins func(step) bool) bool {
		i := slices.IndexFunc(versions[number], joins)
		if i < 0 {
			return false
		}
		c.steps[number] = versions[number][i]
		for _, b := range c.steps[number].Assets {
			c.wanted[b] = ""
		}
		return true
	}
	var sum uint32 // of the version reached so far
	endsHere := func(s step) bool { return s.After == sum }
	startsHere := func(s step) bool { return s.Before == sum }

	oldest := h.Cursor
	sum = h.Sum
	for keepStep(oldest, endsHere) {
		sum = c.steps[oldest].Before
		oldest--
	}
	newest := h.Cursor
	sum = h.Sum
	for keepStep(newest+1, startsHere) {
		newest++
		sum = c.steps[newest].After
	}
	if oldest > h.Oldest {
		c.losef("the history up to step %d", oldest)
	}
	if newest < h.Newest {
		c.losef("the undone steps from %d on", newest+1)
	}
	h.Oldest, h.Newest = oldest, newest
	if h.SavedAt > newest {
		h.SavedAt = noStep
	}
}

func (c *contents) gatherCatalog() {
	var sound bool
	c.catalog, sound = c.source.catalog(c.head)
	if !sound {
		c.losef("the latest list of releases and notes")
		for _, earlier := range c.source.heads(c.head.Project) {
			c.catalog, sound = c.source.catalog(earlier)
			if sound {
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

// checkAssets reads each wanted asset that has not been copied already, and gives up those that are not whole.
func (c *contents) checkAssets(copied map[Blob]bool) {
	reported := c.head.Lost
	c.head.Lost = nil
	for _, b := range sortedBlobs(c.wanted) {
		if copied[b] || c.source.holds(assetSection, b) {
			continue
		}
		if !slices.Contains(reported, b) {
			c.losef("%s", describeAsset(c.wanted[b]))
		}
		c.head.Lost = append(c.head.Lost, b)
		delete(c.wanted, b)
	}
}

func describeAsset(name string) string {
	if name == "" {
		return "an asset that only the history uses"
	}
	return "the asset " + name
}

// whole returns an error that lists what the project at path has lost, if anything.
func (c *contents) whole(path string) error {
	if len(c.lost) > 0 {
		return damaged(path, "it has lost "+strings.Join(c.lost, ", "))
	}
	return nil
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
	d, err := newDraft(path)
	if err != nil {
		return err
	}
	defer d.discard()
	return d.finish(c, place)
}
