package room

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"log/slog"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/squall/squall/internal/app/publish"
	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/clock"
)

const testToken = "a-token-for-tests-only"

func without(kept ...string) publish.Options {
	return publish.Options{Without: slices.DeleteFunc(publish.OptionalParts(), func(part string) bool { return part == "levels" || slices.Contains(kept, part) })}
}

// packageOf builds a world with no files, and of the optional parts only those named.
func packageOf(document string, parts ...string) *publish.Package {
	return testkit.Must(publish.Build(context.Background(), publish.Source{World: testkit.Must(weather.Load([]byte(document)))}, without(parts...)))
}

// quay is a small package whose one place stays in a preset.
func quay(preset string, parts ...string) *publish.Package {
	return packageOf(fmt.Sprintf(`{"format": 1, "places": [{"id": "quay", "shelter": {"enabled": false}, "weather": {"preset": %q}}]}`, preset), parts...)
}

type lockedBuffer struct {
	mu sync.Mutex
	bytes.Buffer
}

func (b *lockedBuffer) Write(data []byte) (int, error) {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Buffer.Write(data)
}

func (b *lockedBuffer) String() string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.Buffer.String()
}

// A testHost is a host in this process, on a loopback port.
type testHost struct {
	*Host
	url    string // with no slash at the end
	client *Client
	logged *lockedBuffer
	stop   func()
}

func startHost(t testing.TB, config Config) *testHost {
	t.Helper()
	h := &testHost{logged: &lockedBuffer{}}
	config.Token, config.Log = testToken, slog.New(slog.NewJSONHandler(h.logged, nil))
	config.File, config.First = cmp.Or(config.File, filepath.Join(t.TempDir(), "test.room")), cmp.Or(config.First, quay("clear"))
	var err error
	h.Host, err = Open(t.Context(), config)
	testkit.OK(t, err)
	listener := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	ctx, cancel := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- h.Serve(ctx, listener) }()
	h.url = "http://" + listener.Addr().String()
	h.client = testkit.Must(NewClient(h.url, testToken))
	h.stop = sync.OnceFunc(func() {
		cancel()
		testkit.OK(t, cmp.Or(<-stopped, h.Close()))
	})
	t.Cleanup(h.stop)
	return h
}

// applyNext applies a package over whatever the room has.
func applyNext(t testing.TB, c *Client, p *publish.Package) Applied {
	t.Helper()
	status, err := c.Status(t.Context())
	testkit.OK(t, err)
	applied, err := c.Apply(t.Context(), p, status.Release)
	testkit.OK(t, err)
	return applied
}

// call makes a request with headers given as name and value in turn.
func call(t testing.TB, method, url, body string, headers ...string) (*http.Response, string) {
	t.Helper()
	request := testkit.Must(http.NewRequestWithContext(t.Context(), method, url, strings.NewReader(body)))
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	response, err := http.DefaultClient.Do(request)
	testkit.OK(t, err)
	defer func() { _ = response.Body.Close() }()
	return response, string(testkit.Must(io.ReadAll(response.Body)))
}

func wantReply(t *testing.T, status int, text, method, url, body string, headers ...string) http.Header {
	t.Helper()
	response, got := call(t, method, url, body, headers...)
	if response.StatusCode != status || !strings.Contains(got, text) {
		t.Errorf("%s %s: %s %.300s, want %d and %q", method, url, response.Status, got, status, text)
	}
	return response.Header
}

var bearer = []string{"Authorization", "Bearer " + testToken}

// openStream returns a function that gives a stream's next line of data, or "" at its end.
func openStream(t *testing.T, url string) (next func() string) {
	t.Helper()
	response := testkit.Must(http.DefaultClient.Do(testkit.Must(http.NewRequestWithContext(t.Context(), http.MethodGet, url, nil))))
	t.Cleanup(func() { _ = response.Body.Close() })
	lines := bufio.NewScanner(response.Body)
	return func() string {
		for lines.Scan() {
			if data, found := strings.CutPrefix(lines.Text(), "data:"); found {
				return data
			}
		}
		return ""
	}
}

func join(t *testing.T, url string) *clock.Room {
	t.Helper()
	viewer, err := clock.Join(t.Context(), url)
	testkit.OK(t, err)
	t.Cleanup(viewer.Close)
	return viewer
}

// stateOf is what a viewer makes of the first place, so many seconds from now.
func stateOf(viewer *clock.Room, ahead float64) string {
	view := viewer.View()
	return testkit.Must(view.World.Sampler("")).State(view.Time + ahead)
}

func awaitState(t *testing.T, viewer *clock.Room, ahead float64, state string) {
	t.Helper()
	testkit.Eventually(t, "a viewer follows the room into "+state, func() bool {
		return stateOf(viewer, ahead) == state && viewer.View().Problem == nil && viewer.Clock().Status() == clock.Running
	})
}

// A balancer is one address, below a path, in front of whichever host it is told.
type balancer struct {
	url       string
	server    *httptest.Server
	target    atomic.Pointer[url.URL]
	downloads atomic.Int32
}

func startBalancer(t *testing.T, host string) *balancer {
	b := &balancer{}
	b.target.Store(testkit.Must(url.Parse(host)))
	b.server = httptest.NewServer(http.StripPrefix("/weather", &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			if strings.HasPrefix(r.In.URL.Path, wire.FilesPath) {
				b.downloads.Add(1)
			}
			r.SetURL(b.target.Load())
		},
		ErrorLog: slog.NewLogLogger(slog.DiscardHandler, slog.LevelInfo),
	}))
	b.url = b.server.URL + "/weather/"
	t.Cleanup(func() {
		b.server.CloseClientConnections()
		b.server.Close()
	})
	return b
}

func (b *balancer) switchTo(host string) {
	b.target.Store(testkit.Must(url.Parse(host)))
	b.server.CloseClientConnections()
}
