package quantity

import (
	"fmt"
	"math"
	"strconv"
	"strings"
	"time"

	"github.com/squall/squall/weather"
)

// FormatTime writes an instant, in Unix seconds, as a UTC date and time.
func FormatTime(seconds float64) string {
	return weather.Time(seconds).Format("2006-01-02 15:04:05.999")
}

// ParseTime reads a date and time, which is UTC unless it names a zone, or Unix seconds, or "now".
func ParseTime(text string, now float64) (float64, error) {
	text = strings.TrimSpace(text)
	if strings.EqualFold(text, "now") {
		return math.Floor(now), nil
	}
	seconds, err := strconv.ParseFloat(withPoint(text), 64)
	if err == nil && math.Abs(seconds) <= math.MaxFloat64 {
		return seconds, nil
	}
	plain := strings.Replace(strings.TrimSuffix(strings.ToUpper(text), " UTC"), "T", " ", 1)
	for _, layout := range []string{"2006-01-02 15:04:05Z07:00", time.DateTime, "2006-01-02 15:04", time.DateOnly} {
		if t, err := time.Parse(layout, plain); err == nil {
			return float64(t.UnixMilli()) / 1000, nil
		}
	}
	return 0, fmt.Errorf("%q is not a time; write one in UTC such as 2027-01-15 08:00:00, Unix seconds, or now", text)
}

// FormatSpan writes a length of time briefly, such as "12 s" or "3 h 20 min".
func FormatSpan(seconds float64) string {
	whole := int64(math.Ceil(seconds))
	switch {
	case whole < 120:
		return fmt.Sprintf("%d s", whole)
	case whole < 3600:
		return fmt.Sprintf("%d min %d s", whole/60, whole%60)
	default:
		return fmt.Sprintf("%d h %d min", whole/3600, whole/60%60)
	}
}
