package cli

import (
	"context"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// openSource opens a SOURCE, and says so if it leaves unsaved steps out. The caller closes it.
func (e *Env) openSource(path string) (*project.Source, error) {
	source, err := project.OpenSource(path)
	if err != nil {
		return nil, err
	}
	if source.Project != nil {
		e.passOnNotices(source.Project)
	}
	if source.Unsaved() {
		e.warnf(`%s has unsaved steps, which are left out; keep them with "squall save %[1]s"`, path)
	}
	return source, nil
}

// placeSampler returns the sampler of a place, with the files that it needs already read.
// Shelter is baked only for a caller that will ask about a point; a package comes with its own.
func placeSampler(source *project.Source, place string, forPoint bool) (*weather.Sampler, error) {
	world, err := source.World.With(weather.WithAssets(source.Assets.Read))
	if err != nil {
		return nil, err
	}
	if forPoint && source.Package == nil {
		world, err = source.Assets.Sheltered(context.Background(), world, place)
		if err != nil {
			return nil, err
		}
	}
	return world.Sampler(place)
}

// withProject runs use on a project that open has opened, and closes it.
func (e *Env) withProject(open func(string) (*project.Project, error), path string, use func(*project.Project) error) error {
	p, err := open(path)
	if err != nil {
		return err
	}
	defer e.passOnNotices(p) // after closing, which waits for a backup that may leave one
	defer e.closeProject(p)
	return use(p)
}

// closeProject only warns, since whatever was done is already on disk.
func (e *Env) closeProject(p *project.Project) {
	if err := p.Close(); err != nil {
		e.warnf("%v", err)
	}
}

func (e *Env) passOnNotices(p *project.Project) {
	for _, notice := range p.Snapshot().Notices {
		e.warnf("%s", notice)
	}
}

// warnAbout prints the world's warnings, and returns how many there are.
func (e *Env) warnAbout(world *weather.World) int {
	warnings := world.Warnings(weather.Seconds(e.Now()))
	for _, warning := range warnings {
		e.warnf("%s", warning)
	}
	return len(warnings)
}

// openSampler closes the source before anything is printed, so that a slow reader does not lock a project.
func (e *Env) openSampler(path, place string, withShelter bool) (*weather.Sampler, error) {
	source, err := e.openSource(path)
	if err != nil {
		return nil, err
	}
	defer source.Close()
	return placeSampler(source, place, withShelter)
}
