// Package emitters is the Add menu's ready-made effects, and the Details of an emitter.
package emitters

import (
	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/gizmo"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

type panel struct {
	*shell.Shell
	s    *session.Session
	pool pool
}

// Install adds the effects, the sections and the count of particles in the status line.
func Install(sh *shell.Shell) {
	p := &panel{Shell: sh, s: sh.Session}
	for i, section := range []shell.Section{
		{Title: "Emitter", Build: p.emitterSection},
		{Title: "Rate", Build: p.rateSection},
		{Title: "Over life", Build: p.lifeSection},
		{Title: "Look", Build: p.lookSection},
		{Title: "Shape", Build: p.shapeSection},
		{
			Title: "Motion",
			Build: func() (fyne.CanvasObject, func()) {
				return p.form("speed", "gravity", "drag", "wind", "windLag", "sway", "swayRate", "angle", "spin").Section()
			},
		},
	} {
		section.For = session.Emitter
		section.Order = 10 * (i + 1)
		sh.AddSection(section)
	}
	plain := weather.NewEmitter()
	plain.ID = "emitter"
	for _, effect := range append(weather.Effects(), plain) {
		label := form.Title(effect.ID)
		if effect.ID == plain.ID {
			label = "Plain Emitter"
		}
		sh.AddCommand(shell.Command{Menu: "Add", Group: 15, Label: label, Run: func() { p.add(effect) }})
	}
	sh.AddToBar(shell.StatusRight, p.counter())
	sh.OnImport(p.offerImage)
}

// add stands an effect on the surface in the middle of the view, at its own height above that.
func (p *panel) add(effect weather.Emitter) {
	spot := p.s.InView()
	spot[1] += float32(effect.Position[1])
	effect.Position = gizmo.Body{Shape: gizmo.Point}.StandingOn(spot).Position
	effect.Seed += uint32(len(p.s.Place().Emitters))
	p.s.Add(session.Emitter, effect)
}

func (p *panel) form(keys ...string) *form.Form { return form.For(p.s, session.Emitter, "", keys...) }

// selected returns the selected emitter. Sections are refreshed only while there is one.
func (p *panel) selected() *weather.Emitter {
	return p.s.Selection().In(p.s.Document()).(*weather.Emitter)
}

// change returns a change to the selected emitters.
func (p *panel) change(change func(*weather.Emitter)) session.Change {
	return session.InEdited(p.s, change)
}

func (p *panel) emitterSection() (fyne.CanvasObject, func()) {
	return p.form("id", "enabled", "position").Section()
}

func (p *panel) shapeSection() (fyne.CanvasObject, func()) {
	f := p.form("shape", "bounds", "radius", "direction", "spread", "seed")
	return f.Container, func() {
		f.Refresh()
		shape := p.selected().Shape
		f.Field("bounds").SetVisible(shape == particle.Box)
		f.Field("radius").SetVisible(shape == particle.Sphere || shape == particle.Cone)
		f.Field("direction").SetVisible(shape != particle.Sphere)
		f.Field("spread").SetVisible(shape != particle.Sphere)
	}
}

func (p *panel) lookSection() (fyne.CanvasObject, func()) {
	texture := p.form("texture")
	f := p.form("size", "color", "colorVariation", "light", "billboard", "stretch")
	image, refreshImage := p.imageRows()
	return ui.Rows(texture.Container, image, f.Container), func() {
		texture.Refresh()
		texture.Field("texture").SetEnabled(p.selected().Image == nil)
		refreshImage()
		f.Refresh()
		f.Field("stretch").SetVisible(p.selected().Billboard == particle.Stretched)
	}
}
