package session

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/viewport/sprite"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// A clipping is objects as they travel on the clipboard, in JSON.
type clipping struct {
	// World has one place, which holds the objects, and the presets and values that they use.
	World json.RawMessage `json:"squallObjects"`
	// Files are the emitters' images, by the names that the world gives them.
	Files map[string][]byte `json:"files,omitempty"`
}

const (
	maxClipping   = 32 << 20 // bytes of text
	clippingPlace = "copied"
)

// copiedKinds leaves out what means nothing elsewhere: a key without its clip, and a play without its place.
var copiedKinds = []Kind{Clip, Cue, Strike, Zone, Storm, Volume, ShelterBox, Emitter}

var errNothingToPaste = errors.New("the clipboard holds nothing from Squall; select an object, and copy it first")

// CanCopy reports whether the selection can go on the clipboard.
func (s *Session) CanCopy() bool { return slices.Contains(copiedKinds, s.selected.Kind) }

// Copy returns the selection as text for the clipboard, with the presets, values and images that it needs.
func (s *Session) Copy() (string, error) {
	source := s.World().Document()
	copied := weather.Document{
		Format:  weather.Format,
		Places:  []weather.Place{weather.NewPlace(clippingPlace)},
		Presets: map[string]weather.Preset{},
	}
	for _, o := range inListOrder(s.Selected()) {
		Object{Kind: o.Kind, Place: clippingPlace}.appendBeside(&copied, reflect.ValueOf(o.In(&source)).Elem())
	}
	copyDefinitions(&copied, &source)
	world, err := weather.New(copied)
	if err != nil {
		return "", plainly(err)
	}
	c := clipping{World: world.JSON(), Files: map[string][]byte{}}
	for _, name := range world.Assets() {
		c.Files[name], err = s.snapshot.Assets.Read(name)
		if err != nil {
			return "", err
		}
	}
	text, err := json.Marshal(c)
	if len(text) > maxClipping {
		return "", fmt.Errorf("with their images these objects need more than the clipboard's %s; copy fewer at a time", human.Size(maxClipping))
	}
	return string(text), err
}

// copyDefinitions gives a document the source's own presets and values that it uses. A retuned
// built-in is left behind, since it would change the weather of every place where it is pasted.
func copyDefinitions(copied, source *weather.Document) {
	used := map[string]bool{} // the folded names of values
	var names []string
	Schema.Visit(copied, param.Preset, func(name *string, _ fmt.Stringer) { names = append(names, *name) })
	for _, name := range names {
		preset, own := source.Presets[name]
		if _, builtIn := weather.BasePreset(name); builtIn || !own {
			continue
		}
		copied.Presets[name] = preset
		for value := range preset.Values() {
			used[param.Fold(value)] = true
		}
	}
	for _, emitter := range copied.Places[0].Emitters {
		if emitter.Follow != nil {
			used[param.Fold(emitter.Follow.Condition)] = true
		}
	}
	copied.Values = maps.Clone(source.Values)
	maps.DeleteFunc(copied.Values, func(name string, _ float64) bool { return !used[param.Fold(name)] })
}

// Paste adds what [Session.Copy] wrote to the place shown as one step, and selects it. Things that
// lie on a timeline start at the playhead. A preset or a value that the world has already is kept as it is.
func (s *Session) Paste(text string) {
	s.announce(SelectionLeaving)
	world, files, err := readClipping(text)
	if err != nil {
		s.Warn(err)
		return
	}
	copied := world.Document()
	var objects []Object
	for _, kind := range copiedKinds {
		for o := (Object{Kind: kind, Place: copied.Places[0].ID}); o.In(&copied) != nil; o.Index++ {
			objects = append(objects, o)
		}
	}
	if len(objects) == 0 {
		s.Warn(errNothingToPaste)
		return
	}
	assets := s.adoptImages(&copied.Places[0], files)
	s.startAtPlayhead(&copied.Places[0])

	var pasted []Object
	var merged project.Merged
	ok := s.Edit("Paste "+human.Count(len(objects), "object"), func(document *weather.Document) {
		merged = MergePresets(document, world, project.Keep)
		if len(copied.Places[0].Clips) > 0 {
			s.anchorFirstClip(document)
		}
		for _, o := range objects {
			pasted = append(pasted, s.Object(o.Kind, 0).appendBeside(document, reflect.ValueOf(o.In(&copied)).Elem()))
		}
	}, assets...)
	if ok {
		s.SelectSeveral(pasted)
		s.Say(describePaste(human.Count(len(objects), "object"), merged))
	}
}

func describePaste(objects string, merged project.Merged) string {
	if len(merged.Presets)+len(merged.Values) > 0 {
		objects += ", with " + merged.Summary()
	}
	return strings.Join(append([]string{"Pasted " + objects + "."}, merged.Settled...), " ")
}

func readClipping(text string) (*weather.World, map[string][]byte, error) {
	var c clipping
	if len(text) > maxClipping || json.Unmarshal([]byte(text), &c) != nil || c.World == nil {
		return nil, nil, errNothingToPaste
	}
	world, err := weather.Load(c.World)
	if err != nil {
		return nil, nil, fmt.Errorf("cannot paste that: %w", plainly(err))
	}
	for _, name := range world.Assets() {
		if _, err := sprite.Decode(c.Files[name]); err != nil {
			return nil, nil, fmt.Errorf("cannot paste the image %s, so copy its emitter again: %w", name, err)
		}
	}
	return world, c.Files, nil
}

// adoptImages returns the files that a place's emitters need. One whose name the project has for another picture is renamed.
func (s *Session) adoptImages(place *weather.Place, files map[string][]byte) (assets []project.Asset) {
	for _, emitter := range place.Emitters {
		image := emitter.Image
		if image == nil {
			continue
		}
		asset := s.project.AssetFor(image.File, files[image.File], assets...)
		image.File = asset.Name
		assets = append(assets, asset)
	}
	return assets
}

// startAtPlayhead moves a place's cues, strikes and storms together, so that the first is at the playhead.
func (s *Session) startAtPlayhead(place *weather.Place) {
	var times []*float64
	for i := range place.Cues {
		times = append(times, &place.Cues[i].At)
	}
	for i := range place.Strikes {
		times = append(times, &place.Strikes[i].At)
	}
	for i := range place.Storms {
		times = append(times, &place.Storms[i].EpochSeconds)
		if s.Clip() != nil {
			place.Storms[i].RepeatSeconds = 0
		}
	}
	first := math.Inf(1)
	for _, t := range times {
		first = min(first, *t)
	}
	for _, t := range times {
		*t = s.Inside(s.LocalEpoch() + (*t - first))
	}
}
