//go:build cgo

package browser_test

import (
	"cmp"
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"sync/atomic"
	"testing"

	publishing "github.com/squall/squall/internal/app/publish"
	"github.com/squall/squall/internal/app/room"
	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/internal/tests/browser"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/pack"
)

// heldTimers stops the page's long timers. pass(seconds) moves them on, and fresh() says that all have just been started.
const heldTimers = `{
	const timers = new Map(), { setTimeout: set, clearTimeout: clear } = window;
	window.setTimeout = (act, wait) => {
		if (!(wait >= 10000)) return set(act, wait);
		const timer = { act, wait, waited: 0 };
		timers.set(timer, timer);
		return timer;
	};
	window.clearTimeout = (timer) => timers.delete(timer) || clear(timer);
	window.pass = (seconds) => timers.forEach((timer) => (timer.waited += 1000 * seconds) >= timer.wait && timer.act());
	window.fresh = () => timers.size > 0 && [...timers.keys()].every((timer) => timer.waited === 0);
}`

// playerPackage has the player, and only those other optional parts that are named.
func playerPackage(t *testing.T, parts ...string) *publishing.Package {
	world := testkit.Must(weather.Load([]byte(`{"format": 1, "places": [{"id": "quay", "shelter": {"enabled": false}}]}`)))
	without := slices.DeleteFunc(publishing.OptionalParts(), func(part string) bool { return part == "player" || slices.Contains(parts, part) })
	return testkit.Must(publishing.Build(t.Context(), publishing.Source{World: world}, publishing.Options{Without: without}))
}

func fileIn(built *publishing.Package, path string) []byte {
	files := built.Files()
	return files[slices.IndexFunc(files, func(file publishing.File) bool { return file.Path == path })].Data
}

// serveRoom returns the address of a real room.
func serveRoom(t *testing.T, first *publishing.Package) string {
	config := room.Config{First: first, Token: "a-token-for-tests-only", File: filepath.Join(t.TempDir(), "test.room")}
	host := testkit.Must(room.Open(t.Context(), config))
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- host.Serve(ctx, listener) }()
	t.Cleanup(func() {
		cancel()
		testkit.OK(t, cmp.Or(<-stopped, host.Close()))
	})
	return "http://" + listener.Addr().String()
}

// A trickle passes a site on, but sends one file only in the pieces that the test hands it, and never answers the first HEAD.
type trickle struct {
	url    string
	pieces chan []byte // A nil piece ends the file.
	heads  atomic.Int32
	asked  atomic.Int32
	open   atomic.Int32
}

func startTrickle(t *testing.T, site string, names ...string) *trickle {
	proxy := httputil.NewSingleHostReverseProxy(testkit.Must(url.Parse(site)))
	proxy.ErrorHandler = func(http.ResponseWriter, *http.Request, error) {}
	slow := &trickle{pieces: make(chan []byte)}
	front := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.Method == http.MethodHead && slow.heads.Add(1) == 1:
			<-r.Context().Done()
		case slices.Contains(names, path.Base(r.URL.Path)):
			slow.send(w, r)
		default:
			proxy.ServeHTTP(w, r)
		}
	}))
	t.Cleanup(front.Close)
	slow.url = front.URL
	return slow
}

func (s *trickle) send(w http.ResponseWriter, r *http.Request) {
	s.open.Add(1)
	defer s.open.Add(-1)
	s.asked.Add(1)
	// A browser holds back the start of a file whose type it has to guess.
	w.Header().Set("Content-Type", "application/json")
	w.Header().Set("X-Content-Type-Options", "nosniff")
	for {
		select {
		case piece := <-s.pieces:
			if piece == nil {
				return
			}
			_, _ = w.Write(piece) // The browser may have given up.
			_ = http.NewResponseController(w).Flush()
		case <-r.Context().Done():
			return
		}
	}
}

func TestThePlayerTriesAStalledDownloadAgainAndWaitsForASlowOne(t *testing.T) {
	built, folder := playerPackage(t), filepath.Join(t.TempDir(), "weather")
	testkit.OK(t, built.Write(folder))
	world := fileIn(built, pack.WorldFile)

	for kind, site := range map[string]string{"package": serve(t, map[string]string{"/": folder}), "room": serveRoom(t, built)} {
		t.Run(kind, func(t *testing.T) {
			slow := startTrickle(t, site, pack.WorldFile, wire.Hash(world))
			page := browser.Open(t, 64, 36)
			page.Inject(browser.NoGraphics + heldTimers)
			page.Visit(slow.url + "/?quality=performance")
			awaitAttempt := func(count int32) {
				testkit.Eventually(t, "the world is asked for", func() bool { return slow.asked.Load() == count && slow.open.Load() == 1 })
			}

			t.Log("a request that is never answered is made again")
			testkit.Eventually(t, "the player asks whether this is a room", func() bool { return slow.heads.Load() == 1 })
			page.Do(`pass(21)`)
			page.Wait(`document.getElementById("status").textContent.endsWith("(nothing came for 20 seconds). Trying again…")`)

			t.Log("so is one that stops part of the way through")
			awaitAttempt(1)
			page.Do(`pass(1)`)
			slow.pieces <- world[:10]
			page.Wait(`fresh()`)
			page.Do(`pass(21)`)

			t.Log("one that takes a minute, but keeps coming, is waited for")
			awaitAttempt(2)
			for piece := range slices.Chunk(world, len(world)/4) {
				page.Do(`pass(15)`)
				slow.pieces <- piece
				page.Wait(`fresh()`)
			}
			slow.pieces <- nil
			page.Wait(`window.squall?.frame`)
			testkit.Equal(t, slow.asked.Load(), 2)
			testkit.Equal(t, browser.Eval[string](page, `squall.room.release`) != "", kind == "room")
		})
	}
}

func TestThePlayerTriesAStalledSoundAgain(t *testing.T) {
	built, folder := playerPackage(t, "sounds"), filepath.Join(t.TempDir(), "weather")
	testkit.OK(t, built.Write(folder))
	rain := fileIn(built, "layers/rain.wav")

	for kind, site := range map[string]string{"package": serve(t, map[string]string{"/": folder}), "room": serveRoom(t, built)} {
		t.Run(kind, func(t *testing.T) {
			slow := startTrickle(t, site, "rain.wav", wire.Hash(rain))
			slow.heads.Store(1) // Only the sound is to stall.
			page := browser.Open(t, 360, 240)
			page.Inject(browser.NoPicture + ";" + heldTimers + countSounds)
			page.Play(slow.url + "/?quality=performance")
			awaitAttempt := func(count int32) {
				testkit.Eventually(t, "the rain is asked for", func() bool { return slow.asked.Load() == count && slow.open.Load() == 1 })
			}

			t.Log("the wind plays while the rain stalls")
			page.Click("sound")
			awaitAttempt(1)
			page.Wait(`loops === 1`)
			page.Do(`pass(21)`)
			page.Wait(`/nothing came for 20 seconds.*Trying again…$/.test(document.getElementById("status").textContent)`)

			t.Log("the rain joins in when it comes")
			awaitAttempt(2)
			slow.pieces <- rain
			slow.pieces <- nil
			page.Wait(`loops === 2 && document.getElementById("status").textContent === ""`)
			wantTrue(t, page, `notice.textContent === ""`)
		})
	}
}
