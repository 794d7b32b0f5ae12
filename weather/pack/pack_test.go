package pack

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/squall/squall/internal/tests/testkit"
)

const harbour = `{"format": 1, "name": "Harbour",
"places": [{"id": "quay", "weather": {"preset": "rain"}, "sound": {"rain": "sounds/roof.wav"}}]}`

// sample returns a sound package, after edit has had its way with the manifest.
func sample(t testing.TB, edit func(*Manifest)) fstest.MapFS {
	t.Helper()
	files := fstest.MapFS{WorldFile: {Data: []byte(harbour)}, "sounds/roof.wav": {Data: []byte("drip")}}
	m := Manifest{Format: Format, Name: "Harbour"}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		data := files[path].Data
		m.Files = append(m.Files, File{path, int64(len(data)), fmt.Sprintf("%x", sha256.Sum256(data))})
	}
	if edit != nil {
		edit(&m)
	}
	data, err := json.Marshal(m)
	testkit.OK(t, err)
	files[ManifestFile] = &fstest.MapFile{Data: data}
	return files
}

func zipped(t testing.TB, files fs.FS) []byte {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	testkit.OK(t, w.AddFS(files))
	testkit.OK(t, w.Close())
	return data.Bytes()
}

func asFile(t *testing.T, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "harbour.zip")
	testkit.OK(t, os.WriteFile(path, data, 0o666))
	return path
}

func asFolder(t *testing.T, files fs.FS) string {
	t.Helper()
	path := t.TempDir()
	testkit.OK(t, os.CopyFS(path, files))
	return path
}

func TestEveryFormOpens(t *testing.T) {
	files := sample(t, nil)
	byHand := fstest.MapFS{"__MACOSX/._harbour": {}, "harbour/notes.txt": {}}
	for path, file := range files {
		byHand["harbour/"+path] = file
	}
	folder := asFolder(t, files)
	for _, path := range []string{folder, filepath.Join(folder, ManifestFile), asFile(t, zipped(t, files)), asFile(t, zipped(t, byHand))} {
		p, err := Open(path)
		testkit.OK(t, err)
		data, err := p.ReadFile("sounds/roof.wav")
		if string(data) != "drip" || p.World().Document().Name != "Harbour" || len(p.Manifest().Files) != 2 {
			t.Errorf("%s: read %q, %v, with the manifest %+v", path, data, err, p.Manifest())
		}
		if _, err := p.ReadFile("notes.txt"); !errors.Is(err, fs.ErrNotExist) {
			t.Errorf("an unlisted file gave %v", err)
		}
	}
}

func TestBadFilesFailByName(t *testing.T) {
	for want, spoil := range map[string]func(fstest.MapFS){
		"sounds/roof.wav has changed":                  func(f fstest.MapFS) { f["sounds/roof.wav"].Data = []byte("drop") },
		"world.json has changed":                       func(f fstest.MapFS) { f[WorldFile].Data = []byte(harbour + " ") },
		"sounds/roof.wav is missing":                   func(f fstest.MapFS) { delete(f, "sounds/roof.wav") },
		"the package again\nworld.json is missing":     func(f fstest.MapFS) { delete(f, "sounds/roof.wav"); delete(f, WorldFile) },
		"world.json has had its line endings":          func(f fstest.MapFS) { f[WorldFile].Data = []byte(strings.ReplaceAll(harbour, "\n", "\r\n")) },
		"manifest.json is damaged":                     func(f fstest.MapFS) { f[ManifestFile].Data = f[ManifestFile].Data[:40] },
		"manifest.json is larger than the limit":       func(f fstest.MapFS) { f[ManifestFile].Data = make([]byte, maxManifestBytes+1) },
		"not a Squall package: it has no":              func(f fstest.MapFS) { delete(f, ManifestFile) },
		"not a Squall package: its manifest.json is s": func(f fstest.MapFS) { f[ManifestFile].Data = []byte(`{"name": "web app"}`) },
	} {
		files := sample(t, nil)
		spoil(files)
		for _, path := range []string{asFolder(t, files), asFile(t, zipped(t, files))} {
			_, err := Open(path)
			testkit.WantError(t, err, path, want)
		}
	}
}

