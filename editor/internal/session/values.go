package session

// The changes here keep a world's values in step with the presets and emitters that use them.

import (
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// MergePresets is [project.MergePresets] inside a change. It cannot fail, since the editor settles clashes and never refuses them.
func MergePresets(document *weather.Document, from *weather.World, onClash project.OnClash) project.Merged {
	merged, _ := project.MergePresets(document, from, onClash)
	return merged
}

// DeclareValue gives the world a value, or changes the figure that it has in presets that do not set it.
func DeclareValue(name string, figure float64) Change {
	return func(document *weather.Document) {
		if document.Values == nil {
			document.Values = map[string]float64{}
		}
		document.Values[name] = figure
	}
}

// SetPresetValue gives a value a figure of its own in one preset.
func SetPresetValue(preset, name string, figure float64) Change {
	return func(document *weather.Document) {
		if document.Presets == nil {
			document.Presets = map[string]weather.Preset{}
		}
		if document.Presets[preset] == nil {
			document.Presets[preset] = weather.Preset{}
		}
		if document.Presets[preset].Values() == nil {
			document.Presets[preset]["values"] = map[string]float64{}
		}
		document.Presets[preset].Values()[name] = figure
	}
}

// ClearPresetValue lets a preset take the world's figure for a value. A built-in that is back as it came leaves the document.
func ClearPresetValue(preset, name string) Change {
	return func(document *weather.Document) {
		keys := document.Presets[preset]
		if _, set := keys.Values()[name]; !set {
			return
		}
		delete(keys.Values(), name)
		if len(keys.Values()) == 0 {
			delete(keys, "values")
		}
		if _, builtIn := weather.BasePreset(preset); builtIn && len(keys) == 0 {
			delete(document.Presets, preset)
		}
	}
}

// RenameValue gives a value and all its uses another name.
func RenameValue(old, name string) Change {
	return func(document *weather.Document) {
		renameKey(document.Values, old, name)
		for _, preset := range document.Presets {
			renameKey(preset.Values(), old, name)
		}
		for _, o := range Followers(document, old) {
			o.In(document).(*weather.Emitter).Follow.Condition = name
		}
	}
}

func renameKey(figures map[string]float64, old, name string) {
	if figure, set := figures[old]; set {
		delete(figures, old)
		figures[name] = figure
	}
}

// RemoveValue takes a value out of the world and its presets. Emitters that followed it follow nothing.
func RemoveValue(name string) Change {
	return func(document *weather.Document) {
		delete(document.Values, name)
		for preset := range document.Presets {
			ClearPresetValue(preset, name)(document)
		}
		for _, o := range Followers(document, name) {
			o.In(document).(*weather.Emitter).Follow = nil
		}
	}
}

// Followers lists the emitters whose rate follows a value.
func Followers(document *weather.Document, value string) (emitters []Object) {
	for _, place := range document.Places {
		for i, emitter := range place.Emitters {
			if emitter.Follow != nil && emitter.Follow.Condition == value {
				emitters = append(emitters, Object{Kind: Emitter, Place: place.ID, Index: i})
			}
		}
	}
	return emitters
}
