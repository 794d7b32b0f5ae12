package room

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/internal/project"
	"github.com/squall/squall/internal/publish"
	"github.com/squall/squall/internal/wire"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/pack"
)

// village is the whole package of the village template in a preset, as "squall apply" would make it.
func village(b *testing.B, cache, preset string, epoch float64) *publish.Package {
	document := must(weather.Parse(must(assets.TemplateWorld("village"))))
	w := &document.Places[0].Weather
	w.Preset, w.Sequence, w.EpochSeconds = preset, nil, epoch
	return must(Build(b.Context(), &project.Source{World: must(weather.New(document))}, publish.Options{Cache: cache}))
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

// An arrival collects how long each viewer took to hear of a release, and then to have its changed files.
type arrival struct {
	release     string
	files       []string
	start       time.Time
	heard, have chan time.Duration
}

func (c *crowd) get(path string) net.Conn {
	conn := must(net.Dial("tcp", c.address))
	must(fmt.Fprintf(conn, "GET %s HTTP/1.1\r\nHost: %s\r\n\r\n", path, c.address))
	return conn
}

func (c *crowd) watch(stream net.Conn) {
	var last *arrival
	for lines := bufio.NewReaderSize(stream, 512); ; {
		line, err := lines.ReadSlice('\n')
		if err != nil {
			return
		}
		c.received.Add(int64(len(line)))
		if a := c.expected.Load(); a != last && bytes.Contains(line, []byte(a.release)) {
			last = a
			a.heard <- time.Since(a.start)
			c.download(a.files)
			a.have <- time.Since(a.start)
		}
	}
}

// download fetches files in turn on a new connection, as a browser would after a quiet spell.
func (c *crowd) download(hashes []string) {
	if len(hashes) == 0 {
		return
	}
	conn := must(net.Dial("tcp", c.address))
	defer func() { _ = conn.Close() }()
	replies := bufio.NewReader(conn)
	for _, hash := range hashes {
		must(fmt.Fprintf(conn, "GET %s%s HTTP/1.1\r\nHost: %s\r\n\r\n", wire.FilesPath, hash, c.address))
		reply := must(http.ReadResponse(replies, nil))
		if must(io.Copy(io.Discard, reply.Body)); reply.StatusCode != http.StatusOK {
			panic(reply.Status)
		}
	}
}

func hashOf(p *publish.Package, path string) string {
	files := p.Files()
	return wire.Hash(files[slices.IndexFunc(files, func(f publish.File) bool { return f.Path == path })].Data)
}

func percentile99(times chan time.Duration) float64 {
	all := make([]time.Duration, cap(times))
	for i := range all {
		all[i] = <-times
	}
	slices.Sort(all)
	return all[len(all)*99/100].Seconds() * 1000
}

// BenchmarkCrowd puts 5,000 viewers on one host, among 100 that have stopped reading a stream or a
// large file. Each figure is the worst of its Applies, timed from before the upload. It needs about 11,000 open files.
func BenchmarkCrowd(b *testing.B) {
	const viewers, stalled, steady = 5000, 50, 4 * time.Second
	for _, files := range []string{"cdn", "host"} { // who serves the viewers' downloads
		b.Run("files="+files, func(b *testing.B) {
			h, cache := spawnHost(b, filepath.Join(b.TempDir(), "bench.room")), b.TempDir()
			applyNext(b, h.client, village(b, cache, "mist", 0))
			c := &crowd{address: h.address}
			var watching sync.WaitGroup
			defer watching.Wait()
			var conns []net.Conn
			defer func() {
				for _, conn := range conns {
					_ = conn.Close()
				}
			}()
			for range stalled {
				conns = append(conns, c.get(wire.StreamPath), c.get("/sample-village.glb"))
			}
			for range viewers {
				conn := c.get(wire.StreamPath)
				conns = append(conns, conn)
				watching.Go(func() { c.watch(conn) })
			}
			eventually(b, "everyone joins", func() bool { return must(h.client.Status(b.Context())).Viewers == viewers+stalled })

			var heard, have, traffic float64
			for _, preset := range []string{"storm", "snow_heavy", "clear"} {
				next := village(b, cache, preset, 0)
				a := &arrival{release: ID(next), start: time.Now(), heard: make(chan time.Duration, viewers), have: make(chan time.Duration, viewers)}
				if files == "host" {
					a.files = []string{a.release, hashOf(next, pack.WorldFile)}
				}
				c.expected.Store(a)
				applyNext(b, h.client, next)
				heard, have = max(heard, percentile99(a.heard)), max(have, percentile99(a.have))
				before, start := c.received.Load(), time.Now()
				time.Sleep(steady)
				traffic = max(traffic, float64(c.received.Load()-before)/time.Since(start).Seconds()/viewers)
			}
			peak := regexp.MustCompile(`VmHWM:\s*(\d+) kB`).FindSubmatch(must(os.ReadFile(fmt.Sprintf("/proc/%d/status", h.Process.Pid))))
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(float64(must(strconv.Atoi(string(peak[1]))))*1024/1e6, "host-MB")
			b.ReportMetric(heard, "ms-to-99%-told")
			if files == "host" {
				b.ReportMetric(have, "ms-to-99%-loaded")
			}
			b.ReportMetric(traffic, "B/s/viewer")
		})
	}
}
