package cli

import "strings"

func init() { register[exportCmd](editing, 40, "export", "Write the saved world as a document.") }

type exportCmd struct {
	Project string `arg:"" help:"A project, or any other SOURCE."`
	Output  string `short:"o" placeholder:"PATH" help:"Write to this file or folder, with the world's files beside it, and not to standard output."`
}

func (c *exportCmd) Run(env *Env) error {
	source, err := env.openSource(c.Project)
	if err != nil {
		return err
	}
	defer source.Close()
	if c.Output != "" && c.Output != "-" {
		return source.Export(c.Output)
	}
	if assets := source.World.Assets(); len(assets) > 0 {
		env.warnf("the world names %s; to write its files too, use -o PATH", strings.Join(assets, ", "))
	}
	_, err = env.Stdout.Write(source.World.JSON())
	return err
}
