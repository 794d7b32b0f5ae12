package observe

import (
	"cmp"
	"time"

	"github.com/squall/squall/weather/observe/internal/units"
	"github.com/squall/squall/weather/recording"
)

// weatherUnlocked reads the current weather. Its codes are not the WMO's, so only its words are used.
func (r *reader) weatherUnlocked(data []byte) error {
	var reply struct {
		Lat, Lon    *float64
		Description string   `json:"wx_desc"`
		Celsius     *float64 `json:"temp_c"`
		Fahrenheit  *float64 `json:"temp_f"`
		Wind        *float64 `json:"windspd_ms"`
		WindKmh     *float64 `json:"windspd_kmh"`
		WindFrom    *float64 `json:"winddir_deg"`
		Cloud       *float64 `json:"cloudtotal_pct"`
		Visibility  *float64 `json:"vis_km"`
	}
	if err := unmarshal(data, &reply); err != nil {
		return err
	}
	r.setSource("Weather Unlocked", &recording.Credit{Text: "Weather data by Weather Unlocked", URL: "https://developer.weatherunlocked.com/"})
	r.setLocation("", reply.Lat, reply.Lon)
	r.warnf("Weather Unlocked gives no time; the observation is dated now, %s", r.now.UTC().Format(time.RFC3339))
	r.add(recording.Observation{
		Time: float64(r.now.Unix()), Description: reply.Description,
		Temperature: cmp.Or(reply.Celsius, converted(reply.Fahrenheit, units.Fahrenheit)),
		WindSpeed:   cmp.Or(reply.Wind, converted(reply.WindKmh, units.KilometresHour)), WindFrom: reply.WindFrom,
		CloudCover: converted(reply.Cloud, units.Percent), Visibility: converted(reply.Visibility, units.Kilometres),
	}, clues{})
	return nil
}
