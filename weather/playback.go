package weather

import (
	"fmt"

	"github.com/squall/squall/weather/internal/maths"
	"github.com/squall/squall/weather/param"
	"github.com/squall/squall/weather/recording"
)

// Playback says how a place with [SourceRecording] plays its recording.
// Where the recording gives no state, the place is in its own [Weather.Preset].
type Playback struct {
	File          string          `json:"file,omitempty"`
	Speed         float64         `json:"speed"`
	OffsetSeconds float64         `json:"offsetSeconds"`
	Loop          bool            `json:"loop"`
	Overrides     []Override      `json:"overrides,omitempty"`
	Live          *recording.Live `json:"live,omitempty"`
}

// An Override plays the observations with one description or state as another preset.
type Override struct {
	When   string `json:"when"`
	Preset string `json:"preset"`
}

// NewPlayback returns the playback of a file, with every default.
func NewPlayback(file string) *Playback {
	var p Playback
	playbackRow.Reset(&p)
	p.File = file
	return &p
}

var playbackRow = &param.Param{Key: "recording", Label: "Recording", Kind: param.Object, Shorthand: "file",
	Help: "The recorded or live weather that the place plays, when that is its source.", Fields: rows{
		{Key: "file", Label: "File", Kind: param.Path, Help: "A Squall recording. A live place's is its log, and is named after the real place."},
		{Key: "speed", Label: "Speed", Unit: "×", Min: -1e6, Max: 1e6, SliderMin: 0, SliderMax: 3600, Default: 1,
			Help: "Seconds of the recording for each second of the world, counted from the weather's epoch."},
		{Key: "offsetSeconds", Label: "Offset", Unit: "s", Min: -2 * maxSeconds, Max: 2 * maxSeconds, SliderMin: -daySeconds, SliderMax: daySeconds,
			Help: "How far the recording's clock is ahead of the world's, at the weather's epoch."},
		{Key: "loop", Label: "Loop", Kind: param.Bool, Help: "Whether the recording repeats. If not, its first and last weather hold."},
		{Key: "overrides", Label: "Overrides", Kind: param.List, Max: 1000, Help: "Changes to the mapping from what was observed to presets.",
			Item: &param.Param{Kind: param.Object, Label: "Override", Fields: rows{
				{Key: "when", Label: "When", Kind: param.Text, Max: param.MaxName, Required: true,
					Help: "An observation's description or state, in any letter case. A description outranks a state."},
				{Key: "preset", Label: "Play", Kind: param.Preset, Required: true, Help: "The preset that plays instead."},
			}}},
		{Key: "live", Label: "Live", Kind: param.Object, Help: "The real place that is mirrored. Players never call its service.", Fields: rows{
			{Key: "service", Label: "Service", Kind: param.Choice, Choices: []string{recording.METNorway, recording.OpenMeteo},
				Default: recording.METNorway, Help: "Who is asked for the weather."},
			{Key: "name", Label: "Name", Kind: param.Text, Max: 256, Help: "What the real place is called."},
			{Key: "latitude", Label: "Latitude", Unit: "°", Min: -90, Max: 90, Required: true, Help: "Degrees north of the equator."},
			{Key: "longitude", Label: "Longitude", Unit: "°", Min: -180, Max: 180, Required: true, Help: "Degrees east of Greenwich."},
		}},
	}}

// checkPlayback covers the rules of the place with this index that the table cannot, and names a live place's log.
func (w *Weather) checkPlayback(index int, problems *Problems) {
	p := w.Recording
	if p != nil && p.Live != nil {
		p.File = p.Live.File()
	}
	if p == nil && w.Source != SourceRecording {
		return
	}
	path := fmt.Sprintf("places[%d].weather.recording", index)
	if w.Source == SourceRecording && (p == nil || p.File == "") {
		problems.Addf(path+".file", "is needed when the source is %q; import weather records, or mirror a real place", SourceRecording)
	}
	if p != nil {
		checkOverrides(p.Overrides, path, problems)
	}
}

func checkOverrides(overrides []Override, path string, problems *Problems) {
	seen := map[string]bool{}
	for i, o := range overrides {
		if seen[param.Fold(o.When)] {
			problems.Addf(fmt.Sprintf("%s.overrides[%d].when", path, i), "%.64q already has an override; remove one", o.When)
		}
		seen[param.Fold(o.When)] = true
	}
}

