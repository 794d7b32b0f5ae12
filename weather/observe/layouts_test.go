package observe_test

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather/observe"
)

func testdata(t testing.TB, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	testkit.OK(t, err)
	return string(data)
}

// files has a row for each file in testdata: its source, its place, and its first observations, with bars between.
var files = []struct {
	name          string
	options       observe.Options
	source, place string
	want          string
}{
	{name: "canada-daily.csv", source: "Environment Canada", want: "2020-01-14T00:00Z snow_light -8C 0.4mm/h|2020-01-15T00:00Z clear -5.5C 0mm/h"},
	{"canada-hourly.csv", observe.Options{Zone: "America/Toronto"}, "Environment Canada", "45.25 -75.5",
		"2020-07-14T05:00Z rain_light 18.5C 5m/s 270° 0.5mm/h 9700m|2020-07-14T06:00Z clear 18C 0m/s 0mm/h 24100m"},
	{name: "canada-notes.csv", source: "Environment Canada", place: "49.25 -123.25", want: "2012-03-14T08:00Z overcast 5C|2012-03-14T09:00Z overcast 5C|" +
		"2012-03-14T10:00Z rain 5C|2012-03-14T11:00Z rain_light 5C|2012-03-14T12:00Z|2012-03-14T13:00Z clear 5C"},
	{name: "canada-wind.csv", source: "Environment Canada", want: "2020-03-01T00:00Z snow_light -3C 5m/s 270°|2020-03-01T01:00Z snow_light -3.5C 5m/s 300°"},
	{name: "chance-of-rain.csv", source: "table", want: "2024-07-01T00:00Z 23.89C 2.24m/s|2024-07-02T00:00Z 25C 3.13m/s"},
	{name: "cold-snowfall.csv", source: "table", want: "2024-01-16T00:00Z snow_light -8C 0.42mm/h|2024-01-17T00:00Z snow_light -8C 0.42mm/h|" +
		"2024-01-18T00:00Z snow_light -8C 0.42mm/h|2024-01-19T00:00Z snow_light -8C 0.42mm/h|2024-01-20T00:00Z snow_light -8C 0.42mm/h"},
	{name: "dwd-daily.txt", source: "DWD", want: "2020-03-01T00:00Z rain_light 6C 4m/s 0.3mm/h 0.94sky|2020-03-02T00:00Z clear 4C 2m/s 0mm/h 0.12sky"},
	{name: "dwd-hourly-rain.txt", source: "DWD", want: "2020-03-14T05:00Z rain 3.2mm/h|2020-03-14T06:00Z snow_light 0.3mm/h|2020-03-14T07:00Z"},
	{name: "dwd-hourly-weather.txt", source: "DWD", want: "2021-07-14T14:00Z storm thunder|2021-07-14T15:00Z|2021-07-14T16:00Z rain_heavy|2021-07-14T17:00Z clear"},
	{name: "dwd-hourly-wind.txt", source: "DWD", want: "2020-03-14T05:00Z 4.2m/s 250°|2020-03-14T06:00Z 0.8m/s"},
	{name: "dwd-ten-minutes.txt", source: "DWD", want: "1999-12-31T22:50Z rain 3mm/h|2000-01-01T00:00Z rain_light 0.6mm/h"},
	{name: "epw-extra-location-field.epw", source: "EPW", place: "52 5", want: "2001-01-01T00:00Z clear 5C 3m/s 200° 0mm/h 0.2sky 9000m"},
	{name: "epw-fog-at-9km.epw", source: "EPW", place: "52 5", want: "2001-01-01T00:00Z clear 5C 3m/s 200° 0mm/h 0.2sky 9000m"},
	{name: "formatted-date.csv", source: "table", want: "2015-06-01T00:00Z fog 11.5C|2015-06-01T01:00Z clear 11C"},
	{name: "ghcn-elements.csv", source: "NOAA GHCN", want: "2020-07-14T00:00Z storm thunder 25C 4.5m/s 180° 1mm/h|2020-12-15T00:00Z snow_light -4C 0.2mm/h"},
	{name: "ghcn-tenths.csv", source: "NOAA GHCN", place: "40.5 -100.25", want: "2020-07-14T00:00Z storm thunder 25C 4.5m/s 1mm/h|2020-07-15T00:00Z clear 22C 2m/s 0mm/h"},
	{"ghcn.csv", observe.Options{Units: "imperial"}, "NOAA GHCN", "", "2020-03-01T00:00Z rain_light 7.5C 4.47m/s 180° 0.11mm/h|2020-03-02T00:00Z clear 10C 2.24m/s 200° 0mm/h"},
	{name: "gsod.csv", source: "NOAA GSOD", want: "2021-04-14T00:00Z rain_light 10C 5.14m/s 0.51mm/h 8046.72m|2021-04-15T00:00Z 5C"},
	{name: "iem-asos.csv", source: "Iowa Mesonet",
		want: "2021-03-04T05:20Z rain_light 10C 5.14m/s 200° 0mm/h 1sky 5005.06m|2021-03-04T05:50Z rain_heavy 10C 7.2m/s 210° 0mm/h 1sky 2993.38m"},
	{name: "iem-daily.csv", source: "Iowa Mesonet", want: "2021-01-14T00:00Z snow -5C 5.14m/s 300.5° 0.51mm/h|2021-01-15T00:00Z clear 0C 0mm/h"},
	{name: "iem-local.csv", source: "table", want: "2021-07-14T11:53Z clear 20C 5.14m/s 180° 0.19sky 16093.44m|" +
		"2021-07-14T12:13Z rain_heavy 19C 6.17m/s 180° 15.24mm/h 1sky 3218.69m|2021-07-14T12:53Z rain_light 19C 4.12m/s 180° 7.62mm/h 1sky 8046.72m"},
	{name: "iem-variable.csv", source: "Iowa Mesonet", want: "2021-03-14T05:00Z rain_light 1.54m/s"},
	{name: "isd-groups.txt", source: "NOAA ISD", place: "60.5 10.25", want: "2019-01-14T06:00Z snow -3.5C 4m/s 90° 1mm/h 1sky 1500m"},
	{name: "isd.csv", source: "NOAA ISD", place: "60.5 10.25", want: "2019-01-14T06:00Z snow -3.5C 4m/s 90° 1mm/h 1sky 1500m|2019-01-14T07:00Z clouds 0m/s 0.25sky"},
	{name: "isd.txt", source: "NOAA ISD", place: "50 10", want: "2019-07-04T12:00Z clear 24C 5.1m/s 200° 0.19sky 9999m|2019-07-04T12:30Z clear 25C 5.1m/s 200° 0.19sky 9999m"},
	{name: "knmi-daily.txt", source: "KNMI", want: "2020-03-01T00:00Z rain_light 7.2C 5.5m/s 220° 0.27mm/h 1sky|2020-03-02T00:00Z clouds 5.1C 3m/s 250° 0mm/h 0.38sky"},
	{name: "knmi-hourly.txt", source: "KNMI", want: "2020-03-14T22:00Z storm thunder 7.2C 5m/s 220° 3.4mm/h 1sky 7000m|" +
		"2020-03-14T23:00Z fog -0.5C 1m/s 0.05mm/h 1sky 350m|2020-03-15T00:00Z snow_light 0.8C 2m/s 40° 0.3mm/h 1sky 2050m"},
	{name: "knmi-noons.txt", source: "KNMI", want: "2020-03-14T12:00Z rain 3mm/h|2020-03-15T12:00Z clear 0mm/h"},
	{name: "lcd-v1-no-altimeter.csv", source: "NOAA LCD", place: "60 10", want: "2020-01-10T05:00Z snow_heavy -5C 8.94m/s 200° 2.54mm/h 5005.06m"},
	{"lcd-v1-no-altimeter.csv", observe.Options{Units: "metric"}, "NOAA LCD", "60 10", "2020-01-10T05:00Z rain_light 23C 20m/s 200° 0.1mm/h 3110m"},
	{"lcd-v1-no-altimeter.csv", observe.Options{Columns: "HourlyWindSpeed=wind-speed:kn\nHourlyPrecipitation=ignore"}, "NOAA LCD", "60 10",
		"2020-01-10T05:00Z -5C 10.29m/s 200° 5005.06m"},
	{name: "metar-not-falling.txt", source: "METAR", want: "2024-03-10T12:00Z clear -25C 7.72m/s 320° 0sky 24140.16m|" +
		"2024-03-10T13:00Z mist -25C 12.86m/s 320° 0sky 1609.34m|2024-03-10T14:00Z clear 20C 18.01m/s 270° 0sky 16093.44m|" +
		"2024-03-10T15:00Z clear 5C 0m/s 0sky 16093.44m|2024-03-10T16:00Z overcast 5C 2.57m/s 270° 1sky 16093.44m|" +
		"2024-03-10T16:15Z rain_heavy 5C 2.57m/s 270° 10.16mm/h 1sky 3218.69m"},
	{name: "metar-odd.txt", source: "METAR", want: "2024-03-01T01:50Z mist 9C 4.12m/s 40° 1sky 2414.02m|2024-03-01T02:50Z mist 9C 4.12m/s 40° 1sky 4023.36m|" +
		"2024-03-01T06:50Z clouds 27C 6.17m/s 90° 0.44sky 25000m|2024-03-01T11:50Z clear -18C 14.92m/s 310° 0sky 10000m"},
	{name: "meteostat-daily.csv", source: "Meteostat", want: "2024-02-14T00:00Z rain_light 4.5C 5m/s 250° 0.5mm/h|2024-02-15T00:00Z clear 5.5C 2m/s 0mm/h"},
	{"meteostat-parts.csv", observe.Options{Units: "metric"}, "Meteostat", "", "2025-01-14T00:00Z snow_light -2.5C 2m/s 90° 0.4mm/h 1sky|2025-01-14T01:00Z clouds -3C 1m/s 100° 0mm/h 0.5sky"},
	{"meteostat-snow-depth.csv", observe.Options{Units: "C,km/h"}, "Meteostat", "",
		"2024-02-10T10:00Z clear -6C 2.5m/s 200° 0mm/h|2024-02-10T11:00Z clear -5C 2.5m/s 200°|2024-02-10T12:00Z rain_light 8C 2.5m/s 200° 1mm/h"},
	{name: "nasa-power-hourly.csv", source: "NASA POWER", place: "35.5 139.75", want: "2020-03-14T00:00Z rain 6.5C 3.2m/s 45.5° 3mm/h|2020-03-14T01:00Z clear 2.5m/s 50° 0mm/h"},
	{name: "nasa-power.csv", source: "NASA POWER", want: "2020-03-01T00:00Z 6.5C 3.2m/s|2020-03-02T00:00Z 5C 2m/s"},
	{name: "nws-forecast.json", source: "US National Weather Service", want: "2024-03-14T11:00Z clear 10C 4.47m/s 225°|2024-03-14T23:00Z storm thunder 4C 10m/s"},
	{name: "nws-observations.json", source: "US National Weather Service", place: "40.5 -100.25",
		want: "2024-03-14T07:53Z rain_light 8.5C 5m/s 200° 2mm/h 1sky 4000m|2024-03-14T06:53Z clear 7C 0m/s 0sky 16093.44m"},
	{name: "open-meteo-current.csv", source: "Open-Meteo", place: "35.7 139.7", want: "2025-06-01T03:15Z rain_heavy 20C 10mm/h|2025-05-31T15:00Z rain_heavy 20C 10mm/h"},
	{name: "open-meteo-minutely-and-hourly.csv", source: "Open-Meteo", place: "35.7 139.7",
		want: "2025-06-01T03:00Z rain_heavy 20C 10mm/h|2025-06-01T03:15Z 20.1C|2025-06-01T03:30Z 20.2C|2025-06-01T03:45Z 20.3C|2025-06-01T04:00Z storm thunder 20.4C 12mm/h"},
	{name: "open-meteo-two-places.csv", source: "Open-Meteo", place: "35.7 139.7", want: "2025-06-01T03:00Z clear 28C|2025-06-01T04:00Z clear 29C|2025-06-01T10:00Z rain_heavy 9C"},
	{"open-meteo-two-places.csv", observe.Options{Station: "1"}, "Open-Meteo", "59.9 10.7", "2025-06-01T10:00Z rain_heavy 9C|2025-06-01T11:00Z rain_heavy 8C"},
	{name: "packed-hours.csv", source: "table", want: "2024-01-15T06:00Z rain|2024-01-15T07:00Z clear"},
	{name: "partially-cloudy.csv", source: "table", want: "2024-03-01T10:00Z clouds 0.3sky|2024-03-01T11:00Z clouds 0.3sky"},
	{name: "pvgis.csv", source: "PVGIS", place: "45.25 8.5", want: "2012-01-31T23:00Z 1.5C 1.25m/s 200°|2007-02-01T00:00Z 2.5C 1.75m/s 210°"},
	{name: "tmy3-spliced.csv", source: "TMY3", place: "40.5 -74.25",
		want: "1990-02-01T04:00Z rain 4.5C 3.5m/s 90° 3mm/h 1sky 8000m|1990-02-01T05:00Z snow_light -1.5C 0m/s 1sky 1600m|1984-02-01T06:00Z clear -2C 5m/s 300° 0mm/h 0.2sky"},
	{name: "tmy3.csv", source: "TMY3", want: "1990-01-20T01:00Z rain 8C 3mm/h 1sky|1990-01-20T02:00Z clear 7C 0mm/h 0sky"},
	{"two-digit-year.csv", observe.Options{DateOrder: "ymd"}, "table", "", "2024-01-15T00:00Z 1C|2024-01-16T00:00Z 2C|2024-01-17T00:00Z 2C"},
	{"two-digit-year.csv", observe.Options{DateOrder: "dmy"}, "table", "", "2015-01-24T00:00Z 1C|2016-01-24T00:00Z 2C"},
	{"visual-crossing-daily.csv", observe.Options{Units: "imperial"}, "Visual Crossing", "",
		"2024-01-14T00:00Z snow -5C 4.47m/s 300° 0.51mm/h 0.95sky 4023.36m|2024-01-15T00:00Z clouds 0C 2.24m/s 310° 0mm/h 0.4sky 16093.44m"},
	{"visual-crossing-hourly.csv", observe.Options{Units: "metric"}, "Visual Crossing", "",
		"2024-03-14T06:00Z rain_light 8.5C 5m/s 200° 0.4mm/h 0.85sky 9500m|2024-03-14T07:00Z clear 9C 3m/s 210° 0mm/h 0.08sky 20000m"},
	{name: "words.csv", source: "table", want: "2024-03-01T10:00Z clouds|2024-03-01T11:00Z clear|2024-03-01T12:00Z clear"},
	{name: "wunderground-airport.csv", source: "Weather Underground", want: "2024-06-14T00:51Z clear 16.11C 2.68m/s 247.5° 0mm/h|2024-06-14T01:51Z storm thunder 16.11C 0m/s 5.08mm/h"},
	{name: "wunderground-daily.csv", source: "Weather Underground", want: "2020-05-20T00:00Z storm thunder 25C 4.47m/s 0.64mm/h|2020-05-21T00:00Z clear 20C 2.24m/s 0mm/h"},
	{name: "wunderground-days-by-zone.csv", source: "Weather Underground",
		want: "2014-01-14T00:00Z rain_light 5C 4.47m/s 180° 0.51mm/h 1sky 8046.72m|2014-01-15T00:00Z clouds 0C 2.24m/s 270° 0mm/h 0.38sky 16093.44m"},
	{name: "wunderground-own-days.csv", source: "Weather Underground", want: "2018-03-14T00:00Z rain_light 8C 2.5m/s 0.5mm/h"},
	{name: "wunderground-own-station.csv", source: "Weather Underground", want: "2018-03-14T07:05Z rain 10C 4.47m/s 330° 5.08mm/h 1sky|2018-03-14T07:10Z 0m/s"},
	{name: "wunderground-station.csv", source: "Weather Underground", want: "2024-06-14T00:04Z rain 15C 2.24m/s 270° 5.08mm/h|2024-06-14T00:09Z clear 15C 1.79m/s 202.5° 0mm/h"},
}

