package editor

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/widget"

	"github.com/squall/squall/editor/internal/form"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/particle"
)

func positionOf(object fyne.CanvasObject) fyne.Position {
	return fyne.CurrentApp().Driver().AbsolutePositionForObject(object)
}

func TestTheMainControlsAreInViewAt720(t *testing.T) {
	const menuBar = 36 // which the test window does not draw
	for _, template := range []string{"village", "island", "showers"} {
		e := newTestEditor(t, template)
		e.Window.Resize(fyne.NewSize(1280, 720-menuBar))
		controls := map[string]fyne.CanvasObject{}
		names := []string{"Clear", "Mist", "Overcast", "Rain", "Storm", "Progress", "Cycle"}
		if e.s.Place().Weather.Source != weather.SourceManual {
			names = nil
		}
		for _, name := range names {
			controls[name] = e.control(name)
		}
		if names != nil {
			controls["the cycle's switch"] = e.cycleSwitch()
		}
		drives := session.Place.Row().Find("weather.drive").Choices
		var panel *container.Scroll
		for _, object := range visible(e.Window) {
			if scroll, ok := object.(*container.Scroll); ok && positionOf(scroll).X > 900 && panel == nil {
				panel = scroll
			}
			if check, ok := object.(*ui.Check); ok && slices.Contains(drives, strings.ToLower(check.Text())) {
				controls["the drive "+check.Text()] = check
			}
		}
		if len(controls) < len(names)+len(drives) {
			t.Fatalf("%s shows only %v", template, controls)
		}
		end := positionOf(panel).Add(panel.Size())
		for name, control := range controls {
			if corner := positionOf(control).Add(control.Size()); corner.Y > end.Y || corner.X > end.X || control.Size().IsZero() {
				t.Errorf("%s: %s ends at %v, and the panel at %v", template, name, corner, end)
			}
		}
	}
}

// inRow returns the control beside a label, where a heading has the same text.
func (e *testEditor) inRow(label string) fyne.CanvasObject {
	e.t.Helper()
	for _, object := range visible(e.Window) {
		if row, ok := object.(*fyne.Container); ok && len(row.Objects) == 3 && isRow(row.Objects) && row.Objects[0].(*ui.Label).Text() == label {
			return row.Objects[1]
		}
	}
	e.t.Fatalf("there is no row %q", label)
	return nil
}

func (e *testEditor) cycleSwitch() *ui.Check { return e.inRow("Cycle").(*ui.Check) }

func TestTheCycleSwitchSaysWhetherTheWeatherCycles(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Storm")
	if e.cycleSwitch().Checked() {
		t.Error("it is ticked with no sequence")
	}
	e.cycleSwitch().Tapped(nil)
	if w := e.s.Place().Weather; !e.cycleSwitch().Checked() || !slices.Equal(w.Sequence, []string{"storm", "clear"}) {
		t.Errorf("ticking gave %+v", w)
	}
	w := e.s.Place().Weather
	e.s.Seek(e.s.Playhead() + w.Hold + w.Duration + 1)
	if !e.control("Clear").(*ui.Button).On() || e.control("Storm").(*ui.Button).On() {
		t.Errorf("the cycle has reached %s, which is not the preset that is lit", e.s.Sample().State)
	}
	e.cycleSwitch().Tapped(nil)
	if w := e.s.Place().Weather; w.Cycling || len(w.Sequence) != 2 {
		t.Errorf("unticking gave %+v", w)
	}
}

func TestAFinishedTurnShowsAsLanded(t *testing.T) {
	e := newTestEditor(t, "village")
	start := e.s.Playhead()
	lit := func(name string) bool { return e.control(name).(*ui.Button).On() }
	e.s.Seek(start + 3600)
	slider := e.control("Progress").(*ui.Number)
	if !lit("Rain") || e.control("More").(*ui.Button).On() || e.control("Target").(*ui.Button).Text() != "None" || slider.Format(slider.Value()) != "Landed" {
		t.Errorf("an hour on, the window shows: %s", e.text())
	}
	e.s.Seek(start)
	if lit("Rain") || e.control("Target").(*ui.Button).Text() != "Rain" || e.steps() != 0 {
		t.Errorf("back in the turn, after %d steps, the window shows: %s", e.steps(), e.text())
	}
	e.s.Seek(start + 3600)
	e.choose("Target", "None")
	if state := e.s.Sample().State; state != "rain" {
		t.Errorf("choosing the target that was shown turned the weather to %s", state)
	}
}

// typed returns the text in the field that has the keyboard, or "" if none has.
func (e *testEditor) typed() string {
	field, ok := e.Window.Canvas().Focused().(interface {
		fyne.Shortcutable
		SelectedText() string
	})
	if !ok {
		return ""
	}
	field.TypedShortcut(&fyne.ShortcutSelectAll{})
	return field.SelectedText()
}

func TestTheSequenceTakesTheNamesThatAreShown(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.tap("Cycle")
	e.enter("Sequence", "clear, light rain, storm")
	if names := e.s.Place().Weather.Sequence; !slices.Equal(names, []string{"clear", "rain_light", "storm"}) {
		t.Errorf("the sequence is %q", names)
	}
	e.wantText("Clear, Light rain, Storm")
	e.enter("Sequence", "clear, ligt rain")
	if message, _ := e.s.Message(); message != `"ligt rain" is not a preset; did you mean "Light rain"?` {
		t.Errorf("the message is %q", message)
	}
}

