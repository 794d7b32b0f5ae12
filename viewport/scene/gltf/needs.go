package gltf

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/squall/squall/internal/base/textfile"
)

// Needs is what a file asks of a reader and of the disk.
type Needs struct {
	// Extensions lists those that it requires.
	Extensions []string
	// Files holds the buffers and images that are files of their own, by their URIs as written.
	Files map[string]NeededFile
	// JSON and Binary are the file's two parts. Only a GLB has the second.
	JSON, Binary []byte
}

// A NeededFile is a file that a scene names.
type NeededFile struct {
	// Path is absolute: where the file is, or where it is missing from. It is empty if the scene may not use it.
	Path string
	// Err says why [Read] could not use it.
	Err error
}

// Paths returns the sorted paths of the files that the scene may use, found or not.
func (n Needs) Paths() (paths []string) {
	for _, file := range n.Files {
		if file.Path != "" {
			paths = append(paths, file.Path)
		}
	}
	slices.Sort(paths)
	return slices.Compact(paths)
}

// ReadNeeds finds the files that [Read] would open for the same path and data, and opens none of them.
// It checks little, so prefer Read's error for a file that is broken.
func ReadNeeds(path string, data []byte, allowOutside bool) (needs Needs, err error) {
	text := data
	if bytes.HasPrefix(data, []byte(glbMagic)) {
		text, needs.Binary, err = splitGLB(data)
		if err != nil {
			return Needs{}, err
		}
	}
	needs.JSON = bytes.TrimRight(textfile.UTF8(text), "\x00\x1a")
	if bytes.Count(needs.JSON, []byte(",")) > maxJSONValues {
		return Needs{}, errors.New("the JSON has too many values")
	}
	var doc struct {
		ExtensionsRequired []string
		Buffers, Images    []struct{ URI string }
	}
	if err := json.Unmarshal(needs.JSON, &doc); err != nil {
		return Needs{}, brokenf("%v", err)
	}
	needs.Extensions = doc.ExtensionsRequired
	needs.Files = map[string]NeededFile{}
	for _, entry := range slices.Concat(doc.Buffers, doc.Images) {
		if _, seen := needs.Files[entry.URI]; !seen && entry.URI != "" && !strings.HasPrefix(entry.URI, "data:") {
			needs.Files[entry.URI] = findNeeded(path, entry.URI, allowOutside)
		}
	}
	return needs, nil
}

// findNeeded follows a URI as a reader does, but stops short of reading the file.
func findNeeded(path, uri string, allowOutside bool) (file NeededFile) {
	r := newReader(context.Background(), path, Options{AllowOutside: allowOutside})
	r.open = func(name string) ([]byte, error) {
		found, err := r.locate(name)
		if err == nil || file.Path == "" { // Of two spellings that are both missing, keep the first.
			file.Path = found
		}
		if err != nil {
			return nil, err
		}
		if info, err := os.Stat(found); err != nil || !info.Mode().IsRegular() {
			return nil, errNotAFile
		}
		return nil, nil
	}
	_, file.Err = r.fetch(uri)
	return file
}
