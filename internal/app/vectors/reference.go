package vectors

import (
	"bytes"
	"encoding/json"
	"math"
)

// Reference returns the vectors that packages carry: one [Case] a line.
func Reference() ([]byte, error) {
	const worlds, answers, listed = 40, 3, 3
	var lines bytes.Buffer
	for seed := range uint64(worlds) {
		c, err := Random(seed, answers, listed)
		if err != nil {
			return nil, err
		}
		world, err := c.Load()
		if err != nil {
			return nil, err
		}
		// As in a package, a port finds every default and every preset written out.
		line := struct {
			Case
			World   json.RawMessage `json:"world"`
			Answers any             `json:"answers"`
		}{Case: c, World: world.Pinned().JSON()}
		line.Answers, err = plain(c.Answers)
		if err != nil {
			return nil, err
		}
		line.Answers = rounded("", line.Answers)
		if err := json.NewEncoder(&lines).Encode(line); err != nil {
			return nil, err
		}
	}
	return lines.Bytes(), nil
}

// rounded drops the digits in which CPUs differ, so that every machine publishes the same file.
func rounded(key string, value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key := range value {
			value[key] = rounded(key, value[key])
		}
	case []any:
		for i := range value {
			value[i] = rounded(key, value[i])
		}
	case float64:
		if !exactKeys[key] {
			return math.Round(value*1e5)/1e5 + 0 // adding 0 turns −0 into 0
		}
	}
	return value
}
