package store

import (
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"
)

// A Release is an immutable copy of a state, kept outside the history.
type Release struct {
	ID    string    `json:"id"` // the SHA-256 of its world and its list of assets
	Label string    `json:"label"`
	Time  time.Time `json:"time"` // when it was first added
}

// The catalog lists what is kept outside the history.
type catalog struct {
	Notes    map[string]Blob `json:"notes,omitempty"`
	Releases []listedRelease `json:"releases,omitempty"`
}

type listedRelease struct {
	Release
	Size int `json:"size"`
}

func (r listedRelease) blob() Blob { return Blob{r.ID, r.Size} }

func (r records) catalog(h head) (c catalog, sound bool) {
	data, sound := r.blob(catalogSection, h.Catalog)
	if !sound || json.Unmarshal(data, &c) != nil {
		return catalog{}, false
	}
	return c, true
}

func (s *Store) catalog() (catalog, error) {
	c, sound := s.records().catalog(s.head)
	if !sound {
		return c, s.unreadable("the list of its releases and notes")
	}
	return c, nil
}

func (s *Store) changeCatalog(apply func(*writer, *catalog)) error {
	return s.change(func(w *writer, h *head) error {
		c, err := s.catalog()
		if err != nil {
			return err
		}
		apply(w, &c)
		h.Catalog = w.replaceBlob(catalogSection, h.Catalog, encode(c))
		return nil
	})
}

// notePrefix starts a note's blob, so that two notes never share one.
func notePrefix(name string) []byte { return append(encode(name), '\n') }

// SetNote keeps data under a name, outside the history and the releases. Empty data removes the note.
func (s *Store) SetNote(name string, data []byte) error {
	if old, err := s.Note(name); err == nil && bytes.Equal(old, data) {
		return nil
	}
	return s.changeCatalog(func(w *writer, c *catalog) {
		notes := map[string]Blob{}
		maps.Copy(notes, c.Notes)
		if len(data) == 0 {
			w.replaceBlob(noteSection, notes[name], nil)
			delete(notes, name)
		} else {
			notes[name] = w.replaceBlob(noteSection, notes[name], append(notePrefix(name), data...))
		}
		c.Notes = notes
	})
}

// Note returns the note with a name, or nil if there is none.
func (s *Store) Note(name string) ([]byte, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c, err := s.catalog()
	b, listed := c.Notes[name]
	if !listed {
		return nil, err
	}
	data, sound := s.records().blob(noteSection, b)
	if !sound {
		return nil, s.unreadable(fmt.Sprintf("the note %q", name))
	}
	return data[min(len(notePrefix(name)), len(data)):], nil
}

// AddRelease keeps state for good. If the same state was released before, it returns that release.
// Its assets must have been put.
func (s *Store) AddRelease(label string, state State) (Release, error) {
	text := versionOf(state).text
	release := Release{BlobOf(text).SHA256, label, time.Now().UTC().Truncate(time.Second)}
	err := s.changeCatalog(func(w *writer, c *catalog) {
		w.replaceBlob(releaseSection, Blob{}, text)
		if i := c.find(release.ID); i >= 0 {
			release = c.Releases[i].Release
		} else {
			c.Releases = append(c.Releases, listedRelease{release, len(text)})
		}
	})
	return release, err
}

func (c catalog) find(id string) int {
	return slices.IndexFunc(c.Releases, func(r listedRelease) bool { return r.ID == id })
}

// Releases lists the releases, oldest first.
func (s *Store) Releases() ([]Release, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c, err := s.catalog()
	var releases []Release
	for _, listed := range c.Releases {
		releases = append(releases, listed.Release)
	}
	return releases, err
}

// ReadRelease returns the state of the release with an ID.
func (s *Store) ReadRelease(id string) (State, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	c, err := s.catalog()
	if err != nil {
		return State{}, err
	}
	i := c.find(id)
	if i < 0 {
		return State{}, fmt.Errorf("%s has no release %q", s.file.path, id)
	}
	v, sound := s.records().release(c.Releases[i])
	if !sound {
		return State{}, s.unreadable("the release " + id)
	}
	return v.State, nil
}

func (r records) release(listed listedRelease) (version, bool) {
	text, whole := r.blob(releaseSection, listed.blob())
	v, sound := parseVersion(text)
	return v, whole && sound
}
