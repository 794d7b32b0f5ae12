package store

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/store/internal/pages"
)

var addFixture = flag.Bool("add-fixture", false, "write the fixture of a new format; an existing one is never rewritten")

func fixture(t *testing.T, format int) (path string, want picture) {
	name := fmt.Sprint("testdata/format", format)
	if _, err := os.Stat(name + ".json"); err != nil && *addFixture && format == currentFormat() {
		file, _, want := furnished(t)
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		testkit.Must(w.Write(file))
		testkit.OK(t, w.Close())
		writeFile(t, name+".squall.gz", packed.Bytes())
		writeFile(t, name+".json", append(testkit.Must(json.MarshalIndent(want, "", "  ")), '\n'))
	}
	packed := testkit.Must(gzip.NewReader(bytes.NewReader(testkit.Must(os.ReadFile(name + ".squall.gz")))))
	path = tempPath(t)
	writeFile(t, path, testkit.Must(io.ReadAll(packed)))
	testkit.OK(t, json.Unmarshal(testkit.Must(os.ReadFile(name+".json")), &want))
	return path, want
}

func TestEveryFormatOpens(t *testing.T) {
	for format := 1; format <= currentFormat(); format++ {
		path, want := fixture(t, format)
		testkit.Equal(t, lookAt(t, path), want)
		s := open(t, path, ReadWrite)
		testkit.OK(t, errors.Join(edit(s, 99), s.Jump(0, nil), s.Save(), s.Close()))
		checkIntegrity(t, path)
	}
}

func TestAnOldFormatIsUpgradedAtItsFirstChange(t *testing.T) {
	old := currentFormat()
	path, _ := fixture(t, old)
	original := testkit.Must(os.ReadFile(path))

	// In the next format, say, labels are worded otherwise.
	defer func(usual []func(records) records) { upgrades = usual }(upgrades)
	upgrades = append(upgrades, func(r records) records {
		return func(from, to []byte, visit pages.Visitor) {
			r(from, to, func(key, value []byte) {
				if section(key[0]) == stepSection {
					value = bytes.Replace(value, []byte("Edit"), []byte("Old Edit"), 1)
				}
				visit(key, value)
			})
		}
	})

	testkit.Must(Rescue(path, path+"2"))
	testkit.Equal(t, open(t, path+"2", ReadOnly).Status().Undo, "Old Edit 60")
	s := open(t, path, ReadWrite)
	testkit.Equal(t, s.Status().Undo, "Old Edit 60")
	wantBytes(t, path, original)

	testkit.OK(t, s.Jump(59, nil))
	wantBytes(t, fmt.Sprint(path, ".format", old), original)
	s = reopen(t, s, ReadOnly)
	testkit.Equal(t, []any{s.file.format, s.Status().Undo}, []any{old + 1, "Old Edit 59"})
}
