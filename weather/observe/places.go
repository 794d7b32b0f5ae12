package observe

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"net/url"
	"regexp"
	"strings"

	"github.com/squall/squall/weather/observe/internal/sheet"
	"github.com/squall/squall/weather/recording"
)

// FindPlaces looks a name up with Open-Meteo, and returns at most ten places, the likeliest first.
// What follows a comma narrows them by region or country, as in "Paris, Texas".
// Coordinates, such as "59.91, 10.75" or "33.87 S 151.21 E", stand for themselves and need no call.
func (c Client) FindPlaces(ctx context.Context, name string) ([]recording.Location, error) {
	if at, ok := coordinates(name); ok {
		return []recording.Location{at}, onEarth(at.Latitude, at.Longitude)
	}
	town, within, _ := strings.Cut(name, ",")
	town = strings.TrimSpace(town)
	if len([]rune(town)) < 2 {
		return nil, errors.New("a place's name needs at least two letters")
	}
	to := c.openMeteoCall(c.PlacesURL, "geocoding-api.open-meteo.com", "/v1/search", url.Values{"name": {town}, "count": {"50"}})
	r, err := c.get(ctx, to)
	if err != nil {
		return nil, err
	}
	var found struct {
		Results []struct {
			Name, Admin1, Country string
			Code                  string `json:"country_code"`
			Latitude, Longitude   *float64
		}
	}
	if json.Unmarshal(r.body, &found) != nil {
		return nil, fmt.Errorf("%s did not send a list of places; check the base URL for places", to.service)
	}
	var places []recording.Location
	for _, p := range found.Results {
		full := p.Name
		for _, part := range []string{p.Admin1, p.Country} {
			if part != "" && part != p.Name {
				full += ", " + part
			}
		}
		region := strings.ToLower(p.Admin1 + ", " + p.Country + ", " + p.Code)
		matches := strings.Contains(region, strings.ToLower(strings.TrimSpace(within)))
		if matches && p.Latitude != nil && p.Longitude != nil && len(places) < 10 {
			full = strings.Join(strings.Fields(fmt.Sprintf("%.200s", full)), " ")
			places = append(places, recording.Location{Name: full, Latitude: *p.Latitude, Longitude: *p.Longitude})
		}
	}
	if places == nil {
		return nil, fmt.Errorf("no place is called %.80q; try another spelling, or give its latitude and longitude", name)
	}
	return places, nil
}

var coordinatePair = regexp.MustCompile(`^([-+−]?\d+(?:[.,]\d+)?)°? ?([NS]?)[,; ]+([-+−]?\d+(?:[.,]\d+)?)°? ?([EW]?)$`)

func coordinates(text string) (at recording.Location, ok bool) {
	m := coordinatePair.FindStringSubmatch(strings.ToUpper(strings.TrimSpace(text)))
	if m == nil {
		return at, false
	}
	degrees := func(figure, side string) float64 {
		v, _, _ := sheet.Number(figure, false)
		if side == "S" || side == "W" {
			return -math.Abs(v)
		}
		return v
	}
	return recording.Location{Latitude: degrees(m[1], m[2]), Longitude: degrees(m[3], m[4])}, true
}

func onEarth(latitude, longitude float64) error {
	if math.Abs(latitude) <= 90 && math.Abs(longitude) <= 180 {
		return nil
	}
	return fmt.Errorf("%g, %g is not on Earth; give the latitude (−90 to 90), then the longitude (−180 to 180)", latitude, longitude)
}
