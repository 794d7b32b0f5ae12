package vectors

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
)

// Tolerance is how far two machines' numbers may differ. Above 100 it grows in proportion,
// since drops and particles are float32.
const Tolerance = 1e-4

// exactKeys name the numbers that must not differ at all.
var exactKeys = map[string]bool{"time": true, "seed": true, "count": true, "openness": true}

// Compare returns the largest difference between the JSON of two values, as a share of what is
// tolerated, or an error at the first that is too large. Text and the shape must be equal.
func Compare(want, got any) (worst float64, err error) {
	want, err = plain(want)
	if err != nil {
		return 0, err
	}
	got, err = plain(got)
	if err != nil {
		return 0, err
	}
	err = compare("", want, got, &worst)
	return worst, err
}

// plain returns a value as its JSON reads: maps, slices, numbers and strings.
func plain(value any) (read any, err error) {
	text, err := json.Marshal(value)
	if err == nil {
		err = json.Unmarshal(text, &read)
	}
	return read, err
}

// shareOfTolerance is the difference between two numbers, where 1 is the most that is tolerated.
func shareOfTolerance(key string, want, got float64) float64 {
	difference := got - want
	if key == "windFrom" {
		difference = math.Remainder(difference, 360)
	}
	return math.Abs(difference) / (Tolerance * max(1, math.Abs(want)/100))
}

func compare(key string, want, got any, worst *float64) error {
	switch want := want.(type) {
	case map[string]any:
		if got, ok := got.(map[string]any); ok && len(got) == len(want) {
			for key := range want {
				if err := compare(key, want[key], got[key], worst); err != nil {
					return fmt.Errorf(".%s%w", key, err)
				}
			}
			return nil
		}
	case []any:
		if got, ok := got.([]any); ok && len(got) == len(want) {
			for i := range want {
				if err := compare(key, want[i], got[i], worst); err != nil {
					return fmt.Errorf("[%d]%w", i, err)
				}
			}
			return nil
		}
	case float64:
		if got, ok := got.(float64); ok && !exactKeys[key] {
			if miss := shareOfTolerance(key, want, got); miss <= 1 {
				*worst = max(*worst, miss)
				return nil
			}
		}
	}
	if !reflect.DeepEqual(want, got) {
		return fmt.Errorf(": got %.300s, want %.300s", fmt.Sprint(got), fmt.Sprint(want))
	}
	return nil
}
