// Package human helps to word messages: amounts as people read them, and the name that a typo meant.
package human

import "fmt"

// Count returns "1 file" or "2 files".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// Size returns a number of bytes as "nothing", "12 kB" or "3.4 MB".
func Size(bytes int64) string {
	switch {
	case bytes == 0:
		return "nothing"
	case bytes < 999_500:
		return fmt.Sprintf("%.0f kB", max(1, float64(bytes)/1e3))
	}
	return fmt.Sprintf("%.1f MB", float64(bytes)/1e6)
}
