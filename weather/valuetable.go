package weather

import (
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
	names    []string // sorted
	declared []float64
	presets  map[string][]float64 // only those that override any
}

func newValueTable(doc *Document) valueTable {
	table := valueTable{names: slices.Sorted(maps.Keys(doc.Values)), presets: map[string][]float64{}}
	for _, name := range table.names {
		table.declared = append(table.declared, doc.Values[name])
	}
	for preset, keys := range doc.Presets {
		if len(keys.Values()) == 0 {
			continue
		}
		figures := slices.Clone(table.declared)
		for name, figure := range keys.Values() {
			figures[findValue(table.names, name)] = figure
		}
		table.presets[preset] = figures
	}
	return table
}

// of returns a preset's figures, in the order of the names.
func (v *valueTable) of(preset string) []float64 {
	if figures := v.presets[preset]; figures != nil {
		return figures
	}
	return v.declared
}

// findValue returns the index of a name, in any letter case, among sorted names, or -1.
func findValue(names []string, name string) int {
	if i, exact := slices.BinarySearch(names, name); exact {
		return i
	}
	folded := param.Fold(name)
	return slices.IndexFunc(names, func(other string) bool { return param.Fold(other) == folded })
}

// findFollowable returns the index of a name, in any letter case, among the conditions, or -1.
func findFollowable(name string) int {
	return slices.IndexFunc(followable, func(condition string) bool { return param.Fold(condition) == param.Fold(name) })
}

// checkValues respells every use of a value as it is declared, and reports those that are not.
func (d *Document) checkValues(problems *Problems) {
	names := slices.Sorted(maps.Keys(d.Values))
	for _, name := range names {
		if findFollowable(name) >= 0 {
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

func checkOverriddenValues(figures map[string]float64, declared []string, path string, problems *Problems) {
	for _, name := range slices.Sorted(maps.Keys(figures)) {
		i := findValue(declared, name)
		if i < 0 {
			hint := ""
			if nearest, likely := human.Nearest(name, declared); likely {
				hint = fmt.Sprintf("did you mean %q? If not, ", nearest)
			}
			problems.Addf(path+name, `%.64q is not one of the world's values; %sdeclare it in "values", at the top of the world`, name, hint)
			continue
		}
		figure := figures[name]
		delete(figures, name)
		figures[declared[i]] = figure
	}
}

func checkFollowed(e *Emitter, values []string, path string, problems *Problems) {
	follow := e.Follow
	if findFollowable(follow.Condition) >= 0 {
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
