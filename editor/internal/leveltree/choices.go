package leveltree

import (
	"slices"

	"github.com/squall/squall/internal/base/wildcard"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// Roles lists every role, in the order that the editor offers them.
var Roles = []scene.Role{scene.Solid, scene.Open, scene.Hidden, scene.Water, scene.Foliage, scene.Cover}

// Choices are the roles that an author has chosen. The last that matches a part wins.
type Choices []weather.ScenePart

// Without returns the choices less any that is for exactly this name.
func (c Choices) Without(name string) Choices {
	literal := param.Fold(wildcard.Escape(name))
	return slices.DeleteFunc(slices.Clone(c), func(choice weather.ScenePart) bool { return param.Fold(choice.Name) == literal })
}

// With returns the choices with a role for exactly this name, which wins over all the others.
func (c Choices) With(name string, role scene.Role) Choices {
	return append(c.Without(name), weather.ScenePart{Name: wildcard.Escape(name), Role: role.String()})
}

// Deciding returns the index of the last choice that applies to all of a part, or -1.
// That is one for the part itself, for an ancestor, or for its only material.
func (t *Tree) Deciding(id ID, choices Choices) int {
	var names []string
	for above := id; above != None; above = t.parts[above].Parent {
		names = append(names, t.parts[above].Name)
	}
	if materials := t.MaterialsOf(id); len(materials) == 1 {
		names = append(names, t.parts[materials[0]].Name)
	}
	for i, choice := range slices.Backward(choices) {
		if slices.ContainsFunc(names, wildcard.Compile(choice.Name).Matches) {
			return i
		}
	}
	return -1
}

// Showing returns choices under which a part is drawn again. Where it is enough to take back the
// part's own choice, it does only that, so that the part's children get back the roles that they had.
func (t *Tree) Showing(id ID, choices Choices) Choices {
	part := t.Part(id)
	rest := choices.Without(part.Name)
	guessed := scene.Solid
	if guesses, whole := part.Guesses(); whole && len(guesses) == 1 {
		guessed = guesses[0].Role()
	}
	if guessed == scene.Hidden {
		return choices.With(part.Name, scene.Solid)
	}
	hadOwn := len(rest) < len(choices)
	if deciding := t.Deciding(id, rest); !hadOwn || deciding >= 0 && unseen(rest[deciding]) {
		return choices.With(part.Name, guessed)
	}
	return rest
}

func unseen(choice weather.ScenePart) bool {
	return choice.Role == scene.Hidden.String() || choice.Role == scene.Cover.String()
}

// FirstMatch returns the first part whose own name a choice matches, or [None].
func (t *Tree) FirstMatch(choice weather.ScenePart) ID {
	pattern := wildcard.Compile(choice.Name)
	for id, part := range t.All() {
		if pattern.Matches(part.Name) {
			return id
		}
	}
	return None
}

// Namesakes counts the other parts that have a part's name, and so share its role.
func (t *Tree) Namesakes(id ID) (count int) {
	name := param.Fold(t.Part(id).Name)
	for _, other := range t.Search(name) {
		if other != id && t.folded[other] == name && !t.Holds(id, other) {
			count++
		}
	}
	return count
}
