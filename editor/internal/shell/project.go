package shell

import (
	"context"
	"errors"
	"path/filepath"
	"strings"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/internal/app/project"
)

// Folder is where file dialogs start: beside the project, or "" for the scratch project.
func (sh *Shell) Folder() string {
	if snapshot := sh.Session.Snapshot(); !snapshot.Scratch {
		return filepath.Dir(snapshot.Path)
	}
	return ""
}

// WithSaved runs an action on the saved world, first offering to save any unsaved steps.
// verb, such as "Publish", names the action on the buttons.
func (sh *Shell) WithSaved(verb string, action func(*project.Source)) {
	s := sh.Session
	run := func() { action(s.Project().Source()) }
	if !s.Snapshot().Unsaved {
		run()
		return
	}
	dialogs.Ask(sh.Window, "Save first?", verb+" uses the saved world, and you have unsaved steps.",
		dialogs.Cancel,
		dialogs.Answer{Label: verb + " without them", Run: run},
		dialogs.Answer{
			Label: "Save and " + strings.ToLower(verb),
			Run: func() {
				if s.Save() {
					run()
				}
			},
		})
}

// OnImport offers each file that [Shell.Import] has read to a part that can show it first. A part
// that returns true has taken it over, and may finish with [Shell.ApplyImport].
func (sh *Shell) OnImport(offer func(path string, imported *project.Import, err error) bool) {
	sh.importers = append(sh.importers, offer)
}

// Read reads a file for import off the UI thread, with progress and Cancel. If it is cancelled, done is not called.
func (sh *Shell) Read(path string, options project.ImportOptions, done func(*project.Import, error)) {
	verb := "Reading "
	if options.Convert {
		verb = "Converting "
	}
	options.Tools = sh.Session.Preferences().Tools
	session.Load(sh.Session, verb+filepath.Base(path), func(ctx context.Context, progress func(float64)) (*project.Import, error) {
		options.Progress = progress
		return project.ReadImport(ctx, path, options)
	}, func(imported *project.Import, err error) {
		if !errors.Is(err, context.Canceled) {
			done(imported, err)
		}
	})
}

// Import reads a file of any kind, off the UI thread, and adds it to the project as one step.
func (sh *Shell) Import(path string) {
	sh.Read(path, project.ImportOptions{Projects: true}, func(imported *project.Import, err error) {
		for _, offer := range sh.importers {
			if offer(path, imported, err) {
				return
			}
		}
		if err != nil {
			sh.Session.Fail("Cannot import", err)
			return
		}
		sh.ApplyImport(imported)
	})
}

// ApplyImport adds what was read to the place shown or to its new one, off the UI thread, and shows any warnings.
func (sh *Shell) ApplyImport(imported *project.Import) {
	sh.ApplyImportTo(sh.Session.Place().ID, imported, func() {})
}

// ApplyImportTo is [Shell.ApplyImport] for any place. It calls done if all went well.
func (sh *Shell) ApplyImportTo(place string, imported *project.Import, done func()) {
	s := sh.Session
	p := s.Project()
	s.RunLocked(imported.Label, func(ctx context.Context, _ func(float64)) error {
		return p.Import(ctx, imported, place)
	}, func(err error) {
		if err != nil {
			s.Fail("Cannot import", err)
			return
		}
		if imported.NewPlace != "" {
			s.Select(session.Object{Place: imported.NewPlace})
		}
		s.Say(strings.TrimSuffix("Imported "+imported.Summary+". "+imported.Note, ". "))
		done()
		if len(imported.Warnings) > 0 {
			dialogs.Ask(sh.Window, "Imported, with warnings", strings.Join(imported.Warnings, "\n"))
		}
	})
}

// FileName is the name that file dialogs offer: the project's, or for the scratch project the world's.
func (sh *Shell) FileName() string {
	if snapshot := sh.Session.Snapshot(); !snapshot.Scratch || snapshot.World.Name() == "" {
		return snapshot.Name()
	}
	return sh.Session.World().Name()
}
