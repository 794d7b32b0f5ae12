package assets

import (
	"embed"
	"fmt"
	"strings"
)

//go:embed templates/*.json
var templateFiles embed.FS

// Template is a world to start a project from.
type Template struct {
	Name    string // as given to "squall new --template"
	Title   string
	Summary string
}

// Templates lists the templates, the default one first.
func Templates() []Template {
	return []Template{
		{"village", "Village", "The sample village in rain that is setting in."},
		{"empty", "Empty", "One place in clear weather, with nothing set."},
		{"rainy-street", "Rainy street", "Lamplight on a wet lane, as the rain comes and goes."},
		{"snowy-pass", "Snowy pass", "Low sun and wind, with snow that builds to a blizzard."},
		{"showers", "Showers", "Bright weather, crossed by local showers that take turns."},
		{"valley", "Valley", "A year of climate over three places, with snow for a midwinter festival."},
		{"island", "Island", "An open world of three zones, with a snow line and a passing storm."},
		{"cutscene", "Cutscene", "A clip in which a storm comes from the west, strikes the lighthouse and clears to a rainbow."},
	}
}

// TemplateWorld returns the world document of the template with the given name.
func TemplateWorld(name string) ([]byte, error) {
	var names []string
	for _, t := range Templates() {
		if strings.EqualFold(t.Name, name) {
			return templateFiles.ReadFile("templates/" + t.Name + ".json")
		}
		names = append(names, t.Name)
	}
	return nil, fmt.Errorf("there is no template %q; choose one of %s", name, strings.Join(names, ", "))
}
