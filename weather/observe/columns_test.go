package observe_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather/observe"
)

func TestTheAuthorCanSayWhatAnyColumnIs(t *testing.T) {
	for _, c := range []struct{ table, columns, want string }{
		{"Fecha;Hora;Lluvia (mm);Viento\n15/01/2024;06:00;3,5;36\n15/01/2024;07:00;0;0", "Lluvia (mm)=rain\nviento = wind-speed : km/h", "2024-01-15T06:00Z rain 10m/s 3.5mm/h"},
		{"Año,Mes,Día,Cielo\n2024,1,15,Fog", "Año=year\nMes=month\nDía=day\nCielo=description", "2024-01-15T00:00Z fog"},
		{"2024-01-15,06,41,x\n2024-01-15,07,50,y", "column 2=hour\ncolumn 3=temperature:F", "2024-01-15T06:00Z 5C"},
		{"Time,a=b,,a=b\n2024-01-15 06:00,1,2,3", "a=b=low:C\ncolumn 4=high:C\nTime=time:+01:00", "2024-01-15T05:00Z 2C"},
		{"Date,Mitte,High,Low\n2024-01-15,,50,32\n2024-01-16,41,50,32", "Mitte=temperature:F", "2024-01-15T00:00Z 5C"},
		{"Datum,Stand\n45306.25,61", "Stand=code:synop", "2024-01-15T06:00Z rain_light"},
		{"Timestamp,Start,Mood\n2020-05-05 10:00,2024-01-15 06:00,Snow", "Start=time\nMood=weather", "2024-01-15T06:00Z snow"},
	} {
		_, err := observe.Read([]byte(c.table), observe.Options{})
		if table, ok := errors.AsType[*observe.TableError](err); !ok || !errors.Is(err, observe.ErrAmbiguous) || len(table.Columns) < 2 {
			t.Errorf("%q gives %v, with no columns to change", c.table, err)
		}
		wantLines(t, read(t, c.table, observe.Options{Columns: c.columns}).Observations[:1], c.want)
	}
}

func TestATableOfUnknownColumnsIsUnrecognisedUntilSettled(t *testing.T) {
	_, err := observe.Read([]byte("Date,Lluvia\n2024-01-15,3\n"), observe.Options{})
	if !errors.Is(err, observe.ErrUnrecognised) || !errors.Is(err, observe.ErrAmbiguous) {
		t.Errorf("%v does not match both errors", err)
	}
}

func TestTheAuthorOutranksHeadingsAndLayouts(t *testing.T) {
	const table = "Time (UTC),Temp (°C),Outside,Weather\n2024-01-15 06:00,41,3,Rain\n"
	for columns, want := range map[string]string{
		"Temp (°C)=temperature:F":               "2024-01-15T06:00Z rain 5C",
		"Outside=temperature:C\nWeather=ignore": "2024-01-15T06:00Z 3C",
	} {
		wantLines(t, read(t, table, observe.Options{Columns: columns}).Observations, want)
	}
	gusts := read(t, testdata(t, "dwd-daily.txt"), observe.Options{Columns: "FX=wind-speed:m/s"})
	wantLines(t, gusts.Observations[:1], "2020-03-01T00:00Z rain_light 6C 12m/s 0.3mm/h 0.94sky")
	testkit.Equal(t, gusts.Columns[3:5], []observe.Column{
		{Heading: "FX", First: []string{"12.0", "8.0"}, Meaning: "wind-speed", Unit: "m/s"},
		{Heading: "FM", First: []string{"4.0", "2.0"}, Meaning: "ignore"},
	})
	for columns, want := range map[string]string{
		"Inside=temperature": `there is no column "Inside"; the columns are "Time (UTC)"`, "Outside": "HEADING=MEANING", "Outside=mood": "wind-speed",
		"Outside=rain:F": "mm/h", "Weather=description:mm": "has no unit", "Time (UTC)=ignore": "no column is known to give the time",
	} {
		_, err := observe.Read([]byte(table), observe.Options{Columns: columns})
		testkit.WantError(t, err, want)
	}
	testkit.WantText(t, read(t, twoStations, observe.Options{Columns: "a=rain"}).Warnings, "--column does nothing")
}

func TestAColumnThatTheAuthorLeavesOutNeedsNoWarning(t *testing.T) {
	const table = "Time (UTC),Temp (°C),Mood,Weather\n2024-01-15 06:00,4,good,Rain\n"
	wantWarnings(t, read(t, table, observe.Options{Columns: "Weather=ignore\ncolumn 3=ignore"}).Warnings)
	testkit.Equal(t, read(t, table, observe.Options{Columns: "Weather=ignore"}).Warnings, []string{`these columns are not used: "Mood"`})
}

