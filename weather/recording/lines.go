package recording

import (
	"encoding/json"
	"strconv"
	"strings"
)

// What [Recording.JSON] writes round its observations.
const (
	listStart = ",\n  \"observations\": ["
	lineStart = "\n    "
	listEnd   = "\n  ]\n}\n"
)

// cutLines reads the observations of a file that is laid out as [Recording.JSON] writes it, several times faster
// than encoding/json does, and returns the JSON that is left. It leaves any other file whole.
func cutLines(text string) (rest string, observations []Observation) {
	head, list, _ := strings.Cut(text, listStart+lineStart)
	list, ok := strings.CutSuffix(list, listEnd)
	count := strings.Count(list, "\n") + 1
	if !ok || count > MaxObservations {
		return text, nil
	}
	observations = make([]Observation, 0, count)
	names := map[string]string{}
	for line := range strings.SplitSeq(list, ","+lineStart) {
		o, ok := readLine(line, names)
		if !ok {
			return text, nil
		}
		observations = append(observations, o)
	}
	return head + "}", observations
}

// readLine reads an observation that has no spaces between its parts.
func readLine(line string, names map[string]string) (o Observation, ok bool) {
	line, ok = strings.CutPrefix(line, `{"`)
	line, closed := strings.CutSuffix(line, "}")
	if !ok || !closed {
		return o, false
	}
	for member := range strings.SplitSeq(line, `,"`) {
		switch key, value, _ := strings.Cut(member, `":`); key {
		case "state":
			o.State, ok = readName(value, names)
		case "description":
			o.Description, ok = readName(value, names)
		case "thunder":
			o.Thunder, ok = true, value == "true"
		case "time":
			o.Time, ok = readNumber(value)
		default:
			figure := o.figure(key)
			v, isNumber := readNumber(value)
			if ok = figure != nil && isNumber; ok {
				*figure = &v
			}
		}
		if !ok {
			return o, false
		}
	}
	return o, true
}

func (o *Observation) figure(key string) **float64 {
	switch key {
	case "temperature":
		return &o.Temperature
	case "windSpeed":
		return &o.WindSpeed
	case "windFrom":
		return &o.WindFrom
	case "precipitation":
		return &o.Precipitation
	case "cloudCover":
		return &o.CloudCover
	case "visibility":
		return &o.Visibility
	}
	return nil
}

func readName(quoted string, names map[string]string) (string, bool) {
	name, known := names[quoted]
	if !known {
		if json.Unmarshal([]byte(quoted), &name) != nil {
			return "", false
		}
		names[quoted] = name
	}
	return name, true
}

// readNumber takes plain decimals only, since ParseFloat allows much that JSON does not.
func readNumber(text string) (float64, bool) {
	whole, fraction, pointed := strings.Cut(strings.TrimPrefix(text, "-"), ".")
	v, err := strconv.ParseFloat(text, 64)
	return v, err == nil && digits(whole) && (len(whole) == 1 || whole[0] != '0') && (!pointed || digits(fraction))
}

func digits(s string) bool {
	return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < '0' || r > '9' })
}
