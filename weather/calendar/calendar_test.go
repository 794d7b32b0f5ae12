package calendar

import (
	"math"
	"math/rand/v2"
	"strings"
	"testing"
	"time"
)

var (
	gregorian = New(Defaults(), 52, 0)
	game      = Settings{Mode: Game, DaySeconds: 1200, SeasonDays: 28, EpochSeconds: 1000}
)

func utc(year int, month time.Month, day int) float64 {
	return float64(time.Date(year, month, day, 0, 0, 0, 0, time.UTC).Unix())
}

func span(t *testing.T, c Calendar, from, to string) *Span {
	t.Helper()
	s, err := parseSpan(c, from, to)
	if err != nil {
		t.Fatal(err)
	}
	return &s
}

func parseSpan(c Calendar, from, to string) (Span, error) {
	a, err := c.ParseDate(from)
	if err != nil {
		return Span{}, err
	}
	b, err := c.ParseDate(to)
	if err != nil {
		return Span{}, err
	}
	return c.Span(a, b)
}

func TestRealCalendarAgreesWithPackageTime(t *testing.T) {
	check := func(seconds int64) {
		want, got := time.Unix(seconds, 0).UTC(), gregorian.At(float64(seconds))
		if got.Year != want.Year() || int(got.Month)+1 != int(want.Month()) || math.Abs(got.Hour-float64(want.Hour())-0.5) > 0.5001 {
			t.Fatalf("%v is %+v", want, got)
		}
		if date := gregorian.DateAt(float64(seconds)).String(); date != want.Format("01-02") {
			t.Fatalf("%v has the date %s", want, date)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 20000 {
		check(random.Int64N(2e12) - 1e12)
	}
	for year := 1500; year < 2500; year++ {
		check(int64(utc(year, 1, 1)))
		check(int64(utc(year, 1, 1)) - 1)
		check(int64(utc(year, 3, 1)) - 1)
	}
}

func TestLongitudeSetsTheLocalDay(t *testing.T) {
	if got := New(Defaults(), -34, 150).Format(utc(2027, 12, 31) + 15*3600); got != "1 Jan 2028 01:00" {
		t.Errorf("15:00 UTC at 150° east is %s", got)
	}
}

func TestGameCalendar(t *testing.T) {
	north, south := New(game, 52, 0), New(game, -34, 0)
	at := 1000 + (2*112+3*28+24+0.5)*1200
	for c, month := range map[Calendar]float64{north: 1.625, south: 7.625} {
		if got := c.Format(at); got != "winter 25, year 3, 12:00" {
			t.Errorf("Format = %s", got)
		}
		if got := c.At(at).Month; got != month {
			t.Errorf("Month = %v, want %v", got, month)
		}
	}
	if n, s := Season(1.625, 52), Season(7.625, -34); n != "winter" || s != "winter" {
		t.Errorf("the seasons are %s and %s", n, s)
	}
	if got := north.Format(999); got != "winter 28, year 0, 23:58" {
		t.Errorf("before the epoch it is %s", got)
	}
}

func TestSpans(t *testing.T) {
	day := func(n float64) float64 { return 1000 + n*1200 }
	for _, c := range []struct {
		calendar          Calendar
		from, to          string
		after, begin, end float64
	}{
		{gregorian, "12-20", "01-06", utc(2028, 1, 3), utc(2027, 12, 20), utc(2028, 1, 7)},
		{gregorian, "12-20", "01-06", utc(2028, 1, 7), utc(2028, 12, 20), utc(2029, 1, 7)},
		{gregorian, "02-29", "02-29", utc(2097, 1, 1), utc(2104, 2, 29), utc(2104, 3, 1)},
		{gregorian, "02-20", "02-29", utc(2027, 1, 1), utc(2027, 2, 20), utc(2027, 3, 1)},
		{gregorian, "02-29", "03-02", utc(2027, 1, 1), utc(2027, 3, 1), utc(2027, 3, 3)},
		{gregorian, "02-28", "03-01", utc(2028, 1, 1), utc(2028, 2, 28), utc(2028, 3, 2)},
		{gregorian, "3-1", "02-29", utc(2028, 1, 1), utc(2027, 3, 1), utc(2028, 3, 1)},
		{gregorian, "2027-12-31", "2028-01-01", 0, utc(2027, 12, 31), utc(2028, 1, 2)},
		{New(game, 52, 0), "Winter 27", "spring-2", day(112), day(110), day(114)},
		{New(game, 52, 0), "12-01", "02-29", day(0), day(84), day(112)},
		{New(game, -34, 0), "12-01", "02-29", day(0), day(28), day(56)},
		{New(game, 52, 0), "12-25", "12-25", day(0), day(91), day(92)},
		{New(game, 52, 0), "2027-12-25", "2027-12-25", 0, utc(2027, 12, 25), utc(2027, 12, 26)},
	} {
		if begin, end, ok := span(t, c.calendar, c.from, c.to).First(c.after, 1e12); !ok || begin != c.begin || end != c.end {
			t.Errorf("%s to %s after %.0f is %.0f to %.0f, want %.0f to %.0f", c.from, c.to, c.after, begin, end, c.begin, c.end)
		}
	}
}

func TestSpanHoldsItsOwnDaysInEveryCentury(t *testing.T) {
	for _, dates := range [][2]string{{"12-20", "01-06"}, {"02-29", "02-29"}, {"03-01", "03-01"}, {"01-01", "01-01"}, {"12-31", "12-31"}} {
		s := span(t, gregorian, dates[0], dates[1])
		for at := utc(1690, 1, 1) + 1; at < utc(2110, 1, 1); at += 86400 {
			date := time.Unix(int64(at), 0).UTC()
			day := date.Format("01-02")
			want := day == dates[0] || dates[0] > dates[1] && (day >= dates[0] || day <= dates[1])
			for _, instant := range []float64{at, at + 86398} {
				if _, _, got := s.First(instant, instant); got != want {
					t.Fatalf("%v holds %v: %v", dates, date, got)
				}
			}
		}
	}
}

func TestOverlap(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"12-20 01-06", "01-06 01-10", "01-06"},
		{"12-20 01-06", "01-07 12-19", ""},
		{"02-20 02-29", "02-29 03-03", "02-29"},
		{"02-29 02-29", "03-01 02-28", ""},
		{"12-20 01-06", "2031-01-02 2031-01-20", "01-02"},
		{"02-29 02-29", "2027-01-01 2027-12-31", ""},
		{"2027-05-01 2027-05-09", "2028-05-01 2028-05-09", ""},
	} {
		a, b := strings.Fields(c.a), strings.Fields(c.b)
		x, y := span(t, gregorian, a[0], a[1]), span(t, gregorian, b[0], b[1])
		for _, pair := range [][2]*Span{{x, y}, {y, x}} {
			got := ""
			if at, ok := pair[0].Overlap(pair[1]); ok {
				got = gregorian.DateAt(at).String()
			}
			if got != c.want {
				t.Errorf("%s and %s meet on %q, want %q", c.a, c.b, got, c.want)
			}
		}
	}
}

func TestImpossibleDates(t *testing.T) {
	for _, c := range []struct {
		calendar       Calendar
		from, to, want string
	}{
		{gregorian, "02-30", "03-01", "February has days 1–29"},
		{gregorian, "2027-02-29", "2027-03-01", "February 2027 has days 1–28"},
		{gregorian, "20-12", "01-06", "no month 20"},
		{gregorian, "0000-01-01", "01-06", "no year 0"},
		{gregorian, "Dec 20", "01-06", "write MM-DD"},
		{gregorian, "winter-3", "winter-4", "game calendar"},
		{gregorian, "2027-12-20", "01-06", "both dates a year"},
		{gregorian, "2027-12-20", "2027-01-06", "ends before it begins"},
		{New(game, 0, 0), "winter-29", "spring-1", "days 1–28"},
		{New(game, 0, 0), "", "spring-1", "write winter-25"},
	} {
		if _, err := parseSpan(c.calendar, c.from, c.to); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s to %s: got %v, want %q", c.from, c.to, err, c.want)
		}
	}
}
