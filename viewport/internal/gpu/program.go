package gpu

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"
)

const desktop = "#version 330 core\n"

type programKey struct{ vertex, fragment, defines string }

// Program is a linked pair of shaders.
type Program struct {
	id       uint32
	samplers []string // by texture unit
	blocks   []*block
	uniforms map[string]int32
}

// Samplers names the textures that the program reads.
func (p *Program) Samplers() []string { return p.samplers }

// Use makes a program current, with the shared textures that it names. It is compiled
// at first use, once for each list of defines ("WET", "TAPS 4").
// A failure is kept for Err.
func (d *Device) Use(vertex, fragment string, defines ...string) *Program {
	key := programKey{vertex, fragment, strings.Join(defines, "\n")}
	p := d.programs[key]
	if p == nil {
		id, err := d.build(vertex, fragment, defines)
		if err != nil {
			d.fail(err)
			return &Program{}
		}
		p = d.inspect(id)
		d.programs[key] = p
		d.objects++
	}
	gl.UseProgram(p.id)
	for _, b := range p.blocks {
		if err := b.flush(); err != nil {
			d.fail(err)
		}
	}
	for unit, name := range p.samplers {
		d.textures[name].bind(unit)
	}
	return p
}

// inspect finds a new program's uniforms, and gives its samplers and blocks their slots.
func (d *Device) inspect(id uint32) *Program {
	p := &Program{id: id, uniforms: map[string]int32{}}
	gl.UseProgram(id)
	var count int32
	gl.GetProgramiv(id, gl.ACTIVE_UNIFORMS, &count)
	for i := range uint32(count) {
		name, kind := activeUniform(id, i)
		location := gl.GetUniformLocation(id, gl.Str(name+"\x00"))
		switch kind {
		case gl.SAMPLER_2D, gl.SAMPLER_2D_SHADOW, gl.UNSIGNED_INT_SAMPLER_2D:
			gl.Uniform1i(location, int32(len(p.samplers)))
			p.samplers = append(p.samplers, name)
		default:
			p.uniforms[name] = location
		}
	}
	gl.GetProgramiv(id, gl.ACTIVE_UNIFORM_BLOCKS, &count)
	for i := range uint32(count) {
		var length int32
		var text [longestName]uint8
		gl.GetActiveUniformBlockName(id, i, longestName, &length, &text[0])
		b := d.block(string(text[:length]))
		b.join(id, i)
		p.blocks = append(p.blocks, b)
	}
	return p
}

const longestName = 128

// activeUniform returns the name and the GL type of one of a program's uniforms.
func activeUniform(program, index uint32) (name string, kind uint32) {
	var length, size int32
	var text [longestName]uint8
	gl.GetActiveUniform(program, index, longestName, &length, &size, &kind, &text[0])
	return strings.TrimSuffix(string(text[:length]), "[0]"), kind
}

// Set gives a float, vec2, vec3, vec4 or mat4 uniform its value, if the program has it.
func (p *Program) Set(name string, v ...float32) {
	location, ok := p.uniforms[name]
	if !ok {
		return
	}
	switch len(v) {
	case 1:
		gl.Uniform1f(location, v[0])
	case 2:
		gl.Uniform2f(location, v[0], v[1])
	case 3:
		gl.Uniform3f(location, v[0], v[1], v[2])
	case 4:
		gl.Uniform4f(location, v[0], v[1], v[2], v[3])
	default:
		matrix := [16]float32(v)
		gl.UniformMatrix4fv(location, 1, false, &matrix[0])
	}
}

func (d *Device) build(vertex, fragment string, defines []string) (uint32, error) {
	vertexText, vertexErr := source(d.shaders, desktop, vertex, defines)
	fragmentText, fragmentErr := source(d.shaders, desktop, fragment, defines)
	if err := errors.Join(vertexErr, fragmentErr); err != nil {
		return 0, err
	}
	id, err := d.Driver.Link(vertexText, fragmentText, link)
	if err != nil {
		return 0, fmt.Errorf("the graphics driver refused the shaders %s and %s %q: %w", vertex, fragment, defines, err)
	}
	return id, nil
}

// source is the whole text of a shader file.
func source(shaders fs.FS, version, name string, defines []string) (string, error) {
	var text strings.Builder
	text.WriteString(version)
	for _, define := range defines {
		text.WriteString("#define " + define + "\n")
	}
	err := expand(&text, shaders, name, map[string]bool{})
	return text.String(), err
}

func link(vertex, fragment string) (uint32, error) {
	id := gl.CreateProgram()
	err := errors.Join(attach(id, gl.VERTEX_SHADER, vertex), attach(id, gl.FRAGMENT_SHADER, fragment))
	if err == nil {
		gl.LinkProgram(id)
		err = outcome(id, gl.LINK_STATUS, gl.GetProgramiv, gl.GetProgramInfoLog)
	}
	if err != nil {
		gl.DeleteProgram(id)
	}
	return id, err
}

func attach(program, stage uint32, source string) error {
	id := gl.CreateShader(stage)
	defer gl.DeleteShader(id) // the program keeps it alive
	text, free := gl.Strs(source + "\x00")
	defer free()
	gl.ShaderSource(id, 1, text, nil)
	gl.CompileShader(id)
	gl.AttachShader(program, id)
	return outcome(id, gl.COMPILE_STATUS, gl.GetShaderiv, gl.GetShaderInfoLog)
}

// expand writes a file with each `#include "name"` line replaced, once for each file. A name is relative to the file that includes it.
func expand(out *strings.Builder, shaders fs.FS, name string, seen map[string]bool) error {
	if seen[name] {
		return nil
	}
	seen[name] = true
	text, err := fs.ReadFile(shaders, name)
	if err != nil {
		return err
	}
	for line := range strings.Lines(string(text)) {
		included, ok := strings.CutPrefix(line, "#include ")
		if !ok {
			out.WriteString(line)
		} else if err := expand(out, shaders, path.Join(path.Dir(name), strings.Trim(included, "\" \r\n")), seen); err != nil {
			return err
		}
	}
	return nil
}

// outcome returns the log of a shader or a program as an error, if its status is false.
func outcome(id, status uint32, get func(uint32, uint32, *int32), log func(uint32, int32, *int32, *uint8)) error {
	var ok, length int32
	get(id, status, &ok)
	if ok != gl.FALSE {
		return nil
	}
	var text [2048]uint8
	log(id, int32(len(text)), &length, &text[0])
	return errors.New(strings.TrimSpace(string(text[:length])))
}
