package session

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather"
)

// GroupKinds are the kinds that can be selected together.
var GroupKinds = []Kind{Zone, Storm, Volume, ShelterBox, Emitter}

// Groups reports whether the object can be selected along with others of its place.
func (o Object) Groups() bool { return o.Clip == "" && slices.Contains(GroupKinds, o.Kind) }

// Selected lists everything that is selected. [Session.Selection] is the last.
func (s *Session) Selected() []Object { return append(slices.Clone(s.others), s.selected) }

// Several reports whether more than one object is selected.
func (s *Session) Several() bool { return len(s.others) > 0 }

// IsSelected reports whether an object is among those selected.
func (s *Session) IsSelected(o Object) bool { return o == s.selected || slices.Contains(s.others, o) }

// Edited lists the objects that Details edits: those selected that are of the kind of [Session.Selection].
func (s *Session) Edited() []Object {
	return slices.DeleteFunc(s.Selected(), func(o Object) bool { return o.Kind != s.selected.Kind })
}

// SelectSeveral selects the last of some objects, and with it those of the rest that can join it.
func (s *Session) SelectSeveral(objects []Object) {
	if len(objects) == 0 {
		s.Deselect()
		return
	}
	last := objects[len(objects)-1]
	s.Select(last)
	if s.selected != last || !last.Groups() {
		return
	}
	s.announce(SelectionLeaving)
	for _, o := range objects {
		if o.Groups() && o.Place == last.Place && o.In(&s.document) != nil && !s.IsSelected(o) {
			s.others = append(s.others, o)
		}
	}
	s.announce(SelectionChanged)
}

// ToggleSelected adds an object to the selection, or takes it out.
func (s *Session) ToggleSelected(o Object) {
	if s.IsSelected(o) {
		s.SelectSeveral(slices.DeleteFunc(s.Selected(), func(other Object) bool { return other == o }))
	} else {
		s.SelectSeveral(append(s.Selected(), o))
	}
}

// SelectAll selects every object of the place shown that can be selected with others, and is not hidden.
func (s *Session) SelectAll() {
	var all []Object
	for _, kind := range GroupKinds {
		all = append(all, s.Objects(kind, s.Place().ID)...)
	}
	s.SelectSeveral(slices.DeleteFunc(all, s.Hidden))
}

// SelectionName is what to call the selection: a name, "3 emitters" or "4 objects".
func (s *Session) SelectionName() string {
	switch {
	case !s.Several():
		return s.Name(s.selected)
	case len(s.Edited()) == len(s.Selected()):
		return s.selected.Kind.Count(len(s.Selected()))
	}
	return human.Count(len(s.Selected()), "object")
}

// Count is such as "2 emitters".
func (k Kind) Count(n int) string {
	if k == ShelterBox && n != 1 {
		return fmt.Sprintf("%d shelter boxes", n)
	}
	return human.Count(n, k.String())
}

// InEdited returns a change to each object that Details edits, if it is a T.
func InEdited[T any](s *Session, alter func(*T)) Change {
	return func(document *weather.Document) {
		for _, o := range s.Edited() {
			if object, ok := o.In(document).(*T); ok {
				alter(object)
			}
		}
	}
}

// Differ reports whether the objects that Details edits differ in what read returns.
func Differ[T any](s *Session, read func(*T) any) bool {
	var values []any
	InEdited(s, func(object *T) { values = append(values, read(object)) })(&s.document)
	return slices.ContainsFunc(values, func(value any) bool { return !reflect.DeepEqual(value, values[0]) })
}

// inListOrder sorts objects as their lists have them.
func inListOrder(objects []Object) []Object {
	return slices.SortedFunc(slices.Values(objects), func(a, b Object) int {
		return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Index, b.Index))
	})
}

// DuplicateSelected adds a copy of everything selected as one step, and selects the copies.
func (s *Session) DuplicateSelected() {
	if !s.Several() {
		s.Duplicate(s.selected)
		return
	}
	s.announce(SelectionLeaving)
	originals := s.World().Document()
	var copies []Object
	ok := s.Edit("Duplicate "+s.SelectionName(), func(document *weather.Document) {
		for _, o := range inListOrder(s.Selected()) {
			copies = append(copies, o.appendBeside(document, reflect.ValueOf(o.In(&originals)).Elem()))
		}
	})
	if ok {
		s.SelectSeveral(copies)
	}
}

// RemoveSelected deletes everything selected as one step.
func (s *Session) RemoveSelected() {
	s.announce(SelectionLeaving)
	s.Edit("Remove "+s.SelectionName(), func(document *weather.Document) {
		for _, o := range slices.Backward(inListOrder(s.Selected())) {
			o.removeFrom(document)
		}
	})
}
