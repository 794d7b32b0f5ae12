package cli

import (
	"errors"
	"fmt"

	"github.com/squall/squall/internal/project"
	"github.com/squall/squall/internal/sound"
	"github.com/squall/squall/viewport/scene/gltf"
	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
)

func init() { register[checkCmd](looking, 10, "check", "Report every error and warning.") }

type checkCmd struct {
	Source string `arg:"" help:"A project, a world document or a package."`
}

func (c *checkCmd) Run(env *Env) error {
	source, err := env.openSource(c.Source)
	if err != nil {
		return err
	}
	defer source.Close()
	warnings := env.warnAbout(source.World)
	problems := source.Verify()
	if len(problems) == 0 { // or a missing file would be reported twice
		problems = checkContents(source)
	}
	if len(problems) > 0 {
		return fmt.Errorf("%s has %s:\n%w", c.Source, counted(len(problems), "error"), errors.Join(problems...))
	}
	return env.resultf("%s is valid: %s, %s", c.Source, counted(len(source.World.Places()), "place"), counted(warnings, "warning"))
}

// checkContents reads each of the world's files as what it is meant to be.
func checkContents(source *project.Source) []error {
	var problems []error
	report := func(err error) {
		if err != nil {
			problems = append(problems, err)
		}
	}
	_, err := source.World.With(weather.WithAssets(source.Assets.Read))
	report(err)
	scenes, sounds := map[string]bool{"": true}, map[weather.Sound]bool{}
	var emitters []weather.Emitter
	for _, place := range source.World.Document().Places {
		if !scenes[place.Scene.File] {
			_, err := gltf.Load(place.Scene.File, place.Scene.Scale, source.Assets.Read)
			report(err)
		}
		if !sounds[place.Sound] {
			_, err := sound.LoadLoops(place.Sound, source.Assets.Read)
			report(err)
		}
		emitters = append(emitters, place.Emitters...)
		scenes[place.Scene.File], sounds[place.Sound] = true, true
	}
	for _, file := range sprite.Files(emitters) {
		_, err := sprite.Load([]string{file}, source.Assets.Read)
		report(err)
	}
	return problems
}
