// Squall is a weather editor for games. With no command it opens the editor;
// "squall --help" lists the commands.
package main

import (
	"context"
	_ "embed"
	"os"
	"time"

	"github.com/BurntSushi/toml"

	"github.com/squall/squall/internal/app/cli"
	"github.com/squall/squall/internal/app/publish"
)

// openEditor is set by main_editor.go, which a build without cgo leaves out.
var openEditor func(project string) error

// An installed binary cannot see FyneApp.toml, so it carries a copy.
//
//go:embed FyneApp.toml
var fyneApp string

type metadata struct {
	Details struct {
		ID, Name, Version string
		Build             int
	}
	Migrations map[string]bool
}

func readMetadata() (m metadata) {
	if _, err := toml.Decode(fyneApp, &m); err != nil {
		panic(err) // the file is part of the build
	}
	return m
}

func main() {
	os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Env{
		Stdout:     os.Stdout,
		Stderr:     os.Stderr,
		Now:        time.Now,
		Version:    readMetadata().Details.Version,
		Cache:      publish.UserCache(),
		OpenEditor: openEditor,
	}))
}
