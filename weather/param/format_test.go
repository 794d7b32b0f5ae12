package param_test

import (
	"strings"
	"testing"

	"github.com/squall/squall/weather/param"
)

type (
	harbour struct {
		Moods map[string]map[string]any `json:"moods,omitempty"`
		Quays []quay                    `json:"quays,omitempty"`
	}
	quay struct {
		Paving string  `json:"paving"`
		Lit    bool    `json:"lit"`
		Tide   *tide   `json:"tide,omitempty"`
		Swell  tide    `json:"swell"`
		Buoys  []tide  `json:"buoys,omitempty"`
		Depth  float64 `json:"depth"`
	}
	tide struct {
		Height float64 `json:"height"`
	}
	mood struct {
		Tint [3]float64 `json:"tint"`
	}
)

// harbourTable has a newer key of every shape.
func harbourTable() *param.Param {
	type rows = []*param.Param
	tideRows := func() rows { return rows{{Key: "height", Max: 9, Default: 2}} }
	moodRow := param.Bind[mood](&param.Param{Kind: param.Object, Fields: rows{
		{Key: "tint", Kind: param.Color, Max: 1, Default: [3]float64{1, 1, 1}, Format: 2},
	}})
	return param.Bind[harbour](&param.Param{Kind: param.Object, Fields: rows{
		{Key: "moods", Kind: param.Map, Max: 9, Item: &param.Param{Kind: param.Object, Fields: moodRow.Fields}},
		{Key: "quays", Kind: param.List, Max: 9, Item: &param.Param{Kind: param.Object, Fields: rows{
			{Key: "paving", Kind: param.Choice, Choices: []string{"stone", "steel"}, Default: "stone", ChoiceFormats: map[string]int{"steel": 2}},
			{Key: "lit", Kind: param.Bool, Format: 2},
			{Key: "tide", Kind: param.Object, Fields: tideRows(), Format: 2},
			{Key: "swell", Kind: param.Object, Fields: tideRows(), Format: 2},
			{Key: "buoys", Kind: param.List, Max: 9, Item: &param.Param{Kind: param.Object, Fields: tideRows()}, Format: 2},
			{Key: "depth", Max: 9, Default: 5, Format: 3},
		}}},
	}})
}

func TestADocumentNeedsTheFormatOfWhatItUses(t *testing.T) {
	table := harbourTable()
	if got := table.NewestFormat(); got != 3 {
		t.Errorf("the newest format is %d", got)
	}
	for _, c := range []struct {
		document, written, refusal string
		format                     int
	}{
		{`{"quays":[{"lit":false,"tide":null,"swell":{"height":2},"buoys":[],"depth":5}]}`, `{"quays":[{"paving":"stone"}]}`, "", 1},
		{`{"moods":{"calm":{"tint":[1,1,1]}}}`, `{"moods":{"calm":{}}}`, "", 1},
		{`{"moods":{"calm":{"tint":[1,0,1]}}}`, `{"moods":{"calm":{"tint":[1,0,1]}}}`, "moods.calm.tint: this key needs format 2", 2},
		{`{"quays":[{"paving":"Steel"}]}`, `{"quays":[{"paving":"steel"}]}`, `quays[0].paving: "steel" needs format 2`, 2},
		{`{"quays":[{"tide":{}}]}`, `{"quays":[{"paving":"stone","tide":{"height":2}}]}`, "quays[0].tide: this key", 2},
		{`{"quays":[{"swell":{"height":0}}]}`, `{"quays":[{"paving":"stone","swell":{"height":0}}]}`, "quays[0].swell: this key", 2},
		{`{"quays":[{"buoys":[{}]}]}`, `{"quays":[{"paving":"stone","buoys":[{"height":2}]}]}`, "quays[0].buoys: this key", 2},
		{`{"quays":[{"lit":true,"depth":0}]}`, `{"quays":[{"paving":"stone","lit":true,"depth":0}]}`,
			`quays[0].depth: this key needs format 3, and the document has format 1; set "format" to 3, or remove it`, 3},
	} {
		var value harbour
		problems, _ := table.Decode([]byte(c.document), &value)
		var inFirst param.Problems
		table.CheckFormat(&value, 1, &inFirst)
		if !strings.Contains(inFirst.Error(), c.refusal) || (c.refusal == "") != (len(inFirst) == 0) {
			t.Errorf("%s in format 1: got %q, want %q", c.document, inFirst, c.refusal)
		}
		table.CheckFormat(&value, c.format, &problems)
		table.Check(&value, &problems)
		if len(problems) > 0 {
			t.Errorf("%s: %v", c.document, problems)
		}
		if got := table.LowestFormat(&value); got != c.format {
			t.Errorf("%s needs format %d, want %d", c.document, got, c.format)
		}
		if got := strings.Join(strings.Fields(string(table.Encode(&value))), ""); got != c.written {
			t.Errorf("%s is written as %s, want %s", c.document, got, c.written)
		}
	}
}