func TestAColumnOfMETARsIsKnownByItsCells(t *testing.T) {
	report := read(t, "When,Text\n15/01/2024 07:20,ENGM 150620Z 18010KT 4000 -SN OVC010 M02/M03\n", observe.Options{})
	wantLines(t, report.Observations, "2024-01-15T06:20Z snow_light -2C 5.14m/s 180° 1sky 4000m")
	wantWarnings(t, report.Warnings)
}

// rates reads one column of figures at the given hours, and returns each row's mm/h.
func rates(t *testing.T, heading, hours, figures, columns string) (string, []string) {
	t.Helper()
	table := "Time (UTC)," + heading + "\n"
	for i, hour := range strings.Fields(hours) {
		table += fmt.Sprintf("2024-01-%s:00,%s\n", strings.Replace(hour, "T", " ", 1), strings.Fields(figures)[i])
	}
	report := read(t, table, observe.Options{Columns: columns})
	var got []string
	for _, o := range report.Observations {
		if o.Precipitation == nil {
			got = append(got, "-")
		} else {
			got = append(got, fmt.Sprint(*o.Precipitation))
		}
	}
	return strings.Join(got, " "), report.Warnings
}

func TestAmountsAreToldFromDepthsCountersAndRates(t *testing.T) {
	const night = "15T18 15T19 15T20 15T21 15T22 15T23 16T00 16T01"
	for _, c := range []struct{ heading, hours, figures, columns, want, warning string }{
		{"Rain (mm)", night, "0 2 2 5 5 5 0 1", "", "0 2 0 3 0 0 0 1", "running total"},
		{"Rain (mm)", night, "0 2 2 5 5 5 0 1", "Rain (mm)=rain", "0 2 2 5 5 5 0 1", ""},
		{"Rain (mm)", night, "0 2 2 0 5 5 5 1", "", "0 2 2 0 5 5 5 1", ""},
		{"Gauge", "15T20 15T19 15T18", "103 101 100", "Gauge=running-total:mm", "2 1 -", ""},
		{"Snow (cm),Temp (C)", "15T18 15T19 15T20", "35,1 35,1 35,1", "", "- - -", "the depth of snow that lies"},
		{"Snow (cm),Precip (mm)", "15T18 15T19 15T20", "35,0 34,0 36,2", "", "0 0 2", "the depth of snow that lies"},
		{"Snow (cm)", "15T18 15T19 15T20", "0.7 1.4 0", "", "1 2 0", "is read as new snow"},
		{"Rain rate (mm)", "15T00 15T03 15T06", "6 3 0", "", "6 3 0", ""},
		{"Rain (mm)", "15T00 15T01 15T02 15T03 15T04 15T07 15T10 15T13", "1 0 1 0 1 6 3 6", "", "1 0 1 0 1 2 1 2", "step between rows changes"},
		{"Rain (mm)", "15T00 15T01 15T02 15T09 15T10", "1 0 1 6 0", "", "1 0 1 6 0", ""},
		{"Rain (mm)", "15T00 17T00 20T00", "24 48 12", "", "1 2 0.5", "1440 minutes"},
	} {
		got, warnings := rates(t, c.heading, c.hours, c.figures, c.columns)
		if got != c.want || !strings.Contains(strings.Join(warnings, "\n"), c.warning) || c.warning == "" && warnings != nil {
			t.Errorf("%s of %s gives %s with %q, want %s with %q", c.heading, c.figures, got, warnings, c.want, c.warning)
		}
	}
}

func TestPlacesAreStationsOnlyIfTheyShareTimes(t *testing.T) {
	for _, table := range []string{
		"Time,City,Sky\n2024-01-15 06:00,A,Fog\n2024-01-15 06:00,B,Rain\n2024-01-15 07:00,B,Snow\n",
		"Time,Lat,Lon,Sky\n2024-01-15 06:00,1,2,Fog\n2024-01-15 06:00,3,4,Rain\n2024-01-15 07:00,3,4,Snow\n",
		`[{"latitude": 1, "longitude": 2, "utc_offset_seconds": 0, "hourly": {"time": ["2024-01-15T06:00"], "weather_code": [45]}},
		  {"latitude": 3, "longitude": 4, "utc_offset_seconds": 3600, "hourly": {"time": ["2024-01-15T07:00", "2024-01-15T08:00"], "weather_code": [63, 73]}}]`,
	} {
		playable, notes := read(t, table, observe.Options{}).Playable()
		wantLines(t, playable.Observations, "2024-01-15T06:00Z rain", "2024-01-15T07:00Z snow")
		wantWarnings(t, notes, "there are 2 stations")
		if at := playable.Location; at != nil && at.Latitude != 3 {
			t.Errorf("it plays at %v", at)
		}
	}
	journey, _ := read(t, "Time,City,Sky\n2024-01-15 06:00,A,Fog\n2024-01-15 07:00,B,Rain\n", observe.Options{}).Playable()
	wantLines(t, journey.Observations, "2024-01-15T06:00Z fog", "2024-01-15T07:00Z rain")
}

