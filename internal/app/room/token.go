package room

import (
	"crypto/rand"
	"crypto/sha256"
	"crypto/subtle"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/squall/squall/internal/base/textfile"
	"github.com/squall/squall/weather/pack"
)

const shortestToken, longestToken = 16, 512

// Where a token is looked for: in the environment, and then in a file [Beside] the source.
const (
	TokenVariable  = "SQUALL_ROOM_TOKEN"
	TokenExtension = ".token"
)

// Beside returns the path of a room's file that goes with a source: harbour.token for harbour.squall.
func Beside(source, extension string) string {
	path := filepath.Clean(source)
	if filepath.Base(path) == pack.ManifestFile {
		path = filepath.Dir(path)
	}
	if base := filepath.Base(path); base == "." || base == ".." { // nothing may be left inside a package
		path, _ = filepath.Abs(path)
	}
	if info, err := os.Stat(path); err == nil && !info.IsDir() {
		path = strings.TrimSuffix(path, filepath.Ext(path))
	}
	return path + extension
}

// NewToken returns a random token.
func NewToken() string { return rand.Text() }

func checkToken(token string) error {
	notAllowed := func(r rune) bool { return r <= ' ' || r > '~' }
	if len(token) < shortestToken || len(token) > longestToken || strings.ContainsFunc(token, notAllowed) {
		return fmt.Errorf("a room's token is %d to %d ASCII characters, with no spaces", shortestToken, longestToken)
	}
	return nil
}

// ReadToken reads the token in a file, however a text editor or a shell has saved it.
func ReadToken(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	data, err := io.ReadAll(io.LimitReader(file, 8*longestToken))
	if err != nil {
		return "", err
	}
	token := strings.TrimSpace(textfile.Decode(data))
	if err := checkToken(token); err != nil {
		return "", fmt.Errorf("%s: %w", path, err)
	}
	return token, nil
}

// EnsureToken reads the token in a file. If there is no file, it makes one that only this user can read.
func EnsureToken(path string) (string, error) {
	token, err := ReadToken(path)
	if !errors.Is(err, fs.ErrNotExist) {
		return token, err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return "", err
	}
	token = NewToken()
	_, err = fmt.Fprintln(file, token)
	err = errors.Join(err, file.Sync(), file.Close())
	if err != nil {
		_ = os.Remove(path)
	}
	return token, err
}

// authorise checks a write. A browser never adds a bearer token by itself, and other sites' pages are refused even with one.
func (h *Host) authorise(r *http.Request) error {
	if new(http.CrossOriginProtection).Check(r) != nil {
		return refuse(http.StatusForbidden, "another site's page cannot change a room")
	}
	scheme, token, _ := strings.Cut(r.Header.Get("Authorization"), " ")
	given := sha256.Sum256([]byte(token)) // so that not even the length shows in the time taken
	if subtle.ConstantTimeCompare(given[:], h.token[:]) != 1 || !strings.EqualFold(scheme, "Bearer") {
		return refuse(http.StatusUnauthorized, "the room's token is missing or wrong; a viewer's link is not enough to change a room")
	}
	return nil
}
