package weather

import (
	"fmt"

	"github.com/squall/squall/weather/climate"
)

// named describes a zone or a storm for a message: by its id, or by its number if it has none.
func named(kind, id string, index int) string {
	if id == "" {
		return fmt.Sprintf("%s %d", kind, index+1)
	}
	return fmt.Sprintf("the %s %.64q", kind, id)
}

// checkRegions covers the zones, the storms and the snowpack of the place with this index.
func (p *Place) checkRegions(index int, problems *Problems) {
	path := func(key string) func() string {
		return func() string { return fmt.Sprintf("places[%d].%s", index, key) }
	}
	checkUnique(p.Zones, path("zones"), func(z *Zone) string { return z.ID }, problems)
	checkUnique(p.Storms, path("storms"), func(s *Storm) string { return s.ID }, problems)
	for i := range min(len(p.Zones), maxZones) {
		p.Zones[i].check(path("zones")(), i, problems)
	}
	for i := range min(len(p.Storms), maxStorms) {
		p.Storms[i].check(path("storms")(), i, problems)
	}
	if p.Ground.Snowpack && p.Weather.Source == SourceManual {
		problems.Addf(path("ground.snowpack")(), "the snowpack of %.64q needs a temperature, and weather set by hand has none; "+
			"set weather.source to %q or %q, or switch the snowpack off", p.ID, SourceClimate, SourceRecording)
	}
}

func (z *Zone) check(list string, index int, problems *Problems) {
	outline := fmt.Sprintf("%s[%d].outline", list, index)
	if fault := outlineFault(z.Outline); fault != "" && !hasProblemIn(*problems, outline) {
		problems.Addf(outline, "%s %s", named("zone", z.ID, index), fault)
	}
	if z.Above > z.Below {
		problems.Addf(fmt.Sprintf("%s[%d].above", list, index), "%s begins above %v m and ends below %v m, which leaves nothing; swap the two",
			named("zone", z.ID, index), z.Above, z.Below)
	}
}

// outlineFault says what keeps the corners from being a polygon, or is empty.
func outlineFault(outline []Vec2) string {
	count := len(outline)
	if count < 3 {
		return fmt.Sprintf("needs at least 3 corners and has %d; add more", count)
	}
	if count > maxPoints {
		return "" // the table refuses it
	}
	area := 0.0
	for i, a := range outline {
		b := outline[(i+1)%count]
		area += cross(minus(a, outline[0]), minus(b, outline[0]))
		for j := i + 2; j < count; j++ {
			if edgesCross(a, b, outline[j], outline[(j+1)%count]) {
				return fmt.Sprintf("crosses itself, where the edge from %v to %v meets the one from %v to %v; list its corners in order round it",
					pointText(a), pointText(b), pointText(outline[j]), pointText(outline[(j+1)%count]))
			}
		}
	}
	if area == 0 {
		return "encloses no ground; move a corner"
	}
	return ""
}

func pointText(p Vec2) string { return fmt.Sprintf("[%.6g, %.6g]", p[0], p[1]) }

func (s *Storm) check(list string, index int, problems *Problems) {
	if len(s.Path) == 0 {
		problems.Addf(fmt.Sprintf("%s[%d].path", list, index), "%s has an empty path; give it one point to stand at, or more to travel through",
			named("storm", s.ID, index))
	}
	if s.RepeatSeconds > 0 && s.RepeatSeconds < s.Duration {
		problems.Addf(fmt.Sprintf("%s[%d].repeatSeconds", list, index), "%s would come again after %v s, before its %v s are over; "+
			"repeat it less often, or add a second storm", named("storm", s.ID, index), s.RepeatSeconds, s.Duration)
	}
}

// warnOfRegions adds a warning for each zone's adjustment that does nothing.
func (w *World) warnOfRegions(index int, warnings *Problems) {
	p := &w.doc.Places[index]
	for i, zone := range p.Zones {
		if zone.Adjust != (climate.Adjust{}) && p.Weather.Source != SourceClimate {
			warnings.Addf(fmt.Sprintf("places[%d].zones[%d].adjust", index, i), "does nothing in %s until the weather.source of %.64q is %q",
				named("zone", zone.ID, i), p.ID, SourceClimate)
		}
	}
}
