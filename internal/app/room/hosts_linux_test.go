package room

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/app/publish"
	"github.com/squall/squall/internal/app/room/internal/storage"
	"github.com/squall/squall/internal/tests/postgres"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather/clock"
	"github.com/squall/squall/weather/observe"
)

func TestThePostgresStore(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	checkStore(t, testkit.Must(storage.OpenPostgres(t.Context(), url)), func() {
		testkit.OK(t, postgres.Execute(url, "update squall_files set used = used - interval '2 hours'"))
	})
	for _, bad := range []string{"postgres://squall:s3cret@127.0.0.1:port/x", strings.Replace(url, "squall@", "nobody:s3cret@", 1)} {
		if _, err := storage.OpenPostgres(t.Context(), bad); err == nil || strings.Contains(err.Error(), "s3cret") {
			t.Errorf("a bad URL gave %v", err)
		}
	}
}

func TestAKilledHostKeepsWhatItAcknowledged(t *testing.T) {
	t.Parallel()
	h := spawnHost(t, filepath.Join(t.TempDir(), "test.room"))
	viewer := join(t, h.url)
	testkit.Must(h.client.Cue(t.Context(), Direction{Target: "storm", In: 1000}))
	before := applyNext(t, h.client, quay("snow"))
	h.kill()
	testkit.Eventually(t, "the viewer holds", func() bool { return viewer.Clock().Status() == clock.Held })
	held := viewer.View().Time
	h.start(t)
	awaitState(t, viewer, 0, "snow")
	awaitState(t, viewer, 2000, "storm")
	if after := testkit.Must(h.client.Status(t.Context())); after.Release != before.Release || after.Authority <= before.Authority || viewer.View().Time < held {
		t.Errorf("the room was %+v, and is %+v", before, after)
	}
}

func TestOfTwoAppliesOnTwoHostsExactlyOneWins(t *testing.T) {
	t.Parallel()
	url := postgres.NewDatabase(t)
	hosts := []*testHost{startHost(t, Config{Database: url}), startHost(t, Config{Database: url, First: quay("dust")})}
	viewers := []*clock.Room{join(t, hosts[0].url), join(t, hosts[1].url)}
	base := ID(quay("clear"))
	for _, presets := range [][2]string{{"rain", "snow"}, {"fog", "mist"}, {"storm", "sleet"}, {"rain", "snow"}, {"fog", "mist"}} {
		packages := []*publish.Package{quay(presets[0]), quay(presets[1])}
		var failures [2]error
		var applying sync.WaitGroup
		for i, h := range hosts {
			applying.Go(func() { _, failures[i] = h.client.Apply(t.Context(), packages[i], base) })
		}
		applying.Wait()
		winner := 0
		if failures[0] != nil {
			winner = 1
		}
		base = ID(packages[winner])
		if current, conflict := Conflict(failures[1-winner]); failures[winner] != nil || !conflict || current != base {
			t.Fatalf("the Applies gave %v", failures)
		}
		for _, viewer := range viewers {
			awaitState(t, viewer, 0, presets[winner])
		}
	}
}

func TestHostsRideOutARestartOfPostgres(t *testing.T) {
	url := postgres.NewDatabase(t)
	a, b := startHost(t, Config{Database: url}), startHost(t, Config{Database: url})
	viewer := join(t, b.url)
	before := applyNext(t, a.client, quay("snow"))
	postgres.Crash()
	healthy := func(h *testHost) bool {
		response, _ := call(t, "GET", h.url+healthPath, "")
		return response.StatusCode == http.StatusOK
	}
	testkit.Eventually(t, "the hosts report the loss", func() bool { return !healthy(a) && !healthy(b) })
	_, err := a.client.Apply(t.Context(), quay("fog"), before.Release)
	testkit.WantError(t, err, "cannot use its storage")
	awaitState(t, join(t, a.url), 0, "snow")

	postgres.Start(t)
	testkit.Eventually(t, "the hosts recover", func() bool { return healthy(a) && healthy(b) && a.Status().Authority == b.Status().Authority })
	if after := b.Status(); after.Release != before.Release || after.Authority <= before.Authority {
		t.Errorf("the room was %+v, and is %+v", before, after)
	}
	applyNext(t, a.client, quay("rain"))
	awaitState(t, viewer, 0, "rain")
}

func TestOneHostPollsALivePlace(t *testing.T) {
	t.Parallel()
	var calls atomic.Int32
	service := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		calls.Add(1)
		w.Header().Set("Expires", time.Now().Add(time.Hour).UTC().Format(http.TimeFormat))
		_, _ = fmt.Fprint(w, `{"properties": {"timeseries": [{"time": "2024-01-15T08:00:00Z", "data": {"next_1_hours": {"summary": {"symbol_code": "heavysnow"}}}}]}}`)
	}))
	defer service.Close()
	live := func(name string, latitudes ...int) *publish.Package {
		var places []string
		for _, latitude := range latitudes {
			places = append(places, fmt.Sprintf(`{"id": "at%d", "shelter": {"enabled": false},
				"weather": {"source": "recording", "recording": {"live": {"latitude": %[1]d, "longitude": 10}}}}`, latitude))
		}
		path := filepath.Join(t.TempDir(), "world.json")
		testkit.OK(t, os.WriteFile(path, fmt.Appendf(nil, `{"format": 1, "name": %q, "places": [%s]}`, name, strings.Join(places, ",")), 0o600))
		return testkit.Must(Build(t.Context(), testkit.Must(project.OpenSource(path)), without("runtime")))
	}
	config := Config{Database: postgres.NewDatabase(t), First: live("Oslo", 60), Weather: observe.Client{METNorwayURL: service.URL}}
	a, b := startHost(t, config), startHost(t, config)
	viewer := join(t, b.url)
	awaitState(t, viewer, 0, "snow_heavy")

	folder := filepath.Join(t.TempDir(), "package")
	testkit.OK(t, config.First.Write(folder))
	const script = `const room = await (await import(process.argv[1])).joinRoom(process.argv[2]);
		console.log(room.sample("at60", room.clock.now()).state); room.close();`
	if state, err := exec.Command("node", "--input-type=module", "-e", script, folder+"/squall-room.js", b.url).CombinedOutput(); string(state) != "snow_heavy\n" {
		t.Errorf("JavaScript has %.1000s (%v)", state, err)
	}

	// The next leader keeps to the first one's log, and calls only for the new place.
	a.stop()
	applyNext(t, b.client, live("Oslo and Tromsø", 70, 60))
	awaitState(t, viewer, 0, "snow_heavy")
	testkit.Eventually(t, "both places are shared", func() bool { return len(b.Status().Live) == 2 })
	if calls.Load() != 2 {
		t.Errorf("the service was called %d times for two places", calls.Load())
	}
}
