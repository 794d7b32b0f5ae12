package ui

import (
	"fmt"
	"hash/crc32"
	"image/color"
	"strings"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/theme"
)

// An Icon is SVG elements on a 16×16 grid, stroked in one colour; fill="solid" fills with it.
// It is also a [fyne.Resource] in the theme's foreground colour.
type Icon string

const (
	cloud       = `<path d="M4.5 10 A2.6 2.6 0 0 1 4.3 4.9 A3.7 3.7 0 0 1 11.3 4.6 A2.7 2.7 0 0 1 11.5 10 Z"/>`
	horizon     = `<path d="M1.5 12.5 H14.5 M4.5 12.5 A3.5 3.5 0 0 1 11.5 12.5 M2.6 7.6 L3.6 8.6 M13.4 7.6 L12.4 8.6"/>`
	eye         = `<path d="M1.5 8 Q8 -0.5 14.5 8 Q8 16.5 1.5 8 Z"/><circle cx="8" cy="8" r="1.7"/>`
	loudspeaker = `<path d="M2 6 H4.5 L8 3 V13 L4.5 10 H2 Z"/>`
	magnifier   = `<circle cx="7" cy="7" r="4.5"/><path d="M10.5 10.5 L14 14 M5 7 H9"/>`
)

// The icons.
const (
	IconNew       Icon = `<path d="M3.5 1.5 H9.5 L12.5 4.5 V14.5 H3.5 Z M8 6.5 V11.5 M5.5 9 H10.5"/>`
	IconFile      Icon = `<path d="M3.5 1.5 H9.5 L12.5 4.5 V14.5 H3.5 Z"/>`
	IconOpen      Icon = `<path d="M1.5 12.5 V3.5 H6 L7.5 5 H12.5 V7.5 M1.5 12.5 L3.8 7.5 H14.7 L12.5 12.5 Z"/>`
	IconSave      Icon = `<path d="M2.5 2.5 H11 L13.5 5 V13.5 H2.5 Z M5 13.5 V9.5 H11 V13.5 M5.5 2.5 V5.5 H9.5"/>`
	IconUndo      Icon = `<path d="M5.5 3 L2.5 6 L5.5 9 M2.5 6 H10 A3.4 3.4 0 0 1 10 12.8 H6.5"/>`
	IconRedo      Icon = `<path d="M10.5 3 L13.5 6 L10.5 9 M13.5 6 H6 A3.4 3.4 0 0 0 6 12.8 H9.5"/>`
	IconRevert    Icon = `<path d="M4 4 V7 H7 M4.2 6.8 A4 4 0 1 1 4.6 10.4"/>`
	IconPublish   Icon = `<path d="M8 10 V2 M5 5 L8 2 L11 5 M2.5 9.5 V13.5 H13.5 V9.5"/>`
	IconImport    Icon = `<path d="M8 2 V10 M5 7 L8 10 L11 7 M2.5 9.5 V13.5 H13.5 V9.5"/>`
	IconShare     Icon = `<circle cx="4" cy="8" r="1.8"/><circle cx="12" cy="3.7" r="1.8"/><circle cx="12" cy="12.3" r="1.8"/><path d="M5.6 7.1 L10.4 4.6 M5.6 8.9 L10.4 11.4"/>`
	IconPlay      Icon = `<path fill="solid" d="M4.5 3 L12.5 8 L4.5 13 Z"/>`
	IconPause     Icon = `<path fill="solid" d="M4.5 3.5 H6 V12.5 H4.5 Z M10 3.5 H11.5 V12.5 H10 Z"/>`
	IconPrevious  Icon = `<path fill="solid" d="M12.5 3.5 L6 8 L12.5 12.5 Z"/><path d="M3.5 3.5 V12.5"/>`
	IconNext      Icon = `<path fill="solid" d="M3.5 3.5 L10 8 L3.5 12.5 Z"/><path d="M12.5 3.5 V12.5"/>`
	IconClock     Icon = `<circle cx="8" cy="8" r="6"/><path d="M8 4.5 V8 L10.5 9.5"/>`
	IconAnimate   Icon = `<path d="M5 2 L3.5 7 M9.5 2 L7 10 M13.5 4 L12 9 M4.3 11 L3.4 14 M10.8 12 L10.2 14"/>`
	IconSound     Icon = loudspeaker + `<path d="M10.3 6 Q11.8 8 10.3 10 M12.3 4 Q15.5 8 12.3 12"/>`
	IconMuted     Icon = loudspeaker + `<path d="M10.7 6.2 L14.3 9.8 M14.3 6.2 L10.7 9.8"/>`
	IconAdd       Icon = `<path d="M8 3 V13 M3 8 H13"/>`
	IconDuplicate Icon = `<path d="M5.5 5.5 H13.5 V13.5 H5.5 Z M2.5 10.5 V2.5 H10.5"/>`
	IconDelete    Icon = `<path d="M2.5 4.5 H13.5 M6 4.5 V2.5 H10 V4.5 M4 4.5 L4.7 13.5 H11.3 L12 4.5"/>`
	IconRename    Icon = `<path d="M2.5 13.5 L3.3 10.3 L11 2.6 L13.4 5 L5.7 12.7 Z"/>`
	IconClose     Icon = `<path d="M4.5 4.5 L11.5 11.5 M11.5 4.5 L4.5 11.5"/>`
	IconCheck     Icon = `<path d="M4.3 8.3 L7 11 L11.7 5.3"/>`
	IconDown      Icon = `<path d="M5 6.5 L8 9.5 L11 6.5"/>`
	IconUp        Icon = `<path d="M5 9.5 L8 6.5 L11 9.5"/>`
	IconRight     Icon = `<path d="M6.5 5 L9.5 8 L6.5 11"/>`
	IconLeft      Icon = `<path d="M9.5 5 L6.5 8 L9.5 11"/>`
	IconVisible   Icon = eye
	IconHidden    Icon = eye + `<path d="M2.5 14 L13.5 2"/>`
	IconZoomIn    Icon = magnifier + `<path d="M7 5 V9"/>`
	IconZoomOut   Icon = magnifier
	IconWarning   Icon = `<path d="M8 2 L14.5 13.5 H1.5 Z M8 6.5 V9.3 M8 11.4 V11.5"/>`
	IconSnap      Icon = `<path d="M3 2.5 H6 V8 A2 2 0 0 0 10 8 V2.5 H13 V8.5 A5 5 0 0 1 3 8.5 Z"/>`
	IconFrame     Icon = `<path d="M2.5 5.5 V2.5 H5.5 M10.5 2.5 H13.5 V5.5 M13.5 10.5 V13.5 H10.5 M5.5 13.5 H2.5 V10.5"/><circle cx="8" cy="8" r="1.7"/>`
	IconHome      Icon = `<path d="M2 8 L8 2.5 L14 8 M3.5 7 V13.5 H12.5 V7"/>`
	IconPlace     Icon = `<path d="M8 14.5 L4.2 9 A4.7 4.7 0 1 1 11.8 9 Z"/><circle cx="8" cy="6.3" r="1.4"/>`
	IconVolume    Icon = `<path d="M8 1.7 L13.5 4.7 V11.3 L8 14.3 L2.5 11.3 V4.7 Z M2.5 4.7 L8 7.7 L13.5 4.7 M8 7.7 V14.3"/>`
	IconShelter   Icon = `<path d="M1.8 8.5 A6.2 6.2 0 0 1 14.2 8.5 Z M8 8.5 V12.7 A1.6 1.6 0 0 1 4.8 12.7"/>`
	IconEmitter   Icon = `<path d="M8 1.5 Q8.6 4.3 11 6.6 A4.5 4.5 0 1 1 4.3 7.6 Q5 8.8 6 9 Q5.6 4.5 8 1.5 Z"/>`
	IconCue       Icon = `<path d="M3.5 14.5 V2.5 H12.5 L10.3 5.5 L12.5 8.5 H3.5"/>`
	IconZone      Icon = `<path d="M2 5.5 L8 2 L14 5 L12.5 13.5 L7.5 10.5 L3 13 Z"/>`
	IconMap       Icon = `<path d="M1.5 4 L6 2.5 L10 4 L14.5 2.5 V12 L10 13.5 L6 12 L1.5 13.5 Z M6 2.5 V12 M10 4 V13.5"/>`
	IconProbe     Icon = `<circle cx="8" cy="8" r="3.8"/><path d="M8 1.5 V5.5 M8 10.5 V14.5 M1.5 8 H5.5 M10.5 8 H14.5"/>`
	IconSun       Icon = `<circle cx="8" cy="8" r="2.9"/><path d="M8 1.2 V2.8 M8 13.2 V14.8 M1.2 8 H2.8 M13.2 8 H14.8 M3.2 3.2 L4.3 4.3 M11.7 11.7 L12.8 12.8 M3.2 12.8 L4.3 11.7 M11.7 4.3 L12.8 3.2"/>`
	IconMist      Icon = `<path d="M4 3.5 H12 M1.8 6.5 H10 M12.5 6.5 H14.2 M1.8 9.5 H3.5 M6 9.5 H14.2 M4 12.5 H12"/>`
	IconCloud     Icon = `<path d="M4.5 12.5 A2.9 2.9 0 0 1 4.2 6.8 A3.8 3.8 0 0 1 11.4 6.5 A3 3 0 0 1 11.5 12.5 Z"/>`
	IconRain      Icon = cloud + `<path d="M5.3 12.2 L4.5 14.5 M8.3 12.2 L7.5 14.5 M11.3 12.2 L10.5 14.5"/>`
	IconStorm     Icon = `<path d="M4.5 10 A2.6 2.6 0 0 1 4.3 4.9 A3.7 3.7 0 0 1 11.3 4.6 A2.7 2.7 0 0 1 11.8 10 M8.7 7 L6.3 11 H9.7 L7.3 15"/>`
	IconDawn      Icon = horizon + `<path d="M8 6.5 V2 M6.2 3.8 L8 2 L9.8 3.8"/>`
	IconSunset    Icon = horizon + `<path d="M8 2 V6.5 M6.2 4.7 L8 6.5 L9.8 4.7"/>`
	IconMoon      Icon = `<path d="M6.8 2.2 A6 6 0 1 0 13.8 9.2 A5.1 5.1 0 0 1 6.8 2.2 Z"/>`
)

