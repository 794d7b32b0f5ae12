package observe_test

import (
	"bytes"
	"compress/gzip"
	"errors"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/recording"
)

const plainTable = `Time,Condition,Temperature (°C),Wind (km/h),Wind from,Visibility (m)
2024-01-15 13:00,Light rain,-1.5,36,270,10000
2024-01-15 14:00,Fog,,0,,
`

var plainLines = []string{"2024-01-15T13:00Z rain_light -1.5C 10m/s 270° 10000m", "2024-01-15T14:00Z fog 0m/s"}

func gzipped(text string) string {
	var out bytes.Buffer
	z, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = z.Write([]byte(text))
	_ = z.Close()
	return out.String()
}

func resavedTables() map[string]string {
	swap := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(plainTable) }
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(swap(",", "\t", "\n", "\r\n"))
	latin, _ := charmap.Windows1252.NewEncoder().String(plainTable)
	tables := map[string]string{
		"plain": plainTable, "UTF-16": utf16, "Latin-1": latin, "gzip": gzipped(plainTable), "old Mac": swap("\n", "\r"),
		"semicolons":     "sep=;\n" + swap(",", ";", "1.5", "1,5", "10000", "10.000"),
		"quoted numbers": swap("-1.5", `"−1,5"`, "10000", `"10,000"`),
		"trailing minus": swap("-1.5", "1.5-"), "brackets": swap("-1.5", "(1.5)"), "wide digits": swap("-1.5", "－１．５"),
		"wide headings":   swap("Time", "Time（UTC）", "(km/h)", "（ｋｍ／ｈ）"),
		"title and total": "\ufeffWeather, by the quay\n\n,,,\n" + swap("\n2", "\n,,,,,\n\n2") + "Average,,-1.5,18\n",
		"padded":          swap(",", " , ", "Time", "TIME", "Fog", "FOG"),
		"header repeated": swap("\n2024-01-15 14", "\n"+strings.Split(plainTable, "\n")[0]+"\n2024-01-15 14"),
		"words for gaps":  swap("Fog,,0,,", "Fog,N/A,calm,VRB,-"),
		"units in cells":  swap(" (°C)", "", " (km/h)", "", "-1.5", "29.3 °F", "36", "10 m/s", "270", "W"),
		"units in a row":  swap(" (°C)", "", " (km/h)", "", " (m)\n", "\n,,°C,km/h,deg,m\n"),
		"other units":     swap("Temperature (°C)", "temp_k", "-1.5", "271.65", "Visibility (m)", "Vis in km", "10000", "10"),
		"date and time":   swap("Time", "Date,Time", "2024-01-15 ", "15/01/2024,"),
		"counted date":    swap("Time", "Date,Time", "2024-01-15 ", "45306,"),
		"parts as floats": swap("Time", "Year,Month,Day,Hour", "2024-01-15 ", "2024.0,1.0,15.0,", ":00", ".0"),
		"wide date":       swap("2024-01-15 13:00", "２０２４０１１５１３", "2024-01-15 14:00", "2024011514"),
		"unnamed time":    swap("Time", "Cuándo"),
		"date once":       swap("Time", "Date,Time", "2024-01-15 13", "15/01/2024,13", "2024-01-15 14", ",14"),
		"date in parts":   swap("Time", "Year,Month,Day,Hour,Minute", "2024-01-15 ", "2024,1,15,", ":00", ",0"),
		"zone in heading": swap("Time", "Time (UTC-5)", "13:", "08:", "14:", "09:"),
		"spreadsheet day": swap("2024-01-15 13:00", "45306.541667", "2024-01-15 14:00", "45306.583333"),
		"Unix seconds":    swap("2024-01-15 13:00", "1705323600", "2024-01-15 14:00", "1705327200000"),
	}
	for _, layout := range []string{
		time.RFC3339, time.RFC1123, time.RFC1123Z, time.ANSIC, time.UnixDate, "1/2/06 3:04 PM", "02/01/2006 15:04:05", "2.1.2006 15.04",
		"2-Jan-06 15:04", "Monday, January 2th, 2006 at 3pm", "2006/01/02 1504", "20060102T150405Z", "200601021504", "2006年1月2日 15:04",
		"2006-01-02T15:04:05.000-07:00",
	} {
		stamp := func(hour int) string {
			return `"` + time.Date(2024, 1, 15, hour, 0, 0, 0, time.UTC).Format(layout) + `"`
		}
		tables[layout] = swap("2024-01-15 13:00", stamp(13), "2024-01-15 14:00", stamp(14))
	}
	return tables
}

