// Package sun places the sun, the moon and the stars in the sky. Angles are in degrees, with
// no refraction. The sun is good to about 0.02° between 1950 and 2050, and the moon to about 2°.
package sun

import "math"

const radians = math.Pi / 180

// Position is a place on the celestial sphere, as seen from one meridian.
type Position struct {
	// HourAngle is 0 on the meridian and grows towards the west.
	HourAngle   float64
	Declination float64
}

// Heavens is the sky over one meridian at one instant.
type Heavens struct {
	Sun, Moon Position
	// MoonPhase runs from 0 at new moon, through 0.5 at full moon, to 1.
	MoonPhase float64
	// Sidereal is how far the stars have turned about the pole.
	Sidereal float64
}

// At returns the real sky at a longitude (east is positive) and a time in Unix seconds.
func At(longitude, t float64) Heavens {
	const j2000 = 946728000
	days := (t - j2000) / 86400
	sidereal := wrap(280.46061837 + 360.98564736629*days + longitude)
	tilt := 23.439 - 4e-7*days

	anomaly := 357.528 + 0.9856003*days
	sun := 280.460 + 0.9856474*days + 1.915*sin(anomaly) + 0.020*sin(2*anomaly)
	moon := 218.316 + 13.176396*days + 6.289*sin(134.963+13.064993*days)
	moonLatitude := 5.128 * sin(93.272+13.229350*days)

	return Heavens{
		Sun:       fromEcliptic(sun, 0, tilt, sidereal),
		Moon:      fromEcliptic(moon, moonLatitude, tilt, sidereal),
		MoonPhase: wrap(moon-sun) / 360,
		Sidereal:  sidereal,
	}
}

// Authored returns a sky that an author has set: the solar hour, the sun's declination and the moon's phase.
func Authored(hour, declination, moonPhase float64) Heavens {
	angle, lag := (hour-12)*15, moonPhase*360
	return Heavens{
		Sun:       Position{wrap(angle), declination},
		Moon:      Position{wrap(angle - lag), declination * cos(lag)},
		MoonPhase: moonPhase,
		Sidereal:  wrap(angle),
	}
}

func fromEcliptic(longitude, latitude, tilt, sidereal float64) Position {
	x, y, z := cos(latitude)*cos(longitude), cos(latitude)*sin(longitude), sin(latitude)
	y, z = y*cos(tilt)-z*sin(tilt), y*sin(tilt)+z*cos(tilt)
	return Position{wrap(sidereal - math.Atan2(y, x)/radians), math.Atan2(z, math.Hypot(x, y)) / radians}
}

// Direction returns the unit vector towards p from a latitude, with Y up, north along −Z and east along +X.
func (p Position) Direction(latitude float64) [3]float64 {
	meridian := cos(p.Declination) * cos(p.HourAngle)
	return [3]float64{
		-cos(p.Declination) * sin(p.HourAngle),
		sin(latitude)*sin(p.Declination) + cos(latitude)*meridian,
		sin(latitude)*meridian - cos(latitude)*sin(p.Declination),
	}
}

// Angles returns the elevation of a direction, and its azimuth clockwise from north.
func Angles(direction [3]float64) (elevation, azimuth float64) {
	x, y, z := direction[0], direction[1], direction[2]
	return math.Atan2(y, math.Hypot(x, z)) / radians, wrap(math.Atan2(x, -z) / radians)
}

// HoursFromNoon returns how long after noon the sun sinks to an elevation:
// 0 if it never climbs so high, and 12 if it never sinks so low.
func HoursFromNoon(elevation, latitude, declination float64) float64 {
	cosine := (sin(elevation) - sin(latitude)*sin(declination)) / (cos(latitude) * cos(declination))
	return math.Acos(max(-1, min(1, cosine))) / radians / 15
}

func wrap(degrees float64) float64 { return degrees - 360*math.Floor(degrees/360) }
func sin(degrees float64) float64  { return math.Sin(wrap(degrees) * radians) }
func cos(degrees float64) float64  { return math.Cos(wrap(degrees) * radians) }
