package storage

import (
	"bytes"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"runtime/debug"
	"time"

	bolt "go.etcd.io/bbolt"
	bolterrors "go.etcd.io/bbolt/errors"

	"github.com/squall/squall/internal/base/atomicfile"
)

var (
	roomBucket  = []byte("room")
	filesBucket = []byte("files")
	// usedBucket has the Unix time at which each file was last needed, apart so that renewing a file does not rewrite it.
	usedBucket = []byte("used")
	// recordKey leads to a CRC-32 of the rest, the version in eight bytes, and the data.
	recordKey = []byte("record")
)

const recordHead = 4 + 8

type file struct {
	path string
	db   *bolt.DB
}

// OpenFile opens the room in a bbolt file, or makes one, and holds it against other programs.
func OpenFile(path string) (Store, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = atomicfile.Explain(path, createFile(path))
	case err == nil && (!info.Mode().IsRegular() || info.Size() == 0): // bbolt would take an empty file for a new room
		err = damaged(path, errors.New("it is empty or not a file"))
	case err == nil:
		err = checkFile(path, info.Size())
	}
	if err != nil {
		return nil, err
	}
	return lockFile(path, false)
}

func damaged(path string, cause error) error {
	return fmt.Errorf("%s is damaged or is not a room (%w); move it away to start a new room, and apply the world again", path, cause)
}

func createFile(path string) error {
	draft, err := atomicfile.New(path)
	if err != nil {
		return err
	}
	defer draft.Discard()
	db, err := bolt.Open(draft.Name(), 0o600, nil)
	if err != nil {
		return err
	}
	err = db.Update(func(tx *bolt.Tx) error {
		for _, name := range [][]byte{roomBucket, filesBucket, usedBucket} {
			if _, err := tx.CreateBucket(name); err != nil {
				return err
			}
		}
		return nil
	})
	if err := errors.Join(err, db.Close()); err != nil {
		return err
	}
	return draft.Create()
}

// checkFile looks before bbolt opens a file for writing, which crashes on one that has been cut short.
func checkFile(path string, size int64) error {
	f, err := lockFile(path, true)
	if err != nil {
		return err
	}
	defer func() { _ = f.Close() }()
	return f.view(func(tx *bolt.Tx) error {
		if tx.Size() > size {
			return damaged(path, errors.New("it has been cut short"))
		}
		if tx.Bucket(roomBucket) == nil || tx.Bucket(filesBucket) == nil || tx.Bucket(usedBucket) == nil {
			return damaged(path, errors.New("it holds something else"))
		}
		return nil
	})
}

func lockFile(path string, readOnly bool) (*file, error) {
	f := &file{path: path}
	err := f.guard(func() (err error) {
		f.db, err = bolt.Open(path, 0o600, &bolt.Options{ReadOnly: readOnly, Timeout: time.Second})
		_, fromSystem := errors.AsType[*fs.PathError](err)
		switch {
		case errors.Is(err, bolterrors.ErrTimeout):
			return fmt.Errorf("%s is in use by another host; stop that one, or let them share a room with --database", path)
		case err != nil && !fromSystem:
			return damaged(path, err)
		}
		return err
	})
	return f, err
}

// guard turns a panic or a memory fault over a damaged page into an error.
func (f *file) guard(call func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		if r := recover(); r != nil {
			err = damaged(f.path, fmt.Errorf("%v", r))
		}
	}()
	return call()
}

func (f *file) view(use func(*bolt.Tx) error) error {
	return f.guard(func() error { return f.db.View(use) })
}

func (f *file) update(use func(*bolt.Tx) error) error {
	return f.guard(func() error { return f.db.Update(use) })
}

