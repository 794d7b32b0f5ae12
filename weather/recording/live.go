package recording

import (
	"fmt"
	"strconv"
)

// The services that a place can mirror.
const (
	METNorway = "met-norway"
	OpenMeteo = "open-meteo"
)

// Live names a real place, and the service that reports its weather.
type Live struct {
	Service   string  `json:"service"`
	Name      string  `json:"name,omitempty"`
	Latitude  float64 `json:"latitude"`
	Longitude float64 `json:"longitude"`
}

// Coordinates returns the latitude and the longitude as services want them: cut, not rounded, to four decimals.
func (l Live) Coordinates() (latitude, longitude string) {
	cut := func(degrees float64) string {
		text := strconv.FormatFloat(degrees, 'f', 8, 64)
		short, _ := strconv.ParseFloat(text[:max(len(text)-4, 0)], 64)
		return strconv.FormatFloat(short+0, 'f', -1, 64) // adding 0 turns −0 into 0
	}
	return cut(l.Latitude), cut(l.Longitude)
}

// File returns the path, relative to a world's document, of the place's log.
func (l Live) File() string {
	latitude, longitude := l.Coordinates()
	return fmt.Sprintf("live/%s_%s_%s.json", l.Service, latitude, longitude)
}

// String returns the real place's name, or else its coordinates.
func (l Live) String() string {
	if l.Name != "" {
		return l.Name
	}
	latitude, longitude := l.Coordinates()
	return latitude + ", " + longitude
}
