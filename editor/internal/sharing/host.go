package sharing

import (
	"cmp"
	"context"
	"errors"
	"net"
	"os"
	"path/filepath"
	"strconv"

	"github.com/squall/squall/internal/app/room"
)

const loopback = "127.0.0.1"

// hosted is a room in this process. It lasts only while it is shared, so its file is temporary.
type hosted struct {
	host   *room.Host
	folder string
	port   int
	// network is this machine's address while others may join, and otherwise empty.
	network     string
	stopServing func()
}

// host starts a room on loopback, at a port if that is free, and returns a client that has its token.
func host(ctx context.Context, config room.Config, port int) (_ *hosted, _ *room.Client, err error) {
	h := &hosted{port: port, stopServing: func() {}}
	h.folder, err = os.MkdirTemp("", "squall-room-")
	if err != nil {
		return nil, nil, err
	}
	config.File = filepath.Join(h.folder, "shared.room")
	config.Token = room.NewToken()
	h.host, err = room.Open(ctx, config)
	if err != nil {
		return nil, nil, errors.Join(err, os.RemoveAll(h.folder))
	}
	if h.listen(loopback) != nil {
		h.port = 0
		if err := h.listen(loopback); err != nil {
			h.close()
			return nil, nil, err
		}
	}
	client, err := room.NewClient(h.link(), config.Token)
	return h, client, err
}

// listen serves at another address. Viewers reconnect by themselves.
func (h *hosted) listen(address string) error {
	h.stopServing()
	listener, err := net.Listen("tcp", net.JoinHostPort(address, strconv.Itoa(h.port)))
	if err != nil {
		return err
	}
	h.port = listener.Addr().(*net.TCPAddr).Port
	ctx, cancel := context.WithCancel(context.Background())
	stopped := make(chan struct{})
	go func() {
		defer close(stopped)
		_ = h.host.Serve(ctx, listener) // a failure shows in the dialog, as a room that cannot be reached
	}()
	h.stopServing = func() {
		cancel()
		<-stopped
	}
	return nil
}

// openToNetwork lets other machines join, or stops them.
func (h *hosted) openToNetwork(open bool) error {
	h.network = ""
	if !open {
		return h.listen(loopback)
	}
	addresses, _ := net.InterfaceAddrs()
	own := networkAddress(addresses)
	if own == "" {
		return errors.New("this computer is on no network")
	}
	if err := h.listen(""); err != nil {
		return errors.Join(err, h.listen(loopback))
	}
	h.network = own
	return nil
}

// networkAddress picks the address by which neighbours most likely know this machine.
func networkAddress(addresses []net.Addr) (best string) {
	for _, address := range addresses {
		subnet, ok := address.(*net.IPNet)
		if !ok || subnet.IP.To4() == nil || !subnet.IP.IsGlobalUnicast() {
			continue
		}
		if subnet.IP.IsPrivate() {
			return subnet.IP.String()
		}
		best = cmp.Or(best, subnet.IP.String())
	}
	return best
}

func (h *hosted) link() string {
	return "http://" + net.JoinHostPort(cmp.Or(h.network, loopback), strconv.Itoa(h.port)) + "/"
}

func (h *hosted) close() {
	h.stopServing()
	_ = h.host.Close() // nothing in it is to be kept
	_ = os.RemoveAll(h.folder)
}