func TestBadManifestsAreRefused(t *testing.T) {
	add := func(count int, path string, size int64) func(*Manifest) {
		return func(m *Manifest) {
			for i := range count {
				m.Files = append(m.Files, File{path + strings.Repeat("x", i%100), size, m.Files[0].SHA256})
			}
		}
	}
	for want, edit := range map[string]func(*Manifest){
		"use a newer Squall":             func(m *Manifest) { m.Format++ },
		"world.json is not listed":       func(m *Manifest) { m.Files = m.Files[:1] },
		"names sounds/roof.wav, which":   func(m *Manifest) { m.Files = m.Files[1:] },
		"has no valid sha256":            func(m *Manifest) { m.Files[0].SHA256 = "" },
		`"../up" is not a path inside`:   add(1, "../up", 1),
		`"/root" is not a path inside`:   add(1, "/root", 1),
		`"..\\up" is not a path inside`:  add(1, `..\up`, 1),
		`"C:/up" is not a path inside`:   add(1, "C:/up", 1),
		"the same file on some systems":  add(1, "World.json", 1),
		"and the limit is 1024 MiB":      add(1, "big", maxFileBytes+1),
		"and the limit is 4096 MiB":      add(5, "big", maxFileBytes),
		"more than the limit of 10000":   add(maxFiles, "many", 1),
		"publish the package again\nand": add(maxReported+1, "lost", 1),
	} {
		_, err := Load(sample(t, edit))
		testkit.WantError(t, err, want)
	}
}

func TestALinkCannotLeaveTheFolder(t *testing.T) {
	folder := asFolder(t, sample(t, nil))
	path := filepath.Join(folder, "sounds", "roof.wav")
	testkit.OK(t, os.Remove(path))
	if err := os.Symlink(asFile(t, []byte("drip")), path); err != nil {
		t.Skip(err)
	}
	_, err := Open(folder)
	testkit.WantError(t, err, "sounds/roof.wav cannot be read")
}

func TestReadFileNoticesALaterChange(t *testing.T) {
	files := sample(t, nil)
	p, err := Load(files)
	testkit.OK(t, err)
	files["sounds/roof.wav"].Data = []byte("drop")
	_, err = p.ReadFile("sounds/roof.wav")
	testkit.WantError(t, err, "sounds/roof.wav has changed")
}

func TestOtherFilesAreExplained(t *testing.T) {
	_, err := Open(asFile(t, zipped(t, sample(t, nil))[:200]))
	testkit.WantError(t, err, "cut short")
	if _, err := Open(asFile(t, []byte(harbour))); !errors.Is(err, ErrNotPackage) {
		t.Errorf("a document gave %v", err)
	}
	if _, err := Open(filepath.Join(t.TempDir(), "none")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing path gave %v", err)
	}
}

// checkLoad holds that whatever loads has exactly the files that its manifest promises.
func checkLoad(t *testing.T, files fs.FS) {
	p, err := Load(files)
	if err != nil {
		return
	}
	for _, file := range p.Manifest().Files {
		data, err := p.ReadFile(file.Path)
		if err != nil || !filepath.IsLocal(file.Path) || fmt.Sprintf("%x", sha256.Sum256(data)) != file.SHA256 {
			t.Errorf("%q loaded, yet is not sound: %v", file.Path, err)
		}
	}
}

func FuzzZip(f *testing.F) {
	f.Add(zipped(f, sample(f, nil)))
	f.Fuzz(func(t *testing.T, data []byte) {
		if archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data))); err == nil {
			checkLoad(t, archive)
		}
	})
}

func FuzzManifest(f *testing.F) {
	f.Add(sample(f, nil)[ManifestFile].Data)
	f.Fuzz(func(t *testing.T, manifest []byte) {
		files := sample(t, nil)
		files[ManifestFile].Data = manifest
		checkLoad(t, files)
	})
}
