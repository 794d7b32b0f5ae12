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
	// A yearly span always lies between begin and end, give or take whole mean years.
	begin, end, meanYear float64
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
	}
	s.begin, s.end = s.in(aLeapYear)
	if !s.Yearly() {
		if s.end <= s.begin {
			return Span{}, fmt.Errorf("%s to %s ends before it begins", from, to)
		}
		return s, nil
	}
	// The leap years repeat after four centuries, and move a date by less than this.
	const cycle, driftDays = 400, 3
	s.meanYear = float64(float64(c.firstDay(cycle)-c.firstDay(0))*c.daySeconds) / cycle
	drift := float64(driftDays * c.daySeconds)
	s.begin, s.end = s.begin-drift, s.end+drift
	return s, nil
}

// Yearly reports whether the span comes back every year.
func (s *Span) Yearly() bool { return s.from.year == 0 }

// in returns the instants at which the span begins and ends, when it begins in the given year.
func (s *Span) in(year int) (begin, end float64) {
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

// First returns when the span begins and ends, for the first time that it touches the instants
// from one to another. It may have begun before them.
func (s *Span) First(from, to float64) (begin, end float64, ok bool) {
	if !s.Yearly() {
		return s.begin, s.end, s.end > from && s.begin <= to
	}
	// Most of the year is far from the span, and the mean year is enough to tell.
	years := math.Floor((to - s.begin) / s.meanYear)
	if from-float64(years*s.meanYear) > s.end {
		return 0, 0, false
	}
	year := s.calendar.yearOf(s.calendar.dayAt(from))
	if s.wraps {
		year--
	}
	for ; ; year++ {
		begin, end = s.in(year)
		if begin > to || end > from && end > begin {
			return begin, end, begin <= to
		}
	}
}

// Overlap returns an instant that lies in both spans, if there is one.
func (s *Span) Overlap(other *Span) (t float64, ok bool) {
	if s.Yearly() && !other.Yearly() {
		s, other = other, s
	}
	// A leap year and the years beside it hold every way in which two yearly spans can meet.
	for year := aLeapYear - 1; year <= aLeapYear; year++ {
		begin, end := s.in(year)
		if otherBegin, _, ok := other.First(begin, end); ok && begin < end && otherBegin < end {
			return max(begin, otherBegin), true
		}
	}
	return 0, false
}
