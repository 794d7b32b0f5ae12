package clock

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"
	"time"

	"github.com/squall/squall/internal/base/wire"
)

const (
	// A host sends more than two messages a second, so silence for this long means that it has gone.
	streamTimeout = 5 * time.Second
	maxMessage    = 16 << 20
)

// An update is a message, with the text of any files that came ahead of it, by hash.
type update struct {
	wire.Message
	pushed map[string]string
}

// listen follows the room's stream, through one connection after another.
func (r *Room) listen(ctx context.Context) {
	var newest wire.Message
	for failures := 0; ; failures++ {
		var message update
		var pushed map[string]string
		err := readEvents(ctx, r.base+wire.StreamPath, func(event, data string) error {
			switch event {
			case wire.FilesEvent:
				pushed = nil
				return json.Unmarshal([]byte(data), &pushed)
			case wire.ReleaseEvent:
				message = update{pushed: pushed}
				return json.Unmarshal([]byte(data), &message.Message)
			}
			// A release message is always followed by the clock, and counts only once its authority has been accepted.
			if event != "" || message.Release == "" {
				return nil
			}
			t, err := strconv.ParseFloat(data, 64)
			if err != nil {
				return err
			}
			if !r.clock.Receive(message.Authority, t) {
				return errors.New("the room answered from a host that has been superseded")
			}
			failures = 0
			r.setProblem(&r.streamProblem, nil)
			if message.Follows(newest) {
				newest = message.Message
				r.enqueue(message)
			}
			return nil
		})
		r.setProblem(&r.streamProblem, err)
		r.finishJoin(err)
		select {
		case <-backOff(failures):
		case <-ctx.Done():
			return
		}
	}
}

// enqueue queues a message to be loaded, in place of any that is still waiting.
func (r *Room) enqueue(message update) {
	select {
	case <-r.queue:
	default:
	}
	r.queue <- message
}

// readEvents passes on each server-sent event until the stream ends, which is always an error.
func readEvents(ctx context.Context, url string, handle func(event, data string) error) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	watchdog := time.AfterFunc(streamTimeout, func() { cancel(errors.New("the room has gone quiet")) })
	defer watchdog.Stop()
	body, err := wire.Get(ctx, url)
	if err != nil {
		return err
	}
	defer func() { _ = body.Close() }()
	lines := bufio.NewScanner(body)
	lines.Buffer(make([]byte, 512), maxMessage)
	var event, data string
	for lines.Scan() {
		field, value, _ := strings.Cut(lines.Text(), ":")
		switch {
		case field == "event":
			event = strings.TrimSpace(value)
		case field == "data":
			data = strings.TrimSpace(value)
		case lines.Text() == "" && data != "":
			watchdog.Reset(streamTimeout)
			if err := handle(event, data); err != nil {
				return err
			}
			event, data = "", ""
		}
	}
	return cmp.Or(context.Cause(ctx), lines.Err(), errors.New("the room has closed the stream"))
}
