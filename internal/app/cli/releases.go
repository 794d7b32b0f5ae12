package cli

import (
	"fmt"
	"strings"
	"time"

	"github.com/squall/squall/internal/app/project"
)

func init() {
	register[releasesCmd](sharing, 15, "releases", "List the worlds that a project has published, oldest first.")
}

type releasesCmd projectArg

// shortID is how much of a release's hash is shown, and is enough to name it.
const shortID = 12

func (c *releasesCmd) Run(env *Env) error {
	return env.withProject(project.OpenReadOnly, c.Project, func(p *project.Project) error {
		releases, err := p.Releases()
		if err != nil {
			return err
		}
		for _, r := range releases {
			if err := env.resultf("%.*s\t%s\t%s", shortID, r.ID, r.Time.UTC().Format(time.RFC3339), oneLine(r.Label)); err != nil {
				return err
			}
		}
		return nil
	})
}

// findRelease returns the release whose ID starts with id, from the project at path.
func findRelease(p *project.Project, path, id string) (*project.Source, error) {
	if p == nil {
		return nil, usagef("%s is not a project, so it has no releases", path)
	}
	releases, err := p.Releases()
	if err != nil {
		return nil, err
	}
	for _, r := range releases {
		if len(id) >= shortID && strings.HasPrefix(r.ID, strings.ToLower(id)) {
			return p.Release(r.ID)
		}
	}
	return nil, fmt.Errorf(`%s has no release %q; "squall releases %[1]s" lists them`, path, id)
}
