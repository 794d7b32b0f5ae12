package store

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	bolt "go.etcd.io/bbolt"
)

func foreignDatabase(t *testing.T, pageSize int) []byte {
	path := tempPath(t)
	db := must(bolt.Open(path, 0o666, &bolt.Options{PageSize: pageSize}))(t)
	ok(t, db.Update(func(tx *bolt.Tx) error {
		return must(tx.CreateBucket([]byte("users")))(t).Put([]byte("name"), []byte("value"))
	}))
	ok(t, db.Close())
	return must(os.ReadFile(path))(t)
}

func tooNew(t *testing.T) []byte {
	path := tempPath(t)
	s := must(Create(path, world(0), nil))(t)
	ok(t, s.change(func(w *writer, _ *head) error {
		w.put(formatKey, encode(currentFormat()+1))
		return nil
	}))
	ok(t, s.Close())
	return must(os.ReadFile(path))(t)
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
			equal(t, namesIn(t, filepath.Dir(path)), []string{"harbour.squall"})
		})
	}
}

func TestAMissingFileIsNotCreated(t *testing.T) {
	path := tempPath(t)
	_, err := Open(path, ReadWrite)
	wantError(t, err, ErrMissing, "squall new")
	equal(t, namesIn(t, filepath.Dir(path)), nil)
	_, err = Open(filepath.Dir(path), ReadWrite)
	wantError(t, err, ErrForeign, "folder")
}

func TestAReadOnlyFileCanBeReadAndSavedElsewhere(t *testing.T) {
	project, _, want := furnished(t)
	path := tempPath(t)
	ok(t, os.WriteFile(path, project, 0o444))
	_, err := Open(path, ReadWrite)
	wantError(t, err, ErrReadOnly, "make it writable")

	s := open(t, path, ReadOnly)
	equal(t, must(look(s))(t), want)
	wantError(t, edit(s, 1), ErrReadOnly, "Save As")
	ok(t, s.SaveAs(tempPath(t), false))
	ok(t, edit(s, 1))
	wantBytes(t, path, project)
}

func TestOpeningAndReadingChangeNothing(t *testing.T) {
	project, _, _ := furnished(t)
	path := tempPath(t)
	writeFile(t, path, project)
	s := open(t, path, ReadWrite)
	must(look(s))(t)
	ok(t, errors.Join(edit(s, 60), s.SetNote("view", must(s.Note("view"))(t)), s.Verify(), s.Close()))
	wantBytes(t, path, project)
	equal(t, namesIn(t, filepath.Dir(path)), []string{"harbour.squall"})
}

func TestAProjectThatIsOpenElsewhereIsReported(t *testing.T) {
	s, path := create(t)
	ok(t, s.Compact()) // The lock must move to the new file.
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
			ok(t, remove(path))
			left, _ := os.ReadFile(path)
			wantError(t, edit(s, 99), ErrGone, "Save As")
			wantError(t, s.Save(), ErrGone, path)
			wantWorlds(t, s, 60, 50)
			if left != nil {
				wantBytes(t, path, left)
			}

			ok(t, s.SaveAs(tempPath(t), false))
			wantWorlds(t, s, 60, 60)
			must(look(s))(t)
			ok(t, s.Jump(1, nil))
			wantWorlds(t, s, 1, 60)
		})
	}
}
