package observe_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather/observe"
)

func TestARowThatSumsUpOthersIsLeftOut(t *testing.T) {
	for _, c := range []struct{ file, row string }{
		{"dwd-daily.txt", "Total;40400603;20;20;6;6;7.2;6;9.5;0;8.5;14;1989;10;158;17;3;-1;"},
		{"dwd-daily.txt", "Mittel;20200302;10;10;3;3;3.6;3;4.8;0;4.3;7;994;5;79;8.5;1.5;-0.5;"},
		{"dwd-daily.txt", "9999 Ergebnis;40400603;20;20;6;6;7.2"},
		{"dwd-ten-minutes.txt", "Summe:;399913322350;4;12;0.6;2;"},
		{"dwd-hourly-rain.txt", "Max;2020031407;3;3.2;1;7;"},
		{"dwd-hourly-rain.txt", ";6060094218;9;3.5;2;13;"},
		{"dwd-hourly-rain.txt", "29997;6,06009E+09;9;3.5;2;13;"},
		{"knmi-hourly.txt", "Gemiddelde,20200314,23,417,27,30,25,6,12,27,8,0,0,0,0"},
		{"nasa-power.csv", "4040,123,11.5,5.2"},
		{"iem-asos.csv", "Average,2021-03-04 05:35,50"},
		{"gsod.csv", "Monthly mean,2021-04-15,,50"},
		{"lcd-v1-no-altimeter.csv", "Total"},
		{"isd.csv", "Total"},
		{"epw-fog-at-9km.epw", "Total,1,1,1,60,,5"},
	} {
		t.Run(c.file+" "+c.row, func(t *testing.T) {
			text := testdata(t, c.file)
			report := read(t, text+c.row+"\n", observe.Options{})
			testkit.Equal(t, report.Observations, read(t, text, observe.Options{}).Observations)
			testkit.WantText(t, report.Warnings, fmt.Sprintf("line %d sums up other rows", strings.Count(text, "\n")+1))
		})
	}
}

func TestASubtotalBetweenRowsIsLeftOut(t *testing.T) {
	const table = "STATIONS_ID;MESS_DATUM;TMK\n1;20200229;4\nSumme Februar;20200229;99\n1;20200301;5\n"
	wantLines(t, read(t, table, observe.Options{}).Observations, "2020-02-29T00:00Z 4C", "2020-03-01T00:00Z 5C")
}

func TestRecordsThatOnlyLookLikeSummariesAreKept(t *testing.T) {
	for _, table := range []string{
		"Observer,Date,Sky\nAda,20240115,Fog\nMax,20240116,Fog\nMean Creek,20240117,Fog\n",
		"Mood,Date,Sky\nAverage,20240115,Fog\nGood,20240116,Fog\nAverage,20240117,Fog\n",
		"Note,Date,Sky\nfrom 6,20240115,Fog\nlifted for 10 min,20240116,Fog\nthick,20240117,Fog\n",
		"Site,Date,Sky\nSum 1,20240115,Fog\nSum 2,20240116,Fog\nSum 3,20240117,Fog\n",
	} {
		wantLines(t, read(t, table, observe.Options{}).Observations, "2024-01-15T00:00Z fog", "2024-01-16T00:00Z fog", "2024-01-17T00:00Z fog")
	}
}
