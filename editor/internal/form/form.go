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
		return below(object, path, document)
	}
}

// below returns an object, or the Object at a dotted path below it. It is nil if there is none.
func below(object session.Object, path string, document *weather.Document) any {
	owner := object.In(document)
	row := object.Kind.Row()
	for _, key := range strings.FieldsFunc(path, func(r rune) bool { return r == '.' }) {
		row = row.Find(key)
		if owner != nil {
			owner = row.Get(owner)
		}
	}
	return owner
}

// A Form is a column of fields. Put its Container in the window.
type Form struct {
	*fyne.Container
	Fields []*Field

	session  *session.Session
	owners   func(*weather.Document) []any // the structs that it edits; it shows the last
	selected []session.Object
}

// For returns a form for the Object at a dotted path below the selected object, as [New] does.
// For a Place it is the place shown, whatever is selected in it. With several objects selected it edits all of that kind.
func For(s *session.Session, kind session.Kind, path string, keys ...string) *Form {
	object := kind.Row()
	if path != "" {
		object = object.Find(path)
	}
	f := New(s, object, Selected(s, kind, path), keys...)
	one := f.owners
	f.owners = func(document *weather.Document) (owners []any) {
		if !s.Several() || s.Selection().Kind != kind {
			return one(document)
		}
		for _, o := range s.Edited() {
			if owner := below(o, path, document); owner != nil {
				owners = append(owners, owner)
			}
		}
		return owners
	}
	return f
}

// New returns a form for the given keys of an Object row, or with no keys for each of its rows that has a field.
func New(s *session.Session, object *param.Param, owner Owner, keys ...string) *Form {
	f := &Form{Container: ui.Rows(), session: s}
	f.owners = func(document *weather.Document) []any {
		if target := owner(document); target != nil {
			return []any{target}
		}
		return nil
	}
	for _, row := range rowsOf(object, keys) {
		field := NewField(s, row, func(value any) session.Change {
			return func(document *weather.Document) {
				for _, target := range f.owners(document) {
					row.Set(target, value)
				}
			}
		})
		field.changeAxis = func(axis int, value float64) session.Change {
			return func(document *weather.Document) {
				for _, target := range f.owners(document) {
					row.Set(target, slices.Replace(slices.Clone(row.Get(target).([]float64)), axis, axis+1, value))
				}
			}
		}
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
	owners := f.owners(f.session.Document())
	selected := f.session.Selected()
	for _, field := range f.Fields {
		if len(owners) == 0 || !slices.Equal(selected, f.selected) {
			field.abandon()
		}
		if len(owners) > 0 {
			field.showAll(owners)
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
