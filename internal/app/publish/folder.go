package publish

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/squall/squall/internal/base/atomicfile"
)

// maxKept bounds the other people's files and folders that publishing carries along.
const maxKept = 20_000

// writeFolder builds the whole result beside the target, and then puts it in place in one step.
func (p *Package) writeFolder(target string) error {
	if resolved, err := filepath.EvalSymlinks(target); err == nil {
		target = resolved
	}
	old, err := p.takeInventory(target)
	if err != nil {
		return err
	}
	draft := filepath.Join(filepath.Dir(target), ".squall-draft-"+rand.Text()[:10])
	if err := os.Mkdir(draft, 0o777); err != nil {
		return atomicfile.Explain(target, err)
	}
	defer func() { _ = os.RemoveAll(draft) }() // everything in it is also in the target, or is replaced
	for _, f := range p.files {
		if err := create(filepath.Join(draft, f.Path), bytes.NewReader(f.Data)); err != nil {
			return inTarget(err, draft, target)
		}
	}
	if old == nil {
		return atomicfile.Rename(draft, target)
	}
	if err := linkAll(target, draft, old.kept); err != nil {
		return inTarget(err, draft, target)
	}
	if err := exchange(draft, target); err != nil {
		return err
	}
	// The new package is in place. But a shell or a server may have the old folder open, and it has
	// its own permissions, so it is updated under the draft's name and swapped back. If that fails, the new folder stays.
	if p.refresh(draft, target, old.stale) == nil {
		_ = exchange(draft, target)
	}
	return nil
}

// inventory sorts what a folder already holds. Paths are relative, with folders before their contents.
type inventory struct {
	stale []string // written by an earlier publishing
	kept  []string // everything else
}

// takeInventory sorts what the target holds, and returns nil if it does not exist.
func (p *Package) takeInventory(target string) (*inventory, error) {
	info, err := os.Stat(target)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, atomicfile.Explain(target, err)
	}
	if !info.IsDir() {
		return nil, fmt.Errorf("%s is a file; name a folder, or a file that ends in .zip", target)
	}
	folder := os.DirFS(target)
	listed := listedFiles(folder)
	listedFolders, newFiles, newFolders := map[string]bool{}, map[string]bool{}, map[string]bool{}
	for name := range listed {
		markFolders(listedFolders, name)
	}
	for _, f := range p.files {
		newFiles[strings.ToLower(f.Path)] = true
		markFolders(newFolders, f.Path)
	}
	// isStale reports whether an earlier publishing wrote an entry, and it may now be replaced or removed.
	isStale := func(name string, entry fs.DirEntry) bool {
		key := strings.ToLower(name)
		if entry.IsDir() {
			return listedFolders[key] && !newFiles[key]
		}
		file, wasListed := listed[name]
		return wasListed && entry.Type().IsRegular() && (newFiles[key] || isUnchanged(folder, file))
	}
	var found inventory
	err = fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return fmt.Errorf("cannot publish to %s: %w; choose a folder of its own", target, err)
		}
		if name == "." {
			return nil
		}
		key := strings.ToLower(name)
		switch {
		case isStale(name, entry):
			found.stale = append(found.stale, name)
		case newFiles[key], newFolders[key] && !entry.IsDir():
			return fmt.Errorf("%s is in the way, and Squall did not publish it; move it, or choose another folder", filepath.Join(target, name))
		case len(found.kept) == maxKept:
			return fmt.Errorf("%s holds more than %d other files; choose a folder of its own", target, maxKept)
		default:
			found.kept = append(found.kept, name)
		}
		return nil
	})
	return &found, err
}

func markFolders(folders map[string]bool, file string) {
	for name := path.Dir(file); name != "."; name = path.Dir(name) {
		folders[strings.ToLower(name)] = true
	}
}

// refresh makes the old folder hold the package that is in current.
func (p *Package) refresh(old, current string, stale []string) error {
	for _, name := range slices.Backward(stale) {
		// A folder stays if it holds other files. A file that stays makes linkAll fail, if it matters.
		_ = os.Remove(filepath.Join(old, name))
	}
	var names []string
	for _, f := range p.files {
		names = append(names, f.Path)
	}
	return linkAll(current, old, names)
}

// linkAll gives the named files of one folder the same names in another, by hard links where the disk has them.
func linkAll(from, to string, names []string) error {
	for _, name := range names {
		if err := linkOrCopy(filepath.Join(from, name), filepath.Join(to, name)); err != nil {
			return err
		}
	}
	return nil
}

func linkOrCopy(from, to string) error {
	info, err := os.Lstat(from)
	if err != nil {
		return atomicfile.Explain(to, err)
	}
	if err := os.MkdirAll(filepath.Dir(to), 0o777); err != nil {
		return atomicfile.Explain(to, err)
	}
	if info.IsDir() {
		return atomicfile.Explain(to, os.MkdirAll(to, info.Mode().Perm()|0o700))
	}
	if info.Mode()&fs.ModeSymlink != 0 {
		return atomicfile.Explain(to, copySymlink(from, to))
	}
	err = os.Link(from, to)
	if err != nil && info.Mode().IsRegular() {
		return copyFile(from, to)
	}
	return atomicfile.Explain(to, err)
}

func copySymlink(from, to string) error {
	link, err := os.Readlink(from)
	if err != nil {
		return err
	}
	return os.Symlink(link, to)
}

func copyFile(from, to string) error {
	file, err := os.Open(from)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	return create(to, file)
}

func create(name string, content io.Reader) error {
	if err := os.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return atomicfile.Explain(name, err)
	}
	return atomicfile.Write(name, func(w io.Writer) error {
		_, err := io.Copy(w, content)
		return err
	})
}

// inTarget rewords an error to name the target, since the draft means nothing to the author.
func inTarget(err error, draft, target string) error {
	return reworded{strings.ReplaceAll(err.Error(), draft, target), err}
}

type reworded struct {
	text  string
	cause error
}

func (e reworded) Error() string { return e.text }
func (e reworded) Unwrap() error { return e.cause }
