package cli

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/alecthomas/kong"
)

func init() {
	register[openCmd](editing, 10, "open", `Open the editor. The word "open" may be left out.`, `default:"withargs"`)
}

type openCmd struct {
	Project string `arg:"" optional:"" help:"The project to open."`
}

// checkFirstWord refuses a mistyped command, which would otherwise be taken for a project to open.
// It is a bare word that names neither a command nor a file.
func checkFirstWord(args []string, commands []*kong.Node) error {
	if len(args) == 0 || args[0] == "" || args[0][0] == '-' || strings.ContainsAny(args[0], `./\`) {
		return nil
	}
	var names []string
	for _, command := range commands {
		names = append(names, command.Name)
	}
	if _, err := os.Stat(args[0]); err == nil || slices.Contains(names, args[0]) {
		return nil
	}
	return fmt.Errorf("%q is neither a command nor a file; the commands are %s", args[0], strings.Join(names, ", "))
}

func (c *openCmd) Run(env *Env) error {
	if env.OpenEditor == nil {
		return errors.New(`this build has no editor, because it was made without cgo; build one with "make build"`)
	}
	return env.OpenEditor(c.Project)
}
