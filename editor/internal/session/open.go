package session

import (
	"context"
	"errors"
	"os"
	"slices"
	"strings"
	"sync"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
)

const maxRecent = 10

// OpenLast opens the project that was open last, or else the scratch project. If the last one cannot
// be opened, skipped is its path and why is the reason. err is set only if no project could be opened.
func (s *Session) OpenLast() (skipped string, why, err error) {
	if len(s.prefs.Recent) > 0 && !s.prefs.InScratch {
		skipped = s.prefs.Recent[0]
		why = s.Open(skipped)
		if why == nil {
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
	return s.open(func() (*project.Project, error) { return project.OpenScratch(s.options.Folder, document) })
}

// Open opens a project in place of the current one, which stays open if that fails.
func (s *Session) Open(path string) error {
	if s.project != nil && sameFile(path, s.snapshot.Path) {
		return nil
	}
	return s.open(func() (*project.Project, error) { return project.Open(path) })
}

// OpenReadOnly opens a project that can be looked at, and edited after [Session.SaveAs].
func (s *Session) OpenReadOnly(path string) error {
	return s.open(func() (*project.Project, error) { return project.OpenReadOnly(path) })
}

// Create makes a project from a template, and opens it. It never overwrites.
func (s *Session) Create(path, template string) error {
	document, err := s.template(template)
	if err != nil {
		return err
	}
	return s.open(func() (*project.Project, error) { return project.CreateFromTemplate(path, document) })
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
			w.EpochSeconds = s.nowRounded()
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

// open shows the project that openFile returns, in place of the current one.
func (s *Session) open(openFile func() (*project.Project, error)) error {
	s.closing.Wait() // a project that was left a moment ago may be the one that is wanted
	p, err := openFile()
	if err != nil {
		return err
	}
	if s.project != nil {
		s.closeInBackground()
	}
	s.project = p
	s.snapshot = p.Snapshot()
	s.document = s.World().Document()
	s.gesture = nil
	s.scene = resource[scene.Scene]{}
	s.sprites = resource[sprite.Atlas]{}
	s.unweathered = false
	s.message = ""
	s.problem = false
	if p.Restored() {
		s.message = "Restored your unsaved steps. Save keeps them; Discard returns to the saved world."
	}
	p.Watch(func() { s.Post(s.sync) })
	s.recall()
	s.enterPlace()
	s.noteRecent()
	s.announce(projectReplaced)
	s.verify()
	s.tellNotices(0)
	return nil
}

// verify reads the whole project in the background, and tells of any damage.
func (s *Session) verify() {
	p := s.project
	s.Run("", func(ctx context.Context, _ func(float64)) error {
		return p.Verify(ctx)
	}, func(err error) {
		s.Fail("The project is damaged", err)
	})
}

// tellNotices shows what the project has to say, such as that it was repaired, from the given notice on.
func (s *Session) tellNotices(from int) {
	if notices := s.snapshot.Notices; len(notices) > from {
		s.Fail("About this project", errors.New(strings.Join(notices[from:], "\n\n")))
	}
}

// noteRecent records that the project shown is the one to open at the next start.
func (s *Session) noteRecent() {
	s.prefs.InScratch = s.snapshot.Scratch
	if !s.snapshot.Scratch {
		others := slices.DeleteFunc(s.prefs.Recent, func(path string) bool { return path == s.snapshot.Path })
		others = others[:min(len(others), maxRecent-1)]
		s.prefs.Recent = slices.Insert(others, 0, s.snapshot.Path)
	}
	s.savePreferences()
}

// leaveProject cancels the open project's tasks. It returns a function, for any goroutine, that
// waits for them and closes the project.
func (s *Session) leaveProject() (closeProject func() error) {
	s.announce(SelectionLeaving)
	s.cancelTasks()
	p := s.project
	writeMemory := s.memoryWriter()
	working := s.working
	s.working = &sync.WaitGroup{}
	return func() error {
		working.Wait()
		writeMemory()
		return p.Close()
	}
}

// closeInBackground closes the open project off the UI thread, since that may wait for a save or compact the file.
func (s *Session) closeInBackground() {
	closeProject := s.leaveProject()
	s.closing.Add(1)
	s.Write("", func() error {
		defer s.closing.Done()
		return closeProject()
	}, s.Warn)
}

// Close cancels the work that can be cancelled, waits for any that is writing, and closes the project.
// Nothing is posted afterwards, so it returns the errors of those writes itself.
func (s *Session) Close() error {
	if s.closed.Swap(true) || s.project == nil {
		return nil
	}
	s.subscribers = nil
	closeProject := s.leaveProject()
	err := closeProject()
	for _, task := range s.tasks {
		if task.Cancel == nil {
			err = errors.Join(err, task.err)
		}
	}
	if last := s.project.Snapshot(); last.Path != s.snapshot.Path { // a Save As ended meanwhile
		s.snapshot = last
		s.noteRecent()
	}
	return err
}
