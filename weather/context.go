package weather

// A placeContext holds what the sources of one place are built from.
type placeContext struct {
	world    *World
	place    *Place
	lags     lags
	lookWind Vec2 // the velocity of the look's own wind
	blends   map[string]*blend
}

func newPlaceContext(world *World, place *Place) placeContext {
	return placeContext{
		world:    world,
		place:    place,
		lags:     place.Ground.lags(),
		lookWind: windVelocity(place.Look.WindSpeed, place.Look.WindFrom),
		blends:   map[string]*blend{},
	}
}

// blend returns a preset as it is in this place. Call it only while the sampler is being built.
func (pc *placeContext) blend(name string) *blend {
	if known := pc.blends[name]; known != nil {
		return known
	}
	conditions := *pc.world.presets[name]
	wind := Vec2{pc.lookWind[0] * conditions.Wind, pc.lookWind[1] * conditions.Wind}
	pc.blends[name] = &blend{
		moment: moment{conditions: conditions, values: pc.world.values.of(name), state: name, wind: wind},
		shares: shares{{name, 1}},
	}
	return pc.blends[name]
}
