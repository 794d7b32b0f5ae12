package vectors

import "github.com/squall/squall/weather"

// addRegions gives about half of the places zones and storms, small enough that the points asked about
// fall inside them, outside them and in their feathers.
func (d *dice) addRegions(place object) {
	// A year of snow takes a while to sum, so few places have a snowpack.
	place["ground"].(object)["snowpack"] = d.oneIn(8)
	if d.oneIn(2) {
		place["zones"] = several(d, 3, d.zone)
		place["storms"] = several(d, 3, d.storm)
	}
}

// dropSnowpacks switches the snowpack off in the places whose source has no temperature.
func dropSnowpacks(places []object, source string) {
	for _, place := range places {
		if place["weather"].(object)["source"] == source {
			place["ground"].(object)["snowpack"] = false
		}
	}
}

// zone has a corner in each quarter round a centre, so that it may be concave but never crosses itself.
func (d *dice) zone() object {
	zone := d.roll("places.zones")
	x, z := d.between(-8, 8), d.between(-8, 8)
	var outline []weather.Vec2
	for _, quarter := range []weather.Vec2{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}} {
		outline = append(outline, weather.Vec2{x + quarter[0]*d.between(0.5, 9), z + quarter[1]*d.between(0.5, 9)})
	}
	zone["outline"], zone["feather"] = outline, oneOf(d, 0, 4, 15, 15)
	zone["above"], zone["below"] = oneOf(d, -100, -100, 1), oneOf(d, 2, 100, 100)
	if d.oneIn(2) {
		zone["adjust"] = d.roll("places.zones.adjust")
	}
	return zone
}

func (d *dice) storm() object {
	storm := d.roll("places.storms")
	point := func() weather.Vec2 { return weather.Vec2{d.between(-25, 25), d.between(-25, 25)} }
	duration := d.between(20, 200)
	storm["path"] = append(several(d, 3, point), point())
	storm["radius"], storm["feather"] = d.between(0, 12), oneOf(d, 0, 10, 30, 30)
	storm["epochSeconds"], storm["duration"] = d.era+d.between(-150, 0), duration
	storm["repeatSeconds"] = oneOf(d, 0, duration, 2*duration)
	return storm
}
