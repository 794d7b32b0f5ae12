package recording

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/squall/squall/internal/base/textfile"
)

// version is the value of a file's "recording" key.
const version = 1

// maxTime bounds an observation's time to the range of a document's epochs.
const maxTime = 1e12

type file struct {
	Version int `json:"recording"`
	Recording
}

// JSON returns the recording's file: always the same bytes for the same recording, one observation a line.
// It fails if a figure is not finite.
func (r Recording) JSON() ([]byte, error) {
	observations := r.Observations
	r.Observations = nil
	head, err := json.MarshalIndent(file{version, r}, "", "  ")
	if err != nil {
		return nil, err
	}
	out := make([]byte, 0, len(head)+192*len(observations))
	out = append(out, bytes.TrimSuffix(head, []byte("\n}"))...)
	out = append(out, listStart...)
	names := map[string][]byte{}
	for i := range observations {
		if i > 0 {
			out = append(out, ',')
		}
		out = append(out, lineStart...)
		out, err = appendLine(out, &observations[i], names)
		if err != nil {
			return nil, fmt.Errorf("observations[%d]: %w", i, err)
		}
	}
	return append(out, listEnd...), nil
}

// Parse reads a recording's file. It refuses unknown keys and impossible figures.
func Parse(data []byte) (Recording, error) {
	var f file
	text, observations := cutLines(textfile.Decode(data))
	decoder := json.NewDecoder(bytes.NewBufferString(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&f)
	if f.Version > version {
		return Recording{}, fmt.Errorf("recording: format %d is newer than this Squall reads (%d); update Squall", f.Version, version)
	}
	if err != nil {
		return Recording{}, fmt.Errorf("not a Squall recording (%w); \"squall import\" converts other weather records", err)
	}
	if _, err := decoder.Token(); !errors.Is(err, io.EOF) {
		return Recording{}, errors.New("something follows the recording's closing brace; remove it")
	}
	if observations != nil {
		f.Observations = observations
	}
	if len(f.Observations) > MaxObservations {
		return Recording{}, fmt.Errorf("observations: %d is more than the %d allowed", len(f.Observations), MaxObservations)
	}
	for i := range f.Observations {
		o := &f.Observations[i]
		if math.Abs(o.Time) > maxTime {
			return Recording{}, fmt.Errorf("observations[%d].time: %g is more than 1e12 seconds from 1970", i, o.Time)
		}
		if problems := o.Tidy(); problems != nil {
			return Recording{}, fmt.Errorf("observations[%d].%w", i, problems[0])
		}
	}
	return f.Recording, nil
}

// Tidy removes the figures that no weather on Earth has, such as a −9999 that stands for "missing",
// and returns an error for each.
func (o *Observation) Tidy() []error {
	var problems []error
	check := func(key string, figure **float64, low, high float64) {
		if v := *figure; v != nil && !(*v >= low && *v <= high) {
			problems = append(problems, fmt.Errorf("%s: %g is outside %g to %g", key, *v, low, high))
			*figure = nil
		}
	}
	check("temperature", &o.Temperature, -95, 65)
	check("windSpeed", &o.WindSpeed, 0, 120)
	check("windFrom", &o.WindFrom, 0, 360)
	check("precipitation", &o.Precipitation, 0, 500)
	check("cloudCover", &o.CloudCover, 0, 1)
	check("visibility", &o.Visibility, 0, 500_000)
	return problems
}