// Mapping returns the overrides in the form that [recording.Observation.Key] takes.
func (p *Playback) Mapping() map[string]string {
	mapping := make(map[string]string, len(p.Overrides))
	for _, o := range p.Overrides {
		mapping[param.Fold(o.When)] = o.Preset
	}
	return mapping
}

// RecordingTime returns the time of the place's recording that plays at t, after any looping.
// ok is false unless the place's source is a recording.
func (s *Sampler) RecordingTime(t float64) (time float64, ok bool) {
	p, ok := s.field.(*recordingField)
	if !ok {
		return 0, false
	}
	return p.track.Position(p.clock(instant(t))), true
}

// A recordingField is a recording as one place plays it.
type recordingField struct {
	*placeContext
	track *recording.Track
}

func (pc *placeContext) recordingField() field {
	return &recordingField{pc, pc.world.tracks[pc.place.Weather.Recording]}
}

// clock turns the world's time into the recording's.
func (p *recordingField) clock(t float64) float64 {
	w := &p.place.Weather
	return w.EpochSeconds + w.Recording.OffsetSeconds + float64((t-w.EpochSeconds)*w.Recording.Speed)
}

// sky returns the keys on either side of t, and the linear progress between them.
func (p *recordingField) sky(t float64) (from, to recording.Key, progress float64) {
	from, to, progress, ok := p.track.Sky(p.clock(t))
	switch {
	case !ok:
		from = recording.Key{State: p.place.Weather.Preset, Overcast: -1, Strength: 1}
		return from, from, 0
	case p.place.Weather.Recording.Speed < 0 && progress > 0:
		return to, from, 1 - progress
	}
	return from, to, progress
}

// conditions returns a key's preset, with the levels that were measured.
func (p *recordingField) conditions(key recording.Key) Conditions {
	c := *p.world.presets[key.State]
	c.Rain, c.Snow = min(1, c.Rain*key.Strength), min(1, c.Snow*key.Strength)
	if key.Overcast >= 0 {
		c.Overcast = key.Overcast
	}
	if key.Thunder && c.Lightning == 0 {
		c.Lightning = distantLightning
	}
	return c
}

// distantLightning is the level for thunder in a state that has none of its own, such as snow.
const distantLightning = 0.4

func (p *recordingField) moment(t float64) moment {
	from, to, progress := p.sky(t)
	m := moment{conditions: p.conditions(from), values: p.world.values.of(from.State), state: from.State}
	m.stageTowards(&moment{conditions: p.conditions(to), values: p.world.values.of(to.State)}, p.stage(from, to, progress))
	if from.State != to.State {
		m.turn = Turn{From: from.State, To: to.State, Progress: progress}
		if progress >= 0.5 {
			m.state = to.State
		}
	}
	// What was not measured of the wind comes from the look.
	look, at := &p.place.Look, p.clock(t)
	speed, hasSpeed := p.track.WindSpeed(at)
	bearing, hasBearing := p.track.WindFrom(at)
	if !hasSpeed {
		speed = look.WindSpeed * m.conditions.Wind
	}
	if !hasBearing {
		bearing = look.WindFrom
	}
	m.wind, m.steered = windVelocity(speed, bearing), hasSpeed || hasBearing
	return m
}

func (p *recordingField) level(ch channel, t float64) float64 {
	if ch.carrier() >= groundChannels {
		m := p.moment(t)
		return m.level(ch)
	}
	// The ground asks a hundred times a sample, for levels that measurements never change.
	from, to, progress := p.sky(t)
	return maths.Lerp(groundLevel(p.world.presets[from.State], ch), groundLevel(p.world.presets[to.State], ch), p.stage(from, to, progress).fall)
}

// stage goes by the keys' presets, whatever was measured.
func (p *recordingField) stage(from, to recording.Key, progress float64) stage {
	if !p.place.Weather.Staged || from.State == to.State {
		return stageAt(progress, 0)
	}
	return stageAt(progress, p.onset(p.world.presets[from.State].falling(), p.world.presets[to.State].falling()))
}

func groundLevel(c *Conditions, ch channel) float64 {
	if ch >= groundChannels {
		return c.tintLevel(ch)
	}
	return [groundChannels]float64{c.Wetness, c.Puddles, c.SnowCover}[ch]
}

func (p *recordingField) temperature(t float64) Optional {
	celsius, ok := p.track.Temperature(p.clock(t))
	return Optional{celsius, ok}
}
