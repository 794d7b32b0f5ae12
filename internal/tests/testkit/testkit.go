// Package testkit holds the few checks that the tests of many packages share.
package testkit

import (
	"fmt"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// Need takes the error from looking for something that scripts/setup.sh installs, and skips the
// test if there is one. With SQUALL_REQUIRE_GL=1 the test fails instead.
func Need(t testing.TB, err error) {
	t.Helper()
	if err != nil && os.Getenv("SQUALL_REQUIRE_GL") != "1" {
		t.Skip(err)
	}
	OK(t, err)
}

// OK stops the test at an error.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// Must returns the value of a call that is not what is being tested, and panics at its error.
func Must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// Equal stops the test, showing the difference, unless two values are deeply equal.
func Equal[T any](t testing.TB, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("-want +got:\n%s", diff)
	}
}

// WantText fails the test unless got, as fmt prints it, has each of the parts.
func WantText(t testing.TB, got any, parts ...string) {
	t.Helper()
	text := fmt.Sprint(got)
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in %.600q", part, text)
		}
	}
}

// WantError fails the test unless there is an error, with each of the parts in its message.
func WantError(t testing.TB, err error, parts ...string) {
	t.Helper()
	if err == nil {
		t.Errorf("got no error, want one with %q", parts)
		return
	}
	WantText(t, err, parts...)
}

// Eventually waits for something that another goroutine or process does. Its deadline only
// ends a test that has hung, so it is far beyond what a busy machine needs.
func Eventually(t testing.TB, what string, happened func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !happened(); time.Sleep(20 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("timed out waiting until", what)
		}
	}
}
