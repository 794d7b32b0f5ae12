package assets

import (
	"embed"
	"io/fs"
)

//go:embed shaders
var shaderFiles embed.FS

// Shaders returns the shader files, which the viewport and the web player share.
func Shaders() fs.FS {
	files, _ := fs.Sub(shaderFiles, "shaders") // fails only on a malformed name
	return files
}
