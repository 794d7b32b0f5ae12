package cli

import (
	"bytes"
	"strings"
	"testing"
	"time"
)

// testNow is the present in every test.
var testNow = time.Unix(1_800_000_100, 0)

type result struct {
	status         int
	stdout, stderr string
}

// squall runs a command line as a build without the editor would.
func squall(t *testing.T, args ...string) result {
	t.Helper()
	return squallWith(t, Env{}, args...)
}

func squallWith(t *testing.T, env Env, args ...string) result {
	t.Helper()
	var stdout, stderr bytes.Buffer
	env.Stdout, env.Stderr, env.Version = &stdout, &stderr, "1.2.3"
	env.Now = func() time.Time { return testNow }
	status := Run(t.Context(), args, env)
	return result{status, stdout.String(), stderr.String()}
}

// succeed runs a command line that must work, and returns its standard output.
func succeed(t *testing.T, args ...string) string {
	t.Helper()
	r := squall(t, args...)
	if r.status != exitOK {
		t.Fatalf("squall %q: status %d: %s", args, r.status, r.stderr)
	}
	return r.stdout
}

// refuse runs a command line that must end with the status, no results, and the message.
func refuse(t *testing.T, status int, message string, args ...string) {
	t.Helper()
	r := squall(t, args...)
	if r.status != status || r.stdout != "" || !strings.Contains(r.stderr, message) {
		t.Errorf("squall %q = %+v, want status %d and the message %q", args, r, status, message)
	}
}

func TestVersion(t *testing.T) {
	if got := succeed(t, "--version"); got != "squall 1.2.3\n" {
		t.Errorf("got %q", got)
	}
}

func TestHelp(t *testing.T) {
	for _, arg := range []string{"--help", "-h", "help"} {
		if got := succeed(t, arg); !strings.Contains(got, "Open the editor") {
			t.Errorf("%s printed %q", arg, got)
		}
	}
}

func TestNoCommandOpensTheEditor(t *testing.T) {
	for _, args := range [][]string{{}, {"harbour.squall"}, {"open", "harbour.squall"}} {
		opened, want := "nothing", ""
		if len(args) > 0 {
			want = args[len(args)-1]
		}
		r := squallWith(t, Env{OpenEditor: func(path string) error { opened = path; return nil }}, args...)
		if r.status != exitOK || opened != want {
			t.Errorf("squall %q opened %q: %+v", args, opened, r)
		}
	}
	refuse(t, exitFailure, "no editor", "harbour.squall")
}

func TestUnknownWordsAreWrongUsage(t *testing.T) {
	refuse(t, exitUsage, `"smaple" is neither a command nor a file`, "smaple")
	refuse(t, exitUsage, "the commands are open, new, import", "pubish", "h.squall", "-o", "out")
	refuse(t, exitUsage, "--nonsense", "--nonsense")
}