func TestFiles(t *testing.T) {
	tested := map[string]bool{}
	for _, c := range files {
		tested[c.name] = true
		t.Run(c.name, func(t *testing.T) {
			report := read(t, testdata(t, c.name), c.options)
			want := strings.Split(c.want, "|")
			wantLines(t, report.Observations[:min(len(want), len(report.Observations))], want...)
			place := ""
			if at := report.Location; at != nil {
				place = fmt.Sprint(at.Latitude, at.Longitude)
			}
			testkit.Equal(t, []string{report.Source, place}, []string{c.source, c.place})
		})
	}
	testkit.Equal(t, len(tested), len(testkit.Must(filepath.Glob("testdata/*.*"))))
}

func TestFilesThatLeaveSomethingOpenSaySo(t *testing.T) {
	for name, want := range map[string]string{
		"two-digit-year.csv": "--date-order ymd", "ghcn.csv": "--units", "visual-crossing-hourly.csv": "--units",
	} {
		_, err := observe.Read([]byte(testdata(t, name)), observe.Options{})
		testkit.WantError(t, err, want)
		if !errors.Is(err, observe.ErrAmbiguous) {
			t.Errorf("%s: %v is not marked as ambiguous", name, err)
		}
	}
	for name, want := range map[string]string{
		"lcd-v1-no-altimeter.csv": "read as imperial", "meteostat-daily.csv": "its usual C,km/h,mm", "ghcn-tenths.csv": "tenths",
		"chance-of-rain.csv": "it is a chance", "canada-hourly.csv": "read as UTC-5", "tmy3.csv": "--zone",
	} {
		testkit.WantText(t, read(t, testdata(t, name), observe.Options{}).Warnings, want)
	}
}

func TestTypicalYearsPlayAsOne(t *testing.T) {
	for name, want := range map[string]string{"tmy3-spliced.csv": "1990-02-01T04:00Z", "pvgis.csv": "2011-01-31T23:00Z"} {
		playable, notes := read(t, testdata(t, name), observe.Options{}).Playable()
		testkit.WantText(t, notes, "spliced from several")
		testkit.WantText(t, line(playable.Observations[0]), want)
		if all := playable.Observations; all[len(all)-1].Time-all[0].Time != float64(len(all)-1)*3600 {
			t.Errorf("%s ends with %s", name, line(all[len(all)-1]))
		}
	}
}
