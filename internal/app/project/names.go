package project

import (
	"bytes"
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/squall/squall/store"
)

// portableStem returns a file's name, without its extension, in letters that any file system and URL can carry.
func portableStem(path string) string {
	base := filepath.Base(path)
	words := strings.FieldsFunc(strings.TrimSuffix(base, filepath.Ext(base)), func(r rune) bool {
		return !unicode.In(r, unicode.Letter, unicode.Mark, unicode.Digit) && r != '_'
	})
	return cmp.Or(fmt.Sprintf("%.48s", strings.Join(words, "-")), "file")
}

// freeName returns a name under which a file replaces no other that the world uses, or that arrives with it.
func (p *Project) freeName(stem, extension string, data []byte, arriving ...Asset) string {
	snapshot := p.Snapshot()
	hash := store.BlobOf(data).SHA256
	used := snapshot.World.Assets()
	taken := func(name string) bool {
		for _, other := range arriving {
			if strings.EqualFold(other.Name, name) {
				return !bytes.Equal(other.Data, data)
			}
		}
		if snapshot.Assets.Hash(name) == hash {
			return false // It is the same file.
		}
		return slices.ContainsFunc(used, func(other string) bool { return strings.EqualFold(other, name) })
	}
	name := stem + extension
	for n := 2; taken(name); n++ {
		name = fmt.Sprintf("%s-%d%s", stem, n, extension)
	}
	return name
}

// AssetFor returns a file from another world as an asset of this one: under its own name, unless the
// world, or a file that arrives in the same step, uses that for other bytes.
func (p *Project) AssetFor(name string, data []byte, arriving ...Asset) Asset {
	extension := filepath.Ext(name)
	return Asset{p.freeName(strings.TrimSuffix(name, extension), extension, data, arriving...), data}
}
