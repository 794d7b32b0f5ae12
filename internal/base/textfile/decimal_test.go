package textfile

import (
	"math"
	"regexp"
	"strconv"
	"testing"
)

func FuzzParseDecimalAgreesWithTheStandardLibrary(f *testing.F) {
	for _, text := range []string{"", "-", "-0", "0.3", "-15.2778", "1.", ".5", "1.2.3", "1e3", "1,5", "999999999999999", "0.30000000000000004"} {
		f.Add(text)
	}
	plain := regexp.MustCompile(`^-?\d+(\.\d+)?$`)
	f.Fuzz(func(t *testing.T, text string) {
		want, err := strconv.ParseFloat(text, 64)
		if got, ok := ParseDecimal(text); ok != (err == nil && plain.MatchString(text)) || ok && math.Float64bits(got) != math.Float64bits(want) {
			t.Errorf("%q gives %v, %v; want %v", text, got, ok, want)
		}
	})
}