func (f *file) record(tx *bolt.Tx) (Record, error) {
	sealed := tx.Bucket(roomBucket).Get(recordKey)
	switch {
	case sealed == nil:
		return Record{}, nil
	case len(sealed) < recordHead || binary.BigEndian.Uint32(sealed) != crc32.ChecksumIEEE(sealed[4:]):
		return Record{}, damaged(f.path, errors.New("its record fails its checksum"))
	}
	return Record{int64(binary.BigEndian.Uint64(sealed[4:])), bytes.Clone(sealed[recordHead:])}, nil
}

func (f *file) Load(context.Context) (record Record, err error) {
	err = f.view(func(tx *bolt.Tx) error {
		record, err = f.record(tx)
		return err
	})
	return record, err
}

func (f *file) Swap(_ context.Context, next Record, needs []string) error {
	return f.update(func(tx *bolt.Tx) error {
		current, err := f.record(tx)
		if err != nil {
			return err
		}
		if current.Version != next.Version-1 {
			return ErrMoved
		}
		if err := renew(tx, needs); err != nil {
			return err
		}
		sealed := make([]byte, 4) // room for the checksum
		sealed = binary.BigEndian.AppendUint64(sealed, uint64(next.Version))
		sealed = append(sealed, next.Data...)
		binary.BigEndian.PutUint32(sealed, crc32.ChecksumIEEE(sealed[4:]))
		return tx.Bucket(roomBucket).Put(recordKey, sealed)
	})
}

func encodeTime(t time.Time) []byte { return binary.BigEndian.AppendUint64(nil, uint64(t.Unix())) }

// renew marks the needed files as used now, and removes those that have outlived their retention.
func renew(tx *bolt.Tx, needs []string) error {
	if len(needs) == 0 {
		return nil
	}
	used, now := tx.Bucket(usedBucket), time.Now()
	for _, hash := range needs {
		if used.Get([]byte(hash)) == nil {
			return ErrMissing
		}
		if err := used.Put([]byte(hash), encodeTime(now)); err != nil {
			return err
		}
	}
	var expired [][]byte // deleting under a cursor would skip keys
	err := used.ForEach(func(hash, when []byte) error {
		if bytes.Compare(when, encodeTime(now.Add(-retention))) < 0 {
			expired = append(expired, bytes.Clone(hash))
		}
		return nil
	})
	for _, hash := range expired {
		err = errors.Join(err, used.Delete(hash), tx.Bucket(filesBucket).DeleteBucket(hash))
	}
	return err
}

// Watch has only the time to tell, since no other host can change the file.
func (f *file) Watch(ctx context.Context, report func(Report) error) error {
	for {
		now := time.Now()
		if err := report(Report{Time: now, Asked: now, Answered: now, Leader: true}); err != nil {
			return err
		}
		select {
		case <-time.After(watchInterval):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// Put gives each file a bucket, since bbolt rewrites a whole leaf, large values included, when a neighbour is added.
func (f *file) Put(_ context.Context, hash string, data []byte) error {
	err := f.update(func(tx *bolt.Tx) error {
		own, err := tx.Bucket(filesBucket).CreateBucketIfNotExists([]byte(hash))
		if err != nil {
			return err
		}
		if err := own.Put([]byte(hash), data); err != nil {
			return err
		}
		return tx.Bucket(usedBucket).Put([]byte(hash), encodeTime(time.Now()))
	})
	return atomicfile.Explain(f.path, err)
}

func (f *file) Get(_ context.Context, hash string) (data []byte, err error) {
	err = f.view(func(tx *bolt.Tx) error {
		own := tx.Bucket(filesBucket).Bucket([]byte(hash))
		if own == nil {
			return ErrMissing
		}
		data = bytes.Clone(own.Get([]byte(hash)))
		return nil
	})
	return data, err
}

func (f *file) Missing(_ context.Context, hashes []string) (missing []string, err error) {
	err = f.view(func(tx *bolt.Tx) error {
		for _, hash := range hashes {
			if tx.Bucket(usedBucket).Get([]byte(hash)) == nil {
				missing = append(missing, hash)
			}
		}
		return nil
	})
	return missing, err
}

func (f *file) Close() error { return f.db.Close() }
