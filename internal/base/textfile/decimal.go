package textfile

import "strconv"

// ParseDecimal reads digits, with an optional minus sign before them and an optional point between them.
// Such numbers make up most of a file of records. It gives what [strconv.ParseFloat] does, but faster.
func ParseDecimal(text string) (v float64, ok bool) {
	const exactDigits = 15 // a float64 holds these, and their power of ten, so one division rounds correctly
	digits, scale := text, 1.0
	if digits != "" && digits[0] == '-' {
		digits, scale = digits[1:], -1
	}
	pastPoint := false
	for i := range len(digits) {
		c := digits[i]
		switch {
		case c >= '0' && c <= '9':
			v = v*10 + float64(c-'0')
			if pastPoint {
				scale *= 10
			}
		case c == '.' && !pastPoint && i > 0 && i < len(digits)-1:
			pastPoint = true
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
