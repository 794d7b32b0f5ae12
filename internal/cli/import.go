package cli

import (
	"context"

	"github.com/squall/squall/internal/project"
)

func init() {
	register[importCmd](editing, 30, "import", "Bring a file into a project, as one step that can be undone.")
}

type importCmd struct {
	Project string      `arg:"" help:"The project to change."`
	File    string      `arg:"" help:"A world document, a volume, a glTF scene, weather records or a sound loop."`
	Place   string      `placeholder:"ID" help:"The place to import into; by default the first."`
	Records recordFlags `embed:"" group:"For weather records that leave something open:"`
}

func (c *importCmd) Run(ctx context.Context, env *Env) error {
	records, err := c.Records.options(env)
	if err != nil {
		return err
	}
	return env.withProject(project.OpenForCommand, c.Project, func(p *project.Project) error {
		report, finish := env.progress("Reading")
		imported, err := project.ReadImport(ctx, c.File, project.ImportOptions{Progress: report, Records: records})
		finish()
		if err != nil {
			return err
		}
		before := p.Snapshot().Revision
		if err := p.Import(ctx, imported, c.Place); err != nil {
			return err
		}
		for _, warning := range imported.Warnings {
			env.warnf("%s", oneLine(warning))
		}
		if p.Snapshot().Revision == before {
			return env.resultf("Nothing changed: %s already has what is in %s", c.Project, c.File)
		}
		return env.resultf("Imported %s", imported.Summary)
	})
}
