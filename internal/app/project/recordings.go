package project

import (
	"fmt"
	"slices"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/recording"
)

// recordings keeps the files that worlds play, parsed, for as long as they stay the same.
type recordings struct {
	logChanges int
	version    string
	option     weather.Option
}

// withRecordings gives a world the recordings that it plays. The caller holds the lock, and must not be
// in a callback of the store, which this reads.
func (p *Project) withRecordings(l loaded) (loaded, error) {
	version := fmt.Sprint(p.recordings.logChanges, l.state.Assets)
	if l.recordings == version {
		return l, nil
	}
	if p.recordings.version != version {
		p.recordings.version = version
		p.recordings.option = weather.WithAssets(p.liveAssets(l.state).Read)
	}
	world, err := l.world.With(p.recordings.option)
	if err != nil {
		return l, err
	}
	l.world = world
	l.recordings = version
	return l, nil
}

// renewRecordings brings every world that the project holds up to date with its recordings and logs.
// One that cannot be read plays as an empty one, so that the author can still open the project and replace it.
func (p *Project) renewRecordings() {
	worlds := []*loaded{&p.saved, &p.current} // the current one last, since its recordings are the ones to keep
	if p.gesture != nil && p.gesture.preview.world != nil {
		worlds = append(worlds, &p.gesture.preview)
	}
	for _, l := range worlds {
		next, err := p.withRecordings(*l)
		if err != nil {
			notice := fmt.Sprintf("A recording does not play: %v", err)
			if !slices.Contains(p.notices, notice) {
				p.notices = append(p.notices, notice)
			}
			p.recordings.option = weather.WithAssets(func(string) ([]byte, error) { return recording.Recording{}.JSON() })
			next, _ = p.withRecordings(*l) // An empty recording suits any world.
		}
		*l = next
	}
}
