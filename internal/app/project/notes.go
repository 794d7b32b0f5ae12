package project

import (
	"encoding/json"
	"fmt"
)

// Remember keeps a value as JSON under a name, outside the history, the export and the releases.
// It suits the playhead, cameras, hidden objects and live logs. Nil forgets the name.
func (p *Project) Remember(name string, value any) (err error) {
	var data []byte
	if value != nil {
		data, err = json.Marshal(value)
		if err != nil {
			return fmt.Errorf("cannot remember %s: %w", name, err)
		}
	}
	return p.change(func() error { return p.store.SetNote(name, data) })
}

// Recall decodes what was remembered under a name, and reports whether there was anything.
func (p *Project) Recall(name string, into any) (found bool, err error) {
	data, err := p.store.Note(name)
	if data == nil {
		return false, err
	}
	if err := json.Unmarshal(data, into); err != nil {
		return false, fmt.Errorf("cannot recall %s: %w", name, err)
	}
	return true, nil
}
