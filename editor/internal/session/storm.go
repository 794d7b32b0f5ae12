package session

import (
	"math"

	"github.com/squall/squall/weather"
)

// SetStormDuration sets how long a storm lasts, and keeps it from coming again before it is over.
func SetStormDuration(storm *weather.Storm, seconds float64) {
	row := Storm.Row().Find("duration")
	storm.Duration = min(max(seconds, row.Min), row.Max)
	if storm.RepeatSeconds > 0 {
		storm.RepeatSeconds = max(storm.RepeatSeconds, storm.Duration)
	}
}

// StormStart returns when the passage of a storm that is under way at t began, or else when the
// next begins. For a storm that is over for good, it is its epoch.
func StormStart(storm *weather.Storm, t float64) float64 {
	sinceFirstEnd := t - storm.EpochSeconds - storm.Duration
	if storm.RepeatSeconds == 0 || sinceFirstEnd < 0 {
		return storm.EpochSeconds
	}
	return storm.EpochSeconds + (math.Floor(sinceFirstEnd/storm.RepeatSeconds)+1)*storm.RepeatSeconds
}
