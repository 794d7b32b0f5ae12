package publish

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// TestTheSchemaAgreesWithSquall asks an independent validator, Debian's python3-jsonschema.
func TestTheSchemaAgreesWithSquall(t *testing.T) {
	const python = "/usr/bin/python3"
	if exec.Command(python, "-c", "import jsonschema").Run() != nil {
		testkit.Need(t, errors.New("python3-jsonschema is not installed"))
	}
	place := func(keys string) string { return `{"format": 1, "places": [{"id": "a", ` + keys + `}]}` }
	volume := func(keys string) string {
		return place(`"volumes": [{"profile": "precipitation.1", "kind": "snow", ` + keys + `}]`)
	}
	p := only(t, "schema", volume(`"seed": 7`))
	documents := []string{
		string(p.World().JSON()),
		harbour,
		place(`"weather": {"sequence": "clear, rain", "target": null, "epochSeconds": "2027-01-15T08:00:00Z", "drive": ["fog"]}`),
		place(`"scene": "town.glb"`),
		`{"format": 1}`,
		`{"format": 1, "places": []}`,
		`{"format": 1, "places": [{}]}`,
		`{"format": 1, "presets": {"x": {"rain": 2}}, "places": [{"id": "a"}]}`,
		place(`"colour": 1`),
		place(`"look": {"sunColor": [1, 1]}`),
		place(`"weather": {"drive": ["frogs"]}`),
		place(`"daylight": {"mode": "never"}`),
		volume(`"intensity": 1.4`),
		volume(`"intensity": -0.1`),
		volume(`"seed": 1.5`),
		volume(`"bounds": [1, 1, 101]`),
	}
	const validate = `
import json, sys, jsonschema
schema, documents = json.load(sys.stdin)
jsonschema.Draft202012Validator.check_schema(schema)
for document in documents:
    print(str(jsonschema.Draft202012Validator(schema).is_valid(document)).lower())`
	schema, err := p.ReadFile("world.schema.json")
	testkit.OK(t, err)
	validator := exec.Command(python, "-c", validate)
	validator.Stdin = strings.NewReader(fmt.Sprintf("[%s, [%s]]", schema, strings.Join(documents, ",")))
	output, err := validator.CombinedOutput()
	verdicts := strings.Fields(string(output))
	if err != nil || len(verdicts) != len(documents) {
		t.Fatalf("%v: %s", err, output)
	}
	for i, document := range documents {
		if _, err := weather.Parse([]byte(document)); verdicts[i] != fmt.Sprint(err == nil) {
			t.Errorf("%.200s: the schema says %s, and Squall says %v", document, verdicts[i], err)
		}
	}
}

func TestTheSchemaKeepsNewerKeysOutOfOlderFormats(t *testing.T) {
	type quay struct {
		Paving string `json:"paving"`
		Lit    bool   `json:"lit"`
		Length int    `json:"length"`
	}
	type port struct {
		Quays []quay `json:"quays"`
	}
	table := param.Bind[port](&param.Param{Kind: param.Object, Fields: []*param.Param{
		{Key: "quays", Kind: param.List, Item: &param.Param{Kind: param.Object, Fields: []*param.Param{
			{Key: "paving", Kind: param.Choice, Choices: []string{"stone", "steel"}, ChoiceFormats: map[string]int{"steel": 2}},
			{Key: "lit", Kind: param.Bool, Format: 2},
			{Key: "length", Kind: param.Integer},
		}}},
	}})
	const want = `[{"if":{"properties":{"format":{"enum":[1]}}},"then":{"properties":{"quays":{"items":{"properties":{` +
		`"lit":{"description":"Needs format 2.","enum":[null,false]},"paving":{"not":{"enum":["steel"]}}}}}}}}]`
	if got := string(testkit.Must(json.Marshal(formatRules(table)))); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}
