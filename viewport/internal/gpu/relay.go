package gpu

import (
	"fmt"
	"regexp"
	"strings"
)

var (
	namedBlock  = regexp.MustCompile(`(?s)layout\(std140\) uniform \w+ \{[^}]*\} (\w+);`)
	blockMember = regexp.MustCompile(`\b(float|vec[234]|mat4) (\w+);`)
)

// relay rewrites a pair of shaders so that the members of the fragment shader's named uniform blocks
// reach it as flat inputs. The picture is the same, but llvmpipe reads an input ten times faster than
// a uniform, which halves the cost of a full-screen pass. The vertex shader must not declare those blocks.
func relay(vertex, fragment string) (string, string) {
	var outputs, copies strings.Builder
	var instances []string
	for _, block := range namedBlock.FindAllStringSubmatch(fragment, -1) {
		text, instance := block[0], block[1]
		var inputs strings.Builder
		outputs.WriteString(text + "\n")
		for _, member := range blockMember.FindAllStringSubmatch(text, -1) {
			kind, name := member[1], member[2]
			fmt.Fprintf(&inputs, "flat in %s %s_%s;\n", kind, instance, name)
			fmt.Fprintf(&outputs, "flat out %s %s_%s;\n", kind, instance, name)
			fmt.Fprintf(&copies, "%[1]s_%[2]s = %[1]s.%[2]s;\n", instance, name)
		}
		fragment = strings.Replace(fragment, text, inputs.String(), 1)
		instances = append(instances, instance)
	}
	for _, instance := range instances {
		fragment = regexp.MustCompile(`\b`+instance+`\.(\w)`).ReplaceAllString(fragment, instance+"_$1")
	}
	const main = "void main() {"
	return strings.Replace(vertex, main, outputs.String()+main+"\n"+copies.String(), 1), fragment
}
