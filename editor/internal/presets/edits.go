package presets

import (
	"errors"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// rows are the keys of a preset.
func rows() []*param.Param { return weather.Schema().Find("presets").Fields }

func builtIn(name string) bool {
	_, is := weather.BasePreset(name)
	return is
}

// store makes a preset stand for the given conditions, by naming only the keys that it must.
// A built-in that is back as it came leaves the document.
func store(name string, conditions weather.Conditions) session.Change {
	return func(document *weather.Document) {
		base, _ := weather.BasePreset(name)
		preset := conditions.Preset()
		for _, row := range rows() {
			if reflect.DeepEqual(row.Get(&conditions), row.Get(&base)) {
				delete(preset, row.Key)
			}
		}
		if document.Presets == nil {
			document.Presets = map[string]weather.Preset{}
		}
		if document.Presets[name] = preset; len(preset) == 0 && builtIn(name) {
			delete(document.Presets, name)
		}
	}
}

// replace turns every use of a preset into another's, and removes the first.
func replace(old, with string) session.Change {
	return func(document *weather.Document) {
		weather.Schema().Visit(document, param.Preset, func(name *string, _ fmt.Stringer) {
			if *name == old {
				*name = with
			}
		})
		delete(document.Presets, old)
	}
}

// rename gives a preset and all its uses another name.
func rename(old, name string) session.Change {
	return func(document *weather.Document) {
		document.Presets[name] = document.Presets[old]
		replace(old, name)(document)
	}
}

// checkName says why a preset cannot take a name.
func checkName(world *weather.World, name string) error {
	switch {
	case name == "":
		return errors.New("a preset needs a name")
	case slices.Contains(world.Presets(), name):
		return fmt.Errorf("there is already a preset called %q; choose another name", name)
	}
	return nil
}

var trailingNumber = regexp.MustCompile(` \d+$`)

// copyName returns a free name for a copy of a preset.
func copyName(world *weather.World, of string) string {
	const roomForNumber = 6
	stem := []rune(trailingNumber.ReplaceAllString(of, ""))
	for n := 2; ; n++ {
		if name := fmt.Sprint(string(stem[:min(len(stem), param.MaxName-roomForNumber)]), " ", n); checkName(world, name) == nil {
			return name
		}
	}
}

// uses returns the paths of the keys that name a preset.
func uses(document *weather.Document, preset string) (paths []string) {
	weather.Schema().Visit(document, param.Preset, func(name *string, path fmt.Stringer) {
		if *name == preset {
			paths = append(paths, path.String())
		}
	})
	return paths
}

var listIndex = regexp.MustCompile(`\[\d+\]`)

// describeUse says in words where a path leads, such as "quay: cue 2" or "quay: weather sequence 3".
func describeUse(s *session.Session, path string) string {
	o, rest, ok := s.Locate(path)
	if !ok {
		return path
	}
	if o.Kind != session.Place {
		return s.FullName(o)
	}
	return o.Place + ": " + strings.ReplaceAll(listIndex.ReplaceAllStringFunc(rest, func(index string) string {
		n, _ := strconv.Atoi(strings.Trim(index, "[]")) // the pattern holds only digits
		return fmt.Sprint(" ", n+1)
	}), ".", " ")
}
