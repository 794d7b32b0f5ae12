package session

import (
	"context"
	"slices"

	"github.com/squall/squall/viewport"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// Frame returns what the viewport should show now, apart from its size and overlay.
func (s *Session) Frame() viewport.Frame {
	f := viewport.Frame{
		Scene: s.Scene(), Sprites: s.sprites.shown, Weather: s.pictured(), Time: s.Playhead(), Camera: s.Camera(), Quality: s.Quality(),
		ReducedMotion: s.prefs.ReducedMotion, NoFlashes: s.prefs.NoFlashes,
		Unweathered: s.unweathered, ShowShelter: s.memory.ShowShelter,
	}
	switch f.Motion = f.Time; {
	case s.clock.playing:
		f.Speed = s.Speed()
	case s.prefs.Animate:
		f.Motion += s.elapsed()
	}
	for _, o := range s.memory.Hidden {
		switch {
		case o.Place != s.Place().ID:
		case o.Kind == Place:
			f.Hidden.Scene = true
		case o.Kind == Volume:
			f.Hidden.Volumes = append(f.Hidden.Volumes, o.Index)
		case o.Kind == Emitter:
			f.Hidden.Emitters = append(f.Hidden.Emitters, o.Index)
		}
	}
	return f
}

// Moving reports whether the picture changes by itself. While it does not, the viewport is idle.
func (s *Session) Moving() bool {
	if s.clock.playing || !s.prefs.Animate || s.prefs.ReducedMotion {
		return s.clock.playing
	}
	sample := s.pictured().At(s.Playhead())
	return sample.Look.Rain > 0 || sample.Look.Snow > 0 || sample.Look.Dust > 0 || len(sample.Emitters) > 0 ||
		slices.ContainsFunc(sample.Volumes, func(v weather.VolumeSample) bool { return v.Intensity > 0 })
}

// Camera returns the camera of the place shown.
func (s *Session) Camera() viewport.Camera {
	if camera, moved := s.memory.Cameras[s.Place().ID]; moved {
		return camera
	}
	return viewport.CameraOf(s.Scene())
}

// SetCamera moves the camera of the place shown. The project remembers it.
func (s *Session) SetCamera(camera viewport.Camera) {
	s.setCamera(s.Place().ID, camera)
	s.Announce(Camera)
}

// ResetCamera returns to the scene's own view.
func (s *Session) ResetCamera() {
	delete(s.memory.Cameras, s.Place().ID)
	s.rememberSoon()
	s.Announce(Camera)
}

// Unweathered reports whether the viewport shows the look as authored, for comparison.
func (s *Session) Unweathered() bool { return s.unweathered }

// SetUnweathered shows the look as authored, or the weather again.
func (s *Session) SetUnweathered(on bool) {
	s.unweathered = on
	s.Announce(Display)
}

// ShowsShelter reports whether the viewport tints what is under cover.
func (s *Session) ShowsShelter() bool { return s.memory.ShowShelter }

// ShowShelter switches that tint.
func (s *Session) ShowShelter(on bool) {
	s.memory.ShowShelter = on
	s.rememberSoon()
	s.Announce(Display)
}

// Quality is the preferred quality, or else the one that suits the graphics driver.
func (s *Session) Quality() weather.Quality {
	switch {
	case s.prefs.Quality != nil:
		return *s.prefs.Quality
	case s.software:
		return weather.Balanced
	}
	return weather.High
}

// SetSoftware tells the session whether the viewport is drawn without a GPU.
func (s *Session) SetSoftware(software bool) {
	s.software = software
	s.Announce(Prefs)
}

// sceneKey says which scene a place shows, whatever the file is called.
type sceneKey struct {
	hash  string
	scale float64
	floor bool
}

type scenes struct {
	shown   *scene.Scene
	key     sceneKey // of shown; no scene has the zero key
	loading bool
}

// Scene returns the scene of the place shown. While another loads it is the last one, and at first nil.
func (s *Session) Scene() *scene.Scene { return s.scenes.shown }

// SceneLoading reports whether [Session.Scene] is about to change.
func (s *Session) SceneLoading() bool { return s.scenes.loading }

// loadScene loads the place's scene off the UI thread, one at a time, until the right one is shown.
func (s *Session) loadScene() {
	wanted, assets, owner := s.Place().Scene, s.snapshot.Assets, s.project
	key := sceneKey{assets.Hash(wanted.File), wanted.Scale, wanted.Floor}
	if key == s.scenes.key || s.scenes.loading {
		return
	}
	s.scenes.loading = true
	var loaded *scene.Scene
	s.Run("Loading the scene", func(context.Context, func(float64)) (err error) {
		loaded, err = assets.Scene(wanted)
		return err
	}, func(err error) {
		if s.project != owner {
			return
		}
		s.scenes = scenes{shown: loaded, key: key}
		s.Fail("Cannot show the scene", err)
		s.loadScene()
		s.Announce(Display)
	})
}
