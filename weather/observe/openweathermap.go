package observe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

// owmCodes describes condition ids, since a reply's own words may be in any language.
var owmCodes = map[float64]string{
	200: "thunderstorm, light rain", 201: "thunderstorm, rain", 202: "thunderstorm, heavy rain",
	210: "light thunderstorm", 211: "thunderstorm", 212: "heavy thunderstorm", 221: "thunderstorm",
	230: "thunderstorm, light drizzle", 231: "thunderstorm, drizzle", 232: "thunderstorm, heavy drizzle",
	300: "light drizzle", 301: "drizzle", 302: "heavy drizzle", 310: "light rain and drizzle", 311: "rain and drizzle",
	312: "heavy rain and drizzle", 313: "rain showers and drizzle", 314: "heavy rain showers and drizzle", 321: "drizzle showers",
	500: "light rain", 501: "moderate rain", 502: "heavy rain", 503: "very heavy rain", 504: "extreme rain", 511: "freezing rain",
	520: "light rain showers", 521: "rain showers", 522: "heavy rain showers", 531: "rain showers",
	600: "light snow", 601: "snow", 602: "heavy snow", 611: "sleet", 612: "light sleet showers", 613: "sleet showers",
	615: "light rain and snow", 616: "rain and snow", 620: "light snow showers", 621: "snow showers", 622: "heavy snow showers",
	701: "mist", 711: "smoke", 721: "haze", 731: "dust whirls", 741: "fog", 751: "sand", 761: "dust", 762: "volcanic ash",
	771: "squalls", 781: "tornado",
	800: "clear sky", 801: "few clouds", 802: "scattered clouds", 803: "broken clouds", 804: "overcast",
}

type owmPlace struct {
	Name  string
	Coord struct{ Lat, Lon *float64 }
}

// owmDepth is the millimetres that fell in the last hour, or the last three.
type owmDepth struct {
	Hour  *float64 `json:"1h"`
	Three *float64 `json:"3h"`
}

func (d owmDepth) rate() *float64 {
	if d.Hour == nil && d.Three != nil {
		return new(*d.Three / 3)
	}
	return d.Hour
}

type owmEntry struct {
	Dt      *float64
	Weather []struct {
		ID          float64
		Description string
	}
	Main       struct{ Temp *float64 }
	Wind       struct{ Speed, Deg *float64 }
	Clouds     struct{ All *float64 }
	Rain, Snow owmDepth
	Visibility *float64
}

func (e owmEntry) words() string {
	var clauses []string
	for _, w := range e.Weather {
		clause, ok := owmCodes[w.ID]
		if !ok {
			clause = strings.TrimSpace(fmt.Sprintf("code %g %s", w.ID, w.Description))
		}
		clauses = append(clauses, clause)
	}
	return strings.Join(clauses, ", ")
}

// openWeatherMap reads the current weather, or a forecast's list.
func (r *reader) openWeatherMap(data []byte) error {
	var reply struct {
		owmEntry
		owmPlace
		List []owmEntry
		City owmPlace
	}
	if err := unmarshal(data, &reply); err != nil {
		return err
	}
	if reply.List == nil {
		reply.List, reply.City = []owmEntry{reply.owmEntry}, reply.owmPlace
	}
	r.setSource("OpenWeatherMap", &recording.Credit{Text: "Weather data provided by OpenWeather", URL: "https://openweathermap.org/"})
	r.setLocation(reply.City.Name, reply.City.Coord.Lat, reply.City.Coord.Lon)
	degrees, speed := r.owmUnits(reply.List)
	for i, e := range reply.List {
		if e.Dt == nil {
			return fmt.Errorf("entry %d has no time (dt)", i)
		}
		o := recording.Observation{
			Time: *e.Dt, Description: e.words(), Temperature: converted(e.Main.Temp, degrees),
			WindSpeed: converted(e.Wind.Speed, speed), WindFrom: e.Wind.Deg,
			CloudCover: converted(e.Clouds.All, units.Percent), Visibility: e.Visibility,
		}
		o.Precipitation, _ = water(nil, e.Rain.rate(), e.Snow.rate(), nil) // its snow is already given as water
		r.add(o, clues{})
	}
	return nil
}

// owmUnits works out which of its three systems a reply is in, which it never says.
func (r *reader) owmUnits(entries []owmEntry) (degrees, speed units.Unit) {
	over := func(limit float64, when string) bool {
		return slices.ContainsFunc(entries, func(e owmEntry) bool {
			return e.Main.Temp != nil && *e.Main.Temp > limit && strings.Contains(e.words(), when)
		})
	}
	chosen, isChosen := r.units[units.Temperature]
	switch {
	case over(150, ""):
		return units.Kelvin, units.MetresASecond
	case chosen == units.Fahrenheit, !isChosen && (over(57, "") || over(15, "snow")):
		return units.Fahrenheit, units.MilesAnHour
	case !isChosen:
		r.warnf("the units are ambiguous, because OpenWeatherMap does not name them; they are read as °C and m/s (settle it with --units metric or --units imperial)")
	}
	return units.Celsius, units.MetresASecond
}
