package project

import (
	"errors"

	"github.com/squall/squall/store"
)

// The ends of the history.
var (
	ErrNothingToUndo = errors.New("there is nothing to undo")
	ErrNothingToRedo = errors.New("there is nothing to redo")
)

// History returns every step that can be undone or redone.
func (p *Project) History() (store.History, error) { return p.store.History() }

// Undo takes back the last step.
func (p *Project) Undo() error {
	return p.change(func() error {
		if p.Snapshot().Undo == "" {
			return ErrNothingToUndo
		}
		return p.jump(p.Snapshot().Step - 1)
	})
}

// Redo makes the next undone step again.
func (p *Project) Redo() error {
	return p.change(func() error {
		if p.Snapshot().Redo == "" {
			return ErrNothingToRedo
		}
		return p.jump(p.Snapshot().Step + 1)
	})
}

// Jump moves to just after the step with a number, or to the history's Oldest position.
func (p *Project) Jump(step int) error {
	return p.change(func() error { return p.jump(step) })
}

func (p *Project) jump(step int) error {
	var next loaded
	err := p.store.Jump(step, func(state store.State) (err error) {
		next, err = p.load(p.Snapshot().Path, state)
		return err
	})
	if err != nil {
		return err
	}
	p.setCurrent(next)
	return nil
}

// Discard returns to the saved world, as a step that can be undone.
func (p *Project) Discard() error {
	return p.change(func() error { return p.commitState("Discard changes", p.saved) })
}
