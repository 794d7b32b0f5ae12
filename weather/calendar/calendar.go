// Package calendar turns an instant into a point of the year and an hour of the day, by the real
// calendar or by a game's own, and turns written dates into spans of time.
//
// Instants are UTC seconds. Every result comes from + − × ÷ and floor alone, so it is the same on
// every machine.
package calendar

import "math"

// The modes of a calendar.
const (
	Real = "real" // the Gregorian calendar
	Game = "game" // four equal seasons of short days
)

// Settings is a calendar as a world document describes it. Only a game calendar uses the lengths
// and the epoch.
type Settings struct {
	Mode         string  `json:"mode"`
	DaySeconds   float64 `json:"daySeconds"`   // real seconds in a day
	SeasonDays   int     `json:"seasonDays"`   // days in each of the four seasons
	EpochSeconds float64 `json:"epochSeconds"` // the midnight that begins the first day of spring in year 1
}

// Defaults returns the real calendar, with the lengths that a game calendar starts from.
func Defaults() Settings {
	return Settings{Mode: Real, DaySeconds: 1200, SeasonDays: 28}
}

// A Calendar counts days and years. It is immutable.
type Calendar struct {
	origin      float64 // the instant at which day 0 begins
	daySeconds  float64
	seasonDays  int     // 0 in the real calendar
	springMonth float64 // the month that a game's year begins with: March, or September in the south
}

const (
	realDaySeconds = 86400
	hoursPerDay    = 24
	monthsPerYear  = 12
)

// New returns the calendar that valid settings describe. The latitude says which months are a
// game's spring, and the longitude says when a real day begins; both are in degrees.
func New(s Settings, latitude, longitude float64) Calendar {
	if s.Mode != Game {
		return Calendar{origin: -float64(longitude * (realDaySeconds / 360)), daySeconds: realDaySeconds}
	}
	c := Calendar{origin: s.EpochSeconds, daySeconds: s.DaySeconds, seasonDays: s.SeasonDays, springMonth: 2}
	if latitude < 0 {
		c.springMonth = 8
	}
	return c
}

// IsGame reports whether this is a game's own calendar.
func (c Calendar) IsGame() bool { return c.seasonDays > 0 }

// DaySeconds returns the length of a day in real seconds.
func (c Calendar) DaySeconds() float64 { return c.daySeconds }

// Days returns the days since the calendar's first midnight, with the fraction of the current one.
func (c Calendar) Days(t float64) float64 { return (t - c.origin) / c.daySeconds }

// A Moment is an instant as a calendar sees it.
type Moment struct {
	Year int
	// Month runs from 0, as January begins, to 12, as December ends. A game's season is three months.
	Month float64
	Hour  float64 // 0–24, by the sun
}

// At returns the moment at instant t.
func (c Calendar) At(t float64) Moment {
	days := c.Days(t)
	whole := math.Floor(days)
	year := c.yearOf(int(whole))
	day := int(whole) - c.firstDay(year)
	part := days - whole
	m := Moment{Year: year, Hour: float64(part * hoursPerDay)}
	if c.IsGame() {
		m.Month = c.springMonth + float64((float64(day)+part)*3)/float64(c.seasonDays)
		if m.Month >= monthsPerYear {
			m.Month -= monthsPerYear
		}
		return m
	}
	starts := monthStarts(year)
	month := monthOf(starts, day)
	m.Month = float64(month) + (float64(day-starts[month])+part)/float64(starts[month+1]-starts[month])
	return m
}

// Year returns the instants at which a year begins and ends.
func (c Calendar) Year(year int) (from, to float64) {
	return c.midnight(c.firstDay(year)), c.midnight(c.firstDay(year + 1))
}

// midnight returns the instant at which a day begins.
func (c Calendar) midnight(day int) float64 {
	return c.origin + float64(float64(day)*c.daySeconds)
}

// dayAt returns the day that holds instant t.
func (c Calendar) dayAt(t float64) int { return int(math.Floor(c.Days(t))) }

// firstDay returns the day with which a year begins.
func (c Calendar) firstDay(year int) int {
	if c.IsGame() {
		return (year - 1) * len(seasons) * c.seasonDays
	}
	const leapDaysBefore1970 = 477
	y := year - 1
	return 365*(year-1970) + floorDiv(y, 4) - floorDiv(y, 100) + floorDiv(y, 400) - leapDaysBefore1970
}

// yearOf returns the year that holds a day.
func (c Calendar) yearOf(day int) int {
	if c.IsGame() {
		return floorDiv(day, len(seasons)*c.seasonDays) + 1
	}
	// New Year is never two days from where the mean year puts it, so this is right or one too high.
	year := 1970 + int(math.Floor(float64(day+2)/365.2425))
	if c.firstDay(year) > day {
		year--
	}
	return year
}

// The days of the year before each month, and the year's length last.
var (
	commonYear = [...]int{0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334, 365}
	leapYear   = [...]int{0, 31, 60, 91, 121, 152, 182, 213, 244, 274, 305, 335, 366}
)

func monthStarts(year int) *[monthsPerYear + 1]int {
	if year%4 == 0 && (year%100 != 0 || year%400 == 0) {
		return &leapYear
	}
	return &commonYear
}

// monthOf returns the month, from 0, that holds a day of the year.
func monthOf(starts *[monthsPerYear + 1]int, day int) int {
	month := day / 31
	if day >= starts[month+1] {
		month++
	}
	return month
}

func floorDiv(a, b int) int {
	q := a / b
	if a%b < 0 {
		q--
	}
	return q
}
