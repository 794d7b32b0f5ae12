package directing

import (
	"math"

	"fyne.io/fyne/v2"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/editor/internal/gizmo"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/weather"
)

var compass = []string{"north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"}

// StormItems is the menu of the ways to send a storm that sets out at a time of the timeline.
func (d *Director) StormItems(at float64) []*fyne.MenuItem {
	return d.stormItems(func() float64 { return at })
}

func (d *Director) stormItemsAtPlayhead() []*fyne.MenuItem { return d.stormItems(d.s.LocalEpoch) }

func (d *Director) stormItems(at func() float64) (items []*fyne.MenuItem) {
	for i, point := range compass {
		bearing := 2 * math.Pi * float64(i) / float64(len(compass))
		items = append(items, fyne.NewMenuItem("From the "+point, func() {
			d.s.Add(session.Storm, crossingStorm(d.s, bearing, at()))
		}))
	}
	draw := fyne.NewMenuItem("Draw Its Path", func() {
		d.s.SeekLocal(at())
		d.shell.Command("Draw a Storm's Path").Run()
	})
	return append(items, fyne.NewMenuItemSeparator(), draw)
}

// crossingStorm returns a storm that comes from a bearing, in radians, passes over what the camera
// looks at, and goes on as far again. In a clip it takes the time that is left.
func crossingStorm(s *session.Session, bearing, at float64) weather.Storm {
	const (
		leastRadius, mostRadius = 400, 2000 // metres
		reach                   = 4         // radii, so that it is first seen from afar
		usualSeconds            = 300
		leastSeconds            = 30
	)
	spot := s.InView()
	distance := float64(spot.Sub(s.Camera().Eye).Len())
	radius := 100 * math.Round(mgl64.Clamp(distance/2, leastRadius, mostRadius)/100)
	over := mgl64.Vec2{float64(spot.X()), float64(spot.Z())}
	upwind := mgl64.Vec2{math.Sin(bearing), -math.Cos(bearing)}.Mul(reach * radius)

	storm := weather.NewStorm("storm", gizmo.Rounded(over.Add(upwind), 1), gizmo.Rounded(over.Sub(upwind), 1))
	storm.Preset = "storm"
	storm.Radius = radius
	storm.Feather = radius * 3 / 4
	storm.EpochSeconds = at
	storm.Duration = usualSeconds
	if clip := s.Clip(); clip != nil {
		storm.Duration = max(leastSeconds, math.Floor(clip.Length-at))
	}
	storm.FadeSeconds = math.Round(storm.Duration / 8)
	return storm
}
