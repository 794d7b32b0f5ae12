//go:build unix

package convert_test

import (
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"time"

	"github.com/squall/squall/internal/app/convert"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/tests/testkit"
)

// script returns a program that stands in for a tool which misbehaves.
func script(t *testing.T, name, text string) string {
	return write(t, filepath.Join(t.TempDir(), name), "#!/bin/sh\n"+text+"\n")
}

func importWith(ctx context.Context, t *testing.T, name, text string, options project.ImportOptions) error {
	_, err := project.ReadImport(ctx, write(t, filepath.Join(t.TempDir(), name), text), options)
	return err
}

func TestASettingComesBeforeTheVariableAndThePath(t *testing.T) {
	onPath, inVariable := script(t, "blender", ""), script(t, "blender", "")
	inApplication := script(t, "Blender.app/Contents/MacOS/Blender", "")
	t.Setenv("PATH", filepath.Dir(onPath))
	t.Setenv("SQUALL_BLENDER", "")
	testkit.Equal(t, testkit.Must(convert.Tools{}.Find(convert.Blender)), onPath)
	t.Setenv("SQUALL_BLENDER", `"`+filepath.Dir(inVariable)+`"`)
	testkit.Equal(t, testkit.Must(convert.Tools{}.Find(convert.Blender)), inVariable)
	application := filepath.Join(inApplication, "../../..")
	testkit.Equal(t, testkit.Must(convert.Tools{Blender: application}.Find(convert.Blender)), inApplication)

	_, err := convert.Tools{Blender: "/nowhere/blender"}.Find(convert.Blender)
	testkit.WantError(t, err, "Blender is not at /nowhere/blender", "SQUALL_BLENDER")
}

func TestAToolIsFoundWhereItsInstallerPutsIt(t *testing.T) {
	home := t.TempDir()
	write(t, filepath.Join(home, ".nvm/versions/node/v20.1.0/bin/gltf-transform"), "")
	newest := write(t, filepath.Join(home, ".nvm/versions/node/v22.3.0/bin/gltf-transform"), "")
	t.Setenv("HOME", home)
	t.Setenv("PATH", "")
	t.Setenv("SQUALL_GLTF_TRANSFORM", "")
	testkit.Equal(t, testkit.Must(convert.Tools{}.Find(convert.GLTFTransform)), newest)
}

func TestConvertingIsOfferedOrTheMessageSaysWhatToInstall(t *testing.T) {
	const draco = `{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression"]}`
	const ktx2 = `{"asset": {"version": "2.0"}, "extensionsRequired": ["KHR_draco_mesh_compression", "KHR_texture_basisu"]}`
	present := script(t, "tool", "")
	all := convert.Tools{Blender: present, GLTFTransform: present, KTX: present}
	for _, c := range []struct {
		name, text string
		format     convert.Format
		lacking    convert.Tools
		install    string
	}{
		{"a.blend1", "BLENDER-v304", convert.Blend, convert.Tools{Blender: "/none"}, "install Blender"},
		{"a.FBX", "; FBX 6.1.0", convert.FBX, convert.Tools{Blender: "/none"}, "install Blender"},
		{"a.obj", "v 0 0 0", convert.OBJ, convert.Tools{Blender: "/none"}, "install Blender"},
		{"a.gltf", draco, convert.Draco, convert.Tools{GLTFTransform: "/none"}, "npm install --global @gltf-transform/cli"},
		{"a.gltf", ktx2, convert.KTX2, convert.Tools{GLTFTransform: present, KTX: "/none"}, "install KTX-Software"},
	} {
		err := importWith(t.Context(), t, c.name, c.text, project.ImportOptions{Tools: all})
		if needed, ok := errors.AsType[*convert.NeededError](err); !ok || needed.Format != c.format {
			t.Errorf("%s gave %v", c.format, err)
		}
		for _, agreed := range []bool{false, true} {
			err = importWith(t.Context(), t, c.name, c.text, project.ImportOptions{Tools: c.lacking, Convert: agreed})
			testkit.WantError(t, err, c.name, c.install)
		}
	}
}

func TestAFileThatAToolWouldMisreadIsRefused(t *testing.T) {
	options := project.ImportOptions{Convert: true, Tools: convert.Tools{Blender: script(t, "blender", "")}}
	for text, want := range map[string]string{
		"\ufeffv 0 0 0":                  "no byte-order mark",
		"\xff\xfev\x00":                  "save it as UTF-8",
		"\ufeff# a comment":              "ended without writing anything", // It reached the tool.
		"version https://git-lfs.github": "git lfs pull",
	} {
		testkit.WantError(t, importWith(t.Context(), t, "hut.obj", text, options), "hut.obj", want)
	}
}

func TestAToolThatFailsIsQuoted(t *testing.T) {
	for text, want := range map[string]string{
		"yes noise | head -n 99999; echo out of memory >&2; exit 3": "(exit status 3); check that the file opens there, and export it as plain glTF\n  noise\n  noise\n  noise\n  out of memory",
		"kill -TERM $$": "signal: terminated",
		"exit 0":        "ended without writing anything",
		"echo {} > report.json; echo glTF > level.glb": "cut short",
	} {
		options := project.ImportOptions{Convert: true, Tools: convert.Tools{Blender: script(t, "blender", text)}}
		testkit.WantError(t, importWith(t.Context(), t, "hut.obj", "v", options), "hut.obj", want)
	}
}

func TestAToolThatHangsIsEndedWithItsChildren(t *testing.T) {
	for _, ending := range []string{"time limit", "cancel"} {
		t.Run(ending, func(t *testing.T) {
			// The tool's child holds a pipe open, so reading that to its end waits until the child has gone.
			pipe := filepath.Join(t.TempDir(), "pipe")
			testkit.OK(t, syscall.Mkfifo(pipe, 0o600))
			blender := script(t, "blender", "trap '' TERM INT; (printf .; sleep 60; printf survived) > '"+pipe+"' & printf 0.5 > progress; wait")
			printed := make(chan []byte)
			started := make(chan struct{})
			go func() {
				file := testkit.Must(os.Open(pipe))
				_, _ = file.Read(make([]byte, 1))
				close(started)
				rest := testkit.Must(io.ReadAll(file))
				_ = file.Close()
				printed <- rest
			}()
			temporary := t.TempDir()
			t.Setenv("TMPDIR", temporary)
			ctx, cancel := context.WithCancel(t.Context())
			defer cancel()
			options := project.ImportOptions{Convert: true, Tools: convert.Tools{Blender: blender}}
			want := context.Canceled.Error()
			if ending == "time limit" {
				options.TimeLimit = 300 * time.Millisecond
				want = "stopped at the time limit of 300ms"
			}
			options.Progress = func(done float64) {
				<-started
				if ending == "cancel" && done > 0.3 {
					cancel()
				}
			}
			testkit.WantError(t, importWith(ctx, t, "hut.obj", "v", options), want)
			testkit.Equal(t, string(<-printed), "")
			testkit.Equal(t, len(testkit.Must(os.ReadDir(temporary))), 0)
		})
	}
}
