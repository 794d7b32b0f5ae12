package controls

import (
	"fmt"
	"time"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/editor/internal/view"
	"github.com/squall/squall/weather"
)

func installView(sh *shell.Shell) {
	s := sh.Session
	home := sh.AddCommand(shell.Command{Menu: "View", Group: 10, Label: "Reset the Camera", Keys: "Home", Run: s.ResetCamera})
	shelter := sh.AddCommand(shell.Command{Menu: "View", Group: 20, Label: "Show Shelter", Checked: s.ShowsShelter,
		Run: func() { s.ShowShelter(!s.ShowsShelter()) }})
	sh.AddCommand(shell.Command{Menu: "View", Group: 10, Label: "Viewport Only", Keys: "F11", Checked: sh.ViewportOnly, Run: func() {
		if sh.SetViewportOnly(!sh.ViewportOnly()); sh.ViewportOnly() {
			s.Say("F11 brings the panels back")
		} else {
			s.Say("")
		}
	}})

	qualities := func() []*fyne.MenuItem {
		chosen := s.Preferences().Quality
		choose := func(q *weather.Quality) func() {
			return func() { s.Prefer(func(p *session.Preferences) { p.Quality = q }) }
		}
		items := []*fyne.MenuItem{checkedItem("Automatic", chosen == nil, choose(nil))}
		for _, q := range weather.Qualities() {
			items = append(items, checkedItem(form.Title(q.String()), chosen != nil && *chosen == q, choose(&q)))
		}
		return items
	}
	sh.AddCommand(shell.Command{Menu: "View", Group: 30, Label: "Quality", Items: qualities})
	quality := ui.NewMenuButton("", qualities)
	quality.Tip = "The viewport's quality. It is yours, and no part of the world."
	for _, p := range []struct {
		label string
		field func(*session.Preferences) *bool
	}{
		{"Lower Resolution While Moving", func(p *session.Preferences) *bool { return &p.AdaptResolution }},
		{"Hold Software Drawing to 30 fps", func(p *session.Preferences) *bool { return &p.LimitFrameRate }},
		{"Reduced Motion", func(p *session.Preferences) *bool { return &p.ReducedMotion }},
		{"No Lightning Flashes", func(p *session.Preferences) *bool { return &p.NoFlashes }},
		{"Light Theme", func(p *session.Preferences) *bool { return &p.Light }},
	} {
		sh.AddPreference(shell.Command{Menu: "View", Group: 30, Label: p.label}, p.field)
	}
	light := s.Preferences().Light
	s.Subscribe(session.Prefs, func() {
		quality.SetText(form.Title(s.Quality().String()))
		if light != s.Preferences().Light {
			light = !light
			fyne.CurrentApp().Settings().SetTheme(ui.NewTheme(light))
		}
	})
	sh.AddToBar(shell.ViewLeft, sh.Button(home, ui.IconHome))
	sh.AddToBar(shell.ViewRight, sh.Button(shelter, ui.IconShelter), quality)
	sh.AddToBar(shell.StatusRight, frameRate(sh))
}

// frameRate shows the viewport's frames a second and resolution while it moves.
func frameRate(sh *shell.Shell) fyne.CanvasObject {
	label := ui.NewCaption("")
	label.Width, label.Align = 130, fyne.TextAlignTrailing
	label.Tip = "The viewport's frame rate and resolution. It lowers the resolution while things move, and refines when they stop."
	var frames int
	var last view.Painted
	var since time.Time
	var report func()
	report = func() {
		text := fmt.Sprintf("%d × %d", last.Frame.Size.X, last.Frame.Size.Y)
		if rate := float64(frames) / time.Since(since).Seconds(); frames > 2 {
			text = fmt.Sprintf("%.0f fps  ·  %s", rate, text)
		}
		label.SetText(text)
		if since = (time.Time{}); frames > 2 {
			since = time.Now()
			sh.Session.After(time.Second, report)
		}
		frames = 0
	}
	sh.View.OnFrame(func(painted view.Painted) {
		if frames, last = frames+1, painted; since.IsZero() {
			since = time.Now()
			sh.Session.After(time.Second, report)
		}
	})
	return label
}
