// Package wire is the part of the room protocol that hosts and Go viewers share.
// docs/rooms.md describes the protocol.
package wire

import (
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"

	"github.com/squall/squall/weather"
)

// The paths that a viewer needs, below a room's URL.
const (
	StreamPath = "/room/stream"
	FilesPath  = "/room/files/"
)

// The events of a stream. One with no name carries the time.
const (
	// ReleaseEvent carries a [Message].
	ReleaseEvent = "release"
	// FilesEvent carries the text of files that the next release needs, by hash, to save asking for them.
	FilesEvent = "files"
)

// MaxFile is the most bytes in one file of a room.
const MaxFile = 256 << 20

// A Message says what is current in a room.
type Message struct {
	// Authority rises whenever a host takes over, and Revision with every change.
	Authority int64 `json:"authority"`
	Revision  int64 `json:"revision"`
	// Release is the hash of the package's manifest.
	Release string `json:"release"`
	// Cues are the director's, by place. They come after the place's own.
	Cues map[string][]weather.Cue `json:"cues,omitempty"`
	// Plays are the director's likewise.
	Plays map[string][]weather.Play `json:"plays,omitempty"`
	// Live has the hashes of recordings that stand in for the package's, by path.
	Live map[string]string `json:"live,omitempty"`
}

// Follows reports whether m is newer than another message.
func (m Message) Follows(other Message) bool {
	if m.Authority != other.Authority {
		return m.Authority > other.Authority
	}
	return m.Revision > other.Revision
}

// Direct returns a release's world with the message's cues, plays and observations.
// byPath reads a file of the release, and byHash one of the room.
func (m Message) Direct(world *weather.World, byPath, byHash func(string) ([]byte, error)) (_ *weather.World, err error) {
	if len(m.Live) > 0 {
		world, err = world.With(weather.WithAssets(func(path string) ([]byte, error) {
			if hash, live := m.Live[path]; live {
				return byHash(hash)
			}
			return byPath(path)
		}))
		if err != nil {
			return nil, err
		}
	}
	for place, cues := range m.Cues {
		world, err = world.WithCues(place, cues...)
		if err != nil {
			return nil, err
		}
	}
	for place, plays := range m.Plays {
		world, err = world.WithPlays(place, plays...)
		if err != nil {
			return nil, err
		}
	}
	return world, nil
}

// Hash returns the name of a file in a room: its SHA-256, in hexadecimal.
func Hash(data []byte) string {
	sum := sha256.Sum256(data)
	return hex.EncodeToString(sum[:])
}

// A Refusal is the body of a reply with an error status.
type Refusal struct {
	Status  int    `json:"-"`
	Message string `json:"error"`
	// Release is the room's own, when an Apply is based on another.
	Release string `json:"release,omitempty"`
	// Missing lists the hashes to upload before an Apply can go ahead.
	Missing []string `json:"missing,omitempty"`
}

func (r *Refusal) Error() string { return r.Message }

// Base checks a room's link, and returns it in the form to which paths are added.
func Base(link string) (string, error) {
	u, err := url.Parse(strings.TrimSpace(link))
	if err != nil || u.Host == "" || u.User != nil || u.Scheme != "http" && u.Scheme != "https" {
		return "", errNoLink
	}
	folder := strings.TrimSuffix(u.EscapedPath(), "/index.html")
	return u.Scheme + "://" + u.Host + strings.TrimRight(folder, "/"), nil
}

// errNoLink does not quote the link, since it may be a token that was pasted in the wrong place.
var errNoLink = &Refusal{Message: "a room's link starts with http:// or https:// and has no user name, such as https://example.org/weather/"}

// Get asks for a URL, as [Do] does.
func Get(ctx context.Context, link string) (io.ReadCloser, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, link, nil)
	if err != nil {
		return nil, err
	}
	return Do(http.DefaultClient, request)
}

// Do returns the body of a successful reply. Any other reply is a [*Refusal].
func Do(client *http.Client, request *http.Request) (io.ReadCloser, error) {
	response, err := client.Do(request)
	if err != nil {
		return nil, err
	}
	if response.StatusCode/100 == 2 {
		return response.Body, nil
	}
	defer func() { _ = response.Body.Close() }()
	refusal := &Refusal{Status: response.StatusCode}
	if json.NewDecoder(io.LimitReader(response.Body, 1<<20)).Decode(refusal) != nil || refusal.Message == "" {
		refusal.Message = fmt.Sprintf("%s answered %q, which is not a room's reply; check the link and any proxy", request.URL, response.Status)
	}
	return nil, refusal
}
