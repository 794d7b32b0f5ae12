package room

import (
	"bytes"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"
	"testing/synctest"
	"time"

	"github.com/squall/squall/internal/app/room/internal/storage"
	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/internal/tests/testkit"
)

func TestADamagedOrBusyFileIsExplained(t *testing.T) {
	t.Parallel()
	path := filepath.Join(t.TempDir(), "test.room")
	open := func() error {
		h, err := Open(t.Context(), Config{File: path, Token: testToken, First: quay("clear")})
		if err == nil {
			err = h.Close()
		}
		return err
	}
	h := startHost(t, Config{File: path})
	testkit.WantError(t, open(), "in use by another host")
	h.stop()
	sound := testkit.Must(os.ReadFile(path))
	for _, damaged := range [][]byte{
		{},
		[]byte("notes about a room"),
		sound[:3*os.Getpagesize()],
		bytes.ReplaceAll(sound, []byte(`"revision"`), []byte(`"revisiom"`)),
		bytes.ReplaceAll(sound, []byte(`"fogDensity"`), []byte(`"fogDensitz"`)),
	} {
		testkit.OK(t, os.WriteFile(path, damaged, 0o600))
		testkit.WantError(t, open(), "damaged")
		if !bytes.Equal(testkit.Must(os.ReadFile(path)), damaged) {
			t.Error("the damaged file was changed")
		}
	}
}

// checkStore holds a store to its contract. age makes two hours pass for its files.
func checkStore(t *testing.T, s storage.Store, age func()) {
	ctx := t.Context()
	swap := func(version int64, needs ...string) error {
		return s.Swap(ctx, storage.Record{Version: version, Data: []byte{byte(version)}}, needs)
	}
	testkit.OK(t, errors.Join(s.Put(ctx, "needed", []byte("a")), s.Put(ctx, "old", nil), swap(1, "needed", "old", "old")))
	if stale, lacking := swap(1), swap(2, "needed", "absent"); !errors.Is(stale, storage.ErrMoved) || !errors.Is(lacking, storage.ErrMissing) {
		t.Errorf("a stale swap gave %v, and one that lacks a file %v", stale, lacking)
	}
	age()
	testkit.OK(t, errors.Join(s.Put(ctx, "uploaded", []byte("b")), swap(2, "needed")))
	if missing := testkit.Must(s.Missing(ctx, []string{"needed", "old", "uploaded"})); !slices.Equal(missing, []string{"old"}) {
		t.Errorf("the sweep removed %v", missing)
	}
	if record := testkit.Must(s.Load(ctx)); record.Version != 2 || record.Data[0] != 2 || string(testkit.Must(s.Get(ctx, "needed"))) != "a" {
		t.Errorf("the record is %v", record)
	}
	testkit.OK(t, s.Close())
}

func TestTheFileStore(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		checkStore(t, testkit.Must(storage.OpenFile(filepath.Join(t.TempDir(), "test.room"))), func() { time.Sleep(2 * time.Hour) })
	})
}

func TestAHostThatIsOutOfTouchSendsViewersAway(t *testing.T) {
	t.Parallel()
	h := startHost(t, Config{})
	next := openStream(t, h.url+wire.StreamPath)
	next()
	h.Host.stop() // it hears no more from its store
	h.running.Wait()
	wantReply(t, 503, "lost its database", "GET", h.url+healthPath, "")
	wantReply(t, 200, "clear", "GET", h.url+"/room/state", "")

	c := *h.clock.Load()
	c.confirmed = c.confirmed.Add(-grace)
	h.clock.Store(&c)
	testkit.Eventually(t, "the stream ends", func() bool { return next() == "" })
	wantReply(t, 503, "lost its database", "GET", h.url+wire.StreamPath, "")
}

func TestTheHostsClockFollowsTheStoreButNotItsDelays(t *testing.T) {
	start := time.Now()
	after := func(ms int) time.Time { return start.Add(time.Duration(ms) * time.Millisecond) }
	var c *hostClock
	for _, step := range []struct {
		asked, answered, stored int // in milliseconds
		want                    float64
	}{
		{0, 0, 100_000, 100},
		{1000, 1800, 101_100, 101.8}, // a slow answer
		{2000, 2000, 500_000, 500},
		{3000, 3000, 400_000, 400},
	} {
		c = c.corrected(storage.Report{Time: time.UnixMilli(int64(step.stored)), Asked: after(step.asked), Answered: after(step.answered)})
		if got := c.read(after(step.answered)); math.Abs(got-step.want) > 1e-6 {
			t.Errorf("after %+v the time is %v", step, got)
		}
	}
}
