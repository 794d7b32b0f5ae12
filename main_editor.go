//go:build cgo

package main

import (
	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor"
)

func init() {
	openEditor = func(project string) error {
		m := readMetadata()
		app := fyne.AppMetadata{
			ID:         m.Details.ID,
			Name:       m.Details.Name,
			Version:    m.Details.Version,
			Build:      m.Details.Build,
			Migrations: m.Migrations,
		}
		return editor.Run(editor.Options{Project: project, Metadata: app})
	}
}
