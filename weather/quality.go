package weather

import (
	"fmt"
	"slices"
	"strings"

	"github.com/squall/squall/weather/param"
)

// Quality sets how many drops are drawn. Its zero value is [High].
type Quality int

// The qualities, which compare in this order. Ultra is for real GPUs.
const (
	Performance Quality = iota - 2
	Balanced
	High
	Ultra
)

var qualityNames = []string{"performance", "balanced", "high", "ultra"}

// Qualities lists the qualities from the cheapest up.
func Qualities() []Quality { return []Quality{Performance, Balanced, High, Ultra} }

func (q Quality) index() int { return int(max(Performance, min(Ultra, q)) - Performance) }

func (q Quality) String() string { return qualityNames[q.index()] }

// VolumeDrops is the most drops that one volume has.
func (q Quality) VolumeDrops() int { return [...]int{512, 1024, 2048, 2048}[q.index()] }

// FrameDrops is the most drops that a frame draws, for the whole place and its volumes together.
func (q Quality) FrameDrops() int { return [...]int{2048, 4096, 8192, 131072}[q.index()] }

// MarshalText writes the quality's name.
func (q Quality) MarshalText() ([]byte, error) { return []byte(q.String()), nil }

// UnmarshalText reads a quality's name, in any letter case.
func (q *Quality) UnmarshalText(text []byte) error {
	i := slices.Index(qualityNames, param.Fold(string(text)))
	if i < 0 {
		return fmt.Errorf("%.64q is not a quality; choose one of %s", text, strings.Join(qualityNames, ", "))
	}
	*q = Performance + Quality(i)
	return nil
}
