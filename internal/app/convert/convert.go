// Package convert turns a level that Squall cannot read into glTF that it can, by running the tool
// that is made for the job: Blender for .blend, .fbx and .obj, and glTF Transform for Draco and KTX2.
//
// A tool works in a temporary folder and writes nothing else. When it is cancelled, or passes its
// time limit, it is ended together with every process that it started.
package convert

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/squall/squall/viewport/scene/gltf"
)

// TimeLimit is how long a tool may run, unless [Options] says otherwise.
const TimeLimit = 10 * time.Minute

// maxOutput is the largest GLB that is taken from a tool. It is also the largest file that can be imported.
const maxOutput = 1 << 30

// Extensions lists the files that go through Blender.
var Extensions = []string{".blend", ".fbx", ".obj"}

// A Format is a kind of level that has to be converted. Its text fits after "the file is".
type Format string

// The formats. A glTF file with both Draco and KTX2 counts as KTX2, whose conversion decodes both.
const (
	Blend Format = "a Blender file"
	FBX   Format = "an FBX file"
	OBJ   Format = "an OBJ file"
	Draco Format = "glTF compressed with Draco"
	KTX2  Format = "glTF with KTX2 textures"
)

// tools lists what a format needs, with the one that is run first.
func (f Format) tools() []string {
	switch f {
	case Draco:
		return []string{GLTFTransform}
	case KTX2:
		return []string{GLTFTransform, KTX}
	default:
		return []string{Blender}
	}
}

// ForBlender returns the format of a file that goes through Blender, or "" for any other.
// It goes by the content, and by the name where that says nothing: a .blend may be compressed, and OBJ has no mark.
func ForBlender(path string, data []byte) Format {
	switch {
	case bytes.HasPrefix(data, []byte("BLENDER")):
		return Blend
	case bytes.HasPrefix(data, []byte("Kaydara FBX Binary")):
		return FBX
	case len(data) == 0 || gltf.Is(data):
		return ""
	}
	byExtension := map[string]Format{".blend": Blend, ".fbx": FBX, ".obj": OBJ}
	return byExtension[strings.ToLower(filepath.Ext(path))]
}

// ForTransform returns the format of a glTF file that goes through glTF Transform, or "" if it can be read as it is.
func ForTransform(needs gltf.Needs) Format {
	switch {
	case slices.Contains(needs.Extensions, "KHR_texture_basisu"):
		return KTX2
	case slices.Contains(needs.Extensions, "KHR_draco_mesh_compression"):
		return Draco
	}
	return ""
}

// A NeededError says that a file can be imported once its owner agrees to run an installed tool on it.
type NeededError struct {
	Format Format
	Tool   string
}

func (e *NeededError) Error() string {
	return fmt.Sprintf("this is %s, which Squall reads by converting it with %s", e.Format, e.Tool)
}

// Offer returns a [NeededError] for a format whose tools are installed, and otherwise a [MissingError].
func Offer(format Format, tools Tools) error {
	if _, err := tools.findFor(format); err != nil {
		return err
	}
	return &NeededError{Format: format, Tool: format.tools()[0]}
}

// Options guide [Run]. The zero value is ready to use.
type Options struct {
	Tools Tools
	// Scene picks one of a .blend file's scenes by name or number. Empty means the one that was open when it was saved.
	Scene string
	// AllowOutside lets the level use files outside its own folder.
	AllowOutside bool
	// TimeLimit, if set, replaces [TimeLimit].
	TimeLimit time.Duration
	// Progress, if set, is called with the share of the work done, rising from 0 to 1, on Run's goroutine.
	Progress func(done float64)
}

// A Result is a converted level.
type Result struct {
	// GLB needs no other file.
	GLB      []byte
	Warnings []string
	// Outside lists the textures left out because they are outside the level's folder.
	Outside []string
	// Files lists the other files that the level uses, found or not, by absolute path.
	Files []string
	// Scenes names a .blend file's scenes, of which the GLB holds only the Chosen one. It is nil for other formats.
	Scenes []string
	Chosen int
}

// Run converts the file at path, whose content is data. It stops with the context's error when that is cancelled.
func Run(ctx context.Context, format Format, path string, data []byte, options Options) (Result, error) {
	if err := checkInput(format, data); err != nil {
		return Result{}, err
	}
	programs, err := options.Tools.findFor(format)
	if err != nil {
		return Result{}, err
	}
	path, err = filepath.Abs(path)
	if err != nil {
		return Result{}, err
	}
	folder, err := os.MkdirTemp("", "squall-convert-")
	if err != nil {
		return Result{}, fmt.Errorf("cannot make a folder to convert in: %w", err)
	}
	defer func() { _ = os.RemoveAll(folder) }()
	options.TimeLimit = cmp.Or(options.TimeLimit, TimeLimit)
	if options.Progress == nil {
		options.Progress = func(float64) {}
	}
	j := &job{Options: options, format: format, path: path, folder: folder, programs: programs}
	if j.tool() == Blender {
		return j.runBlender(ctx)
	}
	return j.runTransform(ctx, data)
}

// checkInput refuses what a tool would misread, or explain badly.
func checkInput(format Format, data []byte) error {
	if bytes.HasPrefix(data, []byte("version https://git-lfs")) {
		return errors.New("this is only a Git LFS pointer: run `git lfs pull` to get the file")
	}
	// Blender skips a line that starts with a byte-order mark, which is harmless only if that is a comment.
	if format == OBJ && len(data) > 0 && data[0] >= utf8.RuneSelf && !bytes.HasPrefix(data, []byte("\ufeff#")) {
		return errors.New("it does not start with plain text, so Blender would misread it: save it as UTF-8 with no byte-order mark")
	}
	return nil
}

// A job is one conversion.
type job struct {
	Options
	format   Format
	path     string   // of the level
	folder   string   // where the tool works
	programs []string // one for each of the format's tools
}

// outputFile is what a tool writes in the job's folder.
const outputFile = "level.glb"

func (j *job) tool() string { return j.format.tools()[0] }

func (j *job) readOutput() ([]byte, error) {
	path := filepath.Join(j.folder, outputFile)
	info, err := os.Stat(path)
	if err != nil {
		return nil, j.noOutputError()
	}
	if info.Size() > maxOutput {
		return nil, fmt.Errorf("converted, it is over the limit of %d MiB: shrink its textures, or export part of the level", maxOutput>>20)
	}
	return os.ReadFile(path)
}

func (j *job) noOutputError() error {
	return fmt.Errorf("%s ended without writing anything; check that it is %s", j.programs[0], j.tool())
}
