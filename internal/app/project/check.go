package project

import (
	"context"
	"errors"
	"fmt"

	"github.com/squall/squall/internal/app/sound"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/pack"
)

// A FileError says that one of the world's files is not what it is meant to be.
type FileError struct {
	// Path leads to the first key that names the file, as in places[0].scene.
	Path string
	Err  error
}

func (e *FileError) Error() string { return e.Err.Error() }
func (e *FileError) Unwrap() error { return e.Err }

// Check returns every error in a source: those of [Source.Verify], or else those of reading each
// file as a recording, a scene, a sound or a texture. The latter are [weather.Problems] or a [FileError].
func (s *Source) Check() []error {
	problems := s.Verify()
	if len(problems) > 0 {
		return problems // or a missing file would be reported twice
	}
	if _, err := s.World.With(weather.WithAssets(s.Assets.Read)); err != nil {
		problems = append(problems, err)
	}
	return append(problems, checkFiles(s.World, s.Assets.Read, true)...)
}

// checkFiles reads each sound and texture, and perhaps each scene, and returns a [FileError] for any that fails.
func checkFiles(world *weather.World, read func(name string) ([]byte, error), withScenes bool) (problems []error) {
	checkedScenes := map[string]bool{"": true} // The sample village needs no file.
	checkedSounds := map[weather.Sound]bool{}
	checkedTextures := map[string]bool{}
	for i, place := range world.Document().Places {
		report := func(key string, err error) {
			if err != nil && !errors.Is(err, pack.ErrOmitted) {
				problems = append(problems, &FileError{fmt.Sprintf("places[%d].%s", i, key), err})
			}
		}
		if withScenes && !checkedScenes[place.Scene.File] {
			checkedScenes[place.Scene.File] = true
			_, err := gltf.Open(context.Background(), place.Scene.File, read, storedAsItIs)
			report("scene", err)
		}
		if !checkedSounds[place.Sound] {
			checkedSounds[place.Sound] = true
			_, err := sound.LoadLoops(place.Sound, read)
			report("sound", err)
		}
		for j := range place.Emitters {
			for _, file := range sprite.Files(place.Emitters[j : j+1]) {
				if !checkedTextures[file] {
					checkedTextures[file] = true
					_, err := sprite.Load([]string{file}, read)
					report(fmt.Sprintf("emitters[%d]", j), err)
				}
			}
		}
	}
	return problems
}
