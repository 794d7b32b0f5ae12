package probe

import (
	"context"
	"fmt"
	"slices"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// SnowLine tells from what height snow lies, above or below the probe. It looks off the UI
// thread, since a winter must be summed for each height.
type SnowLine struct {
	s         *session.Session
	onFound   func()
	asked     column
	text      string
	searching bool
}

// A column is the air over one point at one instant, through a level's heights.
type column struct {
	sampler *weather.Sampler
	time    float64
	foot    weather.Vec2
	level   scene.Box
}

// NewSnowLine returns one that calls onFound whenever it has a new answer.
func NewSnowLine(s *session.Session, onFound func()) *SnowLine {
	return &SnowLine{s: s, onFound: onFound}
}

// Text is the latest answer, as in "Snow lies above 240 m". It is empty unless the line is within the level's heights.
func (l *SnowLine) Text() string {
	s := l.s
	if s.Scene() == nil || s.World().Climate().Lapse == 0 {
		return ""
	}
	point, _ := s.Probe()
	c := column{s.Sampler(), s.Playhead(), weather.Vec2{point[0], point[2]}, s.Scene().Framing}
	if c != l.asked && !l.searching {
		l.asked = c
		l.searching = true
		session.Load(s, "", func(context.Context, func(float64)) (string, error) {
			return c.snowLine(), nil
		}, func(text string, _ error) {
			l.searching = false
			l.text = text
			if !s.Playing() { // in play, the next tick shows it
				l.onFound()
			}
		})
	}
	return l.text
}

func (c column) snowLine() string {
	const steps, white = 48, 0.5
	ladder := weather.Map{
		Corner:  c.foot,
		Columns: steps,
		Rows:    1,
		Heights: make([]float32, steps),
		Cells:   make([]weather.MapCell, steps),
	}
	for i := range ladder.Heights {
		ladder.Heights[i] = c.level.Min.Y() + c.level.Size().Y()*float32(i)/(steps-1)
	}
	c.sampler.FillMap(c.time, &ladder)
	lowest := slices.IndexFunc(ladder.Cells, func(cell weather.MapCell) bool { return cell.SnowCover >= white })
	if lowest <= 0 {
		return ""
	}
	return fmt.Sprintf("Snow lies above %.0f m", ladder.Heights[lowest])
}
