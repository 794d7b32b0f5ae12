package problems

import (
	"context"
	"fmt"
	"slices"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// cover warns when nearly all of the level shown is under cover. That level is in memory
// already, so the tab can count its warning without reading the project's files.
type cover struct {
	level   *scene.Scene
	warning string
}

// follow measures the level shown if it is new, off the UI thread, and calls changed when the warning does.
func (c *cover) follow(s *session.Session, changed func()) {
	level := s.Scene()
	if s.Place().Scene.File == "" || s.SceneLoading() {
		level = nil
	}
	if level == c.level {
		return
	}
	set := func(warning string) {
		if level == c.level && warning != c.warning {
			c.warning = warning
			changed()
		}
	}
	c.level = level
	if level == nil {
		set("")
		return
	}
	assets := s.Snapshot().Assets
	settings := s.Place().Scene
	settings.Floor = false // the plain floor would count as open ground
	session.Load(s, "", func(ctx context.Context, _ func(float64)) (string, error) {
		bare, err := assets.Scene(ctx, settings)
		if err != nil {
			return "", err
		}
		return project.CoverWarning(bare), nil
	}, func(warning string, _ error) { set(warning) }) // loading the scene reports any error
}

// problems returns the warning, unless it is among those that are listed.
func (c *cover) problems(s *session.Session, listed []Problem) []Problem {
	path := fmt.Sprintf("places[%d].scene", s.PlaceIndex())
	if c.warning == "" || !s.Place().Shelter.Enabled || slices.ContainsFunc(listed, func(p Problem) bool { return p.Path == path }) {
		return nil
	}
	return []Problem{{Problem: weather.Problem{Path: path, Message: c.warning}}}
}
