package room

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/app/publish"
	"github.com/squall/squall/internal/base/wire"
	"github.com/squall/squall/internal/tests/testkit"
	"github.com/squall/squall/weather"
)

// village is the whole package of the village template in a preset, as "squall apply" would make it.
func village(b *testing.B, cache, preset string, epoch float64) *publish.Package {
	document := testkit.Must(weather.Parse(testkit.Must(assets.TemplateWorld("village"))))
	w := &document.Places[0].Weather
	w.Preset, w.Sequence, w.EpochSeconds = preset, nil, epoch
	return testkit.Must(Build(b.Context(), &project.Source{World: testkit.Must(weather.New(document))}, publish.Options{Cache: cache}))
}

// BenchmarkApply is the author's wait, from a changed world to the room's acknowledgement.
func BenchmarkApply(b *testing.B) {
	h, cache := spawnHost(b, filepath.Join(b.TempDir(), "bench.room")), b.TempDir()
	applyNext(b, h.client, village(b, cache, "mist", 0))
	for i := 0; b.Loop(); i++ {
		applyNext(b, h.client, village(b, cache, "rain", float64(i)))
	}
}

// A crowd is many viewers that do no more than the network needs, since they share the host's cores.
type crowd struct {
	address  string
	received atomic.Int64 // bytes, with HTTP's framing
	expected atomic.Pointer[arrival]
}

// An arrival collects how long each viewer took to have a release: its manifest, its world and word to use them.
type arrival struct {
	release string
	start   time.Time
	took    chan time.Duration
}

func (c *crowd) get(b *testing.B, path string) net.Conn {
	conn := testkit.Must(net.Dial("tcp", c.address))
	b.Cleanup(func() { _ = conn.Close() })
	testkit.Must(fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\n\r\n", path, c.address))
	return conn
}

func (c *crowd) watch(stream net.Conn) {
	var pushed *arrival
	for lines := bufio.NewReader(stream); ; {
		line, err := lines.ReadSlice('\n')
		if err != nil && !errors.Is(err, bufio.ErrBufferFull) {
			return
		}
		c.received.Add(int64(len(line)))
		if a := c.expected.Load(); bytes.HasPrefix(line, []byte("event:"+wire.FilesEvent)) {
			pushed = a
		} else if a != nil && a == pushed && bytes.Contains(line, []byte(`"release":"`+a.release)) {
			a.took <- time.Since(a.start)
		}
	}
}

func percentile99(times chan time.Duration) time.Duration {
	all := make([]time.Duration, cap(times))
	for i := range all {
		all[i] = <-times
	}
	slices.Sort(all)
	return all[len(all)*99/100]
}

// workDone is the processor time that some processes have used, which other load on the machine hardly changes.
func workDone(pids ...int) (total time.Duration) {
	const tick, user, system = 10 * time.Millisecond, 11, 12
	for _, pid := range pids {
		stat := testkit.Must(os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)))
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		total += tick * time.Duration(testkit.Must(strconv.Atoi(fields[user]))+testkit.Must(strconv.Atoi(fields[system])))
	}
	return total
}

// BenchmarkCrowd puts 5,000 viewers on one host, among 100 that have stopped reading a stream or a
// large file. Each figure is the worst of three Applies, timed from before the upload.
func BenchmarkCrowd(b *testing.B) {
	const viewers, stalled, steady = 5000, 50, 4 * time.Second
	h, cache := spawnHost(b, filepath.Join(b.TempDir(), "bench.room")), b.TempDir()
	applyNext(b, h.client, village(b, cache, "mist", 0))
	c := &crowd{address: h.address}
	for range stalled {
		c.get(b, wire.StreamPath)
		c.get(b, "/sample-village.glb")
	}
	for range viewers {
		go c.watch(c.get(b, wire.StreamPath))
	}
	testkit.Eventually(b, "everyone joins", func() bool { return testkit.Must(h.client.Status(b.Context())).Viewers == viewers+stalled })

	var slowest, work time.Duration
	var traffic float64
	for _, preset := range []string{"storm", "snow_heavy", "clear"} {
		next := village(b, cache, preset, 0)
		a := &arrival{ID(next), time.Now(), make(chan time.Duration, viewers)}
		c.expected.Store(a)
		earlier := workDone(h.Process.Pid, os.Getpid())
		applyNext(b, h.client, next)
		slowest = max(slowest, percentile99(a.took))
		work = max(work, workDone(h.Process.Pid, os.Getpid())-earlier)
		before, start := c.received.Load(), time.Now()
		time.Sleep(steady)
		traffic = max(traffic, float64(c.received.Load()-before)/time.Since(start).Seconds()/viewers)
	}
	peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(testkit.Must(os.ReadFile(fmt.Sprintf("/proc/%d/status", h.Process.Pid))))
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(float64(testkit.Must(strconv.Atoi(string(peak[1]))))*1024/1e6, "host-MB")
	b.ReportMetric(slowest.Seconds()*1000, "ms-to-99%")
	b.ReportMetric(work.Seconds()*1000, "cpu-ms/apply") // of the host and the crowd together
	b.ReportMetric(traffic, "B/s/viewer")
}