func TestAMistakeKeepsWhatWasTyped(t *testing.T) {
	e := newTestEditor(t, "showers")
	place := e.s.Selection()
	volume := session.Object{Kind: session.Volume, Place: place.Place}
	other := e.s.Place().Volumes[1].ID
	e.unfoldAll()
	for _, c := range []struct {
		in           session.Object
		field, typed string
	}{
		{place, "Sequence", "clear, strom"},
		{place, "Duration", "soon"},
		{volume, "Name", other},
		{volume, "Intensity", "700"},
		{volume, "Epoch", "teatime"},
	} {
		e.s.Select(c.in)
		e.enter(c.field, c.typed)
		message, problem := e.s.Message()
		if kept := e.typed(); kept != c.typed || !problem || strings.Contains(message, "places[") {
			t.Errorf("%s kept %q of %q, and said %q", c.field, kept, c.typed, message)
		}
		e.Window.Canvas().Unfocus()
		e.tap(c.field)
		if kept := e.typed(); kept != c.typed {
			t.Errorf("%s kept %q of %q after losing the keyboard", c.field, kept, c.typed)
		}
		e.press(fyne.KeyEscape)
		e.tap(c.field)
		if e.typed() == c.typed {
			t.Errorf("Esc did not drop the text of %s", c.field)
		}
		e.press(fyne.KeyEscape)
	}
	e.menu("Rename")
	e.typeText(other)
	e.press(fyne.KeyReturn)
	if kept := e.typed(); kept != other || e.steps() != 0 {
		t.Errorf("the outliner kept %q, after %d steps", kept, e.steps())
	}
}

// rawKey matches snowCover, SnowCover and rain_light.
var rawKey = regexp.MustCompile(`\b[A-Za-z][a-z]+([A-Z][a-z]|_[a-z])\w*`)

// wantNoRawKeys reads all that is drawn, and the menu of every dropdown.
func (e *testEditor) wantNoRawKeys(seen map[string]bool) {
	read := func() {
		for _, object := range visible(e.Window) {
			var text string
			switch object := object.(type) {
			case *canvas.Text:
				text = object.Text
			case *widget.Label:
				text = object.Text
			case interface{ Text() string }:
				text = object.Text()
			}
			if key := rawKey.FindString(text); key != "" && !seen[text] {
				e.t.Errorf("%q shows the key %s", text, key)
			}
			seen[text] = true
		}
	}
	read()
	for _, object := range visible(e.Window) {
		if dropdown, ok := object.(*ui.Button); ok && dropdown.Style == ui.Dropdown {
			dropdown.Tapped(nil)
			if menu := e.Window.Canvas().Overlays().Top(); menu != nil {
				read()
				menu.Hide()
			}
		}
	}
}

func TestNoRawKeyShows(t *testing.T) {
	e := newTestEditor(t, "village")
	place := e.s.Selection()
	seen := map[string]bool{}
	e.choose("More", "Heavy snow")
	e.s.Edit("Fill", e.s.InPlace(func(p *weather.Place) {
		p.Weather.Sequence = []string{"rain_light", "snow_heavy"}
		p.Cues = []weather.Cue{{At: e.s.Playhead(), Target: "rain_heavy", Duration: 5}}
	}))
	for _, label := range []string{"Rain Volume", "Shelter Box", "Leaves"} {
		e.menu(label)
	}
	e.addZone("snow_light")
	for kind := session.Place; kind <= session.Key; kind++ {
		for _, object := range e.s.Objects(kind, place.Place) {
			e.s.Select(object)
			e.unfoldAll()
			e.wantNoRawKeys(seen)
		}
	}
	e.s.Select(place)
	e.choose("Source", "Climate")
	e.ShowDetails()
	e.unfoldAll()
	for _, object := range visible(e.Window) {
		if tab, ok := object.(*ui.Button); ok && tab.Style == ui.Tab {
			tab.Tapped(nil)
			e.settle()
			e.wantNoRawKeys(seen)
		}
	}
	if !seen["Snow cover"] || !seen["Light rain"] || len(seen) < 300 {
		t.Errorf("the walk read only %d texts", len(seen))
	}
	for _, c := range e.Commands() {
		if rawKey.MatchString(c.Label) {
			t.Errorf("the command %q shows a key", c.Label)
		}
	}
}

func TestEveryStockEmitterFitsTheLowestBudget(t *testing.T) {
	budget := weather.Qualities()[0].FrameParticles()
	for _, effect := range append(weather.Effects(), weather.NewEmitter()) {
		if effect.Demand() > budget {
			t.Errorf("%s asks for %d particles of %d", form.Title(effect.ID), effect.Demand(), budget)
		}
	}
}

func TestAnEmitterFollowsAValue(t *testing.T) {
	e := newTestEditor(t, "empty")
	e.s.Edit("Declare", func(d *weather.Document) {
		d.Values = map[string]float64{"fishBite": 1}
		d.Presets = map[string]weather.Preset{"storm": {"values": map[string]float64{"fishBite": 5}}}
	})
	e.tap("Storm")
	e.menu("Sparks")
	e.choose("Follows", "Value: fishBite")
	if follow := e.emitter().Follow; follow == nil || follow.Condition != "fishBite" || follow.Between != (particle.Range{1, 5}) {
		t.Errorf("it follows %+v", follow)
	}
	e.wantText("5.00 gives 90.0 a second")
}
