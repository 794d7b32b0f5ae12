package weather

import "math"

// A stain is how far the tints of the water and the snow on the ground are from white.
type stain struct{ water, snow Color }

// tintChannels are each a level of the ground times how far its tint is from white.
// The first three are the wetness's red, green and blue, and the others the snow's.
const tintChannels = 6

// carrier returns the ground's channel that a tint's keeps time with. Any other channel is its own.
func (ch channel) carrier() channel {
	switch {
	case ch < rainTintChannel || ch >= rainTintChannel+tintChannels:
		return ch
	case ch < snowTintChannel:
		return wetnessChannel
	}
	return snowChannel
}

// tintLevel returns the level of a tint's channel.
func (c *Conditions) tintLevel(ch channel) float64 {
	if ch < snowTintChannel {
		return float64(c.Wetness * (c.RainTint[ch-rainTintChannel] - 1))
	}
	return float64(c.SnowCover * (c.SnowTint[ch-snowTintChannel] - 1))
}

// anyTinted reports whether any preset has a tint.
func anyTinted(presets map[string]*Conditions) bool {
	for _, c := range presets {
		if c.RainTint != white || c.SnowTint != white {
			return true
		}
	}
	return false
}

// stains reports whether the place's ground can be anything but white.
func (pc *placeContext) stains() bool {
	return pc.world.tinted && pc.place.Weather.Drive.Has(DriveRain)
}

// faintest is the level of the ground below which its tint fades to white.
const faintest = 0.05

// stainOf returns what the weather of a site has left of its tints.
func (s *Sampler) stainOf(src source, t float64, at site) stain {
	look, wet := &s.place.Look, s.lags[wetnessChannel]
	wet.fall = max(wet.fall, s.lags[puddlesChannel].rise+s.lags[puddlesChannel].fall)
	water := topLayer(src, rainTintChannel, wet, max(look.Wetness, look.Puddles), t)
	if s.snowpack != nil {
		return stain{water, s.snowpack.stain(t, at)}
	}
	return stain{water, topLayer(src, snowTintChannel, s.lags[snowChannel], look.SnowCover, t)}
}

// fallingStain returns how far the tint of the snow that is settling is from white.
func fallingStain(src source, t float64) (stain Color) {
	settling := src.level(snowChannel, t)
	for i := 0; i < len(stain) && settling > 0; i++ {
		stain[i] = src.level(snowTintChannel+channel(i), t) / settling
	}
	return stain
}

// topLayer returns the mean stain of the last full cover that fell, however long ago, while the ground can show it.
// It goes back through cells of absolute time. own is the untinted level that the look always has.
func topLayer(src source, red channel, l lag, own, t float64) Color {
	const cells = 48
	step, oldest := (l.rise+l.fall)/cells, t-l.rise-l.fall
	var sum Color
	fallen := 0.0 // in seconds of the full level
	for index := math.Floor(t / step); fallen < l.rise; index-- {
		from, to := max(oldest, float64(index*step)), min(t, float64((index+1)*step))
		if to <= oldest {
			break
		}
		inCell := src.integral(red.carrier(), from, to)
		if !(inCell > 0) {
			continue
		}
		showing := min(1, (l.rise-fallen)/inCell)
		for i := range sum {
			sum[i] += float64(showing * src.integral(red+channel(i), from, to))
		}
		fallen += inCell
	}
	thickness := clamp(fallen, l.rise*max(faintest, own), l.rise)
	return Color{sum[0] / thickness, sum[1] / thickness, sum[2] / thickness}
}

func (g *Ground) water() float64 { return max(g.Wetness, g.Puddles) }

// layStain lays a zone's stain over r's, by how much each has on the ground. Call it before the grounds are laid.
func (r *reading) layStain(zone *reading, weight float64) {
	share := func(beneath, over float64) float64 {
		const trace = 0.001 // so that bare ground has a share too
		over = float64(weight * (over + trace))
		return over / (over + float64((1-weight)*(beneath+trace)))
	}
	r.stain.water = lerpColor(r.stain.water, zone.stain.water, share(r.ground.water(), zone.ground.water()))
	r.stain.snow = lerpColor(r.stain.snow, zone.stain.snow, share(r.ground.Snow, zone.ground.Snow))
}

// leaveStain gives the ground a storm's tints, as far as it is the storm's trail. Call it after the trail is left.
func (st *stormTrack) leaveStain(r *reading, t float64, point Vec2, pc *placeContext) {
	var trail Ground
	st.leaveTrail(&trail, t, point, pc)
	c, lying := &st.weather.conditions, r.ground
	towards := func(stain, tint Color, left, all float64) Color {
		return lerpColor(stain, Color{tint[0] - 1, tint[1] - 1, tint[2] - 1}, left/max(left, all, faintest))
	}
	r.stain.water = towards(r.stain.water, c.RainTint, trail.water(), max(lying.water(), pc.place.Look.Wetness, pc.place.Look.Puddles))
	r.stain.snow = towards(r.stain.snow, c.SnowTint, trail.Snow, max(lying.Snow, pc.place.Look.SnowCover))
}

// tint gives a look the tints of what lies on the ground.
func (s *stain) tint(look *DrivenLook) {
	for i := range white {
		look.WetnessTint[i] = max(0, 1+s.water[i])
		look.SnowCoverTint[i] = max(0, 1+s.snow[i])
	}
}
