package viewport

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/gpu"
)

// A drawCall is a draw with its formulas worked out for one frame.
type drawCall struct {
	*picture.Draw
	device   *gpu.Device
	defines  []string
	uniforms map[string][]float32
	vertices int
}

func newDrawCall(d *gpu.Device, draw *picture.Draw, values *picture.Values) drawCall {
	call := drawCall{Draw: draw, device: d, uniforms: map[string][]float32{}}
	call.vertices = int(values.Number(cmp.Or(draw.Vertices, "3")))
	for _, define := range draw.Defines {
		if !values.Holds(define.When) {
			continue
		}
		text := define.Name
		if define.Value != "" {
			text = fmt.Sprint(text, " ", values.Number(define.Value))
		}
		call.defines = append(call.defines, text)
	}
	for name, formula := range draw.Uniforms {
		call.uniforms[name] = values.Floats(formula)
	}
	return call
}

// use makes the draw's program current, with any defines that a shape adds.
func (c drawCall) use(defines ...string) *gpu.Program {
	program := c.device.Use(cmp.Or(c.Vertex, "screen.vert"), c.Fragment, slices.Concat(defines, c.defines)...)
	for name, value := range c.uniforms {
		program.Set(name, value...)
	}
	return program
}
