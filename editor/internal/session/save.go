package session

import "path/filepath"

// Save makes the current world the saved one, and reports whether that worked. It is as quick as
// an edit: the project copies its backup in the background.
func (s *Session) Save() bool {
	message := "Saved " + s.snapshot.Path
	if s.snapshot.Scratch {
		message = "Saved in the scratch project. Save As gives it a name and a folder."
	}
	return s.command("Cannot save", message, s.project.Save)
}

// SaveAs saves into a copy of the project, replacing any file there, and carries on in the copy.
// The copying is done off the UI thread. It is finished even if the user opens another project or quits.
func (s *Session) SaveAs(path string) {
	s.CancelGesture()
	p := s.project
	s.Write("Saving "+filepath.Base(path), func() error {
		return p.SaveAs(path, true)
	}, func(err error) {
		if err != nil {
			s.Fail("Cannot save", err)
			return
		}
		s.Say("Saved " + path)
		s.remember()
	})
}
