// Package decimal reads the short plain numbers that make up most of a file of weather records.
package decimal

import "strconv"

// Parse reads digits, with an optional minus sign before them and an optional point between them.
// It gives what [strconv.ParseFloat] does, in a fraction of the time.
func Parse(text string) (v float64, ok bool) {
	const exactDigits = 15 // a float64 holds these, and their power of ten, so one division rounds correctly
	digits, scale := text, 1.0
	if digits != "" && digits[0] == '-' {
		digits, scale = digits[1:], -1
	}
	pointed := false
	for i := range len(digits) {
		switch c := digits[i]; {
		case c >= '0' && c <= '9':
			if v = v*10 + float64(c-'0'); pointed {
				scale *= 10
			}
		case c == '.' && !pointed && i > 0 && i < len(digits)-1:
			pointed = true
		default:
			return 0, false
		}
	}
	if len(digits) > exactDigits {
		v, err := strconv.ParseFloat(text, 64)
		return v, err == nil
	}
	return v / scale, digits != ""
}
