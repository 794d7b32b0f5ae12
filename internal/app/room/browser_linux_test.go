package room

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"testing"

	"github.com/squall/squall/internal/app/publish"
	"github.com/squall/squall/internal/app/vectors"
	"github.com/squall/squall/internal/tests/browser"
	"github.com/squall/squall/internal/tests/postgres"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

// showers turns from one preset to another at an instant. It has a constant volume, and one that cycles every 6 s.
func showers(from, to string, at float64) *publish.Package {
	return packageOf(fmt.Sprintf(`{"format": 1, "places": [{"id": "quay", "shelter": {"enabled": false},
		"weather": {"preset": %q, "target": %q, "duration": 0.5, "epochSeconds": %f},
		"volumes": [
			{"id": "constant", "profile": "precipitation.1", "kind": "snow", "seed": 1, "intensity": 0.1, "epochSeconds": 1700000000},
			{"id": "cycling", "profile": "precipitation.2", "kind": "rain", "seed": 2, "intensity": 0.1, "epochSeconds": 1700000000,
				"cycle": {"clearSeconds": 2, "wetSeconds": 2, "transitionSeconds": 1}}]}]}`, from, to, at), "player", "village")
}

const aDayAhead = `{
	const Real = Date, day = 864e5;
	globalThis.Date = class extends Real {
		constructor(...given) { super(...(given.length ? given : [Real.now() + day])); }
		static now() { return Real.now() + day; }
	};
	Object.defineProperty(performance, "timeOrigin", { value: performance.timeOrigin + day });
}`

// play opens the player, which then draws only when it is asked, and notes if its clock ever goes back.
func play(page *browser.Page, url string) *browser.Page {
	page.Play(url + "?quality=performance")
	page.Do(`requestAnimationFrame = () => 0;
		globalThis.watched = { last: 0, backwards: false };
		setInterval(() => {
			const now = squall.room.clock.now();
			watched = { last: now, backwards: watched.backwards || now < watched.last };
		}, 10)`)
	return page
}

// agree checks that each viewer draws the room's weather at the room's time, and that at instants
// all round the cycle they have the same ground and drops as each other and as Go.
func agree(t *testing.T, host *testHost, state string, viewers ...*browser.Page) {
	t.Helper()
	status, world := host.Status(), host.view.Load().world
	quay := testkit.Must(world.Sampler("quay"))
	for i, viewer := range viewers {
		viewer.Wait(fmt.Sprintf(`((room) => room.release === %q && !room.problem && !room.previous && room.clock.status === "running" &&
			room.sample("quay", room.clock.now()).state === %q)(squall.room)`, status.Release, state))
		before := host.Status().Time
		drawn := browser.Eval[struct {
			Time      float64
			State     string
			Ground    json.RawMessage
			Backwards bool
		}](viewer, `squall.draw(), { ...squall.frame.sample, ...watched }`)
		// A busy browser may leave messages unread, so it can be behind, but never ahead.
		if drawn.Time < before-5 || drawn.Time > host.Status().Time+0.05 || drawn.Backwards || drawn.State != state {
			t.Errorf("viewer %d drew %+v when the room had %s at %f", i, drawn, state, before)
		}
		if _, err := vectors.Compare(quay.At(drawn.Time).Ground, drawn.Ground); err != nil {
			t.Errorf("viewer %d's ground: %v", i, err)
		}
	}
	var counts []int
	for _, at := range []float64{status.Time, status.Time + 1.5, status.Time + 3, status.Time + 4.5} {
		want, first := quay.Query(at, weather.Query{Drops: true, Quality: weather.Performance}), ""
		counts = append(counts, want.Volumes[1].Count)
		for i, viewer := range viewers {
			got := browser.Eval[string](viewer, fmt.Sprintf(`JSON.stringify(squall.frame.weather.at(%v, { drops: true, quality: "performance" }))`, at))
			first = cmp.Or(first, got)
			if got != first {
				t.Errorf("in %s, viewer %d differs from the first", state, i)
			}
			if _, err := vectors.Compare(want, json.RawMessage(got)); err != nil {
				t.Errorf("in %s, viewer %d differs from Go: %v", state, i, err)
			}
		}
	}
	if slices.Min(counts) != 0 || slices.Max(counts) == 0 {
		t.Errorf("the cycling volume was not seen both clear and wet: %v", counts)
	}
}

func TestTwoBrowsersAgreeThroughEveryMishap(t *testing.T) {
	early, late := browser.Open(t, 64, 36), browser.Open(t, 64, 36)
	url := postgres.NewDatabase(t)
	second := startHost(t, Config{Database: url, First: showers("clear", "clear", 0)})
	first := spawnHost(t, url)
	front := startBalancer(t, first.url)
	turn := func(via *Client, from, to string) {
		release := applyNext(t, via, showers(from, to, second.Status().Time)).Release
		testkit.Eventually(t, "the other host follows", func() bool { return second.Status().Release == release })
	}

	agree(t, second, "clear", play(early, front.url))
	turn(first.client, "clear", "rain")
	late.Inject(aDayAhead)
	agree(t, second, "rain", early, play(late, front.url))
	if ahead := browser.Eval[float64](late, `Date.now() / 1000 - squall.room.clock.now()`); ahead < 86000 {
		t.Errorf("the late viewer's own clock is only %v s wrong", ahead)
	}

	t.Log("the host is killed just after an Apply, and restarted")
	turn(first.client, "rain", "clear")
	first.kill()
	late.Wait(`squall.room.clock.status === "held"`)
	first.start(t)
	agree(t, second, "clear", early, late)

	t.Log("another host takes the viewers")
	front.switchTo(second.url)
	turn(first.client, "clear", "rain")
	first.kill()
	agree(t, second, "rain", early, late)

	t.Log("PostgreSQL crashes and recovers")
	before := second.Status()
	postgres.Crash()
	postgres.Start(t)
	testkit.Eventually(t, "the host takes over again", func() bool { return second.Status().Authority > before.Authority })
	testkit.Must(second.client.Cue(t.Context(), Direction{Target: "clear", Duration: new(0.1)}))
	agree(t, second, "clear", early, late)
	if after := second.Status(); after.Release != before.Release {
		t.Errorf("the release went from %s to %s", before.Release, after.Release)
	}
}
