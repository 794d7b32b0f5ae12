// Package gpu wraps the few kinds of OpenGL object that the viewport uses.
// Everything in it must be called on the thread that holds the context.
package gpu

import (
	"fmt"
	"io/fs"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/internal/base/softgl"
)

// Device owns the programs and counts the objects of one context.
type Device struct {
	Driver *softgl.Driver

	shaders   fs.FS
	programs  map[programKey]*Program
	textures  map[string]*Texture
	versions  map[string]float64
	blocks    map[string]*block
	bound     *Target
	noArrays  uint32
	objects   int
	triangles int
	err       error
}

// NewDevice returns a device that compiles the files in shaders as they are needed.
func NewDevice(shaders fs.FS) *Device {
	d := &Device{
		Driver:   softgl.CurrentDriver(),
		shaders:  shaders,
		programs: map[programKey]*Program{},
		textures: map[string]*Texture{},
		versions: map[string]float64{},
		blocks:   map[string]*block{},
	}
	gl.GenVertexArrays(1, &d.noArrays)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.FrontFace(gl.CW) // pictures are drawn top row first, which mirrors them
	return d
}

// Objects is the number of GL objects alive, for finding leaks.
func (d *Device) Objects() int { return d.objects }

// Triangles counts the triangles of meshes that have been drawn so far.
func (d *Device) Triangles() int { return d.triangles }

// Err returns and forgets the first failure since it was last called.
func (d *Device) Err() error {
	for code := gl.GetError(); code != gl.NO_ERROR; code = gl.GetError() {
		if code == gl.OUT_OF_MEMORY {
			d.fail(fmt.Errorf("the graphics driver ran out of memory: try a smaller picture or a lower quality"))
		}
		d.fail(fmt.Errorf("OpenGL error 0x%04x", code))
		if code == gl.CONTEXT_LOST {
			break
		}
	}
	err := d.err
	d.err = nil
	return err
}

func (d *Device) fail(err error) {
	if d.err == nil {
		d.err = err
	}
}

// Share gives a texture to every program used from now on that has a sampler of this name.
// Call it again whenever the texture's contents have changed.
func (d *Device) Share(sampler string, t *Texture) {
	d.textures[sampler] = t
	d.versions[sampler]++
}

// Version counts the times that a sampler has been given a texture.
func (d *Device) Version(sampler string) float64 { return d.versions[sampler] }

// DrawVertices draws count vertices as triangles, for shaders that need only gl_VertexID.
func (d *Device) DrawVertices(count int) {
	gl.BindVertexArray(d.noArrays)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(count))
}

var depthTests = map[string]uint32{"LESS": gl.LESS, "LEQUAL": gl.LEQUAL, "GREATER": gl.GREATER}

// Apply makes a state current.
func Apply(s picture.State) {
	enable(gl.DEPTH_TEST, s.Depth != "")
	if s.Depth != "" {
		gl.DepthFunc(depthTests[s.Depth])
	}
	gl.DepthMask(s.DepthWrite)
	enable(gl.BLEND, s.Blend)
	gl.BlendFuncSeparate(gl.ONE, gl.ONE_MINUS_SRC_ALPHA, gl.ZERO, gl.ONE)
	enable(gl.CULL_FACE, s.Cull)
}

func enable(capability uint32, on bool) {
	if on {
		gl.Enable(capability)
	} else {
		gl.Disable(capability)
	}
}
