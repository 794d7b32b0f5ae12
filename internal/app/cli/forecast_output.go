package cli

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather"
)

// writeTable prints the forecast for people.
func (f *forecast) writeTable(out io.Writer, withPeriods bool) error {
	gap := ""
	if withPeriods {
		calendar := f.sampler.World().Calendar()
		measured := f.temperature(f.span.from).Valid
		table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
		row := func(when, gameDate, state, length, temperature string) {
			cells := []string{when}
			if calendar.IsGame() {
				cells = append(cells, gameDate)
			}
			cells = append(cells, state, length)
			if measured {
				cells = append(cells, temperature)
			}
			_, _ = fmt.Fprintln(table, strings.Join(cells, "\t")) // Flush reports any failure
		}
		row("FROM", "GAME DATE", "STATE", "FOR", "°C")
		for _, s := range f.periods {
			temperature := ""
			if celsius := f.temperature(s.from); celsius.Valid {
				temperature = fmt.Sprintf("%.1f", celsius.Value)
			}
			row(f.timeline.text(s.from), calendar.Format(s.from), oneLine(s.state), lengthText(s.seconds()), temperature)
		}
		if err := table.Flush(); err != nil {
			return err
		}
		gap = "\n"
	}
	_, err := fmt.Fprintln(out, gap+f.summaryText())
	return err
}

// temperature is rounded to a tenth of a degree.
func (f *forecast) temperature(t float64) weather.Optional {
	celsius := f.sampler.Temperature(t)
	if f.point != nil {
		celsius = f.sampler.AtPoint(t, *f.point).Temperature
	}
	celsius.Value = math.Round(celsius.Value*10)/10 + 0 // adding 0 makes −0 into 0
	return celsius
}

func (f *forecast) summaryText() string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s in %s\n", oneLine(f.place), human.Count(len(f.periods)-1, "change"), lengthText(f.span.seconds()))
	width := 0
	for _, s := range f.shares {
		width = max(width, len([]rune(s.State)))
	}
	for _, s := range f.shares {
		fmt.Fprintf(&text, "  %-*s %5.1f%%  %s\n", width, oneLine(s.State), 100*s.Share, lengthText(s.Seconds))
	}
	if f.wetSpells == 0 {
		return text.String() + "Dry throughout."
	}
	fmt.Fprintf(&text, "Wet %.1f%% of the time, in %s averaging %s.\n",
		100*f.wetShare, human.Count(f.wetSpells, "spell"), lengthText(f.wetShare*f.span.seconds()/float64(f.wetSpells)))
	if dry := f.longestDry; dry.seconds() > 0 {
		return text.String() + fmt.Sprintf("The longest dry spell lasts %s, from %s.", lengthText(dry.seconds()), f.timeline.text(dry.from))
	}
	return text.String() + "It is never dry."
}

func (f *forecast) writeCSV(out io.Writer) error {
	rows := [][]string{{"place", "time", "utc", "state", "seconds", "temperature"}}
	for _, s := range f.periods {
		rows = append(rows, []string{
			textCell(f.place), numberCell(f.timeline.shown(s.from)), utcText(s.from), textCell(s.state), numberCell(s.seconds()), optionalCell(f.temperature(s.from)),
		})
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func (f *forecast) writeSharesCSV(out io.Writer) error {
	rows := [][]string{{"place", "state", "seconds", "share"}}
	for _, s := range f.shares {
		rows = append(rows, []string{textCell(f.place), textCell(s.State), numberCell(s.Seconds), numberCell(s.Share)})
	}
	return csv.NewWriter(out).WriteAll(rows)
}

func (f *forecast) writeJSON(out io.Writer, withChanges bool) error {
	type change struct {
		weather.Change
		Temperature weather.Optional `json:"temperature,omitzero"`
	}
	type drySpell struct {
		From    float64 `json:"from"`
		Seconds float64 `json:"seconds"`
	}
	type summary struct {
		States     []stateShare `json:"states"`
		WetShare   float64      `json:"wetShare"`
		WetSpells  int          `json:"wetSpells"`
		LongestDry *drySpell    `json:"longestDry"`
	}
	result := struct {
		Place   string           `json:"place"`
		From    float64          `json:"from"`
		Until   float64          `json:"until"`
		State   string           `json:"state"`
		Changes []change         `json:"changes,omitzero"`
		Strikes []weather.Strike `json:"strikes,omitzero"`
		Summary summary          `json:"summary"`
	}{
		Place:   f.place,
		From:    f.timeline.shown(f.span.from),
		Until:   f.timeline.shown(f.span.until),
		Strikes: f.strikes,
		State:   f.periods[0].state,
		Summary: summary{States: f.shares, WetShare: min(f.wetShare, 1), WetSpells: f.wetSpells},
	}
	if dry := f.longestDry; dry.seconds() > 0 {
		result.Summary.LongestDry = &drySpell{f.timeline.shown(dry.from), dry.seconds()}
	}
	if withChanges {
		result.Changes = make([]change, len(f.periods)-1)
		for i, s := range f.periods[1:] {
			result.Changes[i] = change{weather.Change{Time: f.timeline.shown(s.from), From: f.periods[i].state, To: s.state}, f.temperature(s.from)}
		}
	}
	return json.NewEncoder(out).Encode(result)
}

// utcText writes an instant as --at reads it.
func utcText(seconds float64) string {
	return weather.Time(seconds).Format(time.RFC3339Nano)
}

// lengthText writes a length of time in its two largest units.
func lengthText(seconds float64) string {
	whole := int(math.Round(seconds))
	switch {
	case whole < 60:
		return fmt.Sprintf("%.3gs", seconds)
	case whole < 3600:
		return fmt.Sprintf("%dm %02ds", whole/60, whole%60)
	case whole < realDay:
		return fmt.Sprintf("%dh %02dm", whole/3600, whole/60%60)
	default:
		return fmt.Sprintf("%dd %02dh", whole/realDay, whole/3600%24)
	}
}
