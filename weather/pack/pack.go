// Package pack loads a package that Squall has published, and verifies every file in it
// against the size and SHA-256 in its manifest.
//
// [Open] reads a folder or a zip, and [Load] reads any [fs.FS], such as an embed.FS. The hashes
// catch damage and stray edits. They are not a signature: whoever can change a file can
// change the manifest too.
//
// A package may hold 10,000 files, 1 GiB in one and 4 GiB in all. No path in it, and in a folder
// no link, can lead outside it. Files that the manifest does not list are ignored.
package pack

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/internal/scenefile"
)

// ErrNotPackage matches the error for a folder or a file that is not a package at all.
var ErrNotPackage = errors.New("not a Squall package")

// ErrOmitted matches the error for reading a level that was left out of the package. So does [fs.ErrNotExist].
var ErrOmitted = errors.New("left out of the package")

// An omittedError is the path of a level that was left out.
type omittedError string

func (path omittedError) Error() string {
	return fmt.Sprintf("%s was left out when this package was published; use the project, or publish it again with its levels", string(path))
}

func (omittedError) Is(target error) bool { return target == ErrOmitted || target == fs.ErrNotExist }

const remedy = "copy or publish the package again"

// Package is a verified package. It keeps only its world and its shelter maps in memory,
// and no file open, and is safe for concurrent use.
type Package struct {
	manifest Manifest
	world    *weather.World
	visit    visitor
}

// A visitor opens the package's files, calls use with them, and closes them.
type visitor func(use func(fs.FS) error) error

// Open loads and verifies the package at path: a folder, the manifest.json in one, or a zip.
func Open(path string) (*Package, error) {
	absolute, err := filepath.Abs(path)
	if err != nil {
		return nil, err
	}
	p, err := load(func(use func(fs.FS) error) error { return visitPath(absolute, use) })
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

// Load loads and verifies the package at the root of fsys, or in the only folder there.
func Load(fsys fs.FS) (*Package, error) {
	return load(func(use func(fs.FS) error) error { return use(fsys) })
}

// World returns the package's world, ready to sample.
func (p *Package) World() *weather.World { return p.world }

// Manifest returns a copy of the package's manifest.
func (p *Package) Manifest() Manifest {
	m := p.manifest
	m.Parts, m.Credits, m.Files = slices.Clone(m.Parts), slices.Clone(m.Credits), slices.Clone(m.Files)
	m.Omitted = slices.Clone(m.Omitted)
	return m
}

// ReadFile reads a file of the package, and verifies it again. For a path that the manifest
// does not list, the error matches [fs.ErrNotExist].
func (p *Package) ReadFile(path string) (data []byte, err error) {
	err = p.visit(func(fsys fs.FS) error {
		data, err = p.read(packageRoot(fsys), path)
		return err
	})
	return data, err
}

func (p *Package) read(fsys fs.FS, path string) ([]byte, error) {
	file, ok := p.manifest.file(path)
	if !ok && slices.Contains(p.manifest.Omitted, path) {
		return nil, omittedError(path)
	}
	if !ok {
		return nil, fmt.Errorf("the package has no %s: %w", path, fs.ErrNotExist)
	}
	var data bytes.Buffer
	data.Grow(int(file.Size)) // which loading has verified
	if err := verify(fsys, file, &data); err != nil {
		return nil, err
	}
	return data.Bytes(), nil
}

func load(visit visitor) (*Package, error) {
	p := &Package{visit: visit}
	err := visit(func(fsys fs.FS) (err error) {
		fsys = packageRoot(fsys)
		p.manifest, err = readManifest(fsys)
		if err != nil {
			return err
		}
		if err := verifyAll(fsys, p.manifest.Files); err != nil {
			return err
		}
		return p.loadWorld(fsys)
	})
	if err != nil {
		return nil, err
	}
	return p, nil
}

func (p *Package) loadWorld(fsys fs.FS) error {
	data, err := p.read(fsys, WorldFile)
	if err != nil {
		return err
	}
	p.world, err = weather.Load(data)
	if err != nil {
		return fmt.Errorf("%s: %w", WorldFile, err)
	}
	for _, asset := range p.world.Assets() {
		if !p.manifest.lists(asset) && !slices.Contains(p.manifest.Omitted, asset) {
			return fmt.Errorf("%s names %s, which is not in the package; %s", WorldFile, asset, remedy)
		}
	}
	read := func(path string) ([]byte, error) { return p.read(fsys, path) }
	options, err := scenefile.Maps{}.Options(p.world.Document().Places, p.manifest.lists, read)
	if err != nil {
		return err
	}
	p.world, err = p.world.With(append(options, weather.WithAssets(p.ReadFile))...)
	return err
}

func readManifest(fsys fs.FS) (Manifest, error) {
	var data bytes.Buffer
	_, err := copyFile(&data, fsys, ManifestFile, maxManifestBytes+1)
	if errors.Is(err, fs.ErrNotExist) {
		return Manifest{}, fmt.Errorf(`%w: it has no %s; make one with "squall publish"`, ErrNotPackage, ManifestFile)
	} else if err != nil {
		return Manifest{}, unreadable(ManifestFile, err)
	}
	return ParseManifest(data.Bytes())
}

// packageRoot steps into the one folder that wraps a package which was embedded, or zipped by hand.
func packageRoot(fsys fs.FS) fs.FS {
	if _, err := fs.Stat(fsys, ManifestFile); !errors.Is(err, fs.ErrNotExist) {
		return fsys
	}
	entries, _ := fs.ReadDir(fsys, ".") // if this fails, so does reading the manifest
	entries = slices.DeleteFunc(entries, func(e fs.DirEntry) bool { return e.Name() == "__MACOSX" || e.Name() == ".DS_Store" })
	if len(entries) == 1 && entries[0].IsDir() {
		if inner, err := fs.Sub(fsys, entries[0].Name()); err == nil {
			return inner
		}
	}
	return fsys
}

func visitPath(path string, use func(fs.FS) error) error {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return withoutPath(err)
	case info.IsDir():
		return visitFolder(path, use)
	case info.Name() == ManifestFile:
		return visitFolder(filepath.Dir(path), use)
	case !info.Mode().IsRegular():
		return fmt.Errorf("%w: it is neither a folder nor a zip", ErrNotPackage)
	}
	return visitZip(path, info.Size(), use)
}

func visitFolder(path string, use func(fs.FS) error) error {
	root, err := os.OpenRoot(path)
	if err != nil {
		return withoutPath(err)
	}
	defer func() { _ = root.Close() }()
	return use(root.FS())
}

func visitZip(path string, size int64, use func(fs.FS) error) error {
	file, err := os.Open(path)
	if err != nil {
		return withoutPath(err)
	}
	defer func() { _ = file.Close() }()
	archive, err := zip.NewReader(file, size)
	if err == nil {
		return use(archive)
	}
	if start, _ := io.ReadAll(io.NewSectionReader(file, 0, 2)); string(start) != "PK" {
		return fmt.Errorf("%w: it is neither a folder nor a zip", ErrNotPackage)
	}
	return fmt.Errorf("the zip is damaged or cut short; %s", remedy)
}

// withoutPath drops the path from a file error, where the message already names the file.
func withoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
