// Package storage keeps a room: one small record, and files named by their hashes. A bbolt file
// serves one host, and PostgreSQL any number. It knows nothing of weather.
package storage

import (
	"context"
	"errors"
	"time"
)

const (
	// retention is how long a file stays after it was uploaded or last needed.
	retention = time.Hour
	// watchInterval is the longest that Watch goes without a report.
	watchInterval = time.Second
)

var (
	// ErrMoved refuses a change to a record that has changed since it was read.
	ErrMoved = errors.New("the room has changed meanwhile")
	// ErrMissing is the error for a file that the store does not have.
	ErrMissing = errors.New("the room has no such file")
)

// A Store is safe for concurrent use. What it has acknowledged is on disk.
type Store interface {
	// Load returns the record. A new room's is empty, with version 0.
	Load(ctx context.Context) (Record, error)
	// Swap stores the record that follows the one with next.Version−1, or fails with [ErrMoved].
	// Given any needs, it fails with [ErrMissing] unless it has all those files, renews them, and
	// removes those that have outlived their retention.
	Swap(ctx context.Context, next Record, needs []string) error
	// Watch reports at once, after another host's change, and every second, until ctx ends or the store is lost.
	Watch(ctx context.Context, report func(Report) error) error

	Put(ctx context.Context, hash string, data []byte) error
	Get(ctx context.Context, hash string) ([]byte, error)
	// Missing returns those of the hashes for which there is no file.
	Missing(ctx context.Context, hashes []string) ([]string, error)

	Close() error
}

// A Record is a room's state.
type Record struct {
	Version int64
	Data    []byte
}

// A Report is what [Store.Watch] tells a host: the time, who leads, and any new record.
type Report struct {
	// Record is the zero value if there is nothing new to tell.
	Record Record
	// Time is the store's clock, at some instant between Asked and Answered.
	Time            time.Time
	Asked, Answered time.Time
	// Leader is true for just one of the room's hosts.
	Leader bool
}
