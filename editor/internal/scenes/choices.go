package scenes

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/layout"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/leveltree"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// A choiceList shows the roles that the author has chosen, including any whose part has gone from the level.
type choiceList struct {
	*fyne.Container
	s      *session.Session
	list   *ui.List
	height *fyne.Container // keeps room for the rows

	tree    *leveltree.Tree
	parts   weather.SceneParts
	choices leveltree.Choices
	matches map[string]leveltree.ID // the first part that each name matches, once its row has been seen
}

func newChoiceList(s *session.Session) *choiceList {
	c := &choiceList{s: s, height: container.NewGridWrap(fyne.Size{}, layout.NewSpacer())}
	c.list = ui.NewList(c.item, c.choose)
	c.list.OnAction = func(index int) { forgetChoice(s, index) }
	c.Container = ui.Rows(ui.NewCaption("Roles that you have chosen"), container.NewStack(c.height, ui.Bar(c.list)))
	c.Hide()
	return c
}

func (c *choiceList) refresh() {
	const mostRows = 5
	tree, parts := c.s.Level(), c.s.Place().Scene.Parts
	if tree == c.tree && parts == c.parts {
		return
	}
	c.tree = tree
	c.parts = parts
	c.choices = parts.List()
	c.matches = map[string]leveltree.ID{}
	c.height.Layout = layout.NewGridWrapLayout(fyne.NewSize(1, float32(min(len(c.choices), mostRows)*ui.RowHeight)))
	c.list.SetCurrent(-1)
	c.list.SetLength(len(c.choices))
	ui.SetVisible(c.Container, len(c.choices) > 0)
}

func (c *choiceList) match(choice weather.ScenePart) leveltree.ID {
	id, known := c.matches[choice.Name]
	if !known && c.tree != nil {
		id = c.tree.FirstMatch(choice)
		c.matches[choice.Name] = id
	}
	return id
}

func (c *choiceList) item(index int) ui.Item {
	if index >= len(c.choices) {
		return ui.Item{}
	}
	choice := c.choices[index]
	item := ui.Item{Icon: ui.IconNode, IconColor: ui.ColorMuted, Text: choice.Name, Detail: choice.Role, Action: ui.IconDelete}
	if c.tree != nil && c.match(choice) == leveltree.None {
		item.Icon = ui.IconWarning
		item.IconColor = theme.ColorNameWarning
		item.Detail = "matches nothing"
	}
	return item
}

func (c *choiceList) choose(index int) {
	c.list.SetCurrent(index)
	c.s.SelectPart(c.match(c.choices[index]))
}
