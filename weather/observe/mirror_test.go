package observe

import (
	"testing"
	"testing/synctest"
	"time"
)

func TestPauseBetweenCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for least, log := range map[time.Duration]Log{
			15 * time.Minute: {},
			30 * time.Minute: {Expires: time.Now().Add(30 * time.Minute)},
			time.Minute:      {Failures: 1},
			4 * time.Minute:  {Failures: 3},
			2 * time.Hour:    {Failures: 1000},
			10 * time.Minute: {Failures: 1, Expires: time.Now().Add(10 * time.Minute)},
		} {
			if got := log.pause(); got < least || got >= least+time.Minute {
				t.Errorf("%+v waits %v, want just over %v", log, got, least)
			}
		}
	})
}
