// Package preview serves a package from memory, to a browser on this machine.
package preview

import (
	"bytes"
	"crypto/rand"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strings"
	"sync/atomic"
	"time"

	"github.com/squall/squall/internal/app/publish"
)

// Page is the file that a browser opens.
const Page = "index.html"

// A Server listens on loopback only, under a random path, so that neither other users of the
// machine nor other web pages can read the world.
type Server struct {
	server *http.Server
	url    url.URL
	files  atomic.Pointer[map[string][]byte]
}

// Start starts a server with nothing to show.
func Start() (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, fmt.Errorf("cannot serve the package to a browser: %w", err)
	}
	s := &Server{url: url.URL{Scheme: "http", Host: listener.Addr().String(), Path: "/" + rand.Text() + "/"}}
	s.Show(nil)
	s.server = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: 10 * time.Second}
	go func() { _ = s.server.Serve(listener) }() // it ends only with Close
	return s, nil
}

// Show serves a package's files in place of the last, and returns their address, which stays the same.
func (s *Server) Show(files []publish.File) *url.URL {
	byPath := make(map[string][]byte, len(files))
	for _, file := range files {
		byPath[file.Path] = file.Data
	}
	s.files.Store(&byPath)
	return new(s.url)
}

// Close stops the server.
func (s *Server) Close() { _ = s.server.Close() } // nothing is lost if a connection breaks

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	name, inside := strings.CutPrefix(r.URL.Path, s.url.Path)
	if name == "" {
		name = Page
	}
	data, found := (*s.files.Load())[name]
	if !inside || !found {
		http.NotFound(w, r)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	if strings.HasSuffix(name, ".js") {
		w.Header().Set("Content-Type", "text/javascript; charset=utf-8") // Windows may have another on record
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}
