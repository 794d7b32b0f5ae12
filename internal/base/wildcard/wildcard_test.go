package wildcard

import "testing"

func TestMatching(t *testing.T) {
	for _, c := range []struct {
		pattern, name string
		want          bool
	}{
		{"Sky*", " SKYDOME ", true},
		{"Sky*", "Blue sky", false},
		{"Tr?e", "Träe", true},
		{"Tr?e", "Tre", false},
		{"Tree.001", "TreeX001", false},
		{"(a)[b]*", "(A)[B]+", true},
		{`Roof\*`, "Roof*", true},
		{`Roof\*`, "Roofs", false},
		{`What\?*`, "what? no", true},
		{`What\?*`, "whats", false},
		{`props\crate`, `props\crate`, true},
		{`props\\*`, `props\crate`, true},
		{`end\`, `end\`, true},
		{"\xff*", "\xffa", true},
	} {
		if got := Compile(c.pattern).Matches(c.name); got != c.want {
			t.Errorf("%q on %q is %v", c.pattern, c.name, got)
		}
	}
}

func TestAnEscapedNameMatchesOnlyItself(t *testing.T) {
	names := []string{"*", "?", `\`, `\\`, `\*`, "a*b", "axb", "a?b", `a\?b`, `a\`}
	for _, name := range names {
		pattern := Compile(Escape(name))
		for _, other := range names {
			if got := pattern.Matches(other); got != (other == name) {
				t.Errorf("%q on %q is %v", Escape(name), other, got)
			}
		}
	}
}
