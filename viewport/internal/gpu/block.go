package gpu

import (
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/internal/base/picture"
)

// A block is a uniform block. It is filled by its members' names, so its layout is written only in the shaders.
type block struct {
	name            string
	buffer, binding uint32
	members         []member
	numbers         []float32
	pending         any // what to upload when a program next uses the block
}

// A member is a number, a vector, a matrix or an array of vec4 within a block.
type member struct {
	name   string   // such as "lamps[2].color"
	path   []string // the Go fields and indices that lead to it: "Lamps", "2", "Color"
	offset int      // in numbers
}

// SetBlock gives a uniform block its contents, which every program then sees. They are *picture.Values,
// or a struct whose fields have the members' names, capitalised. The entries that a slice lacks are zero.
func (d *Device) SetBlock(name string, contents any) { d.block(name).pending = contents }

func (d *Device) block(name string) *block {
	b := d.blocks[name]
	if b == nil {
		b = &block{name: name, binding: uint32(len(d.blocks))}
		gl.GenBuffers(1, &b.buffer)
		d.objects++
		d.blocks[name] = b
	}
	return b
}

// join connects a program to the block, and learns the layout from the first.
func (b *block) join(program, index uint32) {
	gl.UniformBlockBinding(program, index, b.binding)
	if b.numbers != nil {
		return
	}
	var bytes, count int32
	gl.GetActiveUniformBlockiv(program, index, gl.UNIFORM_BLOCK_DATA_SIZE, &bytes)
	gl.GetActiveUniformBlockiv(program, index, gl.UNIFORM_BLOCK_ACTIVE_UNIFORMS, &count)
	b.numbers = make([]float32, (bytes+15)/16*4)
	uniforms := make([]int32, count)
	gl.GetActiveUniformBlockiv(program, index, gl.UNIFORM_BLOCK_ACTIVE_UNIFORM_INDICES, &uniforms[0])
	for _, uniform := range uniforms {
		var offset int32
		gl.GetActiveUniformsiv(program, 1, new(uint32(uniform)), gl.UNIFORM_OFFSET, &offset)
		name, _ := activeUniform(program, uint32(uniform))
		name = strings.TrimPrefix(name, b.name+".")
		if path := fieldPath(name); !slices.Contains(path, "Unused") {
			b.members = append(b.members, member{name, path, int(offset) / 4})
		}
	}
}

func fieldPath(name string) []string {
	path := strings.FieldsFunc(name, func(r rune) bool { return strings.ContainsRune(".[]", r) })
	for i, step := range path {
		path[i] = strings.ToUpper(step[:1]) + step[1:]
	}
	return path
}

// flush uploads the pending contents, if there are any.
func (b *block) flush() error {
	if b.pending == nil {
		return nil
	}
	clear(b.numbers)
	for _, m := range b.members {
		if !m.fill(b.numbers[m.offset:], b.pending) {
			return fmt.Errorf("nothing sets the uniform %s.%s", b.name, m.name)
		}
	}
	b.pending = nil
	gl.BindBufferBase(gl.UNIFORM_BUFFER, b.binding, b.buffer)
	gl.BufferData(gl.UNIFORM_BUFFER, 4*len(b.numbers), gl.Ptr(b.numbers), gl.DYNAMIC_DRAW)
	return nil
}

// fill copies the member from a block's contents, and reports whether they have it.
func (m member) fill(into []float32, contents any) bool {
	if values, ok := contents.(*picture.Values); ok {
		numbers := values.Lookup(m.name)
		for i, number := range numbers {
			into[i] = float32(number)
		}
		return numbers != nil
	}
	value := reflect.ValueOf(contents)
	for _, step := range m.path {
		if value.Kind() == reflect.Struct {
			value = value.FieldByName(step)
			continue
		}
		index, err := strconv.Atoi(step)
		if err != nil || !value.IsValid() {
			return false
		}
		if index >= value.Len() {
			return true
		}
		value = value.Index(index)
	}
	if !value.IsValid() {
		return false
	}
	flatten(into, value)
	return true
}

// flatten copies a flag, a number or a list of them, and returns what is left of into.
func flatten(into []float32, value reflect.Value) []float32 {
	switch value.Kind() {
	case reflect.Array, reflect.Slice:
		for i := range value.Len() {
			into = flatten(into, value.Index(i))
		}
		return into
	case reflect.Bool:
		into[0] = float32(picture.Flag(value.Bool()))
	default:
		into[0] = float32(value.Float())
	}
	return into[1:]
}
