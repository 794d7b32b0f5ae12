package year

import (
	"reflect"

	"github.com/squall/squall/weather"
)

// A Cache keeps the years of the places that were last in sight, through edits that leave their
// weather alone. Its zero value is ready.
type Cache struct {
	entries map[string]*entry
	world   *weather.World
	edition int // counts the worlds seen, so that no entry keeps an old one in memory
}

type entry struct {
	year    *Year
	number  int
	edition int // the latest in which it is known to be right
	inputs  []any
}

// cacheSize is a few windows' worth of strips, of about 150 kB each.
const cacheSize = 128

// Get returns a place's year, or nil if its recording cannot be read. document is the world's.
func (c *Cache) Get(world *weather.World, document *weather.Document, place *weather.Place, number int) *Year {
	if world != c.world {
		c.world, c.edition = world, c.edition+1
	}
	e := c.entries[place.ID]
	if e != nil && e.edition == c.edition && e.number == number {
		return e.year
	}
	inputs := []any{number, document.Climate, document.Presets, place.Weather, place.Adjust, place.Occasions, place.Cues}
	// A recording can change while the document does not.
	if e != nil && place.Weather.Source != weather.SourceRecording && reflect.DeepEqual(e.inputs, inputs) {
		e.edition = c.edition
		return e.year
	}
	sampler, err := world.Sampler(place.ID)
	if err != nil {
		return nil
	}
	if c.entries == nil || len(c.entries) >= cacheSize {
		c.entries = map[string]*entry{}
	}
	e = &entry{Sample(sampler, number), number, c.edition, inputs}
	c.entries[place.ID] = e
	return e.year
}
