package cli

import (
	"os"
	"testing"

	"github.com/squall/squall/internal/tests/testkit"
)

func TestRecover(t *testing.T) {
	inFolder(t)
	world, cut := succeed(t, "export", "h.squall"), load(t, "h.squall")[:9000]
	save(t, "h.squall", cut)
	refuse(t, exitFailure, "squall recover", "export", "h.squall")

	for _, name := range []string{"h-recovered.squall", "h-recovered-2.squall"} {
		r := squall(t, "recover", "h.squall")
		testkit.WantText(t, r.stdout, "1 step", name)
		testkit.WantText(t, r.stderr, "could not rescue any changes after step 1")
		if succeed(t, "export", name) != world || load(t, "h.squall") != cut {
			t.Error("the world came back changed, or the original was touched")
		}
	}
	succeed(t, "undo", "h-recovered.squall")
	refuse(t, exitFailure, "choose another name", "recover", "h.squall", "-o", "h.squall")

	testkit.OK(t, os.Remove("h.squall.backup"))
	refuse(t, exitFailure, "beyond rescue", "recover", "h.squall")
	refuse(t, exitFailure, "not a Squall project", "recover", "harbour.json")
}
