package weather

import (
	"fmt"

	"github.com/squall/squall/weather/calendar"
)

// An Occasion pins a preset to the days From one date To another, both included, whatever the
// place's source. It eases in just before them and out just after. Cues lie over it.
type Occasion struct {
	Preset      string  `json:"preset"`
	From        string  `json:"from"`
	To          string  `json:"to"`
	EaseSeconds float64 `json:"easeSeconds"`
}

// NewOccasion returns an occasion with the default ease.
func NewOccasion(preset, from, to string) Occasion {
	var o Occasion
	occasionsRow.Item.Reset(&o)
	o.Preset, o.From, o.To = preset, from, to
	return o
}

// Span returns the occasion's days in a calendar.
func (o Occasion) Span(c calendar.Calendar) (calendar.Span, error) {
	from, err := c.ParseDate(o.From)
	if err != nil {
		return calendar.Span{}, err
	}
	to, err := c.ParseDate(o.To)
	if err != nil {
		return calendar.Span{}, err
	}
	return c.Span(from, to)
}

// checkOccasions refuses impossible dates and overlaps, and respells the dates in canonical form.
func (p *Place) checkOccasions(index int, c calendar.Calendar, problems *Problems) {
	if len(p.Occasions) > maxOccasions {
		return
	}
	spans := make([]*calendar.Span, len(p.Occasions))
	for i := range p.Occasions {
		o := &p.Occasions[i]
		valid := true
		fail := func(key string, what any) {
			problems.Addf(fmt.Sprintf("places[%d].occasions[%d]%s", index, i, key), "in %.64q, %v", p.ID, what)
			valid = false
		}
		respell := func(key string, text *string) {
			if date, err := c.ParseDate(*text); err != nil {
				fail(key, err)
			} else {
				*text = date.String()
			}
		}
		respell(".from", &o.From)
		respell(".to", &o.To)
		if !valid {
			continue
		}
		span, err := o.Span(c)
		if err != nil {
			fail("", err)
			continue
		}
		spans[i] = &span
		for j, earlier := range spans[:i] {
			// One real day holds many game days, so there a single event lies over the yearly ones.
			if earlier == nil || c.IsGame() && earlier.Yearly() != span.Yearly() {
				continue
			}
			if _, overlap := span.Overlap(earlier); overlap {
				other := p.Occasions[j]
				fail("", fmt.Sprintf("%s from %s to %s overlaps %s from %s to %s (occasions[%d]); shorten one",
					o.Preset, o.From, o.To, other.Preset, other.From, other.To, j))
			}
		}
	}
}
