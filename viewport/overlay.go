package viewport

import (
	"cmp"
	"image/color"

	"github.com/go-gl/gl/v3.3-core/gl"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/viewport/internal/gpu"
)

// Overlay is what an editor draws over the finished picture, in plain display colours.
// Positions are in the world; widths and sizes are in pixels.
type Overlay struct {
	Lines   []Line
	Boxes   []Box
	Handles []Handle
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
		result.start, result.end = h.Position.Sub(half).Vec4(size/2), h.Position.Add(half).Vec4(0)
	}
	return result
}

type overlayPass struct {
	buffers *gpu.Mesh
	strokes []stroke
}

func (p *overlayPass) draw(d *gpu.Device, s *shot, t *targets) {
	p.strokes = p.strokes[:0]
	for _, box := range s.Overlay.Boxes {
		points := corners(box.Min, box.Max)
		for i, from := range points {
			for axis := range 3 {
				if to := i | 1<<axis; to != i {
					p.strokes = append(p.strokes, Line{From: from, To: points[to], Color: box.Color, Width: box.Width}.stroke())
				}
			}
		}
	}
	for _, line := range s.Overlay.Lines {
		p.strokes = append(p.strokes, line.stroke())
	}
	for _, handle := range s.Overlay.Handles {
		p.strokes = append(p.strokes, handle.stroke(s))
	}
	if len(p.strokes) == 0 {
		return
	}
	if p.buffers == nil {
		p.buffers = d.NewMesh()
	}
	gpu.SetVertices(p.buffers, 0, p.strokes, strokeAttributes...)
	t.final.Begin(gpu.State{Blend: true})
	d.Use("overlay.vert", "overlay.frag", t.orderDefine).Set("size", float32(s.Size.X), float32(s.Size.Y))
	gl.DrawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, int32(len(p.strokes)))
}
