package weather

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"github.com/squall/squall/weather/recording"
)

// WithAssets supplies the files that sampling needs, such as recordings, by their paths in the document.
// The ReadFile method of an [embed.FS] or an [os.Root] fits. Files are read while a world loads, never later.
//
// The option keeps what it has read, so giving the same one to many worlds costs no more than giving it to one.
// If a file changes, make a new option.
func WithAssets(read func(path string) ([]byte, error)) Option {
	a := &assets{read: read, recordings: map[string]recording.Recording{}, tracks: map[string]*recording.Track{}}
	return func(o *options) { o.assets = a }
}

// With returns the same world with more options, such as the assets that it was loaded without. The error is [Problems].
func (w *World) With(more ...Option) (*World, error) {
	o := w.options
	for _, option := range more {
		option(&o)
	}
	if o.presets != nil {
		return checkAndBuild(w.Document(), o)
	}
	return build(w.document(), o) // neither world changes the document, so they can share it
}

// assets reads a world's files, and keeps what is made from them.
type assets struct {
	read func(path string) ([]byte, error)

	mu         sync.Mutex
	recordings map[string]recording.Recording // by path
	tracks     map[string]*recording.Track    // by path and how it is played
}

// maxTracks bounds the tracks that an editing session leaves behind.
const maxTracks = 32

func (a *assets) track(p *Playback) (*recording.Track, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	key := fmt.Sprintf("%q %t %q", p.File, p.Loop, p.Overrides)
	if track := a.tracks[key]; track != nil {
		return track, nil
	}
	r, known := a.recordings[p.File]
	if !known {
		data, err := a.read(p.File)
		if errors.Is(err, fs.ErrNotExist) && p.Live != nil { // nothing has been fetched yet
			return &recording.Track{}, nil
		}
		if err != nil {
			return nil, err
		}
		r, err = recording.Parse(data)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", p.File, err)
		}
		a.recordings[p.File] = r
	}
	track, err := recording.NewTrack(r, p.Mapping(), p.Loop)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", p.File, err)
	}
	if len(a.tracks) >= maxTracks {
		clear(a.tracks)
	}
	a.tracks[key] = track
	return track, nil
}

// loadTracks readies the recording of each place that plays one, if the world has its assets.
func (w *World) loadTracks() error {
	var problems Problems
	w.tracks = map[*Playback]*recording.Track{}
	for i := range w.doc.Places {
		place := &w.doc.Places[i]
		if place.Weather.Source != SourceRecording || w.options.assets == nil {
			continue
		}
		path, playback := fmt.Sprintf("places[%d].weather.recording.file", i), place.Weather.Recording
		track, err := w.options.assets.track(playback)
		if err != nil {
			problems.Addf(path, "%v", err)
			continue
		}
		for _, state := range track.States() {
			if w.presets[state] == nil {
				problems.Addf(path, "%s has a state that this world lacks: %v; add that preset, or an override", playback.File, w.doc.unknownPreset(state))
			}
		}
		if _, measured := track.Temperature(0); place.Ground.Snowpack && !measured && playback.Live == nil {
			problems.Addf(fmt.Sprintf("places[%d].ground.snowpack", i), "the snowpack of %.64q needs a temperature, and %s has none; "+
				"import records that have one, or switch the snowpack off", place.ID, playback.File)
		}
		w.tracks[playback] = track
	}
	if problems != nil {
		return problems
	}
	return nil
}

// lacksRecording says why the place with this index cannot be sampled, if it cannot.
func (w *World) lacksRecording(index int) error {
	if place := &w.doc.Places[index]; place.Weather.Source == SourceRecording && w.options.assets == nil {
		return fmt.Errorf("the place %q plays %s; load the world with its assets", place.ID, place.Weather.Recording.File)
	}
	return nil
}
