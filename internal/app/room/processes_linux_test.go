package room

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"os/exec"
	"os/user"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"syscall"
	"testing"

	"github.com/jackc/pgx/v5"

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
	if cluster.folder != "" {
		cluster.crash()
		_ = os.RemoveAll(cluster.folder)
	}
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

// cluster is the tests' own PostgreSQL, in a temporary folder. A test that crashes it must not be parallel.
var cluster postgres

type postgres struct {
	once                   sync.Once
	programs, folder, port string
	user                   *syscall.Credential
	server                 *exec.Cmd
	schemas                atomic.Int32
}

// newDatabase returns the URL of an empty schema.
func newDatabase(t testing.TB) string {
	t.Helper()
	cluster.once.Do(func() { cluster.create(t) })
	if cluster.server == nil {
		testkit.Need(t, errors.New("PostgreSQL is not installed, or did not start"))
	}
	schema := fmt.Sprint("room", cluster.schemas.Add(1))
	testkit.OK(t, execute(cluster.url(), "create schema "+schema))
	return cluster.url() + "&search_path=" + schema
}

func execute(url, sql string) error {
	ctx := context.Background()
	conn, err := pgx.Connect(ctx, url)
	if err != nil {
		return err
	}
	defer func() { _ = conn.Close(ctx) }()
	_, err = conn.Exec(ctx, sql)
	return err
}

func (p *postgres) url() string {
	return "postgres://squall@127.0.0.1:" + p.port + "/postgres?sslmode=disable"
}

func (p *postgres) create(t testing.TB) {
	found, _ := filepath.Glob("/usr/lib/postgresql/*/bin/initdb") // Debian keeps it off the PATH
	if onPath, err := exec.LookPath("initdb"); err == nil {
		found = append(found, onPath)
	}
	if found == nil {
		return
	}
	p.programs, p.folder = filepath.Dir(found[len(found)-1]), testkit.Must(os.MkdirTemp("", "squall-postgres-"))
	if os.Geteuid() == 0 { // as which it refuses to run
		nobody := testkit.Must(user.Lookup("nobody"))
		uid, gid := testkit.Must(strconv.Atoi(nobody.Uid)), testkit.Must(strconv.Atoi(nobody.Gid))
		p.user = &syscall.Credential{Uid: uint32(uid), Gid: uint32(gid)}
		testkit.OK(t, os.Chown(p.folder, uid, gid))
	}
	if output, err := p.command("initdb", "--username=squall", "--auth=trust", "--no-sync", "--no-locale").CombinedOutput(); err != nil {
		t.Fatalf("initdb: %v\n%s", err, output)
	}
	free := testkit.Must(net.Listen("tcp", "127.0.0.1:0"))
	_, p.port, _ = net.SplitHostPort(free.Addr().String())
	testkit.OK(t, free.Close())
	p.start(t)
}

func (p *postgres) command(program string, args ...string) *exec.Cmd {
	command := exec.Command(filepath.Join(p.programs, program), append([]string{"-D", p.folder}, args...)...)
	command.Dir, command.SysProcAttr = p.folder, &syscall.SysProcAttr{Credential: p.user, Pdeathsig: syscall.SIGQUIT}
	return command
}

func (p *postgres) start(t testing.TB) {
	// Only the server is ever crashed, never the machine, so its writes need not reach the disk.
	p.server = p.command("postgres", "-h", "127.0.0.1", "-p", p.port, "-k", "", "-c", "fsync=off")
	testkit.OK(t, p.server.Start())
	testkit.Eventually(t, "PostgreSQL starts", func() bool { return execute(p.url(), "select") == nil })
}

// crash stops the server with no checkpoint, so that it has to recover.
func (p *postgres) crash() {
	if p.server != nil && p.server.Process != nil {
		_ = p.server.Process.Signal(syscall.SIGQUIT)
		_ = p.server.Wait()
	}
}
