package project

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// A Clash is a name that two worlds use for different things.
type Clash struct {
	Name  string
	Value bool // it is a value's name, and otherwise a preset's
}

func (c Clash) String() string {
	if c.Value {
		return fmt.Sprintf("the value %q", c.Name)
	}
	return fmt.Sprintf("the preset %q", c.Name)
}

// Clashes is the error of a merge that may not settle them.
type Clashes []Clash

func (cs Clashes) Error() string {
	names := make([]string, len(cs))
	for i, c := range cs {
		names[i] = c.String()
	}
	return "both worlds have " + strings.Join(names, ", ") + ", with different figures"
}

// OnClash says how a merge settles a clash.
type OnClash string

// The ways to settle a clash.
const (
	Refuse  OnClash = ""        // fail with [Clashes], and change nothing
	Keep    OnClash = "keep"    // keep the world's own
	Replace OnClash = "replace" // take the other world's
	Rename  OnClash = "rename"  // keep the world's own, and add the other's under a new name
)

// Merged says what a merge did.
type Merged struct {
	// Presets and Values name those that were added or replaced.
	Presets, Values []string
	// Settled has a sentence for each clash.
	Settled []string
	// PresetNames and ValueNames say what each of the other world's is called in this one.
	PresetNames, ValueNames map[string]string
}

// Summary is such as "3 presets and 1 value".
func (m Merged) Summary() string {
	return human.Count(len(m.Presets), "preset") + " and " + human.Count(len(m.Values), "value")
}

// PresetClashes lists what [MergePresets] would have to settle.
func PresetClashes(into, from *weather.World) []Clash {
	own, other := into.Document(), from.Document()
	return findClashes(&own, &other)
}

// MergePresets copies another world's presets and values into a document, and changes nothing else.
// A built-in that the other world has not retuned is left out, though a package lists it.
func MergePresets(document *weather.Document, from *weather.World, onClash OnClash) (Merged, error) {
	other := from.Document()
	clashes := findClashes(document, &other)
	if len(clashes) > 0 && onClash == Refuse {
		return Merged{}, Clashes(clashes)
	}
	m := merge{into: document, from: &other, clashes: clashes, onClash: onClash}
	m.done = Merged{PresetNames: map[string]string{}, ValueNames: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(other.Values)) {
		m.addValue(name)
	}
	for _, name := range ownPresets(&other) {
		m.addPreset(name)
	}
	return m.done, nil
}

type merge struct {
	into, from *weather.Document
	clashes    []Clash
	onClash    OnClash
	done       Merged
}

func (m *merge) addValue(name string) {
	target, known := spellingIn(m.into.Values, name)
	clash := Clash{Name: target, Value: true}
	take := !known
	if slices.Contains(m.clashes, clash) {
		target, take = m.settle(clash, func(name string) bool {
			_, here := spellingIn(m.into.Values, name)
			_, there := spellingIn(m.from.Values, name)
			return here || there
		})
	}
	m.done.ValueNames[name] = target
	if !take {
		return
	}
	if m.into.Values == nil {
		m.into.Values = map[string]float64{}
	}
	m.into.Values[target] = m.from.Values[name]
	m.done.Values = append(m.done.Values, target)
}

func (m *merge) addPreset(name string) {
	target, clash := name, Clash{Name: name}
	take := !hasOwnPreset(m.into, name)
	if slices.Contains(m.clashes, clash) {
		target, take = m.settle(clash, func(name string) bool {
			_, here := m.into.Presets[name]
			_, there := m.from.Presets[name]
			return here || there
		})
	}
	m.done.PresetNames[name] = target
	if !take {
		return
	}
	preset := changedKeys(name, m.from.Presets[name], target)
	values := map[string]float64{}
	for value, figure := range m.from.Presets[name].Values() {
		values[m.done.ValueNames[value]] = figure
	}
	if len(values) > 0 {
		preset[valuesKey] = values
	}
	if m.into.Presets == nil {
		m.into.Presets = map[string]weather.Preset{}
	}
	m.into.Presets[target] = preset
	m.done.Presets = append(m.done.Presets, target)
}

// settle returns the name that the other world's preset or value has here, and whether to copy it.
func (m *merge) settle(clash Clash, taken func(name string) bool) (name string, take bool) {
	name = clash.Name
	switch m.onClash {
	case Replace:
		m.done.Settled = append(m.done.Settled, fmt.Sprintf("Replaced %v.", clash))
	case Rename:
		for n := 2; taken(name); n++ {
			name = fmt.Sprintf("%s_%d", clash.Name, n)
		}
		m.done.Settled = append(m.done.Settled, fmt.Sprintf("Kept %v, and added the other as %q.", clash, name))
	default:
		m.done.Settled = append(m.done.Settled, fmt.Sprintf("Kept %v, and left out the other.", clash))
		return name, false
	}
	return name, true
}

func findClashes(into, from *weather.Document) (clashes []Clash) {
	for _, name := range slices.Sorted(maps.Keys(from.Values)) {
		if own, known := spellingIn(into.Values, name); known && into.Values[own] != from.Values[name] {
			clashes = append(clashes, Clash{Name: own, Value: true})
		}
	}
	for _, name := range ownPresets(from) {
		if hasOwnPreset(into, name) && !samePreset(name, into.Presets[name], from.Presets[name]) {
			clashes = append(clashes, Clash{Name: name})
		}
	}
	return clashes
}

const valuesKey = "values"

// hasOwnPreset reports whether a document has a preset, other than a built-in that it leaves as it comes.
func hasOwnPreset(document *weather.Document, name string) bool {
	preset, listed := document.Presets[name]
	_, builtIn := weather.BasePreset(name)
	return listed && (!builtIn || !samePreset(name, preset, nil))
}

// OwnPresets lists the presets that a merge takes from a world: its own, and the built-ins that it retunes.
func OwnPresets(world *weather.World) []string { return ownPresets(new(world.Document())) }

func ownPresets(document *weather.Document) []string {
	names := slices.Sorted(maps.Keys(document.Presets))
	return slices.DeleteFunc(names, func(name string) bool { return !hasOwnPreset(document, name) })
}

func samePreset(name string, a, b weather.Preset) bool {
	folded := func(values map[string]float64) map[string]float64 {
		byFold := map[string]float64{}
		for value, figure := range values {
			byFold[param.Fold(value)] = figure
		}
		return byFold
	}
	return maps.Equal(changedKeys(name, a, name), changedKeys(name, b, name)) && maps.Equal(folded(a.Values()), folded(b.Values()))
}

// changedKeys returns the fewest keys that give a preset's conditions under another name, or under its own.
func changedKeys(name string, preset weather.Preset, newName string) weather.Preset {
	base, _ := weather.BasePreset(name)
	keys := base.Preset()
	maps.Copy(keys, preset)
	delete(keys, valuesKey)
	newBase, _ := weather.BasePreset(newName)
	unchanged := newBase.Preset()
	maps.DeleteFunc(keys, func(key string, figure any) bool { return figure == unchanged[key] })
	return keys
}

// spellingIn returns a value's name as a world spells it, if it has that value.
func spellingIn(values map[string]float64, name string) (spelling string, known bool) {
	for spelling := range values {
		if param.Fold(spelling) == param.Fold(name) {
			return spelling, true
		}
	}
	return name, false
}
