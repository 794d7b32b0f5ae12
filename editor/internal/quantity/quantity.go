// Package quantity reads numbers as people type them, with a decimal comma or a unit, and
// writes them briefly.
package quantity

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
)

// families lists units that convert into one another, with the size of each. A field's unit is
// looked up in this order, so "m" and "h" mean metres and hours there; typed into a time, "m" is minutes.
var families = []map[string]float64{
	{
		"m":      1,
		"metre":  1,
		"metres": 1,
		"meter":  1,
		"meters": 1,
		"mm":     0.001,
		"cm":     0.01,
		"km":     1000,
		"in":     0.0254,
		"ft":     0.3048,
	},
	{
		"s":       1,
		"sec":     1,
		"second":  1,
		"seconds": 1,
		"ms":      0.001,
		"m":       60,
		"min":     60,
		"minute":  60,
		"minutes": 60,
		"h":       3600,
		"hr":      3600,
		"hour":    3600,
		"hours":   3600,
		"d":       86400,
		"day":     86400,
		"days":    86400,
	},
	{
		"m/s":   1,
		"km/h":  1 / 3.6,
		"kmh":   1 / 3.6,
		"kph":   1 / 3.6,
		"mph":   0.44704,
		"kn":    1852.0 / 3600,
		"kt":    1852.0 / 3600,
		"knots": 1852.0 / 3600,
	},
	{"°": 1, "deg": 1, "degrees": 1, "rad": 180 / math.Pi},
	{"°c": 1, "c": 1, "°": 1},
	{"": 1, "×": 1, "x": 1, "%": 0.01},
}

var (
	term  = regexp.MustCompile(`^([0-9.,]+(?:e[-+]?[0-9]+)?)\s*([^0-9.,\s]*)\s*`)
	clock = regexp.MustCompile(`^([0-9]+):([0-5][0-9])$`)
	// A length of time may be written as 1:30, or as 1:02:30.5.
	stopwatch     = regexp.MustCompile(`^([0-9]+):([0-5][0-9](?:[.,][0-9]+)?)$`)
	longStopwatch = regexp.MustCompile(`^([0-9]+):([0-5][0-9]):([0-5][0-9](?:[.,][0-9]+)?)$`)
	// groups finds a space or an apostrophe between thousands.
	groups    = regexp.MustCompile(`([0-9])[ '’]([0-9]{3})`)
	lookalike = strings.NewReplacer("−", "-", "–", "-", "\u00a0", " ", "\u202f", " ", "º", "°")
)

// Parse reads text as a number of the given unit: "1,5", "40 cm", "1 h 30 min", "50%" or "6:30".
// A lone comma is always a decimal comma.
func Parse(text, unit string) (float64, error) {
	rest := strings.ToLower(strings.TrimSpace(lookalike.Replace(text)))
	for groups.MatchString(rest) {
		rest = groups.ReplaceAllString(rest, "$1$2")
	}
	if unit == "h" {
		rest = clock.ReplaceAllString(rest, "${1}h ${2}min")
	}
	if unit == "s" {
		rest = longStopwatch.ReplaceAllString(rest, "${1}h ${2}min ${3}s")
		rest = stopwatch.ReplaceAllString(rest, "${1}min ${2}s")
	}
	sign := 1.0
	if strings.HasPrefix(rest, "-") {
		sign = -1
	}
	if rest != "" && strings.ContainsRune("+-", rune(rest[0])) {
		rest = strings.TrimSpace(rest[1:])
	}
	notNumber := fmt.Errorf("%q is not a number", strings.TrimSpace(text))
	total := 0.0
	for first := true; first || rest != ""; first = false {
		parts := term.FindStringSubmatch(rest)
		if parts == nil {
			return 0, notNumber
		}
		rest = rest[len(parts[0]):]
		value, err := strconv.ParseFloat(withPoint(parts[1]), 64)
		// In a sum every term needs its unit: "1 2" is a slip, not 3.
		if err != nil || parts[2] == "" && (!first || rest != "") {
			return 0, notNumber
		}
		factor, err := convert(parts[2], unit)
		if err != nil {
			return 0, err
		}
		total += value * factor
	}
	if math.IsInf(total, 0) {
		return 0, notNumber
	}
	// Rounding drops the noise of conversion, so that 70% is 0.7. Adding zero turns −0 into 0.
	return significant(sign*total, 15) + 0, nil
}

// withPoint rewrites a number to use a decimal point. Where both marks appear, the last is the decimal one.
func withPoint(number string) string {
	if strings.Count(number, ",") == 1 && strings.LastIndex(number, ",") > strings.LastIndex(number, ".") {
		return strings.Replace(strings.ReplaceAll(number, ".", ""), ",", ".", 1)
	}
	if thousands.MatchString(number) {
		return strings.ReplaceAll(number, ",", "")
	}
	return number
}

var thousands = regexp.MustCompile(`^[0-9]{1,3}(,[0-9]{3})+(\.[0-9]*)?$`)

// convert returns how many of unit make one of typed.
func convert(typed, unit string) (float64, error) {
	own := strings.ToLower(unit)
	// The field's own unit may be typed without spaces, in the singular, or as "/s" for "1/s".
	if typed == "" || typed == strings.ReplaceAll(own, " ", "") || typed+"s" == own || "1"+typed == own {
		return 1, nil
	}
	for _, family := range families {
		if size, ok := family[own]; ok {
			if typedSize, ok := family[typed]; ok {
				return typedSize / size, nil
			}
			break
		}
	}
	if unit == "" {
		return 0, fmt.Errorf("this is a plain number; leave out %q", typed)
	}
	return 0, fmt.Errorf("this is measured in %s, and %q does not convert to that", unit, typed)
}

func significant(value float64, digits int) float64 {
	rounded, _ := strconv.ParseFloat(strconv.FormatFloat(value, 'g', digits, 64), 64) // its own output always parses
	return rounded
}

// Round keeps three significant digits, or all of the whole part: what a drag can aim at.
func Round(value float64) float64 {
	if math.Abs(value) >= 100 {
		return math.Round(value)
	}
	return significant(value, 3) + 0
}

// Format writes value for reading, rounded, with its unit.
func Format(value float64, unit string) string {
	if math.Abs(value) < 1000 {
		value = significant(math.Round(value*1e6)/1e6, 4)
	} else {
		value = math.Round(value)
	}
	number := Exact(value)
	switch unit {
	case "", "°", "×", "%":
		return number + unit
	case "1/s", "1/m": // "110 1/s" would be read as 1101
		return number + unit[1:]
	default:
		return number + " " + unit
	}
}

// Exact writes value in full, for editing.
func Exact(value float64) string {
	return strconv.FormatFloat(value+0, 'f', -1, 64)
}
