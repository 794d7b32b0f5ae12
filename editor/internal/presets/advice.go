package presets

import (
	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/container"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
)

// highestRainbowSun is the sine of the sun's height, 35°, above which little of a rainbow clears the horizon.
const highestRainbowSun = 0.57

// An advice says why a preset's rainbow or aurora may not be seen, and offers the remedy.
type advice struct {
	text, action string
	run          func()
}

func (p *Panel) adviceRow() (fyne.CanvasObject, func()) {
	note := ui.NewNote("", ui.ColorMuted)
	button := ui.NewButton("", "", func() { p.advise().run() })
	row := container.NewBorder(nil, nil, nil, container.NewCenter(button), note)
	return row, func() {
		a := p.advise()
		note.SetText(a.text)
		button.SetText(a.action)
		ui.SetVisible(row, a.text != "")
	}
}

func (p *Panel) advise() advice {
	s := p.session
	conditions, _ := s.World().Preset(p.preset) // follow has checked that it exists
	sky := s.Sampler().Sky(s.Playhead())
	switch {
	case conditions.Aurora > 0 && sky.Night < 1:
		return advice{"An aurora needs the dark, so the preview is at night.", "Make it night", func() { p.setMood(weather.Night) }}
	case conditions.Rainbow > 0 && (sky.Sun[1] <= 0 || sky.Sun[1] > highestRainbowSun):
		return advice{"A rainbow needs a low sun.", "Make it sunset", func() { p.setMood(weather.Sunset) }}
	case conditions.Rainbow > 0:
		return advice{"A rainbow stands opposite the sun.", "Face it", func() { p.faceAwayFrom(sky.Sun) }}
	}
	return advice{run: func() {}}
}

func (p *Panel) setMood(mood weather.Mood) {
	s := p.session
	s.Edit("Set mood "+string(mood), s.InPlace(func(place *weather.Place) { place.Daylight = place.Daylight.WithMood(mood) }))
}

// faceAwayFrom turns the camera's back to the sun, and tilts it up a little.
func (p *Panel) faceAwayFrom(sun weather.Vec3) {
	const rise = 0.25
	camera := p.session.Camera()
	level := mgl32.Vec3{float32(-sun[0]), 0, float32(-sun[2])}.Normalize()
	forward := level.Add(mgl32.Vec3{0, rise, 0}).Normalize()
	camera.Target = camera.Eye.Add(forward.Mul(camera.Distance()))
	p.session.SetCamera(camera)
}
