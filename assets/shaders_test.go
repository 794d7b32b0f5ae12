package assets_test

import (
	"io/fs"
	"path"
	"regexp"
	"testing"

	"github.com/squall/squall/assets"
)

// hostRules are what a file in shaders/weather may not hold, each with an example.
var hostRules = []struct{ reason, pattern, example string }{
	{"binds a host's input", `\b(uniform|varying|layout)\b|(?m)^(flat )?(in|out) `, "uniform float a;"},
	{"uses a host's built-in", `\b(gl_\w+|dFd[xy]|fwidth|discard|main|PI|TAU|TIME|viewMatrix|projectionMatrix)\b`, "gl_VertexID"},
	{"has the name of a block that the relay rewrites", `[^"\w](frame|light|fall|shelter)\.`, "a = frame.eye;"},
	{"includes a file from outside its folder", `#include "[^"]*(/|\.glsl)`, `#include "../frame.glsl"`},
	{"makes a matrix of scalars, which Godot refuses", `\bmat\d\([^(),]+,[^(),]+,[^(),]+,`, "mat2(c, s, -s, c)"},
	{"has a matrix that is not square, which Godot lacks", `\bmat\dx\d\b`, "mat2x3 a;"},
}

var (
	comment = regexp.MustCompile(`//.*`)
	// globalName finds what a line declares or tests at the top level: a constant, a struct, a function or a define.
	globalName = regexp.MustCompile(`(?m)^(?:const \w+|#?\w+) (\w+)`)
	prefixed   = regexp.MustCompile(`^(squall_|Squall|SQUALL_)`)
)

func TestWeatherShadersKnowNoHost(t *testing.T) {
	names, err := fs.Glob(assets.Shaders(), "weather/*")
	if err != nil || len(names) == 0 {
		t.Fatalf("found %d files: %v", len(names), err)
	}
	for _, name := range names {
		if path.Ext(name) != ".gdshaderinc" {
			t.Errorf("%s: Godot includes only .gdshaderinc files", name)
		}
		text, err := fs.ReadFile(assets.Shaders(), name)
		if err != nil {
			t.Fatal(err)
		}
		code := comment.ReplaceAllString(string(text), "")
		for _, rule := range hostRules {
			if found := regexp.MustCompile(rule.pattern).FindString(code); found != "" {
				t.Errorf("%s: %q %s", name, found, rule.reason)
			}
		}
		for _, match := range globalName.FindAllStringSubmatch(code, -1) {
			if !prefixed.MatchString(match[1]) {
				t.Errorf("%s: %s needs the prefix squall_, Squall or SQUALL_", name, match[1])
			}
		}
	}
}

func TestEachHostRuleCatchesItsExample(t *testing.T) {
	for _, rule := range hostRules {
		if !regexp.MustCompile(rule.pattern).MatchString(rule.example) {
			t.Errorf("%q passes, though it %s", rule.example, rule.reason)
		}
	}
}
