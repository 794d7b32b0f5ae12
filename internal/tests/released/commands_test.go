//go:build cgo

package released

import (
	"regexp"
	"strings"
	"testing"
)

var (
	// In the help, a command starts an indented line, and a flag is listed as "-o, --output=".
	commandInHelp  = regexp.MustCompile(`(?m)^  ([a-z][a-z-]*) `)
	flagInHelp     = regexp.MustCompile(`(?m)^ {2,6}(?:(-\w), )?(--[a-z-]+=?)`)
	variableInHelp = regexp.MustCompile(`\(\$(SQUALL_\w+)\)`)
)

// Without cgo, render has no flags.
func TestCommandsAndFlagsRemain(t *testing.T) {
	var names []string
	for _, match := range commandInHelp.FindAllStringSubmatch(string(squall(t, "--help")), -1) {
		command := match[1]
		names = append(names, command)
		help := string(squall(t, command, "--help"))
		for _, match := range flagInHelp.FindAllStringSubmatch(help, -1) {
			short, long := match[1], match[2]
			names = append(names, command+" "+long)
			if short != "" {
				names = append(names, command+" "+short)
			}
		}
		for _, match := range variableInHelp.FindAllStringSubmatch(help, -1) {
			names = append(names, command+" $"+match[1])
		}
	}
	checkNames(t, "commands.txt", names)
}

func TestOutputKeepsItsKeysAndValues(t *testing.T) {
	const harbour = releasedPackage
	output := map[string]any{}
	for _, command := range []string{
		"inspect testdata/inputs/roofs.gltf",
		"inspect testdata/inputs/diary.csv",
		"forecast " + harbour + " --place pass --at 1799992800 --json",
		"forecast testdata/templates/valley.json --at 1800000000 --days 3 --json",
		"forecast testdata/templates/valley.json --at 1800000000 --days 3 --json --summary",
	} {
		output[command] = decode(t, squall(t, strings.Fields(command)...))
	}
	checkValues(t, "output.json", output)

	var columns []string
	for name, command := range map[string]string{
		"sample":           "sample " + harbour + " --at 1800000050 --point 0,1,0 --csv",
		"sample recording": "sample " + harbour + " --place pass --at 1800000050 --csv",
		"forecast":         "forecast " + harbour + " --place pass --at 1799992800 --csv",
		"forecast summary": "forecast " + harbour + " --place pass --at 1799992800 --csv --summary",
	} {
		heading := lines(string(squall(t, strings.Fields(command)...)))[0]
		for column := range strings.SplitSeq(heading, ",") {
			columns = append(columns, name+": "+column)
		}
	}
	checkNames(t, "columns.txt", columns)
}
