// Package speaker plays sound on the default audio device, if there is one.
package speaker

import (
	"io"
	"sync"
	"time"

	"github.com/ebitengine/oto/v3"

	"github.com/squall/squall/internal/app/sound"
)

// latency is long enough to ride out a slow frame of software rendering.
const latency = 100 * time.Millisecond

// Speaker plays one stream, and starts muted. Use it from one goroutine, and one at a time.
type Speaker struct {
	source io.Reader
	player *oto.Player
}

// New returns a muted speaker for source, such as a [sound.Player]. It does not touch the device.
func New(source io.Reader) *Speaker { return &Speaker{source: source} }

// Unmute starts the sound, and reports whether there is a device to play it on.
func (s *Speaker) Unmute() (audible bool) {
	context := device()
	if context == nil || context.Resume() != nil {
		return false
	}
	if s.player == nil {
		s.player = context.NewPlayer(s.source)
		s.player.SetBufferSize(int(latency.Seconds()*sound.SampleRate) * sound.FrameBytes)
	}
	s.player.Play()
	return true
}

// Mute stops the sound. A muted speaker uses no processor time, and needs no closing.
func (s *Speaker) Mute() {
	if s.player != nil {
		s.player.Pause()
		_ = device().Suspend() // fails only if the device has gone, which is as quiet
	}
}

// device returns nil if there is none. The library allows one try in a process.
var device = sync.OnceValue(func() *oto.Context {
	context, ready, err := oto.NewContext(&oto.NewContextOptions{
		SampleRate: sound.SampleRate, ChannelCount: 2, Format: oto.FormatFloat32LE, BufferSize: latency,
	})
	if err != nil {
		return nil
	}
	<-ready
	return context
})
