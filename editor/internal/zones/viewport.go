package zones

import (
	"image"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/driver/desktop"
	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/editor/internal/probe"
	"github.com/squall/squall/editor/internal/relief"
	"github.com/squall/squall/editor/internal/view"
	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/viewport"
)

// terrain is the viewport as a surface.
type terrain struct {
	camera viewport.Camera
	size   image.Point
	relief *relief.Relief
	// reach keeps a pointer near the horizon from throwing a point out of the world.
	reach float64
}

func (t terrain) Screen(ground mgl64.Vec2) (mgl64.Vec2, bool) {
	x, y, ok := t.camera.Project(t.relief.On(ground), t.size)
	return mgl64.Vec2{float64(x), float64(y)}, ok
}

func (t terrain) Ground(screen mgl64.Vec2) (mgl64.Vec2, bool) {
	eye, ray := t.camera.Ray(float32(screen.X()), float32(screen.Y()), t.size)
	return t.relief.Cast(graphics.Widen(eye), graphics.Widen(ray), t.reach)
}

func (e *Editor) pointer(p view.Pointer) Pointer {
	const farthest = 8 // times the level's size, or the camera's distance
	return Pointer{
		Surface:   terrain{p.Camera, p.Size, e.relief, farthest * max(levelSpan(e.s), float64(p.Camera.Distance()))},
		Position:  mgl64.Vec2{float64(p.X), float64(p.Y)},
		Secondary: p.Button == desktop.MouseButtonSecondary,
		Modifier:  p.Modifier,
	}
}

func (e *Editor) addViewportTool() {
	e.Watch(e.shell.View.Redraw)
	e.shell.View.AddTool(view.Tool{
		Press: func(p view.Pointer) *view.Drag {
			if p.Button == desktop.MouseButtonTertiary {
				return nil
			}
			drag := e.Press(e.pointer(p))
			if drag == nil {
				return nil
			}
			return &view.Drag{Move: func(p view.Pointer) { drag.Move(e.pointer(p)) }, End: drag.End, Cancel: drag.Cancel}
		},
		Click: func(p view.Pointer) bool { return e.Click(e.pointer(p)) },
		Hover: func(p view.Pointer) { e.Hover(e.pointer(p)) },
		Key: func(name fyne.KeyName, down bool) {
			if down {
				e.Key(name)
			}
		},
		Draw: e.drape,
	})
}

// drape lays the sketch over the terrain, and marks a pinned probe.
func (e *Editor) drape(frame *viewport.Frame) {
	overlay := &frame.Overlay
	screening := e.s.Clip() != nil && e.s.Playing() // lines would spoil the cutscene
	outlines := e.s.Preferences().Outlines && !screening
	sketch := e.Sketch(outlines)
	var lift mgl32.Vec3 // keeps a line out of the ground between its points
	if e.relief != nil {
		lift[1] = float32(e.relief.Cell)
	}
	for _, stroke := range sketch.Strokes {
		points := e.divided(stroke.Points)
		for i := 1; i < len(points); i++ {
			line := viewport.Line{
				From:  e.relief.On(points[i-1]),
				To:    e.relief.On(points[i]),
				Color: stroke.Color,
				Width: float32(stroke.Width),
				OnTop: stroke.OnTop,
			}
			if !stroke.OnTop {
				line.From, line.To = line.From.Add(lift), line.To.Add(lift)
			}
			overlay.Lines = append(overlay.Lines, line)
		}
	}
	for _, dot := range sketch.Dots {
		overlay.Handles = append(overlay.Handles, viewport.Handle{
			Position:  e.relief.On(dot.At),
			Direction: mgl32.Vec3{float32(dot.Direction.X()), 0, float32(dot.Direction.Y())},
			Color:     dot.Color,
			Size:      float32(dot.Size),
		})
	}
	if point, pinned := e.s.Probe(); pinned && outlines {
		overlay.Handles = append(overlay.Handles, viewport.Handle{
			Position:  graphics.Narrow(point),
			Direction: mgl32.Vec3{0, -1, 0},
			Color:     probe.Color,
		})
	}
}
