package project

import (
	"bytes"
	"errors"

	"github.com/squall/squall/store"
	"github.com/squall/squall/weather"
)

// ErrStale refuses an edit or a gesture that is based on an earlier revision.
var ErrStale = errors.New("the world has changed since this edit began; make the edit again")

// A Change alters a copy of the world's document. It must not call the project, except for Snapshot.
// If it renames or removes a place, the lists of neighbours are mended for it.
type Change func(*weather.Document) error

// Edit makes one step of history, on the revision base. The assets are stored with it, replacing
// any of the same name, if the new world names them. An edit that changes nothing records nothing,
// and one that leaves the world invalid fails with [weather.Problems].
func (p *Project) Edit(base uint64, label string, change Change, assets ...Asset) error {
	added, err := p.putAssets(assets)
	if err != nil {
		return err
	}
	return p.change(func() error {
		if base != p.Snapshot().Revision {
			return ErrStale
		}
		return p.edit(label, change, added)
	})
}

func (p *Project) edit(label string, change Change, added map[string]store.Blob) error {
	next, err := p.build(change, added)
	if err != nil {
		return err
	}
	return p.commit(label, next)
}

// build applies a change to the current world. The state's bytes are left to commit, since a preview needs none.
func (p *Project) build(change Change, added map[string]store.Blob) (loaded, error) {
	document := p.current.world.Document()
	if err := applyChange(&document, change); err != nil {
		return loaded{}, err
	}
	world, err := weather.New(document, weather.WithCachesOf(p.current.world))
	if err != nil {
		return loaded{}, err
	}
	blobs, err := findAssets(world, added, p.current.state.Assets, p.saved.state.Assets)
	if err != nil {
		return loaded{}, err
	}
	return p.withRecordings(loaded{state: store.State{Assets: blobs}, world: world})
}

func (p *Project) commit(label string, next loaded) error {
	next.state.World = next.world.JSON()
	next.canonical = true
	if !p.current.canonical && bytes.Equal(next.state.World, p.current.world.JSON()) {
		// An earlier Squall may have written this same world with fewer keys, which is no edit.
		next.state.World = p.current.state.World
		next.canonical = false
	}
	return p.commitState(label, next)
}

// commitState records a step to a state whose bytes are known.
func (p *Project) commitState(label string, next loaded) error {
	if err := p.store.Commit(label, next.state); err != nil {
		return err
	}
	p.setCurrent(next)
	return nil
}

// setCurrent takes next as the current world and ends any gesture, unless the store found that nothing changed.
func (p *Project) setCurrent(next loaded) {
	status := p.store.Status()
	if status.Revision == p.Snapshot().Revision {
		return
	}
	next.state = status.Current
	p.current = next
	p.gesture = nil
	p.renewRecordings()
}

// A Gesture is a drag: any number of previews in memory, then one step or none.
type Gesture struct {
	project *Project
	label   string
	preview loaded
}

// Begin starts a gesture on the revision base. Any other gesture, edit or undo cancels it,
// after which its methods fail with [ErrStale].
func (p *Project) Begin(base uint64, label string) (g *Gesture, err error) {
	err = p.change(func() error {
		if base != p.Snapshot().Revision {
			return ErrStale
		}
		g = &Gesture{project: p, label: label}
		p.gesture = g
		return nil
	})
	return g, err
}

// Preview shows a change to the world as it was at Begin; previews do not add up.
// If it fails, the last preview stays.
func (g *Gesture) Preview(change Change) error {
	return g.project.change(func() error {
		if g.project.gesture != g {
			return ErrStale
		}
		next, err := g.project.build(change, nil)
		if err == nil {
			g.preview = next
		}
		return err
	})
}

// Commit ends the gesture, and records its last preview as one step if that changed anything.
func (g *Gesture) Commit() error {
	p := g.project
	return p.change(func() error {
		if p.gesture != g {
			return ErrStale
		}
		p.gesture = nil
		if g.preview.world == nil {
			return nil
		}
		return p.commit(g.label, g.preview)
	})
}

// Cancel ends the gesture and leaves no step. It does nothing to one that has ended.
func (g *Gesture) Cancel() {
	_ = g.project.change(func() error {
		if g.project.gesture == g {
			g.project.gesture = nil
		}
		return nil
	})
}
