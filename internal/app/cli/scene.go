package cli

import (
	"errors"
	"fmt"

	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/viewport/scene/gltf"
)

// sceneFlags say how to read a glTF file.
type sceneFlags struct {
	Scene        string `placeholder:"NAME" help:"Which of the file's scenes to read, by name or number."`
	AllowOutside bool   `help:"Let the scene use files outside its own folder."`
}

const outsideRemedy = "if you trust the scene, give --allow-outside"

// withOutsideRemedy adds the flag's name to an error that it would cure.
func withOutsideRemedy(err error) error {
	if errors.Is(err, gltf.ErrOutside) {
		return fmt.Errorf("%w; %s", err, outsideRemedy)
	}
	return err
}

func (e *Env) warnOfOutside(textures []string) {
	if len(textures) > 0 {
		e.warnf("%s left out for being outside the scene's folder; %s", human.Count(len(textures), "texture"), outsideRemedy)
	}
}
