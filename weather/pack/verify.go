package pack

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
)

// maxReported is how many bad files one error names.
const maxReported = 20

func verifyAll(fsys fs.FS, files []File) error {
	var failures []error
	for _, file := range files {
		if err := verify(fsys, file, io.Discard); err != nil {
			if len(failures) == maxReported {
				return errors.Join(append(failures, errors.New("and more"))...)
			}
			failures = append(failures, err)
		}
	}
	return errors.Join(failures...)
}

// verify copies a file to w, and fails unless it is the one that the manifest describes.
func verify(fsys fs.FS, file File, w io.Writer) error {
	hash := sha256.New()
	size, err := copyFile(io.MultiWriter(hash, w), fsys, file.Path, file.Size+1)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("%s is missing; %s", file.Path, remedy)
	case err != nil:
		return unreadable(file.Path, err)
	case size == file.Size && hex.EncodeToString(hash.Sum(nil)) == file.SHA256:
		return nil
	case size > file.Size && onlyLineEndingsDiffer(fsys, file):
		return fmt.Errorf(`%s has had its line endings changed, as Git does on Windows; put "* -text" in a .gitattributes beside it, then %s`, file.Path, remedy)
	}
	return fmt.Errorf("%s has changed since it was published; %s", file.Path, remedy)
}

func onlyLineEndingsDiffer(fsys fs.FS, file File) bool {
	var text bytes.Buffer
	_, err := copyFile(&text, fsys, file.Path, min(2*file.Size, maxWorldBytes))
	sum := sha256.Sum256(bytes.ReplaceAll(text.Bytes(), []byte("\r\n"), []byte("\n")))
	return err == nil && hex.EncodeToString(sum[:]) == file.SHA256
}

// copyFile copies at most limit bytes, whatever size a zip claims.
func copyFile(w io.Writer, fsys fs.FS, path string, limit int64) (int64, error) {
	info, err := fs.Stat(fsys, path)
	if err != nil {
		return 0, err
	}
	if !info.Mode().IsRegular() { // opening a named pipe would wait for ever
		return 0, errors.New("it is not an ordinary file")
	}
	file, err := fsys.Open(path)
	if err != nil {
		return 0, err
	}
	defer func() { _ = file.Close() }()
	return io.Copy(w, io.LimitReader(file, limit))
}

func unreadable(path string, err error) error {
	return fmt.Errorf("%s cannot be read (%w); %s", path, withoutPath(err), remedy)
}