func TestResavedTablesReadTheSame(t *testing.T) {
	for name, text := range resavedTables() {
		t.Run(name, func(t *testing.T) { wantLines(t, read(t, text, observe.Options{}).Observations, plainLines...) })
	}
}

func TestAFlagSettlesWhatIsAmbiguous(t *testing.T) {
	for _, c := range []struct {
		table, message string
		options        observe.Options
		want           string
	}{
		{"Date,Weather\n01/02/2024,Snow", `line 2: "01/02/2024" is ambiguous`, observe.Options{DateOrder: "dmy"}, "2024-02-01T00:00Z snow"},
		{"Date,Weather\n01/02/2024,Snow", "--date-order mdy", observe.Options{DateOrder: "mdy"}, "2024-01-02T00:00Z snow"},
		{"Date,Temperature\n2024-01-02,68", "--units F", observe.Options{Units: "imperial"}, "2024-01-02T00:00Z 20C"},
		{"Date,Temperature\n2024-01-02,41", "could be °C or °F", observe.Options{Units: "F"}, "2024-01-02T00:00Z 5C"},
		{"Date,Temp,Wind\n2024-01-02,5,36", "--units C,km/h", observe.Options{Units: "C,km/h"}, "2024-01-02T00:00Z 5C 10m/s"},
		{"Date,Temp (°C),Wind\n2024-01-02,5,10", "km/h, m/s, mph or kn", observe.Options{Units: "m/s"}, "2024-01-02T00:00Z 5C 10m/s"},
		{"Date,Temp (°F),Rain\n2024-01-02,41,0.5", "in or mm", observe.Options{Units: "in"}, "2024-01-02T00:00Z rain_light 5C 0.53mm/h"},
		{"Date,Cloud\n2024-01-02,4", "--units oktas", observe.Options{Units: "oktas"}, "2024-01-02T00:00Z clouds 0.5sky"},
		{"Date,Visibility\n2024-01-02,10", "--units km", observe.Options{Units: "imperial,km"}, "2024-01-02T00:00Z 10000m"},
	} {
		_, err := observe.Read([]byte(c.table), observe.Options{})
		testkit.WantError(t, err, c.message)
		if !errors.Is(err, observe.ErrAmbiguous) {
			t.Errorf("%v is not marked as ambiguous", err)
		}
		wantLines(t, read(t, c.table, c.options).Observations, c.want)
	}
}

func TestWhatIsAssumedIsSaid(t *testing.T) {
	table := "Time,Temperature,Rain (mm),Mood\n2024-01-02 09:00,41,6,good\n2024-01-02 12:00,-9999,lots,bad\n"
	report := read(t, table, observe.Options{})
	wantLines(t, report.Observations, "2024-01-02T09:00Z rain_light 41C 2mm/h", "2024-01-02T12:00Z")
	wantWarnings(t, report.Warnings, "--zone", `line 3: "lots"`, `"Mood"`, "--units", "180 minutes", "-9999")
	wantLines(t, read(t, table, observe.Options{Units: "F", Zone: "+01:00"}).Observations[:1], "2024-01-02T08:00Z rain_light 5C 2mm/h")
}

func TestARecordingsOwnKeysHaveItsUnits(t *testing.T) {
	report := read(t, "time,state,temperature,windSpeed\n1704153600,snow_light,-3,8\n", observe.Options{})
	wantLines(t, report.Observations, "2024-01-02T00:00Z snow_light -3C 8m/s")
	wantWarnings(t, report.Warnings, "read as °C", "read as m/s")
}

func TestClocksGoBackAndRound(t *testing.T) {
	autumn := "Time,Sky\n2024-10-27 01:30,fog\n2024-10-27 02:30,fog\n2024-10-27 02:30,fog\n2024-10-27 03:30,fog\n"
	wantLines(t, read(t, autumn, observe.Options{Zone: "Europe/Oslo"}).Observations,
		"2024-10-26T23:30Z fog", "2024-10-27T00:30Z fog", "2024-10-27T01:30Z fog", "2024-10-27T02:30Z fog")
	wantLines(t, read(t, "Time,Sky\n11 pm,fog\n12:30 am,mist\n", observe.Options{}).Observations, "2024-03-20T23:00Z fog", "2024-03-21T00:30Z mist")
}

