package web

import (
	"io/fs"
	"regexp"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/base/detail"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// shaderPadding is comments and indentation. Some WebGL drivers refuse a comment that is not ASCII.
var shaderPadding = regexp.MustCompile(`(?m)^\t+| *//.*|\r`)

// viewportModule gives JavaScript the viewport's shaders and figures, as viewport/tables.d.ts declares them.
func viewportModule() (string, error) {
	shaders := map[string]string{}
	err := fs.WalkDir(assets.Shaders(), ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		text, err := fs.ReadFile(assets.Shaders(), name)
		shaders[name] = shaderPadding.ReplaceAllString(string(text), "")
		return err
	})
	if err != nil {
		return "", err
	}
	details := map[weather.Quality]detail.Level{}
	for _, q := range weather.Qualities() {
		details[q] = detail.Of(q)
	}
	floor := scene.New(nil, nil).WithFloor().Meshes[0]
	return exports(map[string]any{
		"shaders":        shaders,
		"details":        details,
		"textureNames":   weather.Schema().Find("places.emitters.texture").Choices,
		"billboardNames": weather.Schema().Find("places.emitters.billboard").Choices,
		"floor": map[string]any{
			"positions": floor.Positions, "indices": floor.Indices, "baseColor": floor.Material.BaseColor, "roughness": floor.Material.Roughness,
		},
	})
}
