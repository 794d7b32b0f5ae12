package main

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

const introduction = `# Parameters

Every key of a [world document](worlds.md), with the label that the editor gives it. This page is generated
from the table that also validates documents; change the table, and run ` + "`make docs`" + `.
`

// pictures go under the heading of the object at their path.
var pictures = map[string]string{
	"places[].look": "![The village with the keys of the look turned down and up](images/look.jpg)",
}

func page() []byte {
	out := bytes.NewBufferString(introduction)
	writeObject(out, "", weather.Schema())
	writePresets(out)
	return out.Bytes()
}

// writeObject writes a table of an object's keys, and then a section for each object inside it.
func writeObject(out *bytes.Buffer, path string, object *param.Param) {
	out.WriteString("\n| key | label | values | default | meaning |\n|---|---|---|---|---|\n")
	for _, row := range object.Fields {
		fmt.Fprintf(out, "| `%s` | %s | %s | %s | %s |\n", row.Key, row.Label, values(row, path), defaultOf(row), meaning(row))
	}
	for _, row := range object.Fields {
		inner, innerPath := objectIn(row, path)
		if inner == nil {
			continue
		}
		fmt.Fprintf(out, "\n## `%s`\n", innerPath)
		if picture := pictures[innerPath]; picture != "" {
			fmt.Fprintf(out, "\n%s\n", picture)
		}
		writeObject(out, innerPath, inner)
	}
}

// objectIn returns the object that a row holds, or holds many of, and its path.
func objectIn(row *param.Param, path string) (*param.Param, string) {
	path = strings.TrimPrefix(path+"."+row.Key, ".")
	switch {
	case row.Kind == param.Object:
		return row, path
	case row.Kind == param.Map && row.Item.Kind == param.Object:
		return row.Item, path + ".NAME"
	case row.Kind == param.List && row.Item.Kind == param.Object:
		return row.Item, path + "[]"
	}
	return nil, ""
}

var notInAnchors = strings.NewReplacer(".", "", "[]", "")

func values(row *param.Param, path string) string {
	_, innerPath := objectIn(row, path)
	link := func(text string) string {
		return fmt.Sprintf("[%s](#%s)", text, strings.ToLower(notInAnchors.Replace(innerPath)))
	}
	numbers, choices := strings.TrimSpace(row.Range()+" "+row.Unit), "`"+strings.Join(row.Choices, "`, `")+"`"
	switch row.Kind {
	case param.Number:
		return numbers
	case param.Integer:
		return numbers + ", whole"
	case param.Time:
		return "a time"
	case param.Bool:
		return "true or false"
	case param.Choice:
		if row.Open {
			return choices + ", or a name"
		}
		return choices
	case param.Flags:
		return "any of " + choices
	case param.Path:
		return "a path"
	case param.Preset:
		return "a preset"
	case param.Color:
		return "red, green, blue: " + numbers
	case param.Vector:
		return strings.Join(row.Choices, ", ") + ": " + numbers
	case param.Object:
		if row.Shorthand != "" {
			return link("an object") + ", or its `" + row.Shorthand + "`"
		}
		return link("an object")
	case param.List, param.Map:
		count := fmt.Sprintf("up to %v", row.Max)
		if row.Min == row.Max {
			count = fmt.Sprint(row.Max)
		}
		if innerPath != "" {
			return link(count + " objects")
		}
		return count + ", each " + values(row.Item, path)
	}
	return "text"
}

// meaning returns the row's help, with the formats that it and its choices need.
func meaning(row *param.Param) string {
	text := row.Help
	if row.Format > param.FirstFormat {
		text += fmt.Sprintf(" Needs format %d.", row.Format)
	}
	for _, choice := range row.Choices {
		if format := row.ChoiceFormats[choice]; format > param.FirstFormat {
			text += fmt.Sprintf(" `%s` needs format %d.", choice, format)
		}
	}
	return text
}

func defaultOf(row *param.Param) string {
	switch {
	case row.Required:
		return "required"
	case row.Kind == param.Flags:
		return "all"
	case row.Default == nil, row.Default == "":
		return ""
	}
	return plain(row.Default)
}

func plain(value any) string {
	if text, ok := value.(string); ok {
		return "`" + text + "`"
	}
	return strings.ReplaceAll(strings.Trim(fmt.Sprint(value), "[]"), " ", ", ")
}

// writePresets lists the built-ins a few to a table, leaving neutral values blank.
func writePresets(out *bytes.Buffer) {
	const columns = 5
	out.WriteString("\n## The built-in presets\n\nA blank is neutral, as in `clear`. [Rendering](rendering.md) has a picture of each.\n")
	neutral, _ := weather.BasePreset("clear")
	for names := weather.BuiltInPresets(); len(names) > 0; names = names[min(columns, len(names)):] {
		group := names[:min(columns, len(names))]
		fmt.Fprintf(out, "\n| key | `%s` |\n|---%s|\n", strings.Join(group, "` | `"), strings.Repeat("|---", len(group)))
		for _, row := range weather.Schema().Find("presets").Fields {
			if row.Format > param.FirstFormat {
				continue // every built-in leaves it neutral
			}
			fmt.Fprintf(out, "| `%s` |", row.Key)
			for _, name := range group {
				conditions, _ := weather.BasePreset(name)
				cell := plain(row.Get(&conditions))
				if name != "clear" && cell == plain(row.Get(&neutral)) {
					cell = ""
				}
				fmt.Fprintf(out, " %s |", cell)
			}
			out.WriteString("\n")
		}
	}
}
