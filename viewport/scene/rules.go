package scene

import (
	"slices"

	"github.com/squall/squall/internal/base/wildcard"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

// noMatch is lower than the index of any rule.
const noMatch = -1

// rules are an author's choices of role, ready to match. A rule is known by its index, and the highest wins.
type rules struct {
	roles    []Role
	names    map[string]int // the last rule for each name without wildcards
	patterns []pattern
}

type pattern struct {
	rule    int
	matcher wildcard.Pattern
}

func newRules(choices weather.SceneParts) *rules {
	r := &rules{names: map[string]int{}}
	for i, choice := range choices.List() {
		role := slices.Index(roleNames, param.Fold(choice.Role))
		r.roles = append(r.roles, Role(max(role, 0)))
		matcher := wildcard.Compile(choice.Name)
		if name, ok := matcher.Literal(); ok {
			r.names[name] = i
		} else {
			r.patterns = append(r.patterns, pattern{i, matcher})
		}
	}
	return r
}

func (r *rules) lastMatch(name string) int {
	if len(r.roles) == 0 {
		return noMatch
	}
	name = wildcard.Fold(name)
	last, ok := r.names[name]
	if !ok {
		last = noMatch
	}
	for _, p := range slices.Backward(r.patterns) {
		if p.rule < last {
			break
		}
		if p.matcher.Matches(name) {
			return p.rule
		}
	}
	return last
}

// matchParts returns, for each part, the last rule that matches it or one of its ancestors.
func (r *rules) matchParts(parts []Part) []int {
	matches := make([]int, max(1, len(parts)))
	matches[0] = noMatch
	for i := 1; i < len(parts); i++ {
		matches[i] = max(r.lastMatch(parts[i].Name), matches[parts[i].Parent])
	}
	return matches
}
