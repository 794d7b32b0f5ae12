package village

// An Island is the village on the south shore of an island about 2 km across, with fields round it,
// a marsh in the west, a forest in the east and a mountain to the north.
type Island struct {
	*Model
	// Water is the sea and the marsh's pools.
	Water Part
	Woods []Wood
}

// BuildIsland models the island.
func BuildIsland() *Island {
	m, origin := newModel()
	p := origin.at(0, earthLevel, 0)
	buildings(p)
	furniture(p)
	planting(p)
	paving(origin.on(Paving))
	land(&m.Parts[Land], flatRings)
	blendIntoTerrain(&m.Parts[Land])
	m.bakeOcclusion() // It takes the ground to be flat, so it comes before the hills.

	island := &Island{Model: m}
	terrain(origin.on(Land))
	harbour(origin)
	lighthouse(origin.on(Walls).standing(lighthouseAt))
	farms(origin)
	seaStacks(origin.on(Land))
	sea(&island.Water)
	pools(&island.Water)
	island.Woods = plantWoods(origin)
	return island
}

// blendIntoTerrain gives the rim of the village's own ground the island's colours, so that it does not show.
func blendIntoTerrain(ground *Part) {
	rim := flatRings[len(flatRings)-1]
	for i, at := range ground.Positions {
		outward := smoothstep(rim/2, rim, onMap(at).Len())
		ground.Colors[i] = mix(ground.Colors[i].Vec3(), groundColor(at), outward).Vec4(1)
	}
}

// standing moves the pen to a point of the island's ground, and a little into it.
func (p pen) standing(at point) pen { return p.at(at[0], altitude(at)-0.4, at[1]) }
