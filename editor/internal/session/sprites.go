package session

import (
	"context"

	"github.com/squall/squall/viewport/sprite"
)

type sprites struct {
	shown   *sprite.Atlas
	key     string // the name and the hash of each file in shown
	loading bool
}

// loadSprites loads the images of the place's emitters off the UI thread, until the right ones are shown.
func (s *Session) loadSprites() {
	files, assets, owner, key := sprite.Files(s.Place().Emitters), s.snapshot.Assets, s.project, ""
	for _, file := range files {
		key += file + ":" + assets.Hash(file) + ":"
	}
	if key == s.sprites.key || s.sprites.loading {
		return
	}
	s.sprites.loading = true
	var loaded *sprite.Atlas
	s.Run("Loading the emitters' images", func(context.Context, func(float64)) (err error) {
		loaded, err = sprite.Load(files, assets.Read)
		return err
	}, func(err error) {
		if s.project != owner {
			return
		}
		s.sprites = sprites{shown: loaded, key: key}
		s.Fail("Cannot show an emitter's image", err)
		s.loadSprites()
		s.Announce(Display)
	})
}
