package observe

import (
	"slices"
	"testing"

	"github.com/squall/squall/weather/observe/internal/units"
)

func TestEveryLayoutIsWellFormed(t *testing.T) {
	for _, l := range append(slices.Clone(layouts), ghcnElementLayout) {
		for _, k := range l.columns {
			if _, err := parseMeaning(k.meaning); err != nil || units.Squash(k.heading) != k.heading {
				t.Errorf("%s, %s: %v", l.source, k.heading, err)
			}
		}
	}
}

func TestEveryMeaningTakesEachOfItsUnits(t *testing.T) {
	for _, meaning := range ColumnMeanings()[1:] {
		for _, unit := range append(ColumnUnits(meaning), "") {
			c, err := parseMeaning(meaning + ":" + unit)
			if err != nil || headings[c.field].meaning != meaning || !slices.Contains([]string{c.unit.Name, c.note}, unit) {
				t.Errorf("%s:%s is read as %+v: %v", meaning, unit, c, err)
			}
		}
	}
}

func TestEveryCodeHasKnownWords(t *testing.T) {
	for _, table := range []map[float64]string{wmoCodes, meteostatCodes, synopCodes, automaticCodes} {
		for code, words := range table {
			if understand(words).unknown {
				t.Errorf("%g: %q is unknown", code, words)
			}
		}
	}
}
