package atomicfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
)

// onlyFile returns the contents of path, which must be alone in its folder.
func onlyFile(t *testing.T, path string) string {
	t.Helper()
	entries, err := os.ReadDir(filepath.Dir(path))
	testkit.OK(t, err)
	if len(entries) != 1 {
		t.Fatalf("the folder holds %v", entries)
	}
	data, err := os.ReadFile(path)
	testkit.OK(t, err)
	return string(data)
}

func TestAFaultLeavesTheOldFileOrTheNew(t *testing.T) {
	const operations = 5 // create, write, sync, rename, sync the folder
	for n := 1; n <= operations+1; n++ {
		path := filepath.Join(t.TempDir(), "world.json")
		testkit.OK(t, WriteBytes(path, []byte("old")))
		var err error
		reached := FailAt(n, func() { err = WriteBytes(path, []byte("new")) })
		if reached != (n <= operations) || reached != errors.Is(err, ErrInjected) {
			t.Errorf("fault %d: reached %t, error %v", n, reached, err)
		}
		want := "old"
		if n >= operations {
			want = "new"
		}
		if got := onlyFile(t, path); got != want {
			t.Errorf("fault %d left %q, want %q", n, got, want)
		}
	}
}

func TestCreateNeverOverwrites(t *testing.T) {
	path := filepath.Join(t.TempDir(), strings.Repeat("é", 125))
	draft, err := New(path)
	testkit.OK(t, err)
	testkit.OK(t, os.WriteFile(path, []byte("theirs"), 0o666))
	if err := draft.Create(); !errors.Is(err, fs.ErrExist) {
		t.Errorf("Create returned %v", err)
	}
	draft.Discard()
	if got := onlyFile(t, path); got != "theirs" {
		t.Errorf("the file holds %q", got)
	}
}

func TestALinkIsWrittenThrough(t *testing.T) {
	target, link := filepath.Join(t.TempDir(), "target"), filepath.Join(t.TempDir(), "link")
	testkit.OK(t, os.WriteFile(target, []byte("old"), 0o600))
	if err := os.Symlink(target, link); err != nil {
		t.Skip(err)
	}
	testkit.OK(t, WriteBytes(link, []byte("new")))
	if got := onlyFile(t, target); got != "new" {
		t.Errorf("the link's target holds %q", got)
	}
}

func TestSweepRemovesOnlyDrafts(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.squall")
	testkit.OK(t, WriteBytes(path, []byte("kept")))
	draft, err := New(path)
	testkit.OK(t, err)
	testkit.OK(t, draft.file.Close())
	Sweep(path)
	if got := onlyFile(t, path); got != "kept" {
		t.Errorf("the file holds %q", got)
	}
}

func TestAFullDiskIsNamed(t *testing.T) {
	for _, cause := range []error{
		&fs.PathError{Op: "write", Path: ".draft", Err: syscall.ENOSPC},
		fmt.Errorf("file resize error: %s", syscall.EDQUOT.Error()),
	} {
		if err := Explain("a.squall", cause); !errors.Is(err, ErrDiskFull) || !strings.Contains(err.Error(), "a.squall") {
			t.Errorf("%v is explained as %v", cause, err)
		}
	}
}
