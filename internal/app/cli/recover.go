package cli

import (
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/base/human"
)

func init() {
	register[recoverCmd](history, 60, "recover", "Rescue what is left of a damaged project into a new file.")
}

type recoverCmd struct {
	Project string `arg:"" help:"The damaged project. It and its backup are only read."`
	Output  string `short:"o" placeholder:"FILE" help:"The new project. The default is NAME-recovered.squall."`
}

func (c *recoverCmd) Run(env *Env) error {
	if c.Output == "" {
		c.Output = project.RecoveredPath(c.Project)
	}
	report, err := project.Recover(c.Project, c.Output)
	if err != nil {
		return err
	}
	for _, lost := range report.Lost {
		env.warnf("could not rescue %s", oneLine(lost))
	}
	return env.resultf("Rescued the world, %s, %s and %s into %s",
		human.Count(report.Steps, "step"), human.Count(report.Assets, "asset"), human.Count(report.Releases, "release"), c.Output)
}
