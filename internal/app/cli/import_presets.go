package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

func (c *importCmd) validateMerge() error {
	ways := []project.OnClash{project.Refuse, project.Keep, project.Replace, project.Rename}
	switch {
	case !slices.Contains(ways, project.OnClash(c.OnClash)):
		return usagef("--on-clash: %q is not keep, replace or rename", c.OnClash)
	case c.OnClash != "" && !c.Presets:
		return usagef("--on-clash needs --presets")
	case c.Presets && c.Place != "":
		return usagef("presets and values belong to the whole world; leave out --place")
	}
	return nil
}

// mergePresets copies the file's presets and values into the project, as one step.
func (c *importCmd) mergePresets(env *Env) error {
	source, err := env.openSource(c.File)
	if err != nil {
		return err
	}
	from := source.World
	source.Close() // before the project is opened, since they may be the same file
	return env.withProject(project.OpenForCommand, c.Project, func(p *project.Project) error {
		var merged project.Merged
		before := p.Snapshot().Revision
		err := p.Edit(before, "Import presets from "+filepath.Base(c.File), func(document *weather.Document) (err error) {
			merged, err = project.MergePresets(document, from, project.OnClash(c.OnClash))
			return err
		})
		if _, clashed := errors.AsType[project.Clashes](err); clashed {
			return fmt.Errorf("%s: %w. Nothing changed; add --on-clash keep, replace or rename", c.File, err)
		}
		if err != nil {
			return err
		}
		for _, sentence := range merged.Settled {
			env.notef("%s", sentence)
		}
		if p.Snapshot().Revision == before {
			return env.resultf("Nothing changed: %s has no preset or value to add to %s", c.File, c.Project)
		}
		return env.resultf("Imported %s", merged.Summary())
	})
}
