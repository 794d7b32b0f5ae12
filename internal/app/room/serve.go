package room

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log/slog"
	"net"
	"net/http"
	"time"

	"golang.org/x/net/netutil"

	"github.com/squall/squall/internal/app/room/internal/storage"
	"github.com/squall/squall/internal/base/wire"
)

// The paths that only authors, directors and operators need.
const (
	statusPath = "/room"
	applyPath  = "/room/apply"
	cuePath    = "/room/cue"
	healthPath = "/room/health"
)

const (
	// spareConnections are for everything but streams, so that a full room can still be applied to.
	// As many again as there are viewers are allowed for their downloads.
	spareConnections = 1000
	// stallTimeout is how long a peer may stall.
	stallTimeout = 10 * time.Second
	// slowestTransfer, in bytes a second, sets how long a file may take on top of that.
	slowestTransfer = 16 << 10
	shutdownTime    = 3 * time.Second
	maxRequest      = 16 << 10 // the most bytes in a request's headers, and in a JSON body
)

// Serve answers on a listener until ctx ends. It then ends the streams, and lets other requests finish.
func (h *Host) Serve(ctx context.Context, listener net.Listener) error {
	server := &http.Server{
		Handler:           h.routes(ctx),
		ReadHeaderTimeout: stallTimeout,
		IdleTimeout:       stallTimeout,
		MaxHeaderBytes:    maxRequest,
		ErrorLog:          slog.NewLogLogger(h.log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	limited := netutil.LimitListener(listener, 2*h.maxViewers+spareConnections)
	go func() { failed <- server.Serve(limited) }()
	h.log.Info("listening", "address", listener.Addr().String())
	select {
	case err := <-failed:
		return errors.Join(err, server.Close())
	case <-ctx.Done():
	}
	defer h.log.Info("stopped")
	wait, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTime)
	defer cancel()
	if server.Shutdown(wait) != nil {
		return server.Close()
	}
	return nil
}

// Link returns the link to a room that listens at an address. For every interface, it is the one on loopback.
func Link(address net.Addr) string {
	host, port, _ := net.SplitHostPort(address.String())
	if net.ParseIP(host).IsUnspecified() {
		host = "127.0.0.1"
	}
	return "http://" + net.JoinHostPort(host, port) + "/"
}

// A handler answers a request, or returns why it cannot.
type handler func(http.ResponseWriter, *http.Request) error

// routes returns the room's handler. Streams end when serving does.
func (h *Host) routes(serving context.Context) http.Handler {
	mux := http.NewServeMux()
	read := func(path string, answer handler) {
		mux.Handle("GET "+path, h.handle(func(w http.ResponseWriter, r *http.Request) error {
			w.Header().Set("Access-Control-Allow-Origin", "*") // a game may be on any site
			return answer(w, r)
		}))
	}
	write := func(pattern string, answer handler) {
		mux.Handle(pattern, h.handle(func(w http.ResponseWriter, r *http.Request) error {
			if err := h.authorise(r); err != nil {
				return err
			}
			return answer(w, r)
		}))
	}
	read("/{path...}", h.serveCurrent)
	read("/room/releases/{id}/{path...}", h.serveRelease)
	read(wire.FilesPath+"{hash}", h.serveFile)
	read(wire.StreamPath, h.stream(serving, roomFeed))
	read("/room/state/stream", h.stream(serving, stateFeed))
	read("/room/state", h.serveState)
	read(statusPath, func(w http.ResponseWriter, _ *http.Request) error { return reply(w, h.Status()) })
	read(healthPath, h.serveHealth)
	write("PUT "+wire.FilesPath+"{hash}", h.receiveFile)
	write("POST "+applyPath, h.receiveApply)
	write("POST "+cuePath, h.receiveCue)
	return mux
}

func (h *Host) handle(answer handler) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		allowTime(w, storeTime+stallTimeout)
		if r.ContentLength != 0 { // the server reads a body even when the handler does not
			_ = http.NewResponseController(w).SetReadDeadline(time.Now().Add(stallTimeout))
		}
		err := answer(w, r)
		if err == nil {
			return
		}
		refusal, expected := errors.AsType[*wire.Refusal](err)
		switch {
		case errors.Is(err, storage.ErrMissing):
			refusal = refuse(http.StatusNotFound, "%v", err)
		case !expected: // the details are for the operator
			refusal = refuse(http.StatusServiceUnavailable, "the host cannot use its storage just now; try again, or see its log")
			if r.Context().Err() == nil {
				h.log.Error("failed", "request", r.Pattern, "error", err)
			}
		case r.Method != http.MethodGet && r.Method != http.MethodHead && refusal.Missing == nil:
			h.log.Warn("refused", "request", r.Pattern, "status", refusal.Status, "from", r.RemoteAddr, "error", err)
		}
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(refusal.Status)
		_ = reply(w, refusal)
	}
}

// allowTime sets how long from now the reply may take to write.
func allowTime(w http.ResponseWriter, limit time.Duration) {
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(limit)) // It fails only on a broken connection.
}

func transferTime(size int64) time.Duration {
	return stallTimeout + time.Duration(size/slowestTransfer)*time.Second
}

func refuse(status int, format string, args ...any) *wire.Refusal {
	return &wire.Refusal{Status: status, Message: fmt.Sprintf(format, args...)}
}

// invalid refuses a request for what is in it. Nil stays nil.
func invalid(err error) error {
	if err == nil {
		return nil
	}
	return refuse(http.StatusUnprocessableEntity, "%v", err)
}

var errNoDatabase = refuse(http.StatusServiceUnavailable, "this host has lost its database")

func reply(w http.ResponseWriter, body any) error {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(body) // a peer that has gone cannot be told
	return nil
}

// Status is a room as one host sees it.
type Status struct {
	wire.Message
	Time    float64  `json:"time"`
	Name    string   `json:"name"`
	Places  []string `json:"places"`
	Viewers int64    `json:"viewers"` // of this host
}

// Status returns the room as it is now.
func (h *Host) Status() Status { return h.statusOf(h.view.Load()) }

func (h *Host) statusOf(v *view) Status {
	now, _ := h.now()
	return Status{Message: v.Message, Time: now, Name: v.world.Name(), Places: v.world.Places(), Viewers: h.viewers.Load()}
}

func (h *Host) serveHealth(w http.ResponseWriter, _ *http.Request) error {
	if !h.connected.Load() {
		return errNoDatabase
	}
	return reply(w, map[string]string{"status": "ok"})
}
