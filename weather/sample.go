package weather

import (
	"encoding/json"
	"math"
	"time"
)

// A Sample is the weather of one place at one instant. Its JSON is a line of "squall sample".
type Sample struct {
	Place string  `json:"place"`
	Time  float64 `json:"time"`
	// State names the preset that weighs most. At a tie it is the turn's target.
	State      string     `json:"state"`
	Turn       Turn       `json:"turn"`
	Conditions Conditions `json:"conditions"`
	Look       DrivenLook `json:"look"`
	Ground     Ground     `json:"ground"`
	// Temperature, in °C, comes with a climate or a recording.
	Temperature Optional `json:"temperature,omitzero"`
	// Values are the world's own numbers. JSON leaves them out where it has none.
	Values Values `json:"values,omitzero"`
	// Openness is 1 in the open and 0 under cover. It needs [Query.Point].
	Openness Optional `json:"openness,omitzero"`
	// Zones and Storms have an entry for each of the place's, in their order. They need [Query.Point].
	Zones  []ZoneSample  `json:"zones,omitzero"`
	Storms []StormSample `json:"storms,omitzero"`
	// Volumes has an entry for each of the place's volumes, disabled ones too, in their order.
	Volumes []VolumeSample `json:"volumes"`
	// Emitters has an entry for each of its emitters likewise. JSON leaves it out where there are none.
	Emitters []EmitterSample `json:"emitters,omitempty"`
}

// A Turn is a change of weather in progress. Between turns it is zero, and null in JSON.
type Turn struct {
	From string `json:"from"`
	To   string `json:"to"`
	// Progress runs linearly from 0 to 1; the blend weight is 3p² − 2p³.
	Progress float64 `json:"progress"`
}

// Active reports whether a turn is in progress.
func (t Turn) Active() bool { return t.To != "" }

// MarshalJSON writes null between turns.
func (t Turn) MarshalJSON() ([]byte, error) {
	if !t.Active() {
		return []byte("null"), nil
	}
	type fields Turn
	return json.Marshal(fields(t))
}

// Optional is a number that may be missing, which is not the same as 0.
type Optional struct {
	Value float64
	Valid bool
}

// MarshalJSON writes the number, or null.
func (o Optional) MarshalJSON() ([]byte, error) {
	if !o.Valid {
		return []byte("null"), nil
	}
	return json.Marshal(o.Value)
}

// UnmarshalJSON reads a number, or null.
func (o *Optional) UnmarshalJSON(data []byte) error {
	*o = Optional{Valid: string(data) != "null"}
	return json.Unmarshal(data, &o.Value)
}

// A VolumeSample is one volume at one instant.
type VolumeSample struct {
	ID        string  `json:"id"`
	Intensity float64 `json:"intensity"`
	Count     int     `json:"count"`
	// Drops holds x, y, z and opacity, before shelter. It needs [Query.Drops].
	Drops [][4]float32 `json:"drops,omitzero"`
}

// Query asks for more than [Sampler.At] gives.
type Query struct {
	// Drops asks for every drop of every volume and every particle of every emitter.
	// For each frame of a game, use a [DropPool] or a particle.Pool instead.
	Drops   bool
	Quality Quality
	// Point is where the listener stands. The sample is then the weather there, with Openness,
	// Zones and Storms, and volumes near it are heard.
	Point *Vec3
}

// Seconds converts a time to the UTC seconds that this package takes.
func Seconds(t time.Time) float64 { return float64(t.Unix()) + float64(t.Nanosecond())/1e9 }

// Time is the inverse of [Seconds], to the nearest millisecond and in UTC.
func Time(seconds float64) time.Time { return time.UnixMilli(int64(math.Round(seconds * 1000))).UTC() }

// maxInstant leaves room round the latest epoch, while a float64 still resolves milliseconds.
const maxInstant = 2 * maxSeconds

// instant brings any number into the span of time that sampling is sound for.
func instant(t float64) float64 {
	if math.IsNaN(t) {
		return 0
	}
	return clamp(t, -maxInstant, maxInstant)
}
