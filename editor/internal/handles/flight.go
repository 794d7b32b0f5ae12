package handles

import (
	"fyne.io/fyne/v2"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/editor/internal/view"
)

// headings gives each key's direction: to the right, up and forward.
var headings = []struct {
	key       fyne.KeyName
	label     string
	direction mgl32.Vec3
}{
	{fyne.KeyW, "Fly Forward", mgl32.Vec3{0, 0, 1}},
	{fyne.KeyS, "Fly Back", mgl32.Vec3{0, 0, -1}},
	{fyne.KeyA, "Fly Left", mgl32.Vec3{-1, 0, 0}},
	{fyne.KeyD, "Fly Right", mgl32.Vec3{1, 0, 0}},
	{fyne.KeyE, "Fly Up", mgl32.Vec3{0, 1, 0}},
	{fyne.KeyQ, "Fly Down", mgl32.Vec3{0, -1, 0}},
}

// flight moves the camera while keys are held.
type flight struct {
	*shell.Shell
	down map[fyne.KeyName]bool
}

func installFlight(sh *shell.Shell) {
	f := &flight{sh, map[fyne.KeyName]bool{}}
	sh.View.AddTool(view.Tool{Key: f.key, Step: f.step})
	for _, heading := range headings {
		// The viewport must have the keyboard to hear the key go up.
		sh.AddCommand(shell.Command{
			Menu:     "View",
			Group:    10,
			Label:    heading.label,
			Keys:     string(heading.key),
			Unlisted: true,
			Run: func() {
				ui.Focus(sh.View)
				f.key(heading.key, true)
			},
		})
	}
}

func (f *flight) key(name fyne.KeyName, down bool) {
	switch {
	case name == "":
		clear(f.down)
	case !down:
		delete(f.down, name)
	case ui.Modifiers()&^fyne.KeyModifierShift == 0: // Ctrl+S is not a step back
		f.down[name] = true
		if f.direction().Len() > 0 {
			f.View.Redraw()
		}
	}
}

func (f *flight) direction() (sum mgl32.Vec3) {
	for _, heading := range headings {
		if f.down[heading.key] {
			sum = sum.Add(heading.direction)
		}
	}
	return sum
}

// step flies at a speed that suits the view: the farther away its target, the faster.
func (f *flight) step(seconds float64) bool {
	const share, slowest, fastest, hurry = 0.4, 2, 200, 4
	if f.Window.Canvas().Overlays().Top() != nil {
		clear(f.down) // a dialog or a menu has the keyboard, and would keep the key's release
	}
	direction := f.direction()
	if direction.Len() == 0 {
		return false
	}
	camera := f.Session.Camera()
	speed := mgl32.Clamp(share*camera.Distance(), slowest, fastest)
	if ui.Modifiers()&fyne.KeyModifierShift != 0 {
		speed *= hurry
	}
	f.Session.SetCamera(camera.Fly(direction.Normalize().Mul(speed * float32(seconds)).Elem()))
	return true
}
