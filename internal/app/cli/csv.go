package cli

import (
	"encoding/csv"
	"io"
	"reflect"
	"strconv"
	"strings"

	"github.com/squall/squall/weather"
)

// sampleCSV writes samples as a table. Its columns are the keys of the JSON, joined by full stops.
type sampleCSV struct {
	out     *csv.Writer
	started bool
}

func newSampleCSV(w io.Writer) *sampleCSV { return &sampleCSV{out: csv.NewWriter(w)} }

func (t *sampleCSV) write(sample weather.Sample) error {
	row := csvRow{named: !t.started}
	row.addSample(sample)
	if t.started {
		return t.out.WriteAll([][]string{row.cells})
	}
	t.started = true
	return t.out.WriteAll([][]string{row.names, row.cells})
}

type csvRow struct {
	named        bool // the names are wanted, for the header
	names, cells []string
}

func (r *csvRow) add(cell string, path ...string) {
	r.cells = append(r.cells, cell)
	if r.named {
		r.names = append(r.names, strings.Join(path, "."))
	}
}

func (r *csvRow) addSample(s weather.Sample) {
	r.add(textCell(s.Place), "place")
	r.add(numberCell(s.Time), "time")
	r.add(textCell(s.State), "state")
	r.add(textCell(s.Turn.From), "turn", "from")
	r.add(textCell(s.Turn.To), "turn", "to")
	r.add(optionalCell(weather.Optional{Value: s.Turn.Progress, Valid: s.Turn.Active()}), "turn", "progress")
	r.addFields("conditions", reflect.ValueOf(s.Conditions))
	r.addFields("look", reflect.ValueOf(s.Look))
	r.addFields("ground", reflect.ValueOf(s.Ground))
	r.add(optionalCell(s.Temperature), "temperature")
	r.add(optionalCell(s.Openness), "openness")
	for i, volume := range s.Volumes {
		group := itemName("volumes", i, volume.ID)
		r.add(numberCell(volume.Intensity), group, "intensity")
		r.add(strconv.Itoa(volume.Count), group, "count")
	}
	for i, emitter := range s.Emitters {
		r.add(numberCell(emitter.Rate), itemName("emitters", i, emitter.ID), "rate")
	}
}

func itemName(list string, index int, id string) string {
	if id == "" {
		return list + "[" + strconv.Itoa(index) + "]"
	}
	return list + "." + id
}

// addFields adds a struct of numbers and colours, so that a new key gets its column with no change here.
func (r *csvRow) addFields(group string, fields reflect.Value) {
	for i := range fields.NumField() {
		var key string
		if r.named {
			key = fields.Type().Field(i).Tag.Get("json")
		}
		switch value := fields.Field(i); value.Kind() {
		case reflect.Struct:
			r.addFields(group, value)
		case reflect.Array:
			for c, channel := range [...]string{"r", "g", "b"} {
				r.add(numberCell(value.Index(c).Float()), group, key, channel)
			}
		default:
			r.add(numberCell(value.Float()), group, key)
		}
	}
}

func numberCell(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func optionalCell(x weather.Optional) string {
	if !x.Valid {
		return ""
	}
	return numberCell(x.Value)
}

// textCell puts an apostrophe before an author's text that a spreadsheet would run as a formula.
func textCell(text string) string {
	if strings.IndexAny(text, "=+-@\t\r＝＋－＠") == 0 {
		return "'" + text
	}
	return text
}
