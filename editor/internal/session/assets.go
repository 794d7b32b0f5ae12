package session

import (
	"context"
	"errors"
	"fmt"

	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/sprite"
)

// A resource is something that the viewport draws with, loaded off the UI thread.
// A key names its content, whatever the files are called.
type resource[T any] struct {
	shown     *T
	shownKey  string
	task      *Task // nil unless it is loading
	taskKey   string
	cancelled bool // the user cancelled the loading of shownKey, so shown is nil
}

// want loads the content that key names, unless that is shown or on its way. It gives up on any other.
func (r *resource[T]) want(s *Session, key, name string, read func(context.Context) (*T, error)) {
	if r.task != nil && r.taskKey == key {
		return
	}
	if r.task != nil {
		r.task.Cancel()
		r.task = nil
	}
	if key == r.shownKey {
		return
	}
	var task *Task
	task = Load(s, "Loading "+name, func(ctx context.Context, _ func(float64)) (*T, error) {
		return read(ctx)
	}, func(loaded *T, err error) {
		if r.task != task {
			return
		}
		*r = resource[T]{shown: loaded, shownKey: key, cancelled: errors.Is(err, context.Canceled)}
		if r.cancelled {
			s.Say("Stopped loading " + name + ". View > Resume Loading carries on.")
		}
		s.Fail("Cannot show "+name, err)
		s.announce(AssetsLoaded)
	})
	r.task = task
	r.taskKey = key
}

// forgetCancelled lets want try again.
func (r *resource[T]) forgetCancelled() {
	if r.cancelled {
		r.cancelled = false
		r.shownKey = ""
	}
}

// Scene returns the scene of the place shown. While another loads it is the last one.
// It is nil at first, and if loading failed or was cancelled.
func (s *Session) Scene() *scene.Scene { return s.scene.shown }

// SceneLoading reports whether [Session.Scene] is about to change.
func (s *Session) SceneLoading() bool { return s.scene.task != nil }

// LoadingCancelled reports whether the viewport lacks something because the user cancelled its loading.
func (s *Session) LoadingCancelled() bool { return s.scene.cancelled || s.sprites.cancelled }

// ResumeLoading loads whatever the user cancelled.
func (s *Session) ResumeLoading() {
	s.scene.forgetCancelled()
	s.sprites.forgetCancelled()
	s.loadScene()
	s.loadSprites()
}

func (s *Session) loadScene() {
	settings := s.Place().Scene
	assets := s.snapshot.Assets
	key := fmt.Sprintln(assets.Hash(settings.File), settings.Scale, settings.Floor, settings.Parts)
	s.scene.want(s, key, "the scene", func(ctx context.Context) (*scene.Scene, error) {
		return assets.Scene(ctx, settings)
	})
}

func (s *Session) loadSprites() {
	files := sprite.Files(s.Place().Emitters)
	assets := s.snapshot.Assets
	key := ""
	for _, file := range files {
		key += fmt.Sprintln(file, assets.Hash(file))
	}
	s.sprites.want(s, key, "the emitters' images", func(context.Context) (*sprite.Atlas, error) {
		return sprite.Load(files, assets.Read)
	})
}
