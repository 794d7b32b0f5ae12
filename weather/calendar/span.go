package calendar

import (
	"fmt"
	"math"
)

// A Span is a run of whole days, once or in every year.
type Span struct {
	calendar Calendar
	from, to Date
	wraps    bool // a yearly span ends in the year after it begins
}

// aLeapYear has every yearly date.
const aLeapYear = 2000

// Span returns the days from one date to another, both included. A yearly span may run over the
// new year. A span with years is in real days, whatever the calendar.
func (c Calendar) Span(from, to Date) (Span, error) {
	if (from.year == 0) != (to.year == 0) {
		return Span{}, fmt.Errorf("%s to %s has one year; give both dates a year for once, or neither for every year", from, to)
	}
	if from.year != 0 && c.IsGame() {
		c = New(Defaults(), 0, 0)
	}
	s := Span{calendar: c, from: from, to: to}
	if s.Yearly() {
		first, _ := c.days(from, aLeapYear)
		_, end := c.days(to, aLeapYear)
		s.wraps = end <= first
	} else if begin, end := s.in(0); end <= begin {
		return Span{}, fmt.Errorf("%s to %s ends before it begins", from, to)
	}
	return s, nil
}

// Yearly reports whether the span comes back every year.
func (s Span) Yearly() bool { return s.from.year == 0 }

// in returns the instants at which the span begins and ends, when it begins in the given year.
func (s Span) in(year int) (begin, end float64) {
	fromYear, toYear := year, year
	if !s.Yearly() {
		fromYear, toYear = s.from.year, s.to.year
	} else if s.wraps {
		toYear++
	}
	first, _ := s.calendar.days(s.from, fromYear)
	_, after := s.calendar.days(s.to, toYear)
	return s.calendar.midnight(first), s.calendar.midnight(after)
}

// Next returns the first time that the span ends after instant t, and when that time began, which
// may be before t. Both are +Inf once it is over for good.
func (s Span) Next(t float64) (begin, end float64) {
	if !s.Yearly() {
		if begin, end = s.in(0); end > t {
			return begin, end
		}
		return math.Inf(1), math.Inf(1)
	}
	year := s.calendar.yearOf(s.calendar.dayAt(t))
	if s.wraps {
		year--
	}
	for ; ; year++ {
		if begin, end = s.in(year); end > t && end > begin {
			return begin, end
		}
	}
}

// Overlap returns an instant that lies in both spans, if there is one.
func (s Span) Overlap(other Span) (t float64, ok bool) {
	if s.Yearly() && !other.Yearly() {
		s, other = other, s
	}
	// A leap year and the years beside it hold every way in which two yearly spans can meet.
	for year := aLeapYear - 1; year <= aLeapYear; year++ {
		begin, end := s.in(year)
		if otherBegin, _ := other.Next(begin); begin < end && otherBegin < end {
			return max(begin, otherBegin), true
		}
	}
	return 0, false
}
