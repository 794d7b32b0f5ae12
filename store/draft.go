package store

import (
	bolt "go.etcd.io/bbolt"

	"github.com/squall/squall/internal/base/atomicfile"
)

// A draft is a project being written beside the path that it will have.
type draft struct {
	temporary *atomicfile.Draft
	file      *file
	copied    map[Blob]bool // the assets that it holds
}

// newDraft starts a draft of path. The caller must defer discard.
func newDraft(path string) (*draft, error) {
	temporary, err := atomicfile.New(path)
	if err != nil {
		return nil, err
	}
	f, err := lock(temporary.Name(), bolt.Options{NoSync: true}) // The draft is synced as it is placed.
	if err != nil {
		temporary.Discard()
		return nil, atomicfile.Explain(path, err)
	}
	f.path = path
	return &draft{temporary, f, map[Blob]bool{}}, nil
}

// discard removes the draft, unless it has been placed.
func (d *draft) discard() {
	_ = d.file.close()
	d.temporary.Discard()
}

// copyBlob copies a blob in batches, unless it is an asset that the draft holds.
func (d *draft) copyBlob(source records, in section, b Blob) error {
	if in == assetSection && d.copied[b] {
		return nil
	}
	for from := 0; from < b.chunks(); from += batchChunks {
		to := min(from+batchChunks, b.chunks())
		err := d.file.update(func(w *writer) error {
			if !source.chunks(in, b, from, to, w.put) {
				return damaged(d.file.path, "a record became unreadable while it was being copied")
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	if in == assetSection {
		d.copied[b] = true
	}
	return nil
}

// finish writes whatever of c the draft lacks, and has place move the draft to its path.
func (d *draft) finish(c *contents, place func(*atomicfile.Draft) error) error {
	var err error
	c.eachBlob(func(in section, b Blob) {
		if err == nil {
			err = d.copyBlob(c.source, in, b)
		}
	})
	if err != nil {
		return err
	}
	if err := d.file.update(c.putRecords); err != nil {
		return err
	}
	if err := d.file.close(); err != nil {
		return atomicfile.Explain(d.file.path, err)
	}
	return place(d.temporary)
}

// putRecords writes all that is not copied from the source: the worlds, the catalog, the steps and the head.
func (c *contents) putRecords(w *writer) error {
	h := c.head
	h.Base = w.replaceBlob(worldSection, Blob{}, c.current.text)
	h.Patches = nil
	h.Sum = checksum(c.current.text)
	h.Saved = w.replaceBlob(savedSection, Blob{}, c.saved.text)
	h.Catalog = w.replaceBlob(catalogSection, Blob{}, encode(c.catalog))
	for number := h.Oldest + 1; number <= h.Newest; number++ {
		w.put(stepKey(number), encode(c.steps[number]))
	}
	w.put(headKey, encode(h))
	w.put(formatKey, encode(currentFormat()))
	return nil
}
