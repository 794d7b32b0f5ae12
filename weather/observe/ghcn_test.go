package observe_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather/observe"
)

func TestGHCNElementsReadTheSameInEveryForm(t *testing.T) {
	file := testdata(t, "ghcn-elements.csv")
	_, rows, _ := strings.Cut(file, "\n")
	byElement := slices.Collect(strings.Lines(rows))
	slices.SortStableFunc(byElement, func(a, b string) int { return strings.Compare(strings.Split(a, ",")[2], strings.Split(b, ",")[2]) })
	for name, text := range map[string]string{
		"no header":      rows,
		"gzip":           gzipped(rows),
		"by element":     strings.Join(byElement, ""),
		"semicolons":     strings.ReplaceAll(file, ",", ";"),
		"other headings": "station,date,element,value,mflag,qflag,sflag,time\n" + rows,
		"a column more":  "#n," + strings.ReplaceAll(file, "\nXX", "\n1,XX"),
		"wide digits":    strings.Replace(file, "20200714", "２０２００７１４", 1),
		"mixed case":     strings.Replace(file, "TMAX", "Tmax", 1),
		"two files":      file + file,
		"a total":        file + "Total,242411574,,1984\n",
	} {
		t.Run(name, func(t *testing.T) {
			report := read(t, text, observe.Options{})
			wantLines(t, report.Observations, "2020-07-14T00:00Z storm thunder 25C 4.5m/s 180° 1mm/h", "2020-12-15T00:00Z snow_light -4C 0.2mm/h")
			testkit.WantText(t, report.Warnings, "(Q_FLAG X)", `not used: "SNWD"`)
		})
	}
}

func TestGHCNElementsTakeTheUsualFlags(t *testing.T) {
	const rows = "XXC00000001,20200714,TOBS,50,,,7,0700\nXXC00000002,20200714,TOBS,60,,,7,0700\nXXC00000002,20200714,PRCP,0,,,7,0700\n"
	report := read(t, rows, observe.Options{Station: "XXC00000002", Columns: "TOBS=temperature:0.1C"})
	wantLines(t, report.Observations, "2020-07-14T00:00Z clear 6C 0mm/h")
	wantWarnings(t, report.Warnings)
}

func TestGHCNElementsThatAreNoLongerTenthsAreRefused(t *testing.T) {
	for _, value := range []string{`"30.5"`, `"1,000"`} {
		_, err := observe.Read([]byte("XXC00000001,20200714,PRCP,"+value+",,,7,\n"), observe.Options{})
		testkit.WantError(t, err, "line 1: the value "+value+" is not a plain whole number")
	}
}

func TestATableThatOnlyLooksLikeGHCNElementsIsReadAsItSays(t *testing.T) {
	const row = "SOUTHAMPTON,20240115,RAIN,12\n"
	wantLines(t, read(t, "Place,Date,Sky,Temp (C)\n"+row, observe.Options{}).Observations, "2024-01-15T00:00Z rain 12C")
	wantLines(t, read(t, row, observe.Options{Columns: "column 3=description\ncolumn 4=temperature:C"}).Observations, "2024-01-15T00:00Z rain 12C")
}
