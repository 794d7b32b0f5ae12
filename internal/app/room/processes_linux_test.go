package room

import (
	"bufio"
	"context"
	"fmt"
	"net"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/squall/squall/internal/tests/postgres"
	"github.com/squall/squall/internal/tests/testkit"
)

// hostVariable makes the test program a host, which a test can kill. It holds the address, then the file or the database.
const hostVariable = "SQUALL_TEST_HOST"

func TestMain(m *testing.M) {
	if address, where, isHost := strings.Cut(os.Getenv(hostVariable), " "); isHost {
		config := Config{File: where, Token: testToken, First: quay("clear")}
		if strings.HasPrefix(where, "postgres:") {
			config.Database = where
		}
		host, listener := testkit.Must(Open(context.Background(), config)), testkit.Must(net.Listen("tcp", address))
		fmt.Println(listener.Addr())
		panic(host.Serve(context.Background(), listener))
	}
	status := m.Run()
	postgres.Remove()
	os.Exit(status)
}

// A hostProcess is a host in a process of its own.
type hostProcess struct {
	*exec.Cmd
	address, where, url string
	client              *Client
}

// spawnHost starts a host of a file or a database. A new room starts as a clear quay.
func spawnHost(t testing.TB, where string) *hostProcess {
	h := &hostProcess{address: "127.0.0.1:0", where: where}
	h.start(t)
	t.Cleanup(h.kill)
	return h
}

// start starts the host, at the same address as before if it has had one.
func (h *hostProcess) start(t testing.TB) {
	t.Helper()
	h.Cmd = exec.Command(testkit.Must(os.Executable()))
	h.Env, h.Stderr = append(os.Environ(), hostVariable+"="+h.address+" "+h.where), os.Stderr
	h.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	output := bufio.NewReader(testkit.Must(h.StdoutPipe()))
	testkit.OK(t, h.Start())
	line, err := output.ReadString('\n')
	testkit.OK(t, err)
	h.address = strings.TrimSpace(line)
	h.url = "http://" + h.address
	h.client = testkit.Must(NewClient(h.url, testToken))
}

func (h *hostProcess) kill() {
	_ = h.Process.Kill()
	_ = h.Wait()
}
