package assets

import (
	"embed"
	"io/fs"
)

//go:embed web
var webFiles embed.FS

// Web returns the source of what runs in browsers and in Node.
func Web() fs.FS {
	files, _ := fs.Sub(webFiles, "web") // fails only on a malformed name
	return files
}
