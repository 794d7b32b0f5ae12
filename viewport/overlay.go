package viewport

import (
	"cmp"
	"image/color"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
)

// Overlay is what an editor draws over the finished picture, in plain display colours.
// Positions are in the world; widths and sizes are in pixels.
type Overlay struct {
	Lines     []Line
	Boxes     []Box
	Handles   []Handle
	Selection Selection
}

// A Line is faint where the scene hides it, unless it is OnTop. A zero Width is 1.5.
type Line struct {
	From, To mgl32.Vec3
	Color    color.NRGBA
	Width    float32
	OnTop    bool
}

// A Box is drawn as its twelve edges. A zero Width is 1.5.
type Box struct {
	Min, Max mgl32.Vec3
	Color    color.NRGBA
	Width    float32
}

// A Handle is an outlined dot that nothing hides. A zero Size is 10.
type Handle struct {
	Position mgl32.Vec3
	// Direction, if it is not zero, makes the dot an arrowhead that points that way.
	Direction mgl32.Vec3
	Color     color.NRGBA
	Size      float32
}

// A stroke is one instance of overlay.vert.
type stroke struct {
	start, end      mgl32.Vec4 // position and radius
	color           color.NRGBA
	hidden, outline float32
}

var strokeAttributes = []gpu.Attribute{
	{Location: 0, Size: 4, Offset: 0, PerInstance: true},
	{Location: 1, Size: 4, Offset: 16, PerInstance: true},
	{Location: 2, Size: 4, Offset: 32, PerInstance: true, Bytes: true},
	{Location: 3, Size: 2, Offset: 36, PerInstance: true},
}

func (l Line) stroke() stroke {
	radius := cmp.Or(l.Width, 1.5) / 2
	s := stroke{start: l.From.Vec4(radius), end: l.To.Vec4(radius), color: l.Color, hidden: 0.3}
	if l.OnTop {
		s.hidden = 1
	}
	return s
}

func (h Handle) stroke(s *shot) stroke {
	size := cmp.Or(h.Size, 10)
	dot := h.Position.Vec4(size / 2)
	result := stroke{start: dot, end: dot, color: h.Color, hidden: 1, outline: 1}
	if h.Direction.Len() > 0 {
		half := h.Direction.Normalize().Mul(0.8 * size * s.Camera.PixelSize(h.Position, s.Size))
		result.start = h.Position.Sub(half).Vec4(size / 2)
		result.end = h.Position.Add(half).Vec4(0)
	}
	return result
}

// edges returns the twelve lines of a box.
func (b Box) edges() []Line {
	var lines []Line
	points := corners(b.Min, b.Max)
	for from := range points {
		for axis := range 3 {
			if to := from | 1<<axis; to != from {
				lines = append(lines, Line{From: points[from], To: points[to], Color: b.Color, Width: b.Width})
			}
		}
	}
	return lines
}

// overlayShape draws a frame's Overlay.
type overlayShape struct {
	mesh    *gpu.Mesh
	strokes []stroke
}

func (o *overlayShape) draw(call drawCall, s *shot) {
	o.strokes = o.strokes[:0]
	for _, box := range s.Overlay.Boxes {
		for _, line := range box.edges() {
			o.strokes = append(o.strokes, line.stroke())
		}
	}
	for _, line := range s.Overlay.Lines {
		o.strokes = append(o.strokes, line.stroke())
	}
	for _, handle := range s.Overlay.Handles {
		o.strokes = append(o.strokes, handle.stroke(s))
	}
	if o.mesh == nil {
		o.mesh = call.device.NewMesh()
	}
	gpu.SetVertices(o.mesh, 0, o.strokes, strokeAttributes...)
	call.use()
	o.mesh.DrawQuads(len(o.strokes))
}
