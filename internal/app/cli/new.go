package cli

import (
	"strings"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/app/project"
)

func init() { register[newCmd](editing, 20, "new", "Create a project. It never overwrites.") }

type newCmd struct {
	Project  string `arg:"" help:"The file to create, such as harbour.squall."`
	Template string `default:"village" placeholder:"NAME" help:"What to start from: ${templates}. The default is the first."`
}

func templateNames() string {
	var names []string
	for _, template := range assets.Templates() {
		names = append(names, template.Name)
	}
	return strings.Join(names, ", ")
}

func (c *newCmd) Run(env *Env) error {
	document, err := assets.TemplateWorld(c.Template)
	if err != nil {
		return usageError{err}
	}
	p, err := project.CreateFromTemplate(c.Project, document)
	if err != nil {
		return err
	}
	env.closeProject(p)
	return env.resultf("Created %s", c.Project)
}
