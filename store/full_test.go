//go:build unix

package store

import (
	"testing"

	"github.com/squall/squall/internal/base/atomicfile"
	"github.com/squall/squall/internal/tests/testkit"
)

func TestAFullDisk(t *testing.T) {
	if !testkit.Alone(t) {
		return
	}
	s, path := create(t)
	testkit.OK(t, edit(s, 1))
	testkit.WithFileLimit(t, 2<<20, func() {
		wantError(t, s.Commit("Grow", State{World: noise(1, 3<<20)}), atomicfile.ErrDiskFull, path)
		wantWorlds(t, s, 1, 0)
		testkit.OK(t, s.SaveAs(tempPath(t), false))
	})
	testkit.OK(t, edit(s, 2))
	checkIntegrity(t, path)
	wantWorlds(t, open(t, path, ReadOnly), 1, 0)
}
