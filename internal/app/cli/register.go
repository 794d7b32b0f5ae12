package cli

import (
	"cmp"
	"slices"

	"github.com/alecthomas/kong"
)

// section is a heading in the help text.
type section int

const (
	editing section = iota
	history
	looking
	sharing
)

var sectionTitles = [...]string{
	editing: "Make a project:",
	history: "Keep or take back changes:",
	looking: "Look at the weather:",
	sharing: "Share it:",
}

type registration struct {
	section  section
	position int
	option   func() kong.Option
}

var registered []registration

// register adds a command, from the init function of its file. The help text lists a section's
// commands by position. C holds the arguments and flags, and *C has a method Run(*Env) error,
// which may also take a context.Context.
func register[C any](in section, position int, name, help string, tags ...string) {
	registered = append(registered, registration{in, position, func() kong.Option {
		return kong.DynamicCommand(name, help, sectionTitles[in], new(C), tags...)
	}})
}

// commandOptions returns a fresh copy of every command, in the order of the help text.
func commandOptions() []kong.Option {
	sorted := slices.SortedStableFunc(slices.Values(registered), func(a, b registration) int {
		return cmp.Or(cmp.Compare(a.section, b.section), cmp.Compare(a.position, b.position))
	})
	var options []kong.Option
	for _, r := range sorted {
		options = append(options, r.option())
	}
	return options
}
