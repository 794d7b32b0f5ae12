package scenes

import (
	"fmt"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/leveltree"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/editor/internal/view"
	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

var roleHelp = [...]string{
	scene.Solid:   "Drawn, and keeps the rain off what is beneath.",
	scene.Hidden:  "Not drawn, and the weather passes through.",
	scene.Open:    "Drawn, but the weather passes through, as through wires or a railing.",
	scene.Cover:   "Not drawn, but keeps the rain off what is beneath.",
	scene.Water:   "Ripples in the rain, and takes no puddles or snow.",
	scene.Foliage: "Sways in the wind, holds snow, and shelters.",
}

// guessReasons complete "Import made it hidden, since…".
var guessReasons = map[scene.Guess]string{
	scene.GuessInvisible:   "the file marks it as not visible",
	scene.GuessSky:         "it looks like a sky round the level, which would keep all the rain out",
	scene.GuessCollider:    "it is named as game engines name a collision shape",
	scene.GuessTransparent: "its material is wholly transparent",
	scene.GuessWater:       "its name or its material says so",
	scene.GuessFoliage:     "its name or its material says that it is a plant",
}

// installPart adds the section for the selected part of the level, and marks that part in the viewport.
func installPart(sh *shell.Shell) {
	s := sh.Session
	sh.AddSectionFrom(shell.Section{
		Title: "Part of the level",
		Order: 1,
		When:  func() bool { return s.Part() != leveltree.None },
	}, newPartSection)
	sh.View.AddTool(view.Tool{Draw: (&marker{s: s}).draw})
}

type partSection struct {
	s        *session.Session
	name     *ui.Label
	facts    *ui.Label
	roles    []*ui.Button // in the order of leveltree.Roles
	help     *ui.Note
	why      *ui.Note
	pattern  *ui.TextField
	choice   *ui.Row
	material *ui.Button
	uses     *ui.Row

	shown    partState
	deciding int // the index of the choice that gives the part its role, or -1
}

// A partState is all that the section depends on. It spares walking the level at each tick of the playhead.
type partState struct {
	tree    *leveltree.Tree
	part    leveltree.ID
	choices weather.SceneParts
}

func newPartSection(s *session.Session) (fyne.CanvasObject, func()) {
	p := &partSection{
		s:     s,
		name:  ui.NewHeading(""),
		facts: ui.NewCaption(""),
		help:  ui.NewNote("", ui.ColorMuted),
		why:   ui.NewNote("", theme.ColorNameForeground),
	}
	p.name.Width = 1
	p.facts.Width = 1
	buttons := container.NewGridWithColumns(3)
	for _, role := range leveltree.Roles {
		button := ui.NewButton(form.Title(role.String()), "", func() { p.setRole(role) })
		button.Tip = roleHelp[role]
		p.roles = append(p.roles, button)
		buttons.Add(button)
	}
	p.pattern = ui.NewTextField(p.setPattern)
	p.choice = ui.NewRow("Applies to", "Your choice holds for every node and material with this name. "+
		"A star stands for any text, so Tree* takes in every tree.", p.pattern, p.forget)
	p.choice.SetChanged(true)
	p.material = ui.NewMenuButton("", p.materialItems)
	p.uses = ui.NewRow("Material", "Select a material to give a role to everything that uses it.", p.material, nil)
	done := ui.NewTool(ui.IconClose, "Deselect (Esc)", s.Deselect)
	title := container.NewBorder(nil, nil, nil, done, p.name)
	return ui.Rows(title, p.facts, buttons, p.help, p.why, p.choice.Container, p.uses.Container), p.refresh
}

func (p *partSection) setRole(role scene.Role) {
	if id := p.s.Part(); !p.s.Level().Part(id).Is(role) || p.s.SceneLoading() {
		p.s.SetRole(id, role)
	}
}

func (p *partSection) setPattern(pattern string) error {
	if p.deciding >= 0 {
		choices := p.s.RoleChoices()
		choices[p.deciding].Name = pattern
		return p.s.TryRoleChoices("Make "+pattern+" "+choices[p.deciding].Role, choices)
	}
	return nil
}

func (p *partSection) forget() { forgetChoice(p.s, p.deciding) }

func forgetChoice(s *session.Session, index int) {
	choices := s.RoleChoices()
	label := "Revert the role of " + choices[index].Name
	s.SetRoleChoices(label, slices.Delete(choices, index, index+1))
}

func (p *partSection) materialItems() (items []*fyne.MenuItem) {
	const mostListed = 100
	tree := p.s.Level()
	materials := tree.MaterialsOf(p.s.Part())
	for _, id := range materials[:min(len(materials), mostListed)] {
		items = append(items, fyne.NewMenuItem("Select "+ui.Shorten(tree.Part(id).Label(), 40), func() {
			if p.s.Level() == tree {
				p.s.SelectPart(id)
			}
		}))
	}
	return items
}

func (p *partSection) refresh() {
	state := partState{p.s.Level(), p.s.Part(), p.s.Place().Scene.Parts}
	if state == p.shown {
		return
	}
	if state.part != p.shown.part {
		p.pattern.Abandon()
	}
	p.shown = state
	tree, id := state.tree, state.part
	part := tree.Part(id)
	choices := p.s.RoleChoices()
	p.deciding = tree.Deciding(id, choices)

	p.name.SetText(part.Label())
	p.facts.SetText(describePart(part))
	for i, role := range leveltree.Roles {
		p.roles[i].SetOn(part.Is(role))
	}
	if role, ok := part.Role(); ok {
		p.help.SetText(roleHelp[role])
	} else {
		p.help.SetText("Its pieces have different roles. Choose one for them all.")
	}
	p.why.SetText(explainRole(part, p.deciding >= 0, tree.Namesakes(id)))
	ui.SetVisible(p.choice.Container, p.deciding >= 0)
	if p.deciding >= 0 {
		p.pattern.SetText(choices[p.deciding].Name)
	}
	ui.SetVisible(p.uses.Container, !part.IsMaterial)
	if materials := tree.MaterialsOf(id); len(materials) == 1 {
		p.material.SetText(tree.Part(materials[0]).Label())
	} else {
		p.material.SetText(human.Count(len(materials), "material"))
	}
}

func describePart(part *leveltree.Part) string {
	triangles := human.Count(part.Triangles, "triangle")
	switch {
	case part.IsMaterial:
		return "A material, on " + triangles
	case len(part.Children) > 0:
		return "A node that holds " + human.Count(len(part.Children), "other") + ", with " + triangles
	}
	return "A node of " + triangles
}

// explainRole says what import decided about a part, and why.
func explainRole(part *leveltree.Part, chosen bool, namesakes int) string {
	var sentences []string
	guesses, whole := part.Guesses()
	subject := "some of it"
	if whole {
		subject = "it"
	}
	for _, guess := range guesses {
		sentences = append(sentences, fmt.Sprintf("Import made %s %v, since %s.", subject, guess.Role(), guessReasons[guess]))
	}
	if chosen && len(guesses) > 0 {
		sentences = append(sentences, "Your choice overrides that.")
	}
	if namesakes > 0 {
		sentences = append(sentences, "A role goes by name, and this name is also on "+human.Count(namesakes, "other part")+".")
	}
	return strings.Join(sentences, " ")
}
