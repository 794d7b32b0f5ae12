package project

import (
	"bytes"
	"cmp"
	"context"

	"github.com/squall/squall/internal/app/sound"
	"github.com/squall/squall/weather"
)

func init() { registerImporter(importer{5, "a sound loop", sound.IsAudio, readSound}) }

// SoundDetail is the Detail of a sound's import.
type SoundDetail struct{}

func readSound(_ context.Context, path string, data []byte, options ImportOptions) (*Import, error) {
	if _, err := sound.Decode(data); err != nil {
		return nil, err
	}
	extension := ".wav"
	if bytes.HasPrefix(data, []byte("OggS")) {
		extension = ".ogg"
	}
	imported := &Import{
		Label:   importLabel(path),
		Summary: "a loop for the sound of " + cmp.Or(options.Loop, "rain"),
		Detail:  SoundDetail{},
	}
	imported.resolve = func(p *Project, _ string) (*Import, error) {
		name := p.freeName("sounds/"+portableStem(path), extension, data)
		apply := func(_ *weather.Document, place *weather.Place) error {
			if options.Loop == "wind" {
				place.Sound.Wind = name
			} else {
				place.Sound.Rain = name
			}
			return nil
		}
		return &Import{Label: imported.Label, assets: []Asset{{name, data}}, apply: apply}, nil
	}
	return imported, nil
}
