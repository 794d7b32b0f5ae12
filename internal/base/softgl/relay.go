package softgl

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	comment     = regexp.MustCompile(`//.*`)
	structType  = regexp.MustCompile(`struct (\w+) \{([^}]*)\};`)
	namedBlock  = regexp.MustCompile(`layout\(std140\) uniform \w+ \{([^}]*)\} (\w+);`)
	declaration = regexp.MustCompile(`(\w+) ([\w, ]+);`) // arrays do not match, and stay uniforms
)

// Link builds a program by calling link. For a software renderer it first tries the shaders relayed.
func (d *Driver) Link(vertex, fragment string, link func(vertex, fragment string) (uint32, error)) (uint32, error) {
	if d.software {
		// Linking fails if the driver has too few inputs for the members in use. Mesa 26 has, for water in
		// rain, snow and lamplight together. The first block, Frame, has most of them.
		const everyBlock, firstBlock = -1, 1
		for _, blocks := range []int{everyBlock, firstBlock} {
			if id, err := link(relay(vertex, fragment, blocks)); err == nil {
				return id, nil
			}
		}
		d.unrelayed++
	}
	return link(vertex, fragment)
}

// Unrelayed is the number of programs that a software renderer has had to run with no relay at all.
func (d *Driver) Unrelayed() int { return d.unrelayed }

// relay rewrites a pair of shaders so that the members of the fragment shader's named uniform blocks
// reach it as flat inputs. The picture is the same, but llvmpipe reads an input ten times faster than
// a uniform, which halves the cost of a full-screen pass. It relays at most so many blocks, or all for -1.
func relay(vertex, fragment string, blocks int) (string, string) {
	r := relayer{structs: map[string]string{}}
	vertex = comment.ReplaceAllString(vertex, "")
	fragment = comment.ReplaceAllString(fragment, "")
	declare := func(text string) {
		if !strings.Contains(vertex, text) {
			r.outputs += text + "\n"
		}
	}
	for _, match := range structType.FindAllStringSubmatch(fragment, -1) {
		r.structs[match[1]] = match[2]
		declare(match[0])
	}
	for _, block := range namedBlock.FindAllStringSubmatch(fragment, blocks) {
		declare(block[0])
		fragment = strings.Replace(fragment, block[0], block[0]+r.members(block[2], block[1]), 1)
	}
	const main = "void main() {"
	vertex = strings.Replace(vertex, main, r.outputs+main+r.copies, 1)
	return vertex, strings.NewReplacer(r.renames...).Replace(fragment)
}

type relayer struct {
	structs         map[string]string // the members of each type
	renames         []string          // pairs of a member and its input, such as "frame.eye" and "frame_eye"
	outputs, copies string            // for the vertex shader
}

// members relays all that is declared in the body of a block or a struct, and returns the inputs' declarations.
func (r *relayer) members(owner, body string) (inputs string) {
	for _, match := range declaration.FindAllStringSubmatch(body, -1) {
		kind := match[1]
		for name := range strings.SplitSeq(match[2], ",") {
			member := owner + "." + strings.TrimSpace(name)
			if inner, ok := r.structs[kind]; ok {
				inputs += r.members(member, inner)
				continue
			}
			input := strings.ReplaceAll(member, ".", "_")
			r.renames = append(r.renames, member, input)
			r.outputs += fmt.Sprintf("flat out %s %s;\n", kind, input)
			r.copies += fmt.Sprintf("%s = %s;\n", input, member)
			inputs += fmt.Sprintf("flat in %s %s;\n", kind, input)
		}
	}
	return inputs
}
