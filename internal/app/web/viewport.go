package web

import (
	"io/fs"
	"regexp"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/scene"
)

// shaderPadding is comments and indentation. Some WebGL drivers refuse a comment that is not ASCII.
var shaderPadding = regexp.MustCompile(`(?m)^\t+| *//.*|\r`)

// viewportModule gives JavaScript the viewport's shaders and the picture's description, as viewport/tables.d.ts declares them.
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
	empty := scene.New(nil, nil)
	floor := empty.WithFloor().Meshes[0]
	tables := picture.Tables()
	tables["shaders"] = shaders
	tables["floor"] = map[string]any{
		"positions": floor.Positions, "indices": floor.Indices, "inputs": materialInputs(&floor.Material),
		"largestScene": graphics.LargestOnFloor, "gapRatio": graphics.FloorGapRatio,
	}
	tables["emptyView"] = map[string]any{"eye": empty.View.Eye, "target": empty.View.Target}
	return exports(tables)
}

func materialInputs(material *scene.Material) map[string][]float32 {
	inputs := map[string][]float32{}
	for _, input := range picture.MaterialInputs {
		inputs[input.Name] = input.Of(material)
	}
	return inputs
}
