package weather

import (
	"fmt"
	"slices"

	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather/param"
)

// A Clip is a piece of direction, such as a cutscene's weather. Its times are seconds from its own
// start, up to Length. It does nothing until a [Play] starts it.
type Clip struct {
	ID     string  `json:"id"`
	Length float64 `json:"length"`
	// EaseSeconds is how long the keys take to ease in, and the place to be handed back after Length.
	EaseSeconds float64          `json:"easeSeconds"`
	Cues        []Cue            `json:"cues,omitempty"`
	Strikes     []AuthoredStrike `json:"strikes,omitempty"`
	// Storms have epochs that count from the clip's start. One that is still under way at its end dies away.
	Storms []Storm    `json:"storms,omitempty"`
	Keys   []Keyframe `json:"keys,omitempty"`
}

// A Keyframe sets any of the hour, the wind's speed and its bearing at one time of a clip.
// Each eases between the keyframes in which it is not nil.
type Keyframe struct {
	At        float64  `json:"at"`
	Hour      *float64 `json:"hour,omitempty"`
	WindSpeed *float64 `json:"windSpeed,omitempty"`
	WindFrom  *float64 `json:"windFrom,omitempty"`
}

// An AuthoredStrike hits Position at the instant At, whatever the weather.
type AuthoredStrike struct {
	At       float64 `json:"at"`
	Position Vec3    `json:"position"`
}

// A Play starts one of its place's clips, by its id, at the instant At.
type Play struct {
	Clip string  `json:"clip"`
	At   float64 `json:"at"`
}

// NewClip returns an empty clip, with every default.
func NewClip(id string) Clip {
	var clip Clip
	clipsRow.Item.Reset(&clip)
	clip.ID = id
	return clip
}

const (
	maxClips    = 256
	maxClipCues = 1_000
	maxKeys     = 1_000
	maxStrikes  = 10_000
	maxPlays    = 1_000
	maxPlayed   = 100_000 // the things in a place's clips, counted once for each play
	// maxPlayedStorms is lower, because each is laid out on the ground and looked at by every sample near its path.
	maxPlayedStorms = 1024
)

var strikesRow = &param.Param{Key: "strikes", Label: "Strikes", Kind: param.List, Max: maxStrikes, Format: 2,
	Item: strikeRow(instantRow("When the bolt strikes.")),
	Help: "Bolts that hit a set point at a set time, whatever the weather."}

var clipsRow = &param.Param{Key: "clips", Label: "Clips", Kind: param.List, Max: maxClips, Format: 2,
	Help: "Pieces of direction, such as a cutscene's weather, whose times count from their own start.",
	Item: &param.Param{Kind: param.Object, Label: "Clip", Fields: rows{
		{Key: "id", Label: "Name", Kind: param.Text, Max: param.MaxName, Required: true,
			Help: "The name by which the clip is played. It is unique in the place, whatever its letter case."},
		{Key: "length", Label: "Length", Unit: "s", Min: 0.1, Max: daySeconds, SliderMin: 1, SliderMax: 600, Default: 60,
			Help: "How long the clip lasts. Then it hands the place back."},
		{Key: "easeSeconds", Label: "Ease", Unit: "s", Min: 0.1, Max: daySeconds, SliderMin: 0.1, SliderMax: 60, Default: 10,
			Help: "How long the keys take to ease in, and the place to be handed back after the end."},
		{Key: "cues", Label: "Cues", Kind: param.List, Max: maxClipCues, Help: "Changes of weather.",
			Item: &param.Param{Kind: param.Object, Label: "Cue", Fields: rows{
				clipTimeRow("When the turn starts."),
				{Key: "target", Label: "Target", Kind: param.Preset, Help: "The weather to turn to and hold. With none, it is what the place has without the clip."},
				durationRow(),
			}}},
		{Key: "strikes", Label: "Strikes", Kind: param.List, Max: maxStrikes, Item: strikeRow(clipTimeRow("When the bolt strikes.")),
			Help: "Bolts that hit a set point at a set time, whatever the weather."},
		{Key: "storms", Label: "Storms", Kind: param.List, Max: maxStorms, Item: clipStormRow(),
			Help: "Storms that travel during the clip. One that is still under way at its end dies away."},
		{Key: "keys", Label: "Keys", Kind: param.List, Max: maxKeys, Help: "The hour and the wind, in order of time. Each eases between the keys that have it.",
			Item: &param.Param{Kind: param.Object, Label: "Key", Fields: rows{
				clipTimeRow("When the key is reached."),
				{Key: "hour", Label: "Time of day", Unit: "h", Max: 24, Help: "The solar hour. It runs forwards to a later hour, and the short way to an earlier one."},
				{Key: "windSpeed", Label: "Wind speed", Unit: "m/s", Max: 100, SliderMax: 30, Help: "The mean wind, in place of the weather's."},
				{Key: "windFrom", Label: "Wind from", Unit: "°", Max: 360, Help: "Where the wind comes from, clockwise from north. It turns the short way."},
			}}},
	}}}

