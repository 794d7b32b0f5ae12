package store

import (
	"bufio"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/squall/squall/internal/tests/testkit"
)

const (
	victimVariable = "SQUALL_TEST_VICTIM"
	victimFailed   = 3 // an exit status that a kill never gives
)

func TestMain(m *testing.M) {
	if path := os.Getenv(victimVariable); path != "" {
		fmt.Fprintln(os.Stderr, workUntilKilled(path))
		os.Exit(victimFailed)
	}
	os.Exit(m.Run())
}

// standing is where a victim's project stands. The world at each step is world(step).
type standing struct {
	revision    uint64
	step, saved int
}

// workUntilKilled prints where each action will leave the project, and then takes it.
// So each line also acknowledges the one before.
func workUntilKilled(path string) error {
	s, err := Open(path, ReadWrite)
	if err != nil {
		return err
	}
	at := standingOf(s)
	random := rand.New(rand.NewPCG(at.revision, 0))
	for name, action := "open", func() error { return nil }; ; {
		fmt.Println(name, at.revision, at.step, at.saved)
		if err := action(); err != nil {
			return err
		}
		switch roll := random.IntN(40); {
		case roll < 20 || at.step == 0:
			at.revision, at.step = at.revision+1, at.step+1
			name, action = "edit", func() error { return edit(s, at.step) }
		case roll < 30:
			at.revision, at.step = at.revision+1, at.step-1
			name, action = "undo", func() error { return s.Jump(at.step, nil) }
		case roll < 38:
			at.saved = at.step
			name, action = "save", s.Save
		case roll < 39:
			name, action = "compact", s.Compact
		default:
			name, action = "close", func() (err error) {
				err = s.Close()
				if err == nil {
					s, err = Open(path, ReadWrite)
				}
				return err
			}
		}
	}
}

func standingOf(s *Store) standing {
	status := s.Status()
	at := standing{status.Revision, status.Step, 0}
	_, saved, _ := strings.Cut(string(status.Saved.World), `"setting40": `)
	_, _ = fmt.Sscanf(saved, "%d", &at.saved) // wantWorlds checks the result.
	at.saved /= 7919 * 40
	return at
}

func killRepeatedly(t *testing.T, kills int) {
	s, path := create(t)
	testkit.OK(t, s.Close())
	random, during := rand.New(rand.NewPCG(7, 0)), map[string]int{}
	for range kills {
		victim := exec.Command(testkit.Must(os.Executable()))
		victim.Env, victim.Stderr = append(os.Environ(), victimVariable+"="+path), os.Stderr
		lines := bufio.NewScanner(testkit.Must(victim.StdoutPipe()))
		testkit.OK(t, victim.Start())
		var allowed []standing
		var name string
		for lines.Scan() {
			if allowed == nil {
				time.AfterFunc(time.Duration(random.IntN(40_000))*time.Microsecond, func() { _ = victim.Process.Kill() })
			}
			var at standing
			testkit.Must(fmt.Sscan(lines.Text(), &name, &at.revision, &at.step, &at.saved))
			allowed = append(allowed[max(len(allowed)-1, 0):], at)
		}
		_ = victim.Wait()
		if victim.ProcessState.ExitCode() == victimFailed {
			t.Fatal("the victim stopped by itself")
		}
		during[name]++

		checkIntegrity(t, path)
		checkIntegrity(t, backupPath(path))
		s := open(t, path, ReadOnly)
		at := standingOf(s)
		if !slices.Contains(allowed, at) {
			t.Fatalf("killed during %s: the project is at %v, want one of %v", name, at, allowed)
		}
		wantWorlds(t, s, at.step, at.saved)
		testkit.Equal(t, testkit.Must(s.versionAt(0)).World, world(0))
		testkit.OK(t, s.Close())
	}
	t.Log("killed during:", during)

	s = open(t, path, ReadWrite)
	testkit.OK(t, edit(s, -1))
	testkit.Equal(t, namesIn(t, filepath.Dir(path)), []string{"harbour.squall", "harbour.squall.backup"})
}

func TestKills(t *testing.T) { killRepeatedly(t, 12) }
