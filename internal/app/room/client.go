package room

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"

	"github.com/squall/squall/internal/app/publish"
	"github.com/squall/squall/internal/base/wire"
)

// A Client changes a room.
type Client struct {
	base, token string
}

// Redirects are not followed, so that the token goes only where it was meant to.
var httpClient = &http.Client{CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }}

// NewClient returns a client of the room with a viewer's link. It calls nothing yet.
func NewClient(link, token string) (*Client, error) {
	base, err := wire.Base(link)
	if err == nil {
		err = checkToken(token)
	}
	if err != nil {
		return nil, err
	}
	return &Client{base, token}, nil
}

// Link returns the link to give to viewers.
func (c *Client) Link() string { return c.base + "/" }

// Exposed reports whether the token would cross a network unencrypted.
func (c *Client) Exposed() bool {
	u, _ := url.Parse(c.base) // NewClient has checked it
	return u.Scheme == "http" && u.Hostname() != "localhost" && !net.ParseIP(u.Hostname()).IsLoopback()
}

// Status asks the room how it stands.
func (c *Client) Status(ctx context.Context) (status Status, err error) {
	err = c.call(ctx, http.MethodGet, statusPath, nil, &status)
	if err == nil && status.Release == "" {
		err = c.notARoom()
	}
	return status, err
}

// Cue gives a direction.
func (c *Client) Cue(ctx context.Context, d Direction) (cued Cued, err error) {
	err = c.post(ctx, cuePath, d, &cued)
	return cued, err
}

// Applied says what an Apply did.
type Applied struct {
	Status
	// Files and Bytes are what had to be sent.
	Files, Bytes int
}

// Apply makes a package the room's release, if the release base still is, and sends only the files
// that the room lacks. For a stale base, [Conflict] recognises the error.
func (c *Client) Apply(ctx context.Context, p *publish.Package, base string) (applied Applied, err error) {
	id, files, err := contents(p)
	if err != nil {
		return applied, err
	}
	for {
		err := c.post(ctx, applyPath, applyRequest{base, id}, &applied.Status)
		refusal, _ := errors.AsType[*wire.Refusal](err)
		if refusal == nil || len(refusal.Missing) == 0 {
			return applied, err
		}
		for _, hash := range refusal.Missing {
			data, unsent := files[hash]
			if !unsent {
				return applied, fmt.Errorf("the room at %s keeps losing files; see its log", c.Link())
			}
			if err := c.call(ctx, http.MethodPut, wire.FilesPath+hash, data, nil); err != nil {
				return applied, err
			}
			delete(files, hash)
			applied.Files++
			applied.Bytes += len(data)
		}
	}
}

// Conflict returns the room's release, if err is its refusal of an Apply that was based on another.
func Conflict(err error) (release string, ok bool) {
	if refusal, _ := errors.AsType[*wire.Refusal](err); refusal != nil && refusal.Status == http.StatusConflict {
		return refusal.Release, true
	}
	return "", false
}

func (c *Client) post(ctx context.Context, path string, request, answer any) error {
	body, err := json.Marshal(request)
	if err != nil {
		return err
	}
	return c.call(ctx, http.MethodPost, path, body, answer)
}

func (c *Client) call(ctx context.Context, method, path string, body []byte, answer any) error {
	limit := transferTime(int64(len(body)))
	if method != http.MethodGet {
		limit += storeTime
	}
	ctx, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, c.base+path, bytes.NewReader(body))
	if err != nil {
		return err
	}
	if method != http.MethodGet {
		request.Header.Set("Authorization", "Bearer "+c.token)
	}
	reply, err := wire.Do(httpClient, request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return fmt.Errorf("cannot reach the room at %s (%w); check the link, and that its host is running", c.Link(), failure.Err)
	}
	if err != nil {
		return err
	}
	defer func() { _ = reply.Close() }()
	if answer != nil && json.NewDecoder(io.LimitReader(reply, 16<<20)).Decode(answer) != nil {
		return c.notARoom()
	}
	return nil
}

func (c *Client) notARoom() error {
	return fmt.Errorf("%s does not answer as a room does; check the link", c.Link())
}
