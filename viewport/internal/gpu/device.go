// Package gpu wraps the few kinds of OpenGL object that the viewport uses.
// Everything in it must be called on the thread that holds the context.
package gpu

import (
	"fmt"
	"io/fs"
	"strings"
	"unsafe"

	"github.com/go-gl/gl/v3.3-core/gl"
)

// Device owns the programs and counts the objects of one context.
type Device struct {
	shaders   fs.FS
	programs  map[programKey]*Program
	textures  map[string]*Texture
	blocks    map[string]block
	software  bool
	bound     *Target
	fences    heldFences
	noArrays  uint32
	objects   int
	unrelayed int
	err       error
}

// NewDevice returns a device that compiles the files in shaders as they are needed.
func NewDevice(shaders fs.FS) *Device {
	d := &Device{
		shaders:  shaders,
		programs: map[programKey]*Program{},
		textures: map[string]*Texture{},
		blocks:   map[string]block{},
		software: strings.Contains(Driver(), "llvmpipe"),
	}
	gl.GenVertexArrays(1, &d.noArrays)
	gl.PixelStorei(gl.UNPACK_ALIGNMENT, 1)
	gl.FrontFace(gl.CW) // pictures are drawn top row first, which mirrors them
	return d
}

// Driver names the graphics driver.
func Driver() string { return gl.GoStr(gl.GetString(gl.RENDERER)) }

// Software reports whether the driver is llvmpipe.
func (d *Device) Software() bool { return d.software }

// LightFormat is the format to gather linear light in. Half floats are slow to convert in software.
func (d *Device) LightFormat() Format {
	if d.software {
		return RGBA32F
	}
	return RGBA16F
}

// DisplayFormat is the format of a finished picture. llvmpipe stretches one three times as fast if it is
// stored blue first. Shaders that draw one must take the define, and with it swap red and blue back.
func (d *Device) DisplayFormat() (format Format, define string) {
	if d.software {
		return bgra8, "BLUE_FIRST"
	}
	return RGBA8, ""
}

// Objects is the number of GL objects alive, for finding leaks.
func (d *Device) Objects() int { return d.objects }

// Unrelayed is the number of programs that a software renderer has had to run the slow way.
func (d *Device) Unrelayed() int { return d.unrelayed }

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
func (d *Device) Share(sampler string, t *Texture) { d.textures[sampler] = t }

// DrawVertices draws count vertices as triangles, for shaders that need only gl_VertexID.
func (d *Device) DrawVertices(count int) {
	gl.BindVertexArray(d.noArrays)
	gl.DrawArrays(gl.TRIANGLES, 0, int32(count))
}

// Fill runs a fragment shader over the bound target, with screen.vert.
func (d *Device) Fill(fragment string, uniforms Uniforms, defines ...string) {
	d.FillPart("screen.vert", fragment, uniforms, defines...)
}

// FillPart is Fill over the one triangle that another vertex shader makes.
func (d *Device) FillPart(vertex, fragment string, uniforms Uniforms, defines ...string) {
	p := d.Use(vertex, fragment, defines...)
	for name, value := range uniforms {
		p.Set(name, value...)
	}
	d.DrawVertices(3)
}

// Uniforms gives plain uniforms their values, as Program.Set takes them.
type Uniforms map[string][]float32

type block struct{ buffer, binding uint32 }

// SetBlock uploads a std140 uniform block, which every program then sees under its name.
func SetBlock[T any](d *Device, name string, value T) {
	b := d.block(name)
	gl.BindBufferBase(gl.UNIFORM_BUFFER, b.binding, b.buffer)
	gl.BufferData(gl.UNIFORM_BUFFER, int(unsafe.Sizeof(value)), unsafe.Pointer(&value), gl.DYNAMIC_DRAW)
}

func (d *Device) block(name string) block {
	b, ok := d.blocks[name]
	if !ok {
		b.binding = uint32(len(d.blocks))
		gl.GenBuffers(1, &b.buffer)
		d.objects++
		d.blocks[name] = b
	}
	return b
}

// State is the fixed-function state of a draw. The zero value overwrites every pixel.
type State struct {
	// DepthFunc is a GL comparison such as gl.LEQUAL; zero turns the depth test off.
	DepthFunc  uint32
	DepthWrite bool
	// Blend composites premultiplied colour and leaves the target's alpha alone.
	Blend bool
	// Cull drops back faces.
	Cull bool
}

// Apply makes the state current.
func (s State) Apply() {
	enable(gl.DEPTH_TEST, s.DepthFunc != 0)
	if s.DepthFunc != 0 {
		gl.DepthFunc(s.DepthFunc)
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
