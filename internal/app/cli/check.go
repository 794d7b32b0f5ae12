package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/squall/squall/internal/base/human"
)

func init() { register[checkCmd](looking, 10, "check", "Report every error and warning.") }

type checkCmd struct {
	Source string `arg:"" help:"A project, a world document or a package."`
}

func (c *checkCmd) Run(ctx context.Context, env *Env) error {
	source, err := env.openSource(c.Source)
	if err != nil {
		return err
	}
	defer source.Close()
	warnings := env.warnAbout(source.World)
	if problems := source.Check(); len(problems) > 0 {
		return fmt.Errorf("%s has %s:\n%w", c.Source, human.Count(len(problems), "error"), errors.Join(problems...))
	}
	for _, warning := range source.SceneWarnings(ctx) {
		env.warnf("%s", warning)
		warnings++
	}
	return env.resultf("%s is valid: %s, %s", c.Source, human.Count(len(source.World.Places()), "place"), human.Count(warnings, "warning"))
}
