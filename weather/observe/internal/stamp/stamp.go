// Package stamp reads dates and times as people and spreadsheets write them.
// It settles what one stamp leaves open, such as which number is the month, from its whole column.
package stamp

import (
	"fmt"
	"strings"
	"time"
)

// Order says which comes first in a date such as 01/02/2024.
type Order int

// The orders.
const (
	Unknown Order = iota
	DayFirst
	MonthFirst
)

// Problem is what is wrong with one stamp of a column.
type Problem struct {
	Index     int
	Reason    string // completes a sentence that starts with the stamp
	Ambiguous bool   // an Order would settle it
}

// Column is a list of stamps and what is known about them from elsewhere.
type Column struct {
	Stamps   []Stamp
	Order    Order
	Zone     *time.Location // for stamps that name none
	FirstDay time.Time      // for times of day with no date before them
}

// Zoned reports whether the stamp says how far it is from UTC.
func (s Stamp) Zoned() bool { return s.zoned }

// Dated reports whether the stamp is more than a time of day.
func (s Stamp) Dated() bool { return s.year != 0 }

// Times returns each stamp in Unix seconds. A time of day alone takes the date of the stamp before it,
// or the next day if the clock has gone round. The hour that is repeated when clocks go back is taken in turn.
func (c Column) Times() ([]float64, *Problem) {
	order, problem := c.order()
	if problem != nil {
		return nil, problem
	}
	times := make([]float64, len(c.Stamps))
	day := c.FirstDay
	lastSeconds := -1.0 // the time of day of the stamp before
	var previous time.Time
	for i, s := range c.Stamps {
		if s.eitherWay && order == MonthFirst {
			s.day, s.month = s.month, s.day
		}
		if s.Dated() {
			day = time.Date(s.year, time.Month(s.month), s.day, 0, 0, 0, 0, time.UTC)
			if _, month, date := day.Date(); int(month) != s.month || date != s.day {
				return nil, &Problem{Index: i, Reason: fmt.Sprintf("is not a date: there is no day %d in month %d", s.day, s.month)}
			}
		} else if s.seconds < lastSeconds {
			day = day.AddDate(0, 0, 1)
		}
		lastSeconds = s.seconds
		wall := day.Add(time.Duration(s.seconds * float64(time.Second)))
		if s.zoned {
			previous = wall.Add(-time.Duration(s.offset) * time.Second)
		} else {
			previous = inZone(wall, c.Zone, previous)
		}
		times[i] = float64(previous.UnixMilli()) / 1000
	}
	return times, nil
}

// inZone returns the instant at which a zone's clocks show wall. If there are two, it is the first that follows previous.
func inZone(wall time.Time, zone *time.Location, previous time.Time) time.Time {
	offsetAt := func(t time.Time) time.Duration {
		_, seconds := t.In(zone).Zone()
		return time.Duration(seconds) * time.Second
	}
	before, after := offsetAt(wall.Add(-24*time.Hour)), offsetAt(wall.Add(24*time.Hour))
	early, late := wall.Add(-before), wall.Add(-after)
	if before != after && offsetAt(late) == after && (offsetAt(early) != before || !early.After(previous)) {
		return late
	}
	return early
}

func (c Column) order() (Order, *Problem) {
	if c.Order != Unknown {
		return c.Order, nil
	}
	ambiguous := -1 // the first stamp that could be read both ways
	for i, s := range c.Stamps {
		if !s.eitherWay || s.day == s.month {
			continue
		}
		switch {
		case s.day > 12:
			return DayFirst, nil
		case s.month > 12:
			return MonthFirst, nil
		case ambiguous < 0:
			ambiguous = i
		}
	}
	if ambiguous >= 0 {
		return Unknown, &Problem{Index: ambiguous, Ambiguous: true, Reason: "is ambiguous: the day or the month could come first; settle it with --date-order dmy or --date-order mdy"}
	}
	return DayFirst, nil
}

// Zone reads an IANA name (Europe/Oslo), an offset (+01:00, UTC-5) or a common abbreviation (CET).
func Zone(text string) (*time.Location, bool) {
	text = strings.TrimSpace(text)
	if s, ok := Parse("0:00 " + text); ok && s.zoned && !s.Dated() {
		return time.FixedZone(text, s.offset), true
	}
	if !strings.Contains(text, "/") {
		return nil, false
	}
	zone, err := time.LoadLocation(text)
	return zone, err == nil
}
