package project

import (
	"fmt"
	"slices"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/weather"
)

// islandFile is the name by which templates ask for the sample island.
const islandFile = "island.glb"

// CreateFromTemplate is [Create] for a template's world. It makes the files that the template names,
// which are from then on the project's own, like any that were imported.
func CreateFromTemplate(path string, document []byte) (*Project, error) {
	world, err := weather.Load(document)
	if err != nil {
		return nil, err
	}
	if !slices.Contains(world.Assets(), islandFile) {
		return Create(path, document)
	}
	level, err := gltf.Encode(scene.Island())
	if err != nil {
		return nil, fmt.Errorf("cannot make %s: %w", islandFile, err)
	}
	return Create(path, document, Asset{Name: islandFile, Data: level})
}