func TestDatesThatCouldBeReadTwoWays(t *testing.T) {
	for _, c := range []struct{ heading, first, second, want, warning string }{
		{"Date", "15/01/24", "16/01/24", "2024-01-15", "--zone"},
		{"Date", "15/01/24", "15/01/24", "2024-01-15", "--date-order"},
		{"Date (YY/MM/DD)", "24/01/15", "24/01/16", "2024-01-15", "--zone"},
		{"Date (MM/DD/YYYY)", "01/02/2024", "01/03/2024", "2024-01-02", "--zone"},
		{"Date (MM/DD/YYYY)", "01/02/2024", "13/02/2024", "2024-02-01", "--zone"},
		{"Time", "1801011200", "1801014800", "2027-01-27", ""},
	} {
		report := read(t, fmt.Sprintf("%s,Sky\n%s,Fog\n%s,Fog\n", c.heading, c.first, c.second), observe.Options{})
		testkit.WantText(t, line(report.Observations[0]), c.want)
		testkit.WantText(t, report.Warnings, c.warning)
	}
}

func TestWhatASpreadsheetDoesToADownloadIsNotMisread(t *testing.T) {
	const turned = "Date,Sky\n01.12.2024,Fog\n01/13/2024,Rain\n"
	_, err := observe.Read([]byte(turned), observe.Options{})
	testkit.WantError(t, err, "swap them back with --date-order mdy")
	wantLines(t, read(t, turned, observe.Options{DateOrder: "mdy"}).Observations, "2024-01-12T00:00Z fog", "2024-01-13T00:00Z rain")

	_, err = observe.Read([]byte("MESS_DATUM;TT_10\n2,02401E+11;5\n"), observe.Options{})
	testkit.WantError(t, err, "a spreadsheet has rounded it")

	grouped := "TemperatureC;Events;Conditions;WindDirDegrees;DateUTC\n-9.999;;Fog;90;2024-01-15 06:00\n"
	wantLines(t, read(t, grouped, observe.Options{}).Observations, "2024-01-15T06:00Z fog 90°")
}

func TestAShortenedListSaysSo(t *testing.T) {
	table := "Time (UTC),Sky,a,b,c,d,e,f,g,h,i,j,k,l,m,n\n2024-01-15,Fog\n"
	wantWarnings(t, read(t, table, observe.Options{}).Warnings, `"k", "l" and 2 more`)
}

func TestAFileOfAnotherKindGetsItsOwnAdvice(t *testing.T) {
	for text, want := range map[string]string{
		"# Blender\no Hut\nv 1.0 -1.0 0.5\nf 1 2 3\n": "OBJ model", "newmtl Roof\nKd 1 0 0\n": "import the .obj", "solid hut\n facet normal 0 0 1\n": "glTF",
		"%PDF-1.7": "PDF", "\xff\xd8\xff\xe0": "picture", "CDF\x01\x00": "NetCDF", "\xd0\xcf\x11\xe0": "old workbook", "[gd_scene format=3]": "Godot",
		`{"properties": {"validTimes": "2024"}}`: "hourly forecast",
	} {
		_, err := observe.Read([]byte(text), observe.Options{})
		testkit.WantError(t, err, want)
		if !errors.Is(err, observe.ErrUnrecognised) || strings.Contains(err.Error(), "header") {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func FuzzColumns(f *testing.F) {
	for _, c := range files {
		f.Add([]byte(testdata(f, c.name)), c.options.Units, "column 2=running-total:mm")
		f.Add([]byte(testdata(f, c.name)), c.options.Units, "column 1=ignore\ncolumn 3=metar")
		f.Add([]byte(testdata(f, c.name)), c.options.Units, c.options.Columns)
	}
	f.Fuzz(func(t *testing.T, data []byte, units, columns string) {
		mustPlayWith(t, data, observe.Options{Units: units, Columns: columns})
	})
}
