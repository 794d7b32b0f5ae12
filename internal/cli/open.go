package cli

import (
	"errors"
	"os"
	"strings"

	"github.com/alecthomas/kong"
)

func init() {
	register[openCmd](editing, 10, "open", `Open the editor. The word "open" may be left out.`, `default:"withargs"`)
}

type openCmd struct {
	Project string `arg:"" optional:"" help:"The project to open."`
}

// Validate tells a mistyped command from a project: it is a bare word that names no file.
func (c *openCmd) Validate(command *kong.Context) error {
	if c.Project == "" || strings.ContainsAny(c.Project, `./\`) {
		return nil
	}
	if _, err := os.Stat(c.Project); err == nil {
		return nil
	}
	return usagef("%q is neither a command nor a file", c.Project)
}

func (c *openCmd) Run(env *Env) error {
	if env.OpenEditor == nil {
		return errors.New(`this build has no editor, because it was made without cgo; build one with "make build"`)
	}
	return env.OpenEditor(c.Project)
}
