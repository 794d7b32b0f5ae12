package weather

import (
	"encoding/json"
	"fmt"

	"github.com/squall/squall/weather/param"
)

const (
	maxSceneParts = 4096
	maxViews      = 256
)

// Scene names a place's geometry. With no File, the place shows the sample village.
type Scene struct {
	File  string  `json:"file,omitempty"`
	Scale float64 `json:"scale"`
	Floor bool    `json:"floor"`
	// Parts holds the author's choices of role. They override what import recognised.
	Parts SceneParts `json:"parts,omitzero"`
}

// A ScenePart gives a role to every node or material that Name matches.
type ScenePart struct {
	Name string `json:"name"`
	// Role is solid, hidden, open, cover, water or foliage.
	Role string `json:"role"`
}

// SceneParts is a list that can be compared with ==, as a [Scene] must. The zero value is empty.
type SceneParts struct {
	encoded string // the list as JSON, or "" if it is empty
}

// NewSceneParts returns the list of the given parts. Where several match, the last wins.
func NewSceneParts(parts ...ScenePart) SceneParts {
	if len(parts) == 0 {
		return SceneParts{}
	}
	encoded, _ := json.Marshal(parts) // Strings always encode.
	return SceneParts{string(encoded)}
}

// List returns a copy of the parts.
func (p SceneParts) List() (parts []ScenePart) {
	if p.encoded != "" {
		_ = json.Unmarshal([]byte(p.encoded), &parts) // NewSceneParts wrote it.
	}
	return parts
}

// Equal is ==, for tools that compare documents field by field.
func (p SceneParts) Equal(other SceneParts) bool { return p == other }

// Set replaces the parts.
func (p *SceneParts) Set(parts []ScenePart) { *p = NewSceneParts(parts...) }

// MarshalJSON writes the parts as a list.
func (p SceneParts) MarshalJSON() ([]byte, error) { return json.Marshal(p.List()) }

// UnmarshalJSON reads a list of parts.
func (p *SceneParts) UnmarshalJSON(data []byte) error {
	var parts []ScenePart
	if err := json.Unmarshal(data, &parts); err != nil {
		return err
	}
	p.Set(parts)
	return nil
}

// A View is a named place for a camera.
type View struct {
	ID     string `json:"id"`
	Eye    Vec3   `json:"eye"`
	Target Vec3   `json:"target"`
	// FOV is the vertical field of view, in degrees.
	FOV float64 `json:"fov"`
}

var sceneRow = &param.Param{Key: "scene", Label: "Scene", Kind: param.Object, Shorthand: "file", Help: "The geometry that the weather falls on.", Fields: rows{
	{Key: "file", Label: "File", Kind: param.Path, Help: "A glTF file. With none, the place shows the sample village."},
	{Key: "scale", Label: "Import scale", Unit: "×", Min: 1e-4, Max: 1e4, SliderMin: 0.01, SliderMax: 10, Default: 1,
		Help: "Metres for each unit of the file."},
	{Key: "floor", Label: "Floor", Kind: param.Bool, Default: true,
		Help: "Draws a plain floor under a scene less than 200 m across, so that a lone building has ground to stand on."},
	{Key: "parts", Label: "Parts", Kind: param.List, Max: maxSceneParts, Item: scenePartRow, Format: 2,
		Help: "The roles of the scene's nodes and materials. They override what import recognised, and the last match wins."},
}}

var scenePartRow = &param.Param{Kind: param.Object, Label: "Part", Fields: rows{
	{Key: "name", Label: "Name", Kind: param.Text, Max: param.MaxPath, Required: true,
		Help: "A node, with its children, or a material, in any letter case. A star stands for any text, and a question mark for one character, unless it follows a backslash."},
	{Key: "role", Label: "Role", Kind: param.Choice, Choices: []string{"solid", "hidden", "open", "cover", "water", "foliage"}, Default: "solid",
		Help: "Whether the part is drawn, whether it shelters, and what weather does on it."},
}}

var viewsRow = &param.Param{Key: "views", Label: "Views", Kind: param.List, Max: maxViews, Item: viewRow, Format: 2,
	Help: "Saved cameras, beside those in the scene's file."}

var viewRow = &param.Param{Kind: param.Object, Label: "View", Fields: rows{
	{Key: "id", Label: "Name", Kind: param.Text, Max: param.MaxName, Required: true,
		Help: "The view's name. It is unique in the place, whatever its letter case."},
	viewPointRow("eye", "Camera", Vec3{8, 4, 12}, "Where the camera stands."),
	viewPointRow("target", "Looks at", Vec3{0, 1, 0}, "What the camera looks at."),
	{Key: "fov", Label: "Field of view", Unit: "°", Min: 1, Max: 170, SliderMin: 10, SliderMax: 120, Default: 45,
		Help: "The angle from the bottom of the picture to its top."},
}}

func viewPointRow(key, label string, neutral Vec3, help string) *param.Param {
	return &param.Param{Key: key, Label: label, Unit: "m", Kind: param.Vector, Choices: xyz,
		Min: -maxDistance, Max: maxDistance, SliderMin: -50, SliderMax: 50, Default: neutral, Help: help}
}

// checkViews covers the rules of a place's views. The path leads to their list.
func checkViews(views []View, path func() string, problems *Problems) {
	checkUnique(views, path, func(v *View) string { return v.ID }, problems)
	for i, view := range views {
		if view.Eye == view.Target {
			problems.Addf(fmt.Sprintf("%s[%d].target", path(), i), "the camera stands on the point that it looks at; move one of them")
		}
	}
}
