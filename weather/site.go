package weather

import "github.com/squall/squall/weather/climate"

// A site is how the climate at a point differs from that at its place's origin.
type site struct {
	delay   float64 // how many seconds later the fronts arrive
	warming float64 // °C, which is negative above Y = 0
}

// A siteGradient says how sites change across a place. It is zero unless the place's source is the climate.
type siteGradient struct {
	delay   Vec2    // seconds for each metre
	warming float64 // °C for each metre up
}

func newSiteGradient(settings climate.Settings) siteGradient {
	g := siteGradient{warming: -settings.Lapse / 1000}
	if fronts := settings.Fronts; fronts != nil {
		g.delay = windVelocity(1/fronts.Speed, fronts.From)
	}
	return g
}

func (g *siteGradient) at(point Vec3) site {
	return site{delay: dot(g.delay, groundPoint(point)), warming: float64(g.warming * point[1])}
}
