package session

import (
	"errors"

	"github.com/squall/squall/editor/internal/leveltree"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// level is the index of the scene shown, and the part of it that is selected.
type level struct {
	tree *leveltree.Tree
	file string // that the tree was made for
	part leveltree.ID
}

// Level returns the parts of the place's level. It is nil for the sample village, and until the level has loaded.
func (s *Session) Level() *leveltree.Tree {
	file := s.Place().Scene.File
	was := s.level
	showsAnotherFile := s.SceneLoading() && file != was.file
	if file == "" || s.Scene() == nil || showsAnotherFile {
		s.level = level{}
		return nil
	}
	if was.tree == nil || was.tree.Scene != s.Scene() {
		s.level = level{tree: leveltree.New(s.Scene()), file: file}
		if was.part != leveltree.None {
			s.level.part = s.level.tree.Follow(was.tree, was.part)
		}
	}
	return s.level.tree
}

// Part returns the selected part of [Session.Level], or none. While there is one, the selection is the place.
func (s *Session) Part() leveltree.ID {
	if s.Level() == nil || s.selected.Kind != Place {
		return leveltree.None
	}
	return s.level.part
}

// SelectPart selects a part of [Session.Level].
func (s *Session) SelectPart(id leveltree.ID) {
	if id == s.Part() {
		return
	}
	s.announce(SelectionLeaving)
	s.CancelGesture()
	s.setSelection(Object{Place: s.Place().ID})
	s.level.part = id
	s.announce(SelectionChanged)
}

// RoleChoices returns the roles that the author has chosen in the place shown.
func (s *Session) RoleChoices() leveltree.Choices { return s.Place().Scene.Parts.List() }

// SetRoleChoices replaces them, as one step. The camera stays, although the level's own view may move.
func (s *Session) SetRoleChoices(label string, choices leveltree.Choices) {
	_ = s.TryRoleChoices(label, choices) // the user has been told
}

// TryRoleChoices is [Session.SetRoleChoices] for a text field, as [Session.TryEdit] is.
func (s *Session) TryRoleChoices(label string, choices leveltree.Choices) error {
	s.setCamera(s.Place().ID, s.Camera())
	return s.TryEdit(label, s.InPlace(func(place *weather.Place) { place.Scene.Parts.Set(choices) }))
}

var errNameless = errors.New("a material with no name cannot keep a role; choose one for its nodes, or re-import a level that lists none")

// SetRole gives a part of [Session.Level] a role, as one step.
func (s *Session) SetRole(id leveltree.ID, role scene.Role) {
	name := s.Level().Part(id).Name
	if name == "" {
		s.Warn(errNameless)
		return
	}
	s.SetRoleChoices("Make "+name+" "+role.String(), s.RoleChoices().With(name, role))
}

// TogglePart hides a part that is drawn, or shows one that is not, as one step.
func (s *Session) TogglePart(id leveltree.ID) {
	part := s.Level().Part(id)
	switch {
	case part.Drawn():
		s.SetRole(id, scene.Hidden)
	case part.Name == "":
		s.Warn(errNameless)
	default:
		s.SetRoleChoices("Show "+part.Name, s.Level().Showing(id, s.RoleChoices()))
	}
}
