package publish

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/squall/squall/internal/app/vectors"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/pack"
)

func TestJavaScriptLoadsAndVerifiesAPackage(t *testing.T) {
	root := t.TempDir()
	folder := filepath.Join(root, "my weather")
	testkit.OK(t, build(t, harbour, slices.DeleteFunc(OptionalParts(), func(name string) bool { return name == "runtime" })...).Write(folder))
	server := httptest.NewServer(http.FileServer(http.Dir(root)))
	defer server.Close()
	load := func() ([]byte, error) {
		return exec.Command("node", "testdata/load.mjs", filepath.Join(folder, "squall.js"), server.URL+"/my weather").CombinedOutput()
	}

	loaded, err := pack.Open(folder)
	testkit.OK(t, err)
	quay, err := loaded.World().Sampler("quay")
	testkit.OK(t, err)
	want := quay.Query(1.8e9, weather.Query{Point: &weather.Vec3{-6.5, 1.2, -4.3}})
	output, _ := load()
	if _, err := vectors.Compare(want, json.RawMessage(output)); err != nil || want.Openness.Value != 0 {
		t.Errorf("under the porch, with an openness of %v: %v\n%s", want.Openness.Value, err, output)
	}

	world := filepath.Join(folder, pack.WorldFile)
	testkit.OK(t, os.WriteFile(world, []byte(harbour), 0o600))
	if output, err := load(); err == nil || !strings.Contains(string(output), "world.json has changed since it was published") {
		t.Errorf("a changed file gave %v\n%.2000s", err, output)
	}
	testkit.OK(t, os.Remove(world))
	if output, err := load(); err == nil || !strings.Contains(string(output), "world.json cannot be read from") {
		t.Errorf("a missing file gave %v\n%.2000s", err, output)
	}
}
