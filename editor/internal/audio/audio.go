// Package audio plays the weather's sound in the editor, and has the Sound section of Details.
package audio

import (
	"context"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/speaker"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/internal/app/sound"
	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/weather"
)

// listener stands at the camera, and tells the player what it hears.
type listener struct {
	session *session.Session
	player  *sound.Player
	speaker *speaker.Speaker
	on      bool

	heard     *weather.Sampler // the session's, from which the next two were made
	sheltered *weather.Sampler
	loops     sound.Loops
	loopsKey  [2]string
	preparing bool
}

// Install adds the sound switch, which is off whenever the editor starts, and the Sound section.
func Install(sh *shell.Shell) {
	s := sh.Session
	l := &listener{session: s, player: sound.NewPlayer()}
	l.speaker = speaker.New(l.player)
	command := sh.AddCommand(shell.Command{Menu: "Play", Group: 30, Label: "Sound", Keys: "M", Run: l.toggle, Checked: func() bool { return l.on }})
	button := sh.Button(command, ui.IconMuted)
	sh.AddToBar(shell.ViewRight, button)
	s.Subscribe(session.Prefs, func() { button.SetIcon(map[bool]ui.Icon{false: ui.IconMuted, true: ui.IconSound}[l.on]) })
	s.Subscribe(session.Playback, func() { l.hear(false) })
	s.Subscribe(session.Tick|session.World|session.Selection|session.Camera, func() { l.hear(s.Playing()) })
	sh.OnClose(l.speaker.Mute)
	sh.AddSection(shell.Section{Title: "Sound", Order: 120, Folded: true, Build: section{sh, l}.build})
}

func (l *listener) toggle() {
	if l.on {
		l.on = false
		l.speaker.Mute()
	} else if l.on = l.speaker.Unmute(); !l.on {
		l.session.Say("There is no audio device, so the weather stays silent.")
	}
	l.hear(false)
	l.session.Announce(session.Prefs)
}

// hear passes on the present moment. running says that the playhead ran here, and did not jump.
func (l *listener) hear(running bool) {
	if !l.on {
		return
	}
	s := l.session
	l.prepare()
	right, _, _ := s.Camera().Axes()
	l.player.Hear(sound.Moment{
		Sampler: l.sheltered, Time: s.Playhead(), Playing: running,
		Listener: graphics.Widen(s.Camera().Eye), Right: graphics.Widen(right), Loops: l.loops,
	})
}

// prepare attaches the shelter and decodes the loops off the UI thread. Meanwhile the last ones play on.
func (l *listener) prepare() {
	s := l.session
	if l.heard == s.Sampler() || l.preparing {
		return
	}
	l.heard, l.preparing = s.Sampler(), true
	world, assets, id, names := s.World(), s.Snapshot().Assets, s.Place().ID, s.Place().Sound
	key, loops := [2]string{assets.Hash(names.Rain), assets.Hash(names.Wind)}, l.loops
	stale := key != l.loopsKey
	var sampler *weather.Sampler
	s.Run("", func(context.Context, func(float64)) error {
		sheltered, err := assets.Sheltered(world, id)
		if err == nil {
			sampler, err = sheltered.Sampler(id)
		}
		if err == nil && stale {
			loops, err = sound.LoadLoops(names, assets.Read)
		}
		return err
	}, func(err error) {
		l.sheltered, l.loops, l.loopsKey, l.preparing = sampler, loops, key, false
		s.Warn(err)
		l.hear(s.Playing())
	})
}
