//go:build soak

package store

import (
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/store/internal/pages"
)

func TestSoakKills(t *testing.T) { killRepeatedly(t, 200) }

func TestSoakTruncation(t *testing.T) { newSurvey(t).truncate(t, pages.Size) }

func TestSoakBitFlips(t *testing.T) { newSurvey(t).flip(t, 1000, pages.Size) }

func TestSoakBitFlipsInPageHeaders(t *testing.T) { newSurvey(t).flip(t, 1000, 80) }

func TestSoakModel(t *testing.T) {
	for seed := range uint64(20) {
		runAgainstModel(t, 100+seed, 1000)
	}
}

func TestSoakStepCap(t *testing.T) {
	s, _ := create(t)
	editAll(t, s, 1, MaxSteps+5)
	s = reopen(t, s, ReadWrite)
	testkit.Equal(t, len(testkit.Must(s.History()).Steps), MaxSteps)
	testkit.OK(t, s.Jump(5, nil))
	wantWorlds(t, s, 5, 0)
}
