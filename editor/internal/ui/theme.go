// Package ui is the editor's kit of compact widgets, its theme and its icons.
//
// Fyne measures and draws every visible object on every frame, so each widget here is a few
// primitives. Setters never call back, and cost nothing when the value is unchanged: a panel may
// set everything on every refresh. All of it belongs to the UI thread.
package ui

import (
	"image/color"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/theme"
)

// Measures that the panels share.
const (
	RowHeight  = 22 // of a control
	Gap        = 4  // between controls
	Margin     = 8  // round a panel's content
	TextSize   = 12
	IconSize   = 16
	radius     = 3
	lineHeight = 17 // of wrapped text
)

// Colours that the theme adds to Fyne's own.
const (
	ColorChrome fyne.ThemeColorName = "squall.chrome" // bars, tabs and gutters
	ColorMuted                      = theme.ColorNamePlaceHolder
	ColorFill   fyne.ThemeColorName = "squall.fill" // the filled part of a slider
)

// palette gives each colour as 0xRRGGBBAA, dark then light.
var palette = map[fyne.ThemeColorName][2]uint32{
	ColorChrome:                        {0x1a1c20ff, 0xdadde2ff},
	ColorFill:                          {0x2f4c6eff, 0xbdd6f3ff},
	theme.ColorNameBackground:          {0x25282dff, 0xeff0f3ff},
	theme.ColorNameHeaderBackground:    {0x2d3137ff, 0xe3e5e9ff},
	theme.ColorNameButton:              {0x373b43ff, 0xd0d5ddff},
	theme.ColorNameDisabledButton:      {0x2b2e34ff, 0xe7e9ecff},
	theme.ColorNameInputBackground:     {0x1a1c20ff, 0xffffffff},
	theme.ColorNameInputBorder:         {0x3c414aff, 0xc3c8d0ff},
	theme.ColorNameMenuBackground:      {0x2d3137ff, 0xfafbfcff},
	theme.ColorNameOverlayBackground:   {0x2d3137ff, 0xf6f7f9ff},
	theme.ColorNameForeground:          {0xdde1e7ff, 0x1e2229ff},
	theme.ColorNamePlaceHolder:         {0x9ba3afff, 0x565e6bff},
	theme.ColorNameDisabled:            {0x656c78ff, 0x9aa1acff},
	theme.ColorNamePrimary:             {0x3f7fcbff, 0x2a6fc2ff},
	theme.ColorNameForegroundOnPrimary: {0xffffffff, 0xffffffff},
	theme.ColorNameHyperlink:           {0x7db4f2ff, 0x1f62b3ff},
	theme.ColorNameFocus:               {0x3f7fcb66, 0x2a6fc244},
	theme.ColorNameSelection:           {0x3f7fcb66, 0x2a6fc23c},
	theme.ColorNameHover:               {0xffffff14, 0x00000012},
	theme.ColorNameSeparator:           {0x1a1c20ff, 0xcfd3d9ff},
	theme.ColorNameShadow:              {0x00000066, 0x00000026},
	theme.ColorNameScrollBar:           {0xffffff38, 0x00000040},
	theme.ColorNameScrollBarBackground: {0, 0},
	theme.ColorNameWarning:             {0xe8b45aff, 0x955f00ff},
	theme.ColorNameError:               {0xf0776cff, 0xc0322aff},
	theme.ColorNameSuccess:             {0x74c58cff, 0x1f7a3dff},
}

var sizes = map[fyne.ThemeSizeName]float32{
	theme.SizeNameText:            TextSize,
	theme.SizeNameCaptionText:     TextSize - 1,
	theme.SizeNameSubHeadingText:  TextSize + 2,
	theme.SizeNameHeadingText:     TextSize + 6,
	theme.SizeNameInlineIcon:      IconSize,
	theme.SizeNamePadding:         3,
	theme.SizeNameInnerPadding:    5,
	theme.SizeNameLineSpacing:     2,
	theme.SizeNameInputRadius:     radius,
	theme.SizeNameSelectionRadius: radius,
	theme.SizeNameScrollBar:       8,
	theme.SizeNameScrollBarSmall:  3,
}

type squallTheme struct {
	fyne.Theme
	variant fyne.ThemeVariant
}

// NewTheme returns the editor's theme, light or dark.
func NewTheme(light bool) fyne.Theme {
	if light {
		return squallTheme{theme.DefaultTheme(), theme.VariantLight}
	}
	return squallTheme{theme.DefaultTheme(), theme.VariantDark}
}

func (t squallTheme) Color(name fyne.ThemeColorName, _ fyne.ThemeVariant) color.Color {
	pair, ok := palette[name]
	if !ok {
		return t.Theme.Color(name, t.variant)
	}
	c := pair[0]
	if t.variant == theme.VariantLight {
		c = pair[1]
	}
	plain := color.NRGBA{R: uint8(c >> 24), G: uint8(c >> 16), B: uint8(c >> 8), A: uint8(c)}
	if name == theme.ColorNameForeground {
		// Fyne draws a menu's shortcuts with the low byte of 0.95 × this alpha. A fully opaque colour
		// would give them a faint 50; this almost opaque one gives 180.
		return color.RGBA64{
			R: uint16(plain.R) * 0x101,
			G: uint16(plain.G) * 0x101,
			B: uint16(plain.B) * 0x101,
			A: 0xff7b,
		}
	}
	return plain
}

func (t squallTheme) Size(name fyne.ThemeSizeName) float32 {
	if size, ok := sizes[name]; ok {
		return size
	}
	return t.Theme.Size(name)
}
