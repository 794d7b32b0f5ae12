package convert

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// The tools' names.
const (
	Blender       = "Blender"
	GLTFTransform = "glTF Transform"
	KTX           = "KTX-Software"
)

// Tools holds the path of each tool's program. One that is empty is taken from the
// tool's environment variable, or looked for on PATH and then where its installer puts it.
type Tools struct {
	Blender       string
	GLTFTransform string
	KTX           string
}

// A tool is what is known about finding and installing one.
type tool struct {
	command  string
	variable string
	install  string
	// places holds patterns for each system. A pattern whose first word is a variable is skipped if that is not set.
	places map[string][]string
}

var knownTools = map[string]tool{
	Blender: {
		command:  "blender",
		variable: "SQUALL_BLENDER",
		install:  "install Blender 3.4 or newer from https://www.blender.org",
		places: map[string][]string{
			"windows": {
				"$ProgramFiles/Blender Foundation/Blender*/blender.exe",
				"${ProgramFiles(x86)}/Steam/steamapps/common/Blender/blender.exe",
			},
			"darwin": {
				"/Applications/Blender*.app/Contents/MacOS/Blender",
				"$HOME/Applications/Blender*.app/Contents/MacOS/Blender",
				"$HOME/Library/Application Support/Steam/steamapps/common/Blender/Blender.app/Contents/MacOS/Blender",
			},
			"linux": {"/snap/bin/blender", "/opt/blender*/blender", "$HOME/.steam/steam/steamapps/common/Blender/blender"},
		},
	},
	GLTFTransform: {
		command:  "gltf-transform",
		variable: "SQUALL_GLTF_TRANSFORM",
		install:  `install Node.js and run "npm install --global @gltf-transform/cli"`,
		places: map[string][]string{
			"windows": {"$APPDATA/npm/gltf-transform.cmd"},
			"darwin":  {"/opt/homebrew/bin/gltf-transform", "/usr/local/bin/gltf-transform", "$HOME/.nvm/versions/node/*/bin/gltf-transform"},
			"linux":   {"$HOME/.nvm/versions/node/*/bin/gltf-transform"},
		},
	},
	KTX: {
		command:  "ktx",
		variable: "SQUALL_KTX",
		install:  "install KTX-Software 4.4 or newer from https://github.com/KhronosGroup/KTX-Software/releases",
		places: map[string][]string{
			"windows": {"$ProgramFiles/KTX-Software/bin/ktx.exe"},
			"darwin":  {"/usr/local/bin/ktx", "/opt/homebrew/bin/ktx"},
		},
	},
}

// A MissingError says that a tool is not installed, or is not where a setting says.
type MissingError struct {
	Tool string
	// Setting is the path that was given for it, if any.
	Setting string
}

func (e *MissingError) Error() string {
	t := knownTools[e.Tool]
	if e.Setting != "" {
		return fmt.Sprintf("%s is not at %s; correct that setting (%s), or clear it and %s", e.Tool, e.Setting, t.variable, t.install)
	}
	return fmt.Sprintf("%s was not found; %s, or set %s to the path of its program", e.Tool, t.install, t.variable)
}

// Find returns the absolute path of a tool's program, or a [MissingError].
func (t Tools) Find(name string) (string, error) {
	known := knownTools[name]
	settings := map[string]string{Blender: t.Blender, GLTFTransform: t.GLTFTransform, KTX: t.KTX}
	// Windows copies a path with quotes round it.
	setting := strings.Trim(cmp.Or(settings[name], os.Getenv(known.variable)), `" `)
	candidates := append([]string{known.command}, installed(known.places[runtime.GOOS])...)
	if setting != "" {
		// The setting may name the program, its folder or a macOS application.
		candidates = []string{setting, filepath.Join(setting, known.command), filepath.Join(setting, "Contents", "MacOS", name)}
	}
	for _, candidate := range candidates {
		if program, err := exec.LookPath(candidate); err == nil {
			return filepath.Abs(program)
		}
	}
	return "", &MissingError{Tool: name, Setting: setting}
}

func (t Tools) findFor(format Format) (programs []string, err error) {
	for _, name := range format.tools() {
		program, err := t.Find(name)
		if err != nil {
			return nil, fmt.Errorf("this is %s, which has to be converted, but %w", format, err)
		}
		programs = append(programs, program)
	}
	return programs, nil
}

// installed returns the files that match each pattern, with the highest version first.
func installed(patterns []string) (found []string) {
	for _, pattern := range patterns {
		unset := false
		pattern = os.Expand(pattern, func(variable string) string {
			unset = os.Getenv(variable) == ""
			return os.Getenv(variable)
		})
		if unset {
			continue
		}
		matches, _ := filepath.Glob(filepath.FromSlash(pattern)) // A pattern that cannot be read matches nothing.
		slices.Reverse(matches)
		found = append(found, matches...)
	}
	return found
}
