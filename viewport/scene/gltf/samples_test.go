package gltf_test

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/viewport/scene/gltf"
)

// TestPublicSamples reads files from real exporters, against figures from another reader.
func TestPublicSamples(t *testing.T) {
	const folder = "../../../../shared/samples/scenes"
	table, err := os.ReadFile(filepath.Join(folder, "EXPECTED.md"))
	if err != nil {
		t.Skip("the public sample scenes are not beside the repository")
	}
	rows := regexp.MustCompile("(?m)^\\| `(.+?)` \\| (.*)").FindAllStringSubmatch(string(table), -1)
	if len(rows) == 0 {
		t.Fatal("the table has no rows")
	}
	for _, row := range rows {
		t.Run(filepath.Base(row[1]), func(t *testing.T) {
			path := filepath.Join(folder, row[1])
			result, err := gltf.Read(t.Context(), path, testkit.Must(os.ReadFile(path)), gltf.Options{})
			if strings.Contains(row[2], "draco") {
				testkit.WantText(t, err, "requires KHR_draco_mesh_compression")
				return
			} else if err != nil {
				t.Fatal(err)
			}
			var triangles int
			var b scene.Box
			testkit.Must(fmt.Sscanf(row[2], "%d | %f, %f, %f | %f, %f, %f", &triangles, &b.Min[0], &b.Min[1], &b.Min[2], &b.Max[0], &b.Max[1], &b.Max[2]))
			wantSame(t, "triangles", result.Scene.Triangles(), triangles)
			if diff := cmp.Diff(b, result.Scene.Bounds, cmpopts.EquateApprox(0, 1e-3)); diff != "" {
				t.Errorf("bounds (-want +got):\n%s", diff)
			}
			if strings.Contains(fmt.Sprint(result.Warnings), "images[") {
				t.Errorf("a texture was left out: %v", result.Warnings)
			}
		})
	}
}
