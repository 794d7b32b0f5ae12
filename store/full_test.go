//go:build unix

package store

import (
	"syscall"
	"testing"

	"github.com/squall/squall/internal/atomicfile"
	"github.com/squall/squall/internal/testkit"
)

// withFileLimit has the kernel refuse to grow any file past a size, as a full disk does.
func withFileLimit(t *testing.T, size uint64, action func()) {
	var usual syscall.Rlimit
	testkit.OK(t, syscall.Getrlimit(syscall.RLIMIT_FSIZE, &usual))
	testkit.OK(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: size, Max: usual.Max}))
	defer func() { testkit.OK(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &usual)) }()
	action()
}

func TestAFullDisk(t *testing.T) {
	s, path := create(t)
	testkit.OK(t, edit(s, 1))
	withFileLimit(t, 2<<20, func() {
		wantError(t, s.Commit("Grow", State{World: noise(1, 3<<20)}), atomicfile.ErrDiskFull, path)
		wantWorlds(t, s, 1, 0)
		testkit.OK(t, s.SaveAs(tempPath(t), false))
	})
	testkit.OK(t, edit(s, 2))
	checkIntegrity(t, path)
	wantWorlds(t, open(t, path, ReadOnly), 1, 0)
}
