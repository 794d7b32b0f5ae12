package store

import (
	"bytes"
	"context"
	"errors"
	"os"
	"testing"

	"github.com/squall/squall/internal/base/atomicfile"
	"github.com/squall/squall/internal/tests/testkit"
)

// withLevel returns a project with an unsaved asset that takes three batches to read or write.
func withLevel(t *testing.T) (s *Store, level []byte) {
	s, _ = create(t)
	level = noise(3, (2*batchChunks+1)*chunkSize)
	b := testkit.Must(s.PutAsset(level))
	testkit.OK(t, s.Commit("Import", State{world(1), map[string]Blob{"level.glb": b}}))
	return s, level
}

// An interrupter makes an edit in the middle of a long job, whenever the job has left the lock free.
type interrupter struct {
	t       *testing.T
	store   *Store
	edits   int
	refused int // the times that the job held the lock
	editing bool
}

func (i *interrupter) interrupt() {
	if i.editing {
		return // These are the edit's own writes.
	}
	if !i.store.mu.TryLock() {
		i.refused++
		return
	}
	i.store.mu.Unlock()
	i.editing = true
	i.edits++
	testkit.OK(i.t, edit(i.store, 100+i.edits))
	i.editing = false
}

// A watchedContext calls a function whenever a job looks to see if it has been cancelled.
type watchedContext struct {
	context.Context
	checked func()
}

func (c watchedContext) Err() error {
	c.checked()
	return c.Context.Err()
}

func TestEditsGoOnDuringLongReads(t *testing.T) {
	s, level := withLevel(t)
	s = reopen(t, s, ReadWrite)
	i := &interrupter{t: t, store: s}
	ctx := watchedContext{t.Context(), i.interrupt}

	testkit.OK(t, s.VerifyContext(ctx))
	duringVerify := i.edits
	testkit.Equal(t, BlobOf(testkit.Must(s.AssetContext(ctx, BlobOf(level)))), BlobOf(level))
	if duringRead := i.edits - duringVerify; duringVerify < 3 || duringRead < 3 || i.refused > 0 {
		t.Errorf("%d edits while verifying, %d while reading, and %d refused", duringVerify, duringRead, i.refused)
	}
	wantWorlds(t, s, 100+i.edits, 0)
}

func TestLongReadsStopWhenCancelled(t *testing.T) {
	s, level := withLevel(t)
	for name, read := range map[string]func(context.Context) error{
		"verify": s.VerifyContext,
		"asset":  func(ctx context.Context) error { _, err := s.AssetContext(ctx, BlobOf(level)); return err },
	} {
		ctx, cancel := context.WithCancel(t.Context())
		checks := 0
		err := read(watchedContext{ctx, func() {
			checks++
			if checks == 2 {
				cancel()
			}
		}})
		if !errors.Is(err, context.Canceled) || checks > 3 {
			t.Errorf("%s: got %v after %d checks", name, err, checks)
		}
		cancel()
	}
}

func TestDamageFoundDuringEditsIsRepairedByTheNextOne(t *testing.T) {
	s, level := withLevel(t)
	testkit.OK(t, s.Close())
	path := s.file.path
	file := testkit.Must(os.ReadFile(path))
	testkit.Equal(t, flipIn(file, level[5*chunkSize:][:64]) > 0, true)
	writeFile(t, path, file)

	s = open(t, path, ReadWrite)
	i := &interrupter{t: t, store: s}
	wantError(t, s.VerifyContext(watchedContext{t.Context(), i.interrupt}), ErrDamaged, "level.glb")
	testkit.Equal(t, i.edits > 0, true)
	testkit.OK(t, edit(s, 2))
	testkit.Equal(t, BlobOf(testkit.Must(s.Asset(BlobOf(level)))), BlobOf(level))
	testkit.Equal(t, len(s.Status().Notices), 1)
}

// flipIn damages every copy of some bytes in a file, and returns how many there were.
func flipIn(file, marker []byte) (copies int) {
	for at := bytes.Index(file, marker); at >= 0; at = bytes.Index(file, marker) {
		file[at] ^= 1
		copies++
	}
	return copies
}

func TestEditsGoOnDuringABackup(t *testing.T) {
	s, level := withLevel(t)
	testkit.OK(t, s.SaveWithoutBackup())
	i := &interrupter{t: t, store: s}
	atomicfile.Intercept(func() error { i.interrupt(); return nil }, s.BackUpIfDue)
	if i.edits < 3 || i.refused > 0 {
		t.Errorf("%d edits were made, and %d refused", i.edits, i.refused)
	}
	wantWorlds(t, s, 100+i.edits, 1)

	checkIntegrity(t, backupPath(s.file.path))
	backup := open(t, backupPath(s.file.path), ReadOnly)
	wantWorlds(t, backup, 1, 1)
	testkit.Equal(t, BlobOf(testkit.Must(backup.Asset(BlobOf(level)))), BlobOf(level))
}

func TestACopyTakesInWhatWasDoneMeanwhile(t *testing.T) {
	for name, copyProject := range map[string]func(*Store) error{
		"compact": (*Store).Compact,
		"save as": func(s *Store) error { return s.SaveAs(tempPath(t), false) },
	} {
		t.Run(name, func(t *testing.T) {
			s, level := withLevel(t)
			sound := noise(4, 3000)
			i := &interrupter{t: t, store: s}
			interrupt := func() error {
				if i.edits == 4 && !i.editing { // By now the level is being copied.
					i.editing = true
					assets := map[string]Blob{"level.glb": BlobOf(level), "rain.wav": testkit.Must(s.PutAsset(sound))}
					testkit.OK(t, s.Commit("Import", State{world(2), assets}))
					i.editing = false
				}
				i.interrupt()
				return nil
			}
			atomicfile.Intercept(interrupt, func() { testkit.OK(t, copyProject(s)) })

			// A batch is two operations. Only the last transaction, the syncs and the rename hold the lock.
			if i.edits < 2*4 || i.refused > 5 {
				t.Errorf("%d edits were made, and %d refused", i.edits, i.refused)
			}
			s = reopen(t, s, ReadOnly)
			testkit.OK(t, s.Verify())
			testkit.Equal(t, s.Status().Current.World, world(100+i.edits))
			testkit.Equal(t, testkit.Must(s.Asset(s.Status().Current.Assets["rain.wav"])), sound)
			testkit.Equal(t, len(testkit.Must(s.History()).Steps), i.edits+2)
		})
	}
}

func TestSaveAsSparesAProjectThatIsOpenedMeanwhile(t *testing.T) {
	s, _ := create(t)
	testkit.OK(t, edit(s, 1))
	other, path := create(t)
	testkit.OK(t, other.Close())
	other = nil
	openOnce := func() error {
		if other == nil {
			other = testkit.Must(Open(path, ReadWrite))
		}
		return nil
	}
	atomicfile.Intercept(openOnce, func() {
		testkit.Equal(t, errors.Is(s.SaveAs(path, true), ErrLocked), true)
	})
	testkit.OK(t, edit(other, 2))
	wantWorlds(t, other, 2, 0)
	wantWorlds(t, s, 1, 0)
	testkit.OK(t, other.Close())
}