var playsRow = &param.Param{Key: "plays", Label: "Plays", Kind: param.List, Max: maxPlays, Format: 2,
	Help: "The instants at which clips start.",
	Item: &param.Param{Kind: param.Object, Label: "Play", Fields: rows{
		{Key: "clip", Label: "Clip", Kind: param.Text, Max: param.MaxName, Required: true, Help: "The name of one of the place's clips."},
		instantRow("When the clip starts."),
	}}}

func strikeRow(at *param.Param) *param.Param {
	position := positionRow(0, 0, 0)
	position.Help = "The point that the bolt hits."
	return &param.Param{Kind: param.Object, Label: "Strike", Fields: rows{at, position}}
}

func instantRow(help string) *param.Param {
	return &param.Param{Key: "at", Label: "At", Unit: "s", Kind: param.Time, Max: maxSeconds, Help: help}
}

func clipTimeRow(help string) *param.Param {
	return &param.Param{Key: "at", Label: "At", Unit: "s", Max: daySeconds, SliderMax: 600, Help: help + " It counts from the clip's start."}
}

// checkClips covers the rules of the clips and the plays of the place with this index.
func (p *Place) checkClips(index int, problems *Problems) {
	checkUnique(p.Clips, func() string { return fmt.Sprintf("places[%d].clips", index) }, func(c *Clip) string { return c.ID }, problems)
	for i := range p.Clips {
		p.Clips[i].check(fmt.Sprintf("places[%d].clips[%d]", index, i), problems)
	}
	p.checkPlays(index, problems)
}

func (c *Clip) check(path string, problems *Problems) {
	inside := func(key string, i int, at float64) {
		if at > c.Length {
			problems.Addf(path+fmt.Sprintf(key, i), "%v is after the end of the clip %.64q, at %v; move it, or lengthen the clip", at, c.ID, c.Length)
		}
	}
	for i, cue := range c.Cues {
		inside(".cues[%d].at", i, cue.At)
	}
	for i, strike := range c.Strikes {
		inside(".strikes[%d].at", i, strike.At)
	}
	for i, storm := range c.Storms {
		inside(".storms[%d].epochSeconds", i, storm.EpochSeconds)
	}
	c.checkStorms(path, problems)
	for i, key := range c.Keys {
		inside(".keys[%d].at", i, key.At)
		if i > 0 && key.At <= c.Keys[i-1].At {
			problems.Addf(fmt.Sprintf("%s.keys[%d].at", path, i),
				"%v is not after the key above it, at %v; list the keys of the clip %.64q in order, one for each time", key.At, c.Keys[i-1].At, c.ID)
		}
	}
}

// checkPlays respells each play's clip as its id, and reports those that the place lacks.
func (p *Place) checkPlays(index int, problems *Problems) {
	played, storms := 0, 0
	for i := 0; i < len(p.Plays) && !problems.Full(); i++ {
		clip, err := p.Clip(p.Plays[i].Clip)
		if err != nil {
			problems.Addf(fmt.Sprintf("places[%d].plays[%d].clip", index, i), "%v", err)
			continue
		}
		p.Plays[i].Clip = clip.ID
		played += len(clip.Cues) + len(clip.Strikes) + len(clip.Storms) + len(clip.Keys)
		storms += len(clip.Storms)
	}
	if storms > maxPlayedStorms {
		problems.Addf(fmt.Sprintf("places[%d].plays", index), "together they play %d storms, and the limit is %d; remove some plays", storms, maxPlayedStorms)
	}
	if played > maxPlayed {
		problems.Addf(fmt.Sprintf("places[%d].plays", index),
			"together they play %d cues, strikes, storms and keys, and the limit is %d; remove some plays", played, maxPlayed)
	}
}

// Clip returns the place's clip with the given id, in any letter case. The error names the nearest.
func (p *Place) Clip(id string) (*Clip, error) {
	folded := param.Fold(id)
	if i := slices.IndexFunc(p.Clips, func(c Clip) bool { return param.Fold(c.ID) == folded }); i >= 0 {
		return &p.Clips[i], nil
	}
	if len(p.Clips) == 0 {
		return nil, fmt.Errorf("%.64q is not a clip of the place %.64q, which has none", id, p.ID)
	}
	ids := make([]string, len(p.Clips))
	for i := range ids {
		ids[i] = p.Clips[i].ID
	}
	nearest, _ := human.Nearest(id, ids)
	return nil, fmt.Errorf("%.64q is not a clip of the place %.64q; the nearest is %q", id, p.ID, nearest)
}
