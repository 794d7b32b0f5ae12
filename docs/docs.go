// Package docs embeds the manual, which the editor's Help menu shows.
package docs

import (
	"embed"
	"io/fs"
)

//go:embed *.md images
var files embed.FS

// Files returns the manual's pages, in Markdown, and the folder of their images.
func Files() fs.FS { return files }
