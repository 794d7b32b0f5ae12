package project

import (
	"context"
	"path/filepath"
	"strings"

	"github.com/squall/squall/internal/sound"
	"github.com/squall/squall/weather"
)

func init() { registerImporter(importer{5, "a sound loop", sound.IsAudio, readSound}) }

func readSound(_ context.Context, path string, data []byte, _ ImportOptions) (*Import, error) {
	if _, err := sound.Decode(data); err != nil {
		return nil, err
	}
	name := "sounds/" + strings.NewReplacer(":", "-", `\`, "-").Replace(strings.TrimSpace(filepath.Base(path)))
	return &Import{
		Label:   "Import " + filepath.Base(path),
		Summary: "a loop for the sound of rain",
		assets:  []Asset{{name, data}},
		apply: func(_ *weather.Document, place *weather.Place) error {
			place.Sound.Rain = name
			return nil
		},
	}, nil
}
