package emitters

import (
	"fmt"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

// pool counts live particles, once for each world, instant and budget.
type pool struct {
	*particle.Pool
	budget  int
	sampler *weather.Sampler
	time    float64
	live    []particle.Particle
}

// live returns the particles that are alive at the playhead, and the budget of the viewport's quality.
func (p *panel) live() (particles []particle.Particle, budget int) {
	pool := &p.pool
	sampler := p.s.Sampler()
	t := p.s.Playhead()
	budget = p.s.Quality().FrameParticles()
	if budget != pool.budget {
		pool.Pool = particle.NewPool(budget)
		pool.budget = budget
		pool.sampler = nil
	}
	if sampler != pool.sampler || t != pool.time {
		pool.sampler = sampler
		pool.time = t
		pool.live = pool.Sample(sampler.Emitters(), sampler, t)
	}
	return pool.live, budget
}

// overBudget says why the place's emitters are thinned, or is empty. own is the selected one's demand.
func (p *panel) overBudget(own int) string {
	quality := p.s.Quality()
	demand := p.s.Sampler().Emitters().Demand()
	budget := quality.FrameParticles()
	if demand <= budget {
		return ""
	}
	asks := fmt.Sprintf("This place's emitters ask for %d particles", demand)
	if own > budget {
		asks = fmt.Sprintf("This emitter asks for %d particles", own)
	}
	return fmt.Sprintf("%s, and %v quality draws %d, so every emitter is thinned to %.0f%%. Lower a rate or a lifetime.",
		asks, quality, budget, 100*float64(budget)/float64(demand))
}

// counter shows the place's live particles against the budget, while it has an emitter.
func (p *panel) counter() fyne.CanvasObject {
	label := ui.NewCaption("")
	label.Width = 150
	label.Align = fyne.TextAlignTrailing
	p.Watch(session.SampleChanged|session.QualityChanged, func() {
		ui.SetVisible(label, len(p.s.Place().Emitters) > 0)
		if !label.Visible() {
			return
		}
		live, budget := p.live()
		label.SetText(fmt.Sprintf("%d of %d particles", len(live), budget))
		label.Tip = p.overBudget(0)
		if label.Tip != "" {
			label.SetColor(theme.ColorNameWarning)
		} else {
			label.Tip = "The emitters' live particles, against the budget of the viewport's quality. Rain and snow have their own."
			label.SetColor(ui.ColorMuted)
		}
	})
	return label
}

func (p *panel) rateSection() (fyne.CanvasObject, func()) {
	f := p.form("rate", "lifetime")
	limits := form.For(p.s, session.Emitter, "follow", "between", "share")
	follows, choice := p.followRow()
	now := ui.NewLabel("")
	count := ui.NewLabel("")
	warning := ui.NewNote("", theme.ColorNameWarning)
	now.Width = 100
	count.Width = 100
	nowRow := ui.NewRow("Now", "The condition at the playhead, and the rate that it gives.", now, nil)
	countRow := ui.NewRow("Live particles", "How many of this emitter's are alive at the playhead, and the most that it asks of the budget.", count, nil)

	return ui.Rows(f.Container, follows.Container, limits.Container, nowRow.Container, countRow.Container, warning), func() {
		e, condition := p.selected(), ""
		f.Refresh()
		limits.Refresh()
		if e.Follow != nil {
			condition = e.Follow.Condition
			value := p.s.Sampler().Condition(condition, p.s.Playhead())
			now.SetText(fmt.Sprintf("%.2f gives %.1f a second", value, e.Rate*e.Follow.ShareAt(value)))
		}
		choice.SetValue(condition)
		follows.SetChanged(e.Follow != nil)
		ui.SetVisible(limits.Container, e.Follow != nil)
		ui.SetVisible(nowRow.Container, e.Follow != nil)

		live, _ := p.live()
		own := 0
		for i := range live {
			if int(live[i].Emitter) == p.s.Selection().Index {
				own++
			}
		}
		count.SetText(fmt.Sprintf("%d, at most %d", own, e.Demand()))
		warning.SetText(p.overBudget(e.Demand()))
	}
}

// followRow chooses the condition that the rate follows, or none.
func (p *panel) followRow() (*ui.Row, *ui.Choice) {
	row := session.Emitter.Row().Find("follow")
	options := append([]ui.Option{{Label: "Nothing"}}, form.Options(row.Find("condition").Choices)...)
	follow := func(condition string) {
		p.s.Edit("Set what the rate follows", p.change(func(e *weather.Emitter) {
			was := e.Follow
			e.Follow = nil
			if condition == "" {
				return
			}
			e.Follow = &particle.Follow{}
			row.Reset(e.Follow)
			// The wind alone is not a level from 0 to 1, so its range does not carry over.
			const wind, freshBreeze = "wind", 10
			switch {
			case was != nil && (was.Condition == wind) == (condition == wind):
				e.Follow = was
			case condition == wind:
				e.Follow.Between[1] = freshBreeze
			}
			e.Follow.Condition = condition
		}))
	}
	choice := ui.NewChoice(func() []ui.Option { return options }, follow)
	return ui.NewRow("Follows", row.Help, choice.Button, func() { follow("") }), choice
}
