package cli

import (
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather"
)

// clipTimeFlag is a TIME on the command line of a command that takes --clip. It may also be minutes and seconds.
type clipTimeFlag struct {
	timeFlag
	text string
}

var minutesAndSeconds = regexp.MustCompile(`^(\d{1,4}):([0-5]\d(?:\.\d+)?)$`)

func (f *clipTimeFlag) UnmarshalText(text []byte) error {
	f.text = strings.TrimSpace(string(text))
	parts := minutesAndSeconds.FindStringSubmatch(f.text)
	if parts == nil {
		return f.timeFlag.UnmarshalText(text)
	}
	minutes, _ := strconv.ParseFloat(parts[1], 64) // the pattern holds only numbers
	seconds, _ := strconv.ParseFloat(parts[2], 64)
	f.timeFlag = timeFlag{given: true, fixed: true, seconds: 60*minutes + seconds}
	return nil
}

// checkClipTimes refuses a date with a clip, and minutes and seconds without one.
func checkClipTimes(clip string, flags ...clipTimeFlag) error {
	for _, f := range flags {
		_, isNumber := parseFinite(f.text)
		inMinutes := minutesAndSeconds.MatchString(f.text)
		switch {
		case clip == "" && inMinutes:
			return usagef("%q is not a time, except in a clip; add --clip, or write Unix seconds or RFC 3339", f.text)
		case clip != "" && f.given && !isNumber && !inMinutes:
			return usagef("with --clip, times count from the clip's start; write %q as seconds (90) or as minutes and seconds (1:30)", f.text)
		}
	}
	return nil
}

// A timeline is what a command's times count from: 1970, or the start of a clip.
type timeline struct {
	start  float64
	length float64 // of the clip, or 0 if there is none
}

// withClip returns the sampler of a place in which a clip plays, and its timeline. With no clip, it is the same sampler.
func withClip(sampler *weather.Sampler, clip string) (*weather.Sampler, timeline, error) {
	if clip == "" {
		return sampler, timeline{}, nil
	}
	place := sampler.Place()
	found, err := place.Clip(clip)
	if err != nil {
		return nil, timeline{}, fmt.Errorf("--clip: %w", err)
	}
	world, start, err := project.Rehearse(sampler.World(), place.ID, clip)
	if err != nil {
		return nil, timeline{}, err
	}
	sampler, err = world.Sampler(place.ID)
	return sampler, timeline{start, found.Length}, err
}

func (l timeline) isClip() bool { return l.length > 0 }

// instant returns the world's time for a flag. One that is left out is the clip's start, or else the present.
func (l timeline) instant(f clipTimeFlag, now time.Time) float64 {
	if l.isClip() {
		return l.start + f.seconds
	}
	return f.at(now)
}

// shown returns a time of the world as the command prints it.
func (l timeline) shown(t float64) float64 {
	if !l.isClip() {
		return t
	}
	return math.Round((t-l.start)*1e6) / 1e6 // the start's size has cost it the digits below
}

// text writes a time of the world for people, to the second.
func (l timeline) text(t float64) string {
	if !l.isClip() {
		return utcText(math.Floor(t))
	}
	sign, seconds := "", int(math.Floor(l.shown(t)))
	if seconds < 0 {
		sign, seconds = "-", -seconds
	}
	return fmt.Sprintf("%s%d:%02d", sign, seconds/60, seconds%60)
}

// rest returns the seconds from an instant to the end of the clip.
func (l timeline) rest(t float64) (float64, error) {
	if rest := l.length - l.shown(t); rest > 0 {
		return rest, nil
	}
	return 0, usagef("--at is not before the clip's end, at %g seconds; say how long to go on for", l.length)
}
