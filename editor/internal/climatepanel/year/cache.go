package year

import (
	"reflect"

	"github.com/squall/squall/weather"
)

// A Cache keeps the years of the places that were last in sight, through edits that leave their
// weather alone. Its zero value is ready.
type Cache struct {
	entries    map[string]*entry
	world      *weather.World
	generation int // counts the worlds seen, so that no entry keeps an old one in memory
}

type entry struct {
	year       *Year
	number     int
	generation int // the latest generation for which year is known to be right
	inputs     []any
}

// cacheSize is a few windows' worth of strips, of about 150 kB each.
const cacheSize = 128

// Get returns a place's year, or nil if its recording cannot be read. document is the world's.
func (c *Cache) Get(world *weather.World, document *weather.Document, place *weather.Place, number int) *Year {
	if world != c.world {
		c.world = world
		c.generation++
	}
	e := c.entries[place.ID]
	if e != nil && e.generation == c.generation && e.number == number {
		return e.year
	}
	inputs := []any{number, document.Climate, document.Presets, place.Weather, place.Adjust, place.Occasions, place.Cues}
	// A recording can change while the document does not.
	if e != nil && place.Weather.Source != weather.SourceRecording && reflect.DeepEqual(e.inputs, inputs) {
		e.generation = c.generation
		return e.year
	}
	sampler, err := world.Sampler(place.ID)
	if err != nil {
		return nil
	}
	if c.entries == nil || len(c.entries) >= cacheSize {
		c.entries = map[string]*entry{}
	}
	e = &entry{year: Sample(sampler, number), number: number, generation: c.generation, inputs: inputs}
	c.entries[place.ID] = e
	return e.year
}
