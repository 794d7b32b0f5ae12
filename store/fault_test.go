package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/squall/squall/internal/base/atomicfile"
	"github.com/squall/squall/internal/tests/testkit"
)

// tearWrites subjects bbolt's own writes to injected faults, through the hook that it keeps for
// its tests. A write that fails leaves its first bytes behind.
func tearWrites(s *Store) {
	field := reflect.ValueOf(s.file.db).Elem().FieldByName("ops").FieldByName("writeAt")
	writeAt := (*func([]byte, int64) (int, error))(field.Addr().UnsafePointer())
	write := *writeAt
	*writeAt = func(data []byte, at int64) (int, error) {
		if err := atomicfile.Fault(); err != nil {
			n, _ := write(data[:16], at)
			return n, err
		}
		return write(data, at)
	}
}

// eachFault runs a test with each of its disk operations failing in turn, and then with none.
func eachFault(t *testing.T, test func(inject func(action func() error) error)) {
	n := 0
	for reached := true; reached; {
		n++
		test(func(action func() error) (err error) {
			reached = atomicfile.FailAt(n, func() { err = action() })
			return err
		})
	}
	t.Log(n-1, "faults")
	if n < 3 {
		t.Error("hardly any fault was injected")
	}
}

func wantNoDrafts(t *testing.T, folder string) {
	t.Helper()
	if names := strings.Join(namesIn(t, folder), " "); strings.Contains(names, "draft") {
		t.Errorf("left behind: %s", names)
	}
}

func TestAFaultLeavesTheOldStateOrTheNew(t *testing.T) {
	project, _, before := furnished(t)
	for name, action := range map[string]func(*Store) error{
		"edit":    func(s *Store) error { return edit(s, 99) },
		"undo":    func(s *Store) error { return s.Jump(59, nil) },
		"save":    (*Store).Save,
		"compact": (*Store).Compact,
		"note":    func(s *Store) error { return s.SetNote("view", []byte("moved")) },
		"release": func(s *Store) error { _, err := s.AddRelease("second", s.Status().Current); return err },
		"close":   func(s *Store) error { s.changed = true; return s.Close() },
		"import": func(s *Store) error {
			b, err := s.PutAsset([]byte("scene"))
			if err != nil {
				return err
			}
			return s.Commit("Import", State{world(99), map[string]Blob{"new.glb": b}})
		},
	} {
		t.Run(name, func(t *testing.T) {
			start := func() (*Store, string) {
				path := tempPath(t)
				writeFile(t, path, project)
				return open(t, path, ReadWrite), path
			}
			s, path := start()
			testkit.OK(t, errors.Join(action(s), s.Close()))
			after := lookAt(t, path)

			eachFault(t, func(inject func(func() error) error) {
				s, path := start()
				tearWrites(s)
				err := inject(func() error { return action(s) })
				if err != nil {
					wantError(t, err, atomicfile.ErrInjected, path)
				}
				inDoubt := s.stopped != nil
				if inDoubt {
					wantError(t, edit(s, 98), atomicfile.ErrInjected, "Save As")
					testkit.OK(t, s.SaveAs(tempPath(t), false))
					wantWorlds(t, s, 60, 60)
				}
				testkit.OK(t, s.Close())
				checkIntegrity(t, path)
				wantNoDrafts(t, filepath.Dir(path))
				switch got := lookAt(t, path); {
				case err == nil:
					testkit.Equal(t, got, after)
				case !inDoubt || !cmp.Equal(got, after):
					testkit.Equal(t, got, before)
				}
			})
		})
	}
}

func TestAFailedEditCanBeMadeAgain(t *testing.T) {
	s, _ := create(t)
	tearWrites(s)
	atomicfile.FailAt(2, func() { wantError(t, edit(s, 1), atomicfile.ErrInjected, "") })
	wantWorlds(t, s, 0, 0)
	testkit.OK(t, edit(s, 1))
	wantWorlds(t, reopen(t, s, ReadOnly), 1, 0)
}

func TestAFaultNeverLeavesHalfAFile(t *testing.T) {
	project, _, _ := furnished(t)
	source := tempPath(t)
	writeFile(t, source, project)
	for name, write := range map[string]func(path string) error{
		"create": func(path string) error {
			s, err := Create(path, world(60), map[string][]byte{"level.glb": noise(1, 1000)})
			if err == nil {
				err = s.file.close()
			}
			return err
		},
		"save as": func(path string) error {
			s := open(t, source, ReadOnly)
			return errors.Join(s.SaveAs(path, false), s.file.close())
		},
		"rescue": func(path string) error { _, err := Rescue(source, path); return err },
	} {
		t.Run(name, func(t *testing.T) {
			eachFault(t, func(inject func(func() error) error) {
				path := tempPath(t)
				err := inject(func() error { return write(path) })
				wantNoDrafts(t, filepath.Dir(path))
				if _, statErr := os.Stat(path); err == nil || !errors.Is(statErr, fs.ErrNotExist) {
					checkIntegrity(t, path)
					testkit.Equal(t, lookAt(t, path)["current level.glb"] != "", true)
				}
				wantBytes(t, source, project)
			})
		})
	}
}
