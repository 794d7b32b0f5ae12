package observe

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"net/http"
	"reflect"
	"slices"
	"strconv"
	"time"

	"github.com/squall/squall/weather/recording"
)

// maxLog is how many observations a log keeps: over a month while a mirror runs, and over a year of plain hours.
const maxLog = 10_000

func latest(all []recording.Observation) []recording.Observation {
	return all[max(len(all)-maxLog, 0):]
}

// Log is all that mirroring a real place has gathered, and what the service's rules need remembered between calls.
// It is plain data with no key in it. Keep it, as JSON, from one run to the next; start from the zero value.
type Log struct {
	// Recording has the past as it was last reported, and then the forecast.
	Recording recording.Recording `json:"recording"`
	// Checked is when the service last sent or confirmed it, and Tried when it was last called.
	Checked time.Time `json:"checked,omitzero"`
	Tried   time.Time `json:"tried,omitzero"`
	// Warnings are about the last data.
	Warnings []string `json:"warnings,omitempty"`
	// Problem says why the last call failed, if it did. Failures counts the failures in a row.
	Problem  string `json:"problem,omitempty"`
	Failures int    `json:"failures,omitempty"`

	// The service at BaseURL is not to be called before Expires, and then with LastModified.
	BaseURL      string    `json:"baseURL,omitempty"`
	Expires      time.Time `json:"expires,omitzero"`
	LastModified string    `json:"lastModified,omitempty"`
}

// Update brings a log up to date with one call, or with none if the service has said to wait.
// It always returns a log to keep: after a failure, that has the last weather, the problem, and any order to slow down.
func (c Client) Update(ctx context.Context, live recording.Live, log Log) (Log, error) {
	to, err := c.weatherCall(live)
	if err != nil {
		return log.failed(err), err
	}
	if log.BaseURL != to.base {
		log.BaseURL, log.Expires, log.LastModified = to.base, time.Time{}, ""
	}
	if wait := time.Until(log.Expires); wait > 0 && wait <= longestWait {
		if log.Problem != "" {
			return log, fmt.Errorf("%s; the next call can be made in %v", log.Problem, wait.Round(time.Second))
		}
		return log, nil
	}
	to.lastModified = log.LastModified
	r, err := c.get(ctx, to)
	if ctx.Err() != nil {
		return log, ctx.Err()
	}
	now := time.Now().UTC()
	log.Tried = now
	if r.status == http.StatusTooManyRequests || r.status == http.StatusServiceUnavailable && r.header.Get("Retry-After") != "" {
		log.Expires = now.Add(max(r.until("Retry-After"), backOff(5*time.Minute, log.Failures)))
	}
	if err == nil && r.status != http.StatusNotModified {
		err = log.take(r, live, to.service)
		if err != nil {
			err = errors.New(c.withoutKey(err.Error()))
		}
	}
	if err != nil {
		return log.failed(err), err
	}
	log.Checked = now
	log.Expires = now.Add(r.until("Expires"))
	log.Problem, log.Failures = "", 0
	return log, nil
}

func (l Log) failed(err error) Log {
	l.Problem = err.Error()
	l.Failures++
	return l
}

// take adds a reply's weather to the log, in place of what was forecast for the same hours.
func (l *Log) take(r reply, live recording.Live, service string) error {
	report, err := Read(r.body, Options{})
	if errors.Is(err, ErrUnrecognised) || err == nil && report.Source != service {
		return fmt.Errorf("%s sent something other than its forecast, such as a web page; check the connection and its base URL", service)
	}
	if err != nil {
		return fmt.Errorf("%s sent a forecast that cannot be read: %w", service, err)
	}
	fresh, _ := report.Playable()
	if !slices.ContainsFunc(fresh.Observations, hasState) {
		why := "every value is missing"
		if len(report.Warnings) > 0 {
			why = report.Warnings[0]
		}
		return fmt.Errorf("%s sent no weather that can be shown: %s", service, why)
	}
	past := l.Recording.Observations
	if i := slices.IndexFunc(past, func(o recording.Observation) bool { return o.Time >= fresh.Observations[0].Time }); i >= 0 {
		past = past[:i]
	}
	fresh.Observations = latest(slices.Concat(past, fresh.Observations))
	fresh.Location = &recording.Location{Name: live.Name, Latitude: live.Latitude, Longitude: live.Longitude}
	l.Recording = fresh
	l.Warnings = report.Warnings
	l.LastModified = r.header.Get("Last-Modified")
	if r.status == http.StatusNonAuthoritativeInfo {
		l.Warnings = append(l.Warnings, service+" says that this version of its service is deprecated or in beta (HTTP 203); look for a newer Squall")
	}
	return nil
}

// shortestWait keeps a mirror that is restarted from calling again at once.
const shortestWait = 30 * time.Second

// longestWait bounds what a service, or a clock that was once wrong, can make a client wait.
const longestWait = 24 * time.Hour

// until returns how long it is to the time in a header, by the service's own clock, since ours may be wrong.
func (r reply) until(header string) time.Duration {
	text := r.header.Get(header)
	if seconds, err := strconv.ParseUint(text, 10, 32); err == nil {
		return min(time.Duration(seconds)*time.Second, longestWait)
	}
	then, err := http.ParseTime(text)
	if err != nil {
		return 0
	}
	now, err := http.ParseTime(r.header.Get("Date"))
	if err != nil {
		now = time.Now()
	}
	return min(max(then.Sub(now), 0), longestWait)
}

// backOff doubles a wait for each earlier failure, up to two hours.
func backOff(first time.Duration, failures int) time.Duration {
	return min(first<<min(max(failures, 0), 10), 2*time.Hour)
}

// pause returns how long a mirror waits before it calls again.
func (l Log) pause() time.Duration {
	wait := 15 * time.Minute
	if l.Failures > 0 {
		wait = backOff(time.Minute, l.Failures-1)
	}
	// The random part keeps many clients from all calling at the moment that a forecast expires.
	return max(wait, min(time.Until(l.Expires), longestWait)) + rand.N(time.Minute)
}

// Mirror updates a log at once, unless that has just been tried, and then as often as the service's rules allow, until ctx ends.
// It passes each new log to updated, on the caller's goroutine, whether or not the call worked.
// Someone may be watching, so unlike [Client.Update] it leaves the present as it was, and eases into each new forecast.
func (c Client) Mirror(ctx context.Context, live recording.Live, log Log, updated func(Log)) {
	for {
		if time.Since(log.Tried).Abs() > shortestWait {
			playing := log.Recording
			log, _ = c.Update(ctx, live, log) // The log holds the problem, if there is one.
			if ctx.Err() != nil {
				return
			}
			if !reflect.DeepEqual(playing, log.Recording) {
				log.Recording = handOver(playing, log.Recording, float64(time.Now().Unix()))
			}
			updated(log)
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(log.pause()):
		}
	}
}
