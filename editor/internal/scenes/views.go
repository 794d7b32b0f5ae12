package scenes

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"fyne.io/fyne/v2"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// views is the menu of named views: those that the author has saved, and the cameras in the level's file.
type views struct {
	window fyne.Window
	s      *session.Session
}

func installViews(sh *shell.Shell) {
	v := views{sh.Window, sh.Session}
	sh.AddCommand(shell.Command{Menu: "View", Group: 15, Label: "Go to a View", Items: v.goItems, Enabled: v.any})
	sh.AddCommand(shell.Command{Menu: "View", Group: 15, Label: "Next View", Keys: "V", Run: v.next, Enabled: v.any})
	sh.AddCommand(shell.Command{Menu: "View", Group: 15, Label: "Save This View…", Keys: "Shift+V", Run: v.save})
	button := ui.NewTool(ui.IconCamera, "Views: the level's cameras, and those that you save", nil)
	button.OnTapped = func() { ui.ShowMenu(button, v.items()) }
	sh.AddToBar(shell.ViewLeft, button)
}

func (v views) all() []weather.View {
	if level := v.s.Scene(); level != nil && !v.s.SceneLoading() {
		return level.ViewsWith(v.s.Place().Views)
	}
	return v.s.Place().Views
}

func (v views) any() bool { return len(v.all()) > 0 }

func (v views) isShown(view weather.View) bool { return session.CameraOf(view) == v.s.Camera() }

func (v views) show(view weather.View) {
	v.s.SetCamera(session.CameraOf(view))
	v.s.Say("View: " + view.ID)
}

func (v views) next() {
	all := v.all()
	v.show(all[(slices.IndexFunc(all, v.isShown)+1)%len(all)])
}

// menuOf returns an item for each view.
func menuOf(views []weather.View, chosen func(weather.View)) (items []*fyne.MenuItem) {
	for _, view := range views {
		items = append(items, fyne.NewMenuItem(ui.Shorten(view.ID, 40), func() { chosen(view) }))
	}
	return items
}

// goItems looks a view up when it is chosen, since the main menu is built again only when its labels change.
func (v views) goItems() []*fyne.MenuItem {
	return menuOf(v.all(), func(listed weather.View) {
		all := v.all()
		if i := indexOfView(all, listed.ID); i >= 0 {
			v.show(all[i])
		}
	})
}

// items is the menu of the button above the viewport.
func (v views) items() []*fyne.MenuItem {
	items := v.goItems()
	for i, view := range v.all() {
		items[i].Checked = v.isShown(view)
	}
	if len(items) > 0 {
		items = append(items, fyne.NewMenuItemSeparator())
	}
	items = append(items, fyne.NewMenuItem("Save This View…", v.save))
	if saved := v.s.Place().Views; len(saved) > 0 {
		submenu := func(label string, chosen func(weather.View)) *fyne.MenuItem {
			return &fyne.MenuItem{Label: label, ChildMenu: fyne.NewMenu("", menuOf(saved, chosen)...)}
		}
		items = append(items, submenu("Move Here", v.move), submenu("Rename", v.rename), submenu("Delete", v.remove))
	}
	return items
}

func indexOfView(views []weather.View, name string) int {
	return slices.IndexFunc(views, func(view weather.View) bool { return param.Fold(view.ID) == param.Fold(name) })
}

// checkName says why a name will not do for a view. own is the name that the view has now, if any.
func (v views) checkName(name, own string) error {
	switch {
	case strings.TrimSpace(name) == "":
		return errors.New("give the view a name")
	case param.Fold(name) != param.Fold(own) && indexOfView(v.s.Place().Views, name) >= 0:
		return fmt.Errorf("there is a view called %s already", ui.Shorten(name, 20))
	}
	return nil
}

func (v views) save() {
	var taken []string
	for _, view := range v.all() {
		taken = append(taken, view.ID)
	}
	dialogs.AskName(v.window, "Save this view", "Save", session.FreeName("View 1", taken), func(name string) error {
		if err := v.checkName(name, ""); err != nil {
			return err
		}
		view := viewOf(name, v.s.Camera())
		if v.s.Edit("Save the view "+name, v.s.InPlace(func(place *weather.Place) { place.Views = append(place.Views, view) })) {
			v.s.SetCamera(session.CameraOf(view)) // as rounded, so that the menu ticks it
		}
		return nil // Edit has explained any refusal
	})
}

// replace puts some views, or none, in the place of a saved one.
func (v views) replace(label string, old weather.View, with ...weather.View) {
	v.s.Edit(label+old.ID, v.s.InPlace(func(place *weather.Place) {
		if i := indexOfView(place.Views, old.ID); i >= 0 {
			place.Views = slices.Replace(place.Views, i, i+1, with...)
		}
	}))
}

func (v views) move(view weather.View) {
	moved := viewOf(view.ID, v.s.Camera())
	v.replace("Move the view ", view, moved)
	v.s.SetCamera(session.CameraOf(moved))
}

func (v views) rename(view weather.View) {
	dialogs.AskName(v.window, "Rename the view", "Rename", view.ID, func(name string) error {
		if err := v.checkName(name, view.ID); err != nil {
			return err
		}
		renamed := view
		renamed.ID = name
		v.replace("Rename the view ", view, renamed)
		return nil
	})
}

func (v views) remove(view weather.View) { v.replace("Delete the view ", view) }

// viewOf rounds to the millimetre, which keeps the document readable.
func viewOf(name string, camera viewport.Camera) weather.View {
	round := func(value float32) float64 { return math.Round(float64(value)*1000) / 1000 }
	widen := func(p mgl32.Vec3) weather.Vec3 { return weather.Vec3{round(p[0]), round(p[1]), round(p[2])} }
	return weather.View{ID: name, Eye: widen(camera.Eye), Target: widen(camera.Target), FOV: round(cmp.Or(camera.FOV, picture.DefaultFOV))}
}
