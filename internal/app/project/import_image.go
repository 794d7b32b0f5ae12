package project

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
	"github.com/squall/squall/weather/particle"
)

func init() { registerImporter(importer{6, "a PNG for an emitter", sprite.IsPNG, readImage}) }

// ImageDetail is the Detail of a picture's import, which holds a pointer to it.
type ImageDetail struct {
	// Emitter may be set, before the import is applied, to the index of the place's emitter
	// that is to show the picture. Otherwise an emitter is added.
	Emitter *int
}

func readImage(_ context.Context, path string, data []byte, _ ImportOptions) (*Import, error) {
	picture, err := sprite.Decode(data)
	if err != nil {
		return nil, err
	}
	detail := &ImageDetail{}
	size := picture.Bounds().Size()
	imported := &Import{
		Label:   importLabel(path),
		Summary: fmt.Sprintf("a picture of %d × %d pixels for an emitter", size.X, size.Y),
		Detail:  detail,
	}
	stem := portableStem(path)
	imported.resolve = func(p *Project, _ string) (*Import, error) {
		name := p.freeName("images/"+stem, ".png", data)
		apply := func(_ *weather.Document, place *weather.Place) error { return detail.setImage(place, stem, name) }
		return &Import{Label: imported.Label, assets: []Asset{{name, data}}, apply: apply}, nil
	}
	return imported, nil
}

// setImage gives a file to the chosen emitter, or to a new one, which gets the id if that is free.
func (d *ImageDetail) setImage(place *weather.Place, id, file string) error {
	index := len(place.Emitters)
	switch {
	case d.Emitter == nil:
		e := weather.NewEmitter()
		if !slices.ContainsFunc(place.Emitters, func(other weather.Emitter) bool { return param.Fold(other.ID) == param.Fold(id) }) {
			e.ID = id
		}
		place.Emitters = append(place.Emitters, e)
	case *d.Emitter >= index:
		return errors.New("the emitter was removed while its picture was being read; select another and import it again")
	default:
		index = *d.Emitter
	}
	e := &place.Emitters[index]
	if e.Image == nil {
		e.Image = &particle.Image{File: file, Columns: 1, Rows: 1}
	} else {
		e.Image.File = file // a sheet that has been repainted keeps its grid
	}
	return nil
}
