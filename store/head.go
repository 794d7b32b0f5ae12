package store

import (
	"bytes"
	"encoding/json"
	"maps"
	"slices"

	"github.com/squall/squall/store/internal/delta"
)

// A State is a world with its assets. The store never changes one, and nor may its callers.
type State struct {
	World  []byte
	Assets map[string]Blob // by name
}

// A version is a state together with the text that is stored and compared: a line of JSON that
// lists the assets, then the world.
type version struct {
	State
	text []byte
}

func versionOf(state State) version {
	assets := map[string]Blob{}
	maps.Copy(assets, state.Assets)
	text := slices.Concat(encode(assets), []byte{'\n'}, state.World)
	world := text[len(text)-len(state.World):]
	return version{State{world, assets}, text}
}

func parseVersion(text []byte) (v version, sound bool) {
	assets, world, found := bytes.Cut(text, []byte{'\n'})
	v = version{State{World: slices.Clip(world)}, text}
	return v, found && json.Unmarshal(assets, &v.Assets) == nil
}

var headKey = headSection.key([]byte("head"))

// The head is rewritten by every transaction. It names or counts every other record.
type head struct {
	Project  string `json:"project"` // random; it ties a backup to its project
	Serial   uint64 `json:"serial"`  // counts transactions
	Revision uint64 `json:"revision"`

	// The current version is Base with Patches applied, so that an edit to a large world writes
	// little, and yet the world does not depend on the history.
	Base    Blob          `json:"base"`
	Patches []delta.Delta `json:"patches,omitempty"`
	Sum     uint32        `json:"sum"`

	Saved   Blob `json:"saved"`
	Catalog Blob `json:"catalog"`
	// Lost lists the assets that a rescue could not find, so that they are reported only once.
	Lost []Blob `json:"lost,omitempty"`

	// The steps after Oldest and up to Newest are kept; those up to Cursor are applied.
	Oldest int `json:"oldest"`
	Cursor int `json:"cursor"`
	Newest int `json:"newest"`
	// SavedAt is the cursor at the last save, or noStep if that step has been abandoned.
	SavedAt int `json:"savedAt"`
}

const noStep = -1

// maxPatchBytes keeps the head small enough to lie inline in bbolt's root page.
const maxPatchBytes = 400

// advance makes next the current version; patch leads to it from the present one.
func (h *head) advance(w *writer, next version, patch delta.Delta) {
	h.Revision++
	h.Sum = checksum(next.text)
	h.Patches = append(slices.Clip(h.Patches), patch)
	size := 0
	for _, p := range h.Patches {
		size += len(p)
	}
	if size > maxPatchBytes {
		h.Base = w.replaceBlob(worldSection, h.Base, next.text)
		h.Patches = nil
	}
}

func (h *head) save(w *writer, current version) {
	h.Saved = w.replaceBlob(savedSection, h.Saved, current.text)
	h.SavedAt = h.Cursor
}

func (r records) current(h head) (version, bool) {
	text, sound := r.blob(worldSection, h.Base)
	if !sound {
		return version{}, false
	}
	for _, patch := range h.Patches {
		var err error
		text, err = patch.Apply(text)
		if err != nil {
			return version{}, false
		}
	}
	v, sound := parseVersion(text)
	return v, sound && checksum(text) == h.Sum
}

func (r records) saved(h head) (version, bool) {
	text, whole := r.blob(savedSection, h.Saved)
	v, sound := parseVersion(text)
	return v, whole && sound
}