// Name implements [fyne.Resource].
func (i Icon) Name() string { return i.Tinted(theme.ColorNameForeground).Name() }

// Content implements [fyne.Resource].
func (i Icon) Content() []byte { return i.Tinted(theme.ColorNameForeground).Content() }

// Tinted returns the icon in one of the theme's colours.
func (i Icon) Tinted(name fyne.ThemeColorName) fyne.Resource { return tinted{i, name} }

type tinted struct {
	icon  Icon
	color fyne.ThemeColorName
}

func (t tinted) Name() string    { return t.drawn().Name() }
func (t tinted) Content() []byte { return t.drawn().Content() }
func (t tinted) drawn() inked    { return inked{t.icon, Hex(theme.Color(t.color))} }

// inked is an icon in a fixed colour.
type inked struct {
	icon Icon
	ink  string
}

// Name holds all that the picture depends on, because Fyne caches pictures by name.
func (i inked) Name() string {
	return fmt.Sprintf("%x%s@%g.svg", crc32.ChecksumIEEE([]byte(i.icon)), i.ink, PixelScale())
}

// Content scales the stroke itself, since Fyne's rasteriser takes its width in pixels.
func (i inked) Content() []byte {
	return fmt.Appendf(nil, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 16 16">`+
		`<g fill="none" stroke="%s" stroke-width="%g" stroke-linecap="round" stroke-linejoin="round">%s</g></svg>`,
		i.ink, 1.2*PixelScale(), strings.ReplaceAll(string(i.icon), "solid", i.ink))
}

// PixelScale is how many pixels of the main window make one unit.
func PixelScale() float32 {
	windows := fyne.CurrentApp().Driver().AllWindows()
	if len(windows) == 0 {
		return 1
	}
	pixels, _ := windows[0].Canvas().PixelCoordinateForPosition(fyne.NewPos(100, 0))
	return float32(pixels) / 100
}

// Hex writes a colour as #rrggbb.
func Hex(c color.Color) string {
	n := color.NRGBAModel.Convert(c).(color.NRGBA)
	return fmt.Sprintf("#%02x%02x%02x", n.R, n.G, n.B)
}

// setIcon shows an icon, or nothing. It refreshes only on a change, since that parses the SVG again.
func setIcon(image *canvas.Image, icon Icon, ink fyne.ThemeColorName) {
	image.Hidden = icon == ""
	if resource := (tinted{icon, ink}).drawn(); !image.Hidden && image.Resource != resource {
		image.Resource = resource
		image.Refresh()
	}
}