func TestRefusals(t *testing.T) {
	for text, want := range map[string]string{
		"":                                  "empty",
		"<html>":                            "web page",
		"PK\x03\x04":                        "save the sheet as CSV",
		"name,age\nAda,36":                  "needs a header",
		"Time,Weather\n":                    "no observations",
		gzipped(plainTable)[:40]:            "cut short",
		`{"latitude": 1, "hourly": {`:       "line 1: the JSON is damaged",
		`{"error": true, "reason": "Nope"}`: "Nope",
		"Time,Weather\n2024-02-30,Fog":      "no day 30 in month 2",
		"Time,Weather\n2024-02-03 25:00,Fog\n2024-02-04,Fog":      `line 2: "2024-02-03 25:00" is not a date`,
		"Time,Weather\n13/01/2024,Fog\n01/14/2024,Fog":            "line 3",
		"\"The\nquay\"\nTime,Sky\n\n2024-02-30,Fog":               "line 5",
		"Time,Temp (C)\n2024-02-03,1,5":                           "decimal comma",
		`{"latitude": 1, "hourly": {"time": [1], "rain": [1,2]}}`: "hourly: rain has 2 values for 1 times",
	} {
		_, err := observe.Read([]byte(text), observe.Options{})
		testkit.WantError(t, err, want)
	}
	for want, options := range map[string]observe.Options{
		"--month": {Month: "March"}, "--units": {Units: "cubits"}, "--date-order": {DateOrder: "ydm"}, "--zone": {Zone: "Mars/Olympus"},
	} {
		testkit.WantError(t, options.Check(), want)
	}
}

func TestLimits(t *testing.T) {
	_, err := observe.Read([]byte(strings.Repeat(gzipped(strings.Repeat(" ", 1<<20)), 10_000)), observe.Options{})
	testkit.WantError(t, err, "limit of 128 MiB")
	_, err = observe.Read([]byte("Time,Sky\n"+strings.Repeat("1,a\n", 2*recording.MaxObservations)), observe.Options{})
	testkit.WantError(t, err, "more than 500000 rows")
}

func TestPlayableSortsAndReportsGaps(t *testing.T) {
	text := "Time,Sky\n"
	for _, row := range []string{"02:00,fog", "01:00,fog", "02:00,rain", "03:00,fog", "04:00,fog", "20:00,snow"} {
		text += "2024-01-02 " + row + "\n"
	}
	playable, notes := read(t, text, observe.Options{}).Playable()
	wantLines(t, playable.Observations[:3], "2024-01-02T01:00Z fog", "2024-01-02T02:00Z rain", "2024-01-02T03:00Z fog")
	wantWarnings(t, notes, "repeat a time: 1", "the longest is 16 hours, from 2024-01-02T04:00:00Z")
}

// mustPlay checks that whatever is read can be stored, read back and played.
func mustPlay(t *testing.T, data []byte) { mustPlayWith(t, data, observe.Options{}) }

func mustPlayWith(t *testing.T, data []byte, options observe.Options) {
	options.Now = testNow
	report, err := observe.Read(data, options)
	if err != nil {
		return
	}
	playable, _ := report.Playable()
	file, err := playable.JSON()
	if err == nil {
		playable, err = recording.Parse(file)
	}
	if err == nil {
		_, err = recording.NewTrack(playable, nil, true)
	}
	if err != nil {
		t.Fatal(err)
	}
}

func FuzzTable(f *testing.F) {
	for _, text := range resavedTables() {
		f.Add([]byte(text))
	}
	for _, c := range formats {
		f.Add([]byte(c.text))
	}
	for _, c := range files {
		f.Add([]byte(testdata(f, c.name)))
	}
	f.Fuzz(mustPlay)
}

// BenchmarkReadSamples covers the widest public formats. BenchmarkImportRecords, in the project, times a whole import.
func BenchmarkReadSamples(b *testing.B) {
	for _, name := range []string{"epw/new_york_tmy3.epw", "noaa-lcd/atlanta_2020_imperial.csv.gz"} {
		b.Run(name, func(b *testing.B) {
			text := sample(b, name)
			for b.Loop() {
				read(b, text, observe.Options{})
			}
		})
	}
}

func TestAnEncodingThatIsNotReadIsNamedAsTheCause(t *testing.T) {
	for _, text := range []string{plainTable, `{"observations": []}`} {
		unmarked, _ := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM).NewEncoder().String(text)
		if _, err := observe.Read([]byte(unmarked), observe.Options{}); err == nil || !strings.Contains(err.Error(), "save it as UTF-8") {
			t.Errorf("UTF-16 with no byte-order mark gave %v", err)
		}
	}
}
