package store

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"

	"github.com/squall/squall/internal/tests/testkit"
)

func foreignDatabase(t *testing.T, pageSize int) []byte {
	path := tempPath(t)
	db := testkit.Must(bolt.Open(path, 0o666, &bolt.Options{PageSize: pageSize}))
	testkit.OK(t, db.Update(func(tx *bolt.Tx) error {
		return testkit.Must(tx.CreateBucket([]byte("users"))).Put([]byte("name"), []byte("value"))
	}))
	testkit.OK(t, db.Close())
	return testkit.Must(os.ReadFile(path))
}

func tooNew(t *testing.T) []byte {
	path := tempPath(t)
	s := testkit.Must(Create(path, world(0), nil))
	testkit.OK(t, s.change(func(w *writer, _ *head) error {
		w.put(formatKey, encode(currentFormat()+1))
		return nil
	}))
	testkit.OK(t, s.Close())
	return testkit.Must(os.ReadFile(path))
}

func TestEachBadFileHasItsMessageAndIsLeftAlone(t *testing.T) {
	project, _, _ := furnished(t)
	for name, test := range map[string]struct {
		data []byte
		want error
		text string
	}{
		"empty":         {nil, ErrEmpty, "copy the project again"},
		"document":      {[]byte(`{"format": 1}`), ErrForeign, "squall import"},
		"noise":         {noise(1, 100_000), ErrForeign, "squall new"},
		"zeros":         {make([]byte, 100_000), ErrForeign, "squall new"},
		"database":      {foreignDatabase(t, 4096), ErrForeign, "squall new"},
		"wide database": {foreignDatabase(t, 16384), ErrForeign, "squall new"},
		"too new":       {tooNew(t), ErrTooNew, "update Squall"},
		"cut short":     {project[:100], ErrDamaged, "cut short"},
		"no headers":    {append(make([]byte, 8192), project[8192:]...), ErrDamaged, "squall recover"},
	} {
		t.Run(name, func(t *testing.T) {
			path := tempPath(t)
			writeFile(t, path, test.data)
			for _, mode := range []Mode{ReadOnly, ReadWrite} {
				_, err := Open(path, mode)
				wantError(t, err, test.want, test.text)
				wantError(t, err, test.want, path)
			}
			if !errors.Is(test.want, ErrDamaged) {
				_, err := Rescue(path, path+"2")
				wantError(t, err, test.want, path)
			}
			wantBytes(t, path, test.data)
			testkit.Equal(t, namesIn(t, filepath.Dir(path)), []string{"harbour.squall"})
		})
	}
}

func TestAMissingFileIsNotCreated(t *testing.T) {
	path := tempPath(t)
	_, err := Open(path, ReadWrite)
	wantError(t, err, ErrMissing, "squall new")
	testkit.Equal(t, namesIn(t, filepath.Dir(path)), nil)
	_, err = Open(filepath.Dir(path), ReadWrite)
	wantError(t, err, ErrForeign, "folder")
}

func TestAReadOnlyFileCanBeReadAndSavedElsewhere(t *testing.T) {
	project, _, want := furnished(t)
	path := tempPath(t)
	testkit.OK(t, os.WriteFile(path, project, 0o444))
	_, err := Open(path, ReadWrite)
	wantError(t, err, ErrReadOnly, "make it writable")

	s := open(t, path, ReadOnly)
	testkit.Equal(t, testkit.Must(look(s)), want)
	wantError(t, edit(s, 1), ErrReadOnly, "Save As")
	testkit.OK(t, s.SaveAs(tempPath(t), false))
	testkit.OK(t, edit(s, 1))
	wantBytes(t, path, project)
}

func TestOpeningAndReadingChangeNothing(t *testing.T) {
	project, _, _ := furnished(t)
	path := tempPath(t)
	writeFile(t, path, project)
	s := open(t, path, ReadWrite)
	testkit.Must(look(s))
	testkit.OK(t, errors.Join(edit(s, 60), s.SetNote("view", testkit.Must(s.Note("view"))), s.Verify(), s.Close()))
	wantBytes(t, path, project)
	testkit.Equal(t, namesIn(t, filepath.Dir(path)), []string{"harbour.squall"})
}

func TestAProjectThatIsOpenElsewhereIsReported(t *testing.T) {
	s, path := create(t)
	testkit.OK(t, s.Compact()) // The lock must move to the new file.
	_, err := Open(path, ReadOnly)
	wantError(t, err, ErrLocked, "close it there")
	reopen(t, s, ReadOnly)
	open(t, path, ReadOnly)
	_, err = Open(path, ReadWrite)
	wantError(t, err, ErrLocked, path)
}

func TestAFileThatGoesIsNoticedAndSaveAsKeepsTheWork(t *testing.T) {
	other := foreignDatabase(t, 4096)
	for name, remove := range map[string]func(path string) error{
		"deleted":     os.Remove,
		"moved":       func(path string) error { return os.Rename(path, path+".old") },
		"replaced":    func(path string) error { return errors.Join(os.Remove(path), os.WriteFile(path, other, 0o666)) },
		"overwritten": func(path string) error { return os.WriteFile(path, other, 0o666) },
		"truncated":   func(path string) error { return os.Truncate(path, 0) },
	} {
		t.Run(name, func(t *testing.T) {
			s, path := create(t)
			furnish(t, s)
			testkit.OK(t, remove(path))
			left, _ := os.ReadFile(path)
			wantError(t, edit(s, 99), ErrGone, "Save As")
			wantError(t, s.Save(), ErrGone, path)
			wantWorlds(t, s, 60, 50)
			if left != nil {
				wantBytes(t, path, left)
			}

			testkit.OK(t, s.SaveAs(tempPath(t), false))
			wantWorlds(t, s, 60, 60)
			testkit.Must(look(s))
			testkit.OK(t, s.Jump(1, nil))
			wantWorlds(t, s, 1, 60)
		})
	}
}
