// The race detector reserves more memory than the cap allows.
//go:build !race

package levels_test

import (
	"context"
	"encoding/binary"
	"hash/crc32"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/internal/app/cli"
	"github.com/squall/squall/internal/tests/levels"
	"github.com/squall/squall/internal/tests/testkit"
)

// asProgram is set in the environment of a test binary that is to act as squall.
const asProgram = "SQUALL_TEST_AS_PROGRAM"

func TestMain(m *testing.M) {
	if os.Getenv(asProgram) != "" {
		os.Exit(cli.Run(context.Background(), os.Args[1:], cli.Env{Stdout: os.Stdout, Stderr: os.Stderr, Now: time.Now}))
	}
	os.Exit(m.Run())
}

// capped runs a command in a process that the system allows 512 MiB of data.
func capped(args ...string) (string, error) {
	command := exec.Command("sh", append([]string{"-c", `ulimit -d 524288 && exec "$@"`, "sh", testkit.Must(os.Executable())}, args...)...)
	command.Env = append(os.Environ(), asProgram+"=1", "GOMAXPROCS=2") // Each thread's stack counts as data.
	output, err := command.CombinedOutput()
	return string(output), err
}

// zeros adds an accessor that has no data, which glTF fills with zeros.
func zeros(f *levels.File, count int) int {
	return f.Add("accessors", levels.Object{"componentType": 5126, "count": count, "type": "VEC3"})
}

func TestALevelPastALimitIsRefusedUnderAMemoryCap(t *testing.T) {
	box := levels.Box(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1})
	textured := func(count, side int) func(*levels.File) {
		return func(f *levels.File) {
			square := levels.Ground(1, 0)
			header := f.View(pngHeader(side))
			for range count {
				texture := f.Add("textures", levels.Object{"source": f.Add("images", levels.Object{"bufferView": header})})
				surface := levels.Object{"baseColorTexture": levels.Object{"index": texture}}
				f.Place("", square, f.Add("materials", levels.Object{"pbrMetallicRoughness": surface}))
			}
		}
	}
	instanced := func(count int, shape levels.Shape) func(*levels.File) {
		return func(f *levels.File) {
			copies := levels.Object{"attributes": levels.Object{"TRANSLATION": zeros(f, count)}}
			f.Add("nodes", levels.Object{"mesh": f.Mesh(shape, 0), "extensions": levels.Object{"EXT_mesh_gpu_instancing": copies}})
		}
	}
	project := filepath.Join(t.TempDir(), "level.squall")
	testkit.Must(capped("new", project))
	before := testkit.Must(capped("export", project))
	for want, fill := range map[string]func(*levels.File){
		"limit of 25000000 triangles": instanced(130_000, levels.Fir(200)),
		"limit of 2000000 primitives": instanced(2_000_001, box),
		"limit is 8192 a side":        textured(1, 16384),
		"limit is 2147483648":         textured(513, 2048),
		"limit of 1000000 objects": func(f *levels.File) {
			node := f.Place("", levels.Ground(1, 0), 0)
			for range 30 {
				node = f.Add("nodes", levels.Object{"children": []int{node, node}})
			}
		},
	} {
		var f levels.File
		f.Material("", 1, 1, 1)
		fill(&f)
		file := filepath.Join(t.TempDir(), "level.glb")
		testkit.OK(t, os.WriteFile(file, f.GLB(), 0o666))
		if output, err := capped("import", project, file); err == nil || !strings.Contains(output, want) {
			t.Errorf("for the %s, import gave %v: %.300s", want, err, output)
		}
	}
	testkit.Equal(t, testkit.Must(capped("export", project)), before)
}

// pngHeader returns the start of a square PNG, which is enough to measure it by.
func pngHeader(side int) []byte {
	chunk := binary.BigEndian.AppendUint32([]byte("IHDR"), uint32(side))
	chunk = binary.BigEndian.AppendUint32(chunk, uint32(side))
	chunk = append(chunk, 8, 2, 0, 0, 0) // 8 bits each of red, green and blue
	chunk = binary.BigEndian.AppendUint32(chunk, crc32.ChecksumIEEE(chunk))
	return append([]byte("\x89PNG\r\n\x1a\n\x00\x00\x00\x0d"), chunk...)
}
