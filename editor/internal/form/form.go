// Package form builds fields from the rows of the parameter table, with their help and revert
// buttons. One drag is one step of history, and a refresh is none.
package form

import (
	"slices"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// An Owner finds in a document a pointer to the struct that a form edits, or nil if there is none.
type Owner func(*weather.Document) any

// Selected is the owner of the selected object, or of the Object at a dotted path below it, such as "cycle".
func Selected(s *session.Session, kind session.Kind, path string) Owner {
	return func(document *weather.Document) any {
		object := s.Selection()
		if kind == session.Place {
			object = session.Object{Place: object.Place}
		}
		if object.Kind != kind {
			return nil
		}
		owner := object.In(document)
		row := kind.Row()
		for _, key := range strings.FieldsFunc(path, func(r rune) bool { return r == '.' }) {
			row = row.Find(key)
			if owner != nil {
				owner = row.Get(owner)
			}
		}
		return owner
	}
}

// A Form is a column of fields. Put its Container in the window.
type Form struct {
	*fyne.Container
	Fields []*Field

	session  *session.Session
	owner    Owner
	selected session.Object
}

// For returns a form for the Object at a dotted path below the selected object, as [New] does.
// For a Place it is the place shown, whatever is selected in it.
func For(s *session.Session, kind session.Kind, path string, keys ...string) *Form {
	object := kind.Row()
	if path != "" {
		object = object.Find(path)
	}
	return New(s, object, Selected(s, kind, path), keys...)
}

// New returns a form for the given keys of an Object row, or with no keys for each of its rows that has a field.
func New(s *session.Session, object *param.Param, owner Owner, keys ...string) *Form {
	f := &Form{Container: ui.Rows(), session: s, owner: owner}
	for _, row := range rowsOf(object, keys) {
		field := NewField(s, row, func(value any) session.Change {
			return func(document *weather.Document) {
				if target := owner(document); target != nil {
					row.Set(target, value)
				}
			}
		})
		f.Fields = append(f.Fields, field)
		f.Objects = append(f.Objects, field.Container)
	}
	return f
}

func rowsOf(object *param.Param, keys []string) (rows []*param.Param) {
	if len(keys) == 0 {
		return slices.DeleteFunc(slices.Clone(object.Fields), func(row *param.Param) bool { return !Supports(row) })
	}
	for _, key := range keys {
		rows = append(rows, object.Find(key))
	}
	return rows
}

// Field returns the field for a key.
func (f *Form) Field(key string) *Field {
	return f.Fields[slices.IndexFunc(f.Fields, func(field *Field) bool { return field.Param.Key == key })]
}

// Refresh shows the session's world. Text being typed for an object that is no longer selected is dropped.
func (f *Form) Refresh() {
	owner := f.owner(f.session.Document())
	selected := f.session.Selection()
	for _, field := range f.Fields {
		if owner == nil || selected != f.selected {
			field.abandon()
		}
		if owner != nil {
			field.SetValue(field.Param.Get(owner))
		}
	}
	f.selected = selected
}

// Section returns the form as a Details section wants it.
func (f *Form) Section() (content fyne.CanvasObject, refresh func()) { return f.Container, f.Refresh }

// Drag connects a field to the history: a drag is one gesture, and any other commit one edit.
func Drag[T any](s *session.Session, label string, change func(T) session.Change) ui.Change[T] {
	var gesture *session.Gesture
	return ui.Change[T]{
		Preview: func(value T) {
			if gesture == nil {
				gesture = s.Begin(label)
			}
			gesture.Preview(change(value))
		},
		Commit: func(value T) {
			if g := gesture; g != nil {
				gesture = nil
				g.Commit()
			} else {
				s.Edit(label, change(value))
			}
		},
		Cancel: func() {
			if g := gesture; g != nil {
				gesture = nil
				g.Cancel()
			}
		},
	}
}
