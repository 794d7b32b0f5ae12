package cli

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/app/publish"
	"github.com/squall/squall/internal/base/human"
)

func init() {
	register[publishCmd](sharing, 10, "publish", "Write the package that a game ships with.")
}

type publishCmd struct {
	Source  string   `arg:"" help:"A project, a world document or a package."`
	Output  string   `short:"o" required:"" placeholder:"DIR|FILE.zip" help:"Where to write it."`
	Without []string `placeholder:"PART" help:"Parts to leave out: ${parts}."`
	Release string   `placeholder:"ID" help:"Write an earlier release of the project again; see \"squall releases\"."`
}

func (c *publishCmd) Validate() error { return publish.Options{Without: c.Without}.Check() }

func (c *publishCmd) Run(ctx context.Context, env *Env) error {
	source, err := env.openSource(c.Source)
	if err != nil {
		return err
	}
	defer source.Close()
	if c.Release != "" {
		release, err := findRelease(source.Project, c.Source, c.Release)
		if err != nil {
			return err
		}
		return c.write(ctx, env, release)
	}
	if source.Project == nil {
		return c.write(ctx, env, source)
	}
	source.Close() // It is open only for reading.
	return c.writeAndKeep(ctx, env)
}

// writeAndKeep publishes a project, and lists the release in it. A project that cannot be written is still published.
func (c *publishCmd) writeAndKeep(ctx context.Context, env *Env) error {
	p, cannotKeep := project.Open(c.Source)
	if cannotKeep != nil {
		readOnly, err := project.OpenReadOnly(c.Source)
		if err != nil {
			return err
		}
		p = readOnly
	}
	defer env.closeProject(p)
	source := p.Source()
	if err := c.write(ctx, env, source); err != nil {
		return err
	}
	if cannotKeep == nil {
		_, cannotKeep = p.AddRelease(filepath.Base(c.Output), source)
	}
	if cannotKeep != nil {
		env.warnf("the package is not listed among the project's releases: %v", cannotKeep)
	}
	return nil
}

func (c *publishCmd) write(ctx context.Context, env *Env, source *project.Source) error {
	// Each part checks its own files as it is built, so with parts left out they are checked here.
	if len(c.Without) > 0 {
		if err := errors.Join(source.Check()...); err != nil {
			return err
		}
	}
	env.warnAbout(source.World)
	if notice := publish.RuntimeNotice(source.World); notice != "" {
		env.warnf("%s", notice)
	}
	report, finish := env.progress("Publishing")
	built, err := publish.Build(ctx,
		publish.Source{World: source.World, ReadAsset: source.Assets.Read},
		publish.Options{Without: c.Without, Progress: report})
	if err == nil {
		err = built.Write(c.Output)
	}
	finish()
	if err != nil {
		return err
	}
	if notice := built.Notice(); notice != "" {
		env.warnf("%s", notice)
	}
	return env.resultf("Published %s: %s, %s", c.Output, human.Count(len(built.Files()), "file"), human.Size(built.Size()))
}
