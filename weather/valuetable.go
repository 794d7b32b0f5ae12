package weather

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather/param"
)

const (
	valuesKey = "values"
	maxValues = 64
	maxValue  = 1e9
	// maxFollowed bounds the levels between which an emitter follows anything but a value.
	maxFollowed = 1000
)

func valuesRow(help string) *param.Param {
	return &param.Param{Key: valuesKey, Label: "Values", Kind: param.Map, Max: maxValues, KeepCase: true, Format: 2, Help: help,
		Item: &param.Param{Label: "Value", Min: -maxValue, Max: maxValue, SliderMax: 2}}
}

var presetValuesRow = param.Bind[map[string]float64](valuesRow("What some of the world's values are in this weather, by name."))

// Values returns the preset's figures for the world's values, by name, or nil. It is the preset's own map.
func (p Preset) Values() map[string]float64 {
	values, _ := p[valuesKey].(map[string]float64)
	return values
}

// Values lists the names of the world's values, in order.
func (w *World) Values() []string { return slices.Clone(w.values.names) }

// A valueTable holds every preset's figure for each of a world's values.
type valueTable struct {
	names    []string            // sorted
	shown    []string            // a copy, which samples share
	declared *figures            // nil if there are no values
	presets  map[string]*figures // only those that override any
}

func newValueTable(doc *Document) valueTable {
	if len(doc.Values) == 0 {
		return valueTable{}
	}
	names := slices.Sorted(maps.Keys(doc.Values))
	table := valueTable{names: names, shown: slices.Clone(names), declared: &figures{}, presets: map[string]*figures{}}
	for _, name := range names {
		*table.declared = append(*table.declared, doc.Values[name])
	}
	for preset, keys := range doc.Presets {
		if len(keys.Values()) == 0 {
			continue
		}
		own := slices.Clone(*table.declared)
		for name, figure := range keys.Values() {
			own[findValue(names, name)] = figure
		}
		table.presets[preset] = &own
	}
	return table
}

// of returns a preset's values.
func (v *valueTable) of(preset string) valueMix {
	return valueMix{from: cmp.Or(v.presets[preset], v.declared)}
}

// sample names a moment's values.
func (v *valueTable) sample(mix valueMix) Values {
	if v.declared == nil {
		return Values{}
	}
	return Values{Names: v.shown, Numbers: mix.numbers()}
}

// findValue returns the index of a name, in any letter case, among sorted names, or -1.
func findValue(names []string, name string) int {
	if i, exact := slices.BinarySearch(names, name); exact {
		return i
	}
	return findName(names, name)
}

// findName returns the index of a name, in any letter case, or -1.
func findName(names []string, name string) int {
	folded := param.Fold(name)
	return slices.IndexFunc(names, func(other string) bool { return param.Fold(other) == folded })
}

// checkValues respells every use of a value as it is declared, and reports those that are not.
func (d *Document) checkValues(problems *Problems) {
	names := slices.Sorted(maps.Keys(d.Values))
	for _, name := range names {
		if findName(followable, name) >= 0 {
			problems.Addf("values."+name, "%.64q is already a condition that emitters and thresholds follow; choose another name", name)
		}
	}
	for _, preset := range slices.Sorted(maps.Keys(d.Presets)) {
		checkOverriddenValues(d.Presets[preset].Values(), names, "presets."+preset+".values.", problems)
	}
	for i := range d.Places {
		for j, emitter := range d.Places[i].Emitters {
			if emitter.Follow != nil {
				checkFollowed(&d.Places[i].Emitters[j], names, fmt.Sprintf("places[%d].emitters[%d].follow", i, j), problems)
			}
		}
	}
}

func checkOverriddenValues(overrides map[string]float64, declared []string, path string, problems *Problems) {
	for _, name := range slices.Sorted(maps.Keys(overrides)) {
		i := findValue(declared, name)
		if i < 0 {
			hint := ""
			if nearest, likely := human.Nearest(name, declared); likely {
				hint = fmt.Sprintf("did you mean %q? If not, ", nearest)
			}
			problems.Addf(path+name, `%.64q is not one of the world's values; %sdeclare it in "values", at the top of the world`, name, hint)
			continue
		}
		figure := overrides[name]
		delete(overrides, name)
		overrides[declared[i]] = figure
	}
}

func checkFollowed(e *Emitter, values []string, path string, problems *Problems) {
	follow := e.Follow
	if findName(followable, follow.Condition) >= 0 {
		for i, level := range follow.Between {
			if level < 0 || level > maxFollowed {
				problems.Addf(fmt.Sprintf("%s.between[%d]", path, i), "%v is outside 0–%d", level, maxFollowed)
			}
		}
		return
	}
	i := findValue(values, follow.Condition)
	if i < 0 {
		problems.Addf(path+".condition", "%v", unknownCondition(follow.Condition, values))
		return
	}
	follow.Condition = values[i]
}

func unknownCondition(name string, values []string) error {
	allowed := slices.Concat(followable, values)
	if nearest, likely := human.Nearest(name, allowed); likely {
		return fmt.Errorf("%.64q is unknown; did you mean %q? Allowed: %s", name, nearest, strings.Join(allowed, ", "))
	}
	return fmt.Errorf("%.64q is unknown; allowed: %s", name, strings.Join(allowed, ", "))
}
