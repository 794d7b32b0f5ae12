package assets

import _ "embed"

// Icon is the application's icon as a PNG, drawn from icon.svg.
//
//go:embed icon.png
var Icon []byte

// IconSVG is the drawing that Icon is made from.
//
//go:embed icon.svg
var IconSVG string
