package project

import (
	"slices"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

func TestEditsMendNeighbours(t *testing.T) {
	const world = `{"format": 1, "places": [{"id": "quay", "neighbours": ["moor", "wood"]}, {"id": "moor"}, {"id": "wood"}]}`
	removeMoor := func(d *weather.Document) { d.Places = slices.Delete(d.Places, 1, 2) }
	for _, c := range []struct {
		name   string
		change func(*weather.Document)
		want   []string
	}{
		{"rename", func(d *weather.Document) { d.Places[1].ID = "heath" }, []string{"heath", "wood"}},
		{"remove", removeMoor, []string{"wood"}},
		{"reorder", func(d *weather.Document) { slices.Reverse(d.Places) }, []string{"moor", "wood"}},
		{"remove one and add another", func(d *weather.Document) {
			removeMoor(d)
			d.Places = append(d.Places, weather.NewPlace("fen"))
		}, []string{"wood"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			p := create(t, world)
			change := func(d *weather.Document) error { c.change(d); return nil }
			wantNeighbours := func() {
				t.Helper()
				document := p.Snapshot().World.Document()
				testkit.Equal(t, document.Place("quay").Neighbours, c.want)
			}
			g := testkit.Must(p.Begin(p.Snapshot().Revision, "Preview"))
			testkit.OK(t, g.Preview(change))
			wantNeighbours()
			g.Cancel()
			testkit.OK(t, p.Edit(p.Snapshot().Revision, "Edit", change))
			wantNeighbours()
		})
	}
}
