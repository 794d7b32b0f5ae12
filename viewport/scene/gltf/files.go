package gltf

import (
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"golang.org/x/text/unicode/norm"
)

var (
	// A scheme has two letters or more, which tells it from a drive.
	remoteURI    = regexp.MustCompile(`^([A-Za-z][A-Za-z0-9+.-]+:)?//`)
	driveLetter  = regexp.MustCompile(`^/?[A-Za-z]:/`)
	errNetwork   = errors.New("it is on the network, which a scene may not use: save it beside the scene")
	errNotThere  = errors.New("there is no such file")
	errNotAFile  = errors.New("it is not an ordinary file")
	errBadBase64 = brokenf("its embedded data is not base64")
)

// fetch returns what a buffer's or an image's URI names.
func (r *reader) fetch(uri string) ([]byte, error) {
	if isEmbedded(uri) {
		_, text, _ := strings.Cut(uri, ";base64,")
		data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(text, "="))
		if err != nil || text == "" {
			return nil, errBadBase64
		}
		return data, nil
	}
	data, err := r.fetchFile(unescaped(uri))
	if errors.Is(err, errNotThere) && unescaped(uri) != uri {
		// Some exporters escape nothing, so that a % is just a %.
		return r.fetchFile(uri)
	}
	return data, err
}

func isEmbedded(uri string) bool { return strings.HasPrefix(uri, "data:") }

func unescaped(uri string) string {
	if name, err := url.PathUnescape(uri); err == nil {
		return name
	}
	return uri
}

// describe names an entry of the buffers or the images, with its file if it has one.
func describe(list string, index whole, uri string) string {
	if uri == "" || isEmbedded(uri) {
		return fmt.Sprintf("%s[%d]", list, index)
	}
	return fmt.Sprintf("%s[%d] %.300q", list, index, unescaped(uri))
}

func (r *reader) fetchFile(name string) ([]byte, error) {
	name = strings.ReplaceAll(name, `\`, "/")
	if strings.HasPrefix(name, "file:///") {
		name = strings.TrimPrefix(name, "file://")
	}
	if remoteURI.MatchString(name) {
		return nil, errNetwork
	}
	if err := r.ctx.Err(); err != nil {
		return nil, err
	}
	data, err := r.open(name)
	if err != nil {
		return nil, err
	}
	return data, refuseLFSPointer(data)
}

// openAsset reads a file from among a world's own.
func (r *reader) openAsset(name string, read func(string) ([]byte, error)) ([]byte, error) {
	asset := path.Join(path.Dir(r.file), name)
	if path.IsAbs(name) || driveLetter.MatchString(name) || !fs.ValidPath(asset) {
		return nil, ErrOutside
	}
	data, err := read(asset)
	if err != nil {
		return nil, plainFileError(err)
	}
	return data, r.spend(int64(len(data)))
}

func (r *reader) openOnDisk(name string) ([]byte, error) {
	path, err := r.locate(name)
	if err != nil {
		return nil, err
	}
	r.result.Files = append(r.result.Files, path)
	return r.readWhole(path)
}

// locate returns the real path of a file that the scene names. For a file that is
// missing, it returns the path where it should be as well as the error.
func (r *reader) locate(name string) (string, error) {
	folder, err := filepath.Abs(filepath.Dir(r.file))
	if err != nil {
		return "", err
	}
	path := filepath.Join(folder, name)
	if driveLetter.MatchString(name) {
		path = filepath.Clean(strings.TrimPrefix(name, "/"))
	} else if strings.HasPrefix(name, "/") {
		path = filepath.Clean(name)
	}
	if !r.mayUse(folder, path) {
		return "", ErrOutside
	}
	// A link inside the folder may still lead out of it.
	resolved, err := filepath.EvalSymlinks(asOnDisk(path))
	if err != nil {
		return path, plainFileError(err)
	}
	folder, err = filepath.EvalSymlinks(folder)
	if err != nil {
		return "", err
	}
	if !r.mayUse(folder, resolved) {
		return "", ErrOutside
	}
	return resolved, nil
}

func (r *reader) mayUse(folder, path string) bool {
	relative, err := filepath.Rel(folder, path)
	return r.options.AllowOutside || (err == nil && filepath.IsLocal(relative))
}

// asOnDisk returns the real path that differs from the given one only in letter case or
// in how accents are composed, as paths written on Windows and macOS do.
func asOnDisk(path string) string {
	parent, name := filepath.Dir(path), norm.NFC.String(filepath.Base(path))
	if _, err := os.Lstat(path); !errors.Is(err, fs.ErrNotExist) || parent == path {
		return path
	}
	parent = asOnDisk(parent)
	entries, _ := os.ReadDir(parent) // a folder that cannot be listed offers no other spelling
	for _, entry := range entries {
		if strings.EqualFold(norm.NFC.String(entry.Name()), name) {
			return filepath.Join(parent, entry.Name())
		}
	}
	return path
}

func (r *reader) readWhole(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, plainFileError(err)
	}
	if !info.Mode().IsRegular() {
		return nil, errNotAFile
	}
	if err := r.spend(info.Size()); err != nil {
		return nil, err
	}
	data, err := os.ReadFile(path)
	return data, plainFileError(err)
}

// plainFileError leaves out the path, which the caller gives as the author wrote it.
func plainFileError(err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return errNotThere
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		return pathError.Err
	}
	return err
}
