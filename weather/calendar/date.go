package calendar

import (
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

var seasons = [...]string{"spring", "summer", "autumn", "winter"}

// Season returns the name of the season that a month, as in [Moment], belongs to at a latitude.
func Season(month, latitude float64) string {
	sinceSpring := int(month) + 10
	if latitude < 0 {
		sinceSpring += 6
	}
	return seasons[sinceSpring%monthsPerYear/3]
}

// A Date is a day as an author writes it: "12-20" every year, "2027-12-20" once, or "winter-25" in
// every year of a game calendar.
type Date struct {
	year   int // 0 for every year
	month  int // from 1; 0 for a day of a season
	season int
	day    int // from 1
}

var (
	monthDate  = regexp.MustCompile(`^(?:(\d{4})-)?(\d\d?)-(\d\d?)$`)
	seasonDate = regexp.MustCompile(`^([a-z]+)[- ](\d{1,4})$`)
)

// ParseDate reads a date, and refuses one that this calendar never has.
func (c Calendar) ParseDate(text string) (Date, error) {
	clean := strings.ToLower(strings.TrimSpace(text))
	if parts := monthDate.FindStringSubmatch(clean); parts != nil {
		d := Date{year: number(parts[1]), month: number(parts[2]), day: number(parts[3])}
		starts := &leapYear
		if parts[1] != "" {
			starts = monthStarts(d.year)
			if d.year == 0 {
				return Date{}, fmt.Errorf("%q is not a date: there is no year 0; leave the year out to mean every year", text)
			}
		}
		if d.month < 1 || d.month > monthsPerYear {
			return Date{}, fmt.Errorf("%q is not a date: there is no month %d; the month comes before the day", text, d.month)
		}
		if length := starts[d.month] - starts[d.month-1]; d.day < 1 || d.day > length {
			return Date{}, fmt.Errorf("%q is not a date: %s has days 1–%d", text, strings.TrimSpace(time.Month(d.month).String()+" "+parts[1]), length)
		}
		return d, nil
	}
	if parts := seasonDate.FindStringSubmatch(clean); parts != nil && slices.Contains(seasons[:], parts[1]) {
		d := Date{season: slices.Index(seasons[:], parts[1]), day: number(parts[2])}
		if !c.IsGame() {
			return Date{}, fmt.Errorf("%q is a day of a game calendar, and this world keeps the real one; write MM-DD", text)
		}
		if d.day < 1 || d.day > c.seasonDays {
			return Date{}, fmt.Errorf("%q is not a date: a season has days 1–%d", text, c.seasonDays)
		}
		return d, nil
	}
	if c.IsGame() {
		return Date{}, fmt.Errorf("%q is not a date; write winter-25 or MM-DD for every game year, or YYYY-MM-DD for one real day", text)
	}
	return Date{}, fmt.Errorf("%q is not a date; write MM-DD for every year, or YYYY-MM-DD for once", text)
}

// number reads digits that a pattern has matched; none read as 0.
func number(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}

// DateAt returns the yearly date of the day that holds instant t.
func (c Calendar) DateAt(t float64) Date {
	day := c.dayAt(t)
	year := c.yearOf(day)
	day -= c.firstDay(year)
	if c.IsGame() {
		return Date{season: day / c.seasonDays, day: day%c.seasonDays + 1}
	}
	starts := monthStarts(year)
	month := monthOf(starts, day)
	return Date{month: month + 1, day: day - starts[month] + 1}
}

// String returns the date as [Calendar.ParseDate] reads it.
func (d Date) String() string {
	switch {
	case d.month == 0:
		return fmt.Sprintf("%s-%d", seasons[d.season], d.day)
	case d.year == 0:
		return fmt.Sprintf("%02d-%02d", d.month, d.day)
	}
	return fmt.Sprintf("%04d-%02d-%02d", d.year, d.month, d.day)
}

// Format writes instant t for people: "20 Dec 2027 14:05", or "winter 25, year 3, 14:05".
func (c Calendar) Format(t float64) string {
	m, d := c.At(t), c.DateAt(t)
	// The nudge keeps a whole minute from printing as the one before.
	minutes := min(int(math.Floor(float64(m.Hour*60)+1e-4)), hoursPerDay*60-1)
	clock := fmt.Sprintf("%02d:%02d", minutes/60, minutes%60)
	if c.IsGame() {
		return fmt.Sprintf("%s %d, year %d, %s", seasons[d.season], d.day, m.Year, clock)
	}
	return fmt.Sprintf("%d %.3s %d %s", d.day, time.Month(d.month), m.Year, clock)
}

// days returns the date's first day in a year, and the day after its last. They are equal for
// 29 February in a common year.
func (c Calendar) days(d Date, year int) (first, end int) {
	first = c.firstDay(year)
	switch {
	case d.month == 0:
		first += d.season*c.seasonDays + d.day - 1
	case c.IsGame():
		// A month is a third of a season, and the date is the game day or days that share time with it.
		length := leapYear[d.month] - leapYear[d.month-1]
		before := (d.month-1+monthsPerYear-int(c.springMonth))%monthsPerYear*length + d.day - 1
		season := 3 * length
		roundedDown := before * c.seasonDays / season
		roundedUp := ((before+1)*c.seasonDays + season - 1) / season
		return first + roundedDown, first + roundedUp
	default:
		starts := monthStarts(year)
		return first + starts[d.month-1] + d.day - 1, first + min(starts[d.month-1]+d.day, starts[d.month])
	}
	return first, first + 1
}
