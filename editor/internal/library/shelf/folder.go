package shelf

import (
	"archive/zip"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/squall/squall/internal/base/atomicfile"
	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

const (
	extension = ".zip"
	worldFile = "world.json"
	// maxFileSize bounds each file within an entry.
	maxFileSize = 64 << 20
)

// A Folder keeps the author's own entries. Each is a zip of a world document and its image, so that
// one is written whole or not at all, and damage to one leaves the others.
type Folder string

// A Damaged is a file in the folder that cannot be read as an entry.
type Damaged struct {
	Path string
	Err  error
}

func (d Damaged) Error() string { return fmt.Sprintf("%s cannot be read: %v", d.Path, d.Err) }

// List reads every entry: the weathers and then the emitters, in order of name. A folder that is not there has none.
func (f Folder) List() (entries []*Entry, damaged []Damaged, err error) {
	files, err := os.ReadDir(string(f))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	for _, file := range files {
		hidden := strings.HasPrefix(file.Name(), ".")
		if hidden || !strings.EqualFold(filepath.Ext(file.Name()), extension) {
			continue
		}
		path := filepath.Join(string(f), file.Name())
		entry, err := readEntry(path)
		if err != nil {
			damaged = append(damaged, Damaged{path, err})
			continue
		}
		entries = append(entries, entry)
	}
	slices.SortStableFunc(entries, func(a, b *Entry) int {
		return cmp.Or(cmp.Compare(b.Kind, a.Kind), cmp.Compare(a.Title(), b.Title()))
	})
	return entries, damaged, nil
}

func readEntry(path string) (*Entry, error) {
	archive, err := zip.OpenReader(path)
	if errors.Is(err, zip.ErrFormat) {
		return nil, errors.New("it is cut short, or is no zip")
	}
	if err != nil {
		return nil, err
	}
	defer func() { _ = archive.Close() }()
	read := func(name string) ([]byte, error) {
		info, err := fs.Stat(archive, name)
		if err != nil {
			return nil, fmt.Errorf("it has no %s", name)
		}
		if info.Size() > maxFileSize {
			return nil, fmt.Errorf("its %s is larger than %s", name, human.Size(maxFileSize))
		}
		return fs.ReadFile(archive, name)
	}
	data, err := read(worldFile)
	if err != nil {
		return nil, err
	}
	world, err := weather.Load(data)
	if err != nil {
		return nil, err
	}
	entry, err := newEntry(world, read)
	if err != nil {
		return nil, err
	}
	entry.Path = path
	return entry, nil
}

var notPortable = regexp.MustCompile(`[^a-z0-9]+`)

// pathOf names an entry's file. The hash keeps apart names that differ only in what a file's name cannot hold.
func (f Folder) pathOf(e *Entry) string {
	name := param.Fold(e.Name)
	stem := notPortable.ReplaceAllString(name, "-")
	hash := sha256.Sum256([]byte(name))
	return filepath.Join(string(f), fmt.Sprintf("%s-%.40s-%x%s", e.Kind, stem, hash[:4], extension))
}

// Add keeps an entry. It fails with [fs.ErrExist] if there is one of that kind and name.
func (f Folder) Add(e *Entry) error { return f.write(e, (*atomicfile.Draft).Create) }

// Replace keeps an entry, in place of any of that kind and name.
func (f Folder) Replace(e *Entry) error { return f.write(e, (*atomicfile.Draft).Replace) }

func (f Folder) write(e *Entry, place func(*atomicfile.Draft) error) error {
	path := f.pathOf(e)
	if err := os.MkdirAll(string(f), 0o700); err != nil {
		return atomicfile.Explain(path, err)
	}
	draft, err := atomicfile.New(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	if err := writeZip(draft, e); err != nil {
		return err
	}
	return place(draft)
}

func writeZip(to io.Writer, e *Entry) error {
	files := maps.Clone(e.Images)
	files[worldFile] = e.World.JSON()
	archive := zip.NewWriter(to)
	for _, name := range slices.Sorted(maps.Keys(files)) {
		if len(files[name]) > maxFileSize {
			return fmt.Errorf("%s is larger than %s; use a smaller image", name, human.Size(maxFileSize))
		}
		file, err := archive.Create(name)
		if err != nil {
			return err
		}
		if _, err := file.Write(files[name]); err != nil {
			return err
		}
	}
	return archive.Close()
}
