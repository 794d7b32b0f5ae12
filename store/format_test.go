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

	"github.com/squall/squall/store/internal/pages"
)

var addFixture = flag.Bool("add-fixture", false, "write the fixture of a new format; an existing one is never rewritten")

func fixture(t *testing.T, format int) (path string, want picture) {
	name := fmt.Sprint("testdata/format", format)
	if _, err := os.Stat(name + ".json"); err != nil && *addFixture && format == currentFormat() {
		file, _, want := furnished(t)
		var packed bytes.Buffer
		w := gzip.NewWriter(&packed)
		must(w.Write(file))(t)
		ok(t, w.Close())
		writeFile(t, name+".squall.gz", packed.Bytes())
		writeFile(t, name+".json", append(must(json.MarshalIndent(want, "", "  "))(t), '\n'))
	}
	packed := must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(name + ".squall.gz"))(t))))(t)
	path = tempPath(t)
	writeFile(t, path, must(io.ReadAll(packed))(t))
	ok(t, json.Unmarshal(must(os.ReadFile(name+".json"))(t), &want))
	return path, want
}

func TestEveryFormatOpens(t *testing.T) {
	for format := 1; format <= currentFormat(); format++ {
		path, want := fixture(t, format)
		equal(t, lookAt(t, path), want)
		s := open(t, path, ReadWrite)
		ok(t, errors.Join(edit(s, 99), s.Jump(0, nil), s.Save(), s.Close()))
		checkIntegrity(t, path)
	}
}

func TestAnOldFormatIsUpgradedAtItsFirstChange(t *testing.T) {
	old := currentFormat()
	path, _ := fixture(t, old)
	original := must(os.ReadFile(path))(t)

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

	must(Rescue(path, path+"2"))(t)
	equal(t, open(t, path+"2", ReadOnly).Status().Undo, "Old Edit 60")
	s := open(t, path, ReadWrite)
	equal(t, s.Status().Undo, "Old Edit 60")
	wantBytes(t, path, original)

	ok(t, s.Jump(59, nil))
	wantBytes(t, fmt.Sprint(path, ".format", old), original)
	s = reopen(t, s, ReadOnly)
	equal(t, []any{s.file.format, s.Status().Undo}, []any{old + 1, "Old Edit 59"})
}
