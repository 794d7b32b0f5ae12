package pack

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/squall/squall/internal/base/textfile"
	"github.com/squall/squall/weather/param"
)

// Format is the newest package format that this version reads, and the one that it writes.
const Format = 1

// The two files that every package has.
const (
	ManifestFile = "manifest.json"
	WorldFile    = "world.json"
)

// The limits on a package. They are checked against the manifest before any other file is read.
const (
	maxManifestBytes = 4 << 20
	maxWorldBytes    = param.MaxBytes
	maxFileBytes     = 1 << 30
	maxTotalBytes    = 4 << 30
	maxFiles         = 10_000
)

// Manifest is the content of manifest.json. Keys that a later version adds are ignored.
type Manifest struct {
	Format  int      `json:"format"`
	Name    string   `json:"name"`
	Units   Units    `json:"units"`
	Axes    Axes     `json:"axes"`
	Parts   []string `json:"parts"` // the parts that the author chose to publish
	Credits []Credit `json:"credits"`
	Files   []File   `json:"files"` // every file but the manifest, sorted by path
	// Omitted lists the levels that the world names, but that the author left out because the game has its own.
	Omitted []string `json:"omitted,omitempty"`
}

// Units names the units of every number in a package.
type Units struct {
	Length      string `json:"length"`
	Time        string `json:"time"`
	Angle       string `json:"angle"`
	Temperature string `json:"temperature"`
	Color       string `json:"color"`
}

// Axes says how a package's coordinates lie in the world.
type Axes struct {
	Handedness string `json:"handedness"`
	Up         string `json:"up"`
	North      string `json:"north"`
	East       string `json:"east"`
}

// Credit is a notice that must go wherever the package does.
type Credit struct {
	Subject string `json:"subject"` // the file or the data that it concerns
	Text    string `json:"text"`
}

// File is one file of a package.
type File struct {
	Path   string `json:"path"` // relative, with forward slashes
	Size   int64  `json:"size"`
	SHA256 string `json:"sha256"` // in lower-case hexadecimal
}

// ParseManifest reads a manifest and checks its format, paths and limits, but not the files that it lists.
func ParseManifest(data []byte) (Manifest, error) {
	if len(data) > maxManifestBytes {
		return Manifest{}, fmt.Errorf("%s is larger than the limit of %d MiB", ManifestFile, maxManifestBytes>>20)
	}
	var m Manifest
	err := json.Unmarshal(textfile.UTF8(data), &m)
	_, wrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case m.Format > Format:
		return Manifest{}, fmt.Errorf("%s has format %d, and this Squall reads up to %d; use a newer Squall", ManifestFile, m.Format, Format)
	case m.Format < 1 && (err == nil || wrongType):
		return Manifest{}, fmt.Errorf("%w: its %s is some other program's", ErrNotPackage, ManifestFile)
	case err != nil:
		return Manifest{}, fmt.Errorf("%s is damaged (%w); %s", ManifestFile, err, remedy)
	}
	if err := m.checkFiles(); err != nil {
		return Manifest{}, fmt.Errorf("%s: %w", ManifestFile, err)
	}
	return m, nil
}

var sha256Text = regexp.MustCompile(`^[0-9a-f]{64}$`)

func (m Manifest) checkFiles() error {
	if len(m.Files) > maxFiles {
		return fmt.Errorf("%d files are more than the limit of %d", len(m.Files), maxFiles)
	}
	var total int64
	seen := map[string]string{ManifestFile: ManifestFile}
	for _, f := range m.Files {
		limit := int64(maxFileBytes)
		if f.Path == WorldFile {
			limit = maxWorldBytes
		}
		earlier, repeated := seen[strings.ToLower(f.Path)]
		switch {
		case !staysInside(f.Path):
			return fmt.Errorf("%q is not a path inside the package; write it like sounds/rain.wav", f.Path)
		case repeated:
			return fmt.Errorf("%q and %q are the same file on some systems; rename one", earlier, f.Path)
		case f.Size < 0 || f.Size > limit:
			return fmt.Errorf("%s has a size of %d bytes, and the limit is %d MiB", f.Path, f.Size, limit>>20)
		case !sha256Text.MatchString(f.SHA256):
			return fmt.Errorf("%s has no valid sha256; %s", f.Path, remedy)
		}
		seen[strings.ToLower(f.Path)] = f.Path
		total += f.Size
	}
	if total > maxTotalBytes {
		return fmt.Errorf("the files come to %d MiB, and the limit is %d MiB", total>>20, int64(maxTotalBytes)>>20)
	}
	if !m.lists(WorldFile) {
		return fmt.Errorf("%s is not listed; %s", WorldFile, remedy)
	}
	return nil
}

// staysInside reports whether a path stays inside the package, on Windows too.
func staysInside(path string) bool {
	return fs.ValidPath(path) && path != "." && !strings.ContainsAny(path, `\:`) && !strings.ContainsFunc(path, unicode.IsControl)
}

func (m Manifest) lists(path string) bool {
	_, ok := m.file(path)
	return ok
}

func (m Manifest) file(path string) (File, bool) {
	i := slices.IndexFunc(m.Files, func(f File) bool { return f.Path == path })
	if i < 0 {
		return File{}, false
	}
	return m.Files[i], true
}
