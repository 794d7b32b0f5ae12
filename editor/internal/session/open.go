package session

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

const maxRecent = 10

// OpenLast opens the project that was open last, or else the scratch project. If the last one
// cannot be opened, it returns that project's path and why, and err is nil if the scratch one could.
func (s *Session) OpenLast() (skipped string, why, err error) {
	if len(s.prefs.Recent) > 0 && !s.prefs.InScratch {
		skipped = s.prefs.Recent[0]
		if why = s.Open(skipped); why == nil {
			return "", nil, nil
		}
	}
	return skipped, why, s.OpenScratch()
}

// OpenScratch opens the scratch project, which starts as the first template.
func (s *Session) OpenScratch() error {
	if s.project != nil && s.snapshot.Scratch {
		return nil
	}
	document, err := s.template(assets.Templates()[0].Name)
	if err != nil {
		return err
	}
	return s.adopt(project.OpenScratch(s.options.Folder, document))
}

// Open opens a project in place of the current one, which stays open if that fails.
func (s *Session) Open(path string) error {
	if s.project != nil && sameFile(path, s.snapshot.Path) {
		return nil
	}
	return s.adopt(project.Open(path))
}

// OpenReadOnly opens a project that can be looked at, and edited after [Session.SaveAs].
func (s *Session) OpenReadOnly(path string) error { return s.adopt(project.OpenReadOnly(path)) }

// Create makes a project from a template, and opens it. It never overwrites.
func (s *Session) Create(path, template string) error {
	document, err := s.template(template)
	if err != nil {
		return err
	}
	return s.adopt(project.Create(path, document))
}

// template returns a template's world with its turns anchored at the present, so that they show half made.
func (s *Session) template(name string) ([]byte, error) {
	data, err := assets.TemplateWorld(name)
	if err != nil {
		return nil, err
	}
	document, err := weather.Parse(data)
	if err != nil {
		return nil, err
	}
	for i := range document.Places {
		if w := &document.Places[i].Weather; w.Target != "" {
			w.EpochSeconds = s.present()
		}
	}
	world, err := weather.New(document)
	if err != nil {
		return nil, err
	}
	return world.JSON(), nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

func (s *Session) adopt(p *project.Project, err error) error {
	if err != nil {
		return err
	}
	closing := s.closeProject()
	s.project, s.snapshot, s.gesture, s.scenes, s.sprites, s.unweathered = p, p.Snapshot(), nil, scenes{}, sprites{}, false
	s.document = s.World().Document()
	p.Watch(func() { s.Post(s.sync) })
	if s.message = ""; p.Restored() {
		s.message, s.problem = "Restored your unsaved steps. Save keeps them; Discard returns to the saved world.", false
	}
	s.recall()
	s.enterPlace()
	s.noteRecent()
	s.Announce(Any)
	s.Run("", func(context.Context, func(float64)) error { return p.Verify() },
		func(err error) { s.Fail("The project is damaged", err) })
	s.Warn(closing)
	s.tellNotices(0)
	return nil
}

// tellNotices shows what the project has to say, such as that it was repaired, from the given notice on.
func (s *Session) tellNotices(from int) {
	if notices := s.snapshot.Notices; len(notices) > from {
		s.Fail("About this project", errors.New(strings.Join(notices[from:], "\n\n")))
	}
}

func (s *Session) noteRecent() {
	if s.prefs.InScratch = s.snapshot.Scratch; !s.snapshot.Scratch {
		others := slices.DeleteFunc(s.prefs.Recent, func(path string) bool { return path == s.snapshot.Path })
		s.prefs.Recent = slices.Insert(others[:min(len(others), maxRecent-1)], 0, s.snapshot.Path)
	}
	s.savePreferences()
}

func (s *Session) closeProject() error {
	if s.project == nil {
		return nil
	}
	s.Announce(Leaving)
	for _, task := range s.tasks {
		task.Cancel()
	}
	s.working.Wait()
	s.remember()
	return s.project.Close()
}

// Close cancels work in progress, waits for it, and closes the project. Nothing is posted afterwards.
func (s *Session) Close() error {
	if s.closed.Swap(true) {
		return nil
	}
	s.subscribers = nil
	return s.closeProject()
}
