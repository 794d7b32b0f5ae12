package project

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/squall/squall/internal/base/atomicfile"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/store"
	"github.com/squall/squall/weather"
)

func TestSaveLeavesTheBackupToTheBackground(t *testing.T) {
	p := village(t, 1)
	testkit.OK(t, slideOnce(p, 1))
	backup := p.Snapshot().Path + ".backup"

	// The save is one transaction, which is two operations. The backup's first is held up, and then fails.
	var operations atomic.Int32
	begun, resume := make(chan struct{}), make(chan struct{})
	holdBackup := func() error {
		if operations.Add(1) != 3 {
			return nil
		}
		close(begun)
		<-resume
		return atomicfile.ErrInjected
	}
	atomicfile.Intercept(holdBackup, func() {
		defer p.backups.Wait()
		defer close(resume)
		testkit.OK(t, p.Save())
		testkit.Equal(t, p.Snapshot().Unsaved, false)
		<-begun
		g := testkit.Must(p.Begin(p.Snapshot().Revision, "Drag"))
		testkit.OK(t, errors.Join(g.Preview(slide(2)), g.Commit(), p.Undo()))
	})
	if notices := p.Snapshot().Notices; len(notices) != 1 || !strings.Contains(notices[0], "its backup is not") {
		t.Errorf("the notices are %q", notices)
	}

	testkit.OK(t, errors.Join(slideOnce(p, 3), p.Save()))
	p.backups.Wait()
	testkit.Must(os.Stat(backup))
}

func TestASaveThatMeetsCloseIsKeptOrRefused(t *testing.T) {
	p := village(t, 1)
	path := p.Snapshot().Path
	for n := range 5 {
		testkit.OK(t, slideOnce(p, n+1))
		saved := make(chan error)
		go func() { saved <- p.Save() }()
		testkit.OK(t, p.Close())
		err := <-saved
		if err != nil && !errors.Is(err, store.ErrClosed) {
			t.Fatal(err)
		}
		p = testkit.Must(Open(path))
		testkit.Equal(t, p.Restored(), err != nil)
	}
	testkit.OK(t, p.Close())
}

func TestEditsFromAnotherGoroutineSurviveSaveAs(t *testing.T) {
	p := village(t, 1)
	var editing sync.WaitGroup
	editing.Go(func() {
		for n := range 20 {
			if err := slideOnce(p, n); err != nil {
				t.Error(err)
			}
		}
	})
	testkit.OK(t, p.SaveAs(p.Snapshot().Path+"-copy", false))
	editing.Wait()
	testkit.Equal(t, p.Snapshot().Step, 20)
	testkit.Equal(t, p.Snapshot().Saved.JSON(), p.store.Status().Saved.World)
}

func TestLoadingASceneCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancelWhileReading := func(string) ([]byte, error) {
		cancel()
		return []byte(`{"asset": {"version": "2.0"}}`), nil
	}
	level := weather.Scene{File: "level.glb", Scale: 1}
	_, err := Assets{read: cancelWhileReading}.Scene(ctx, level)
	testkit.Equal(t, errors.Is(err, context.Canceled), true)

	// Nor does a cancelled load wait for another.
	lastSceneLock <- struct{}{}
	defer func() { <-lastSceneLock }()
	_, err = Assets{}.Scene(ctx, level)
	testkit.Equal(t, errors.Is(err, context.Canceled), true)
}
