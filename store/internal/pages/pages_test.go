package pages

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	bolt "go.etcd.io/bbolt"
)

const keys = 300

func key(n int) []byte { return fmt.Appendf(nil, "key %04d", n) }

func value(n int) []byte { return bytes.Repeat([]byte{byte(n)}, 20+n/(keys-1)*2*Size) }

// database returns a file with an inline bucket, and one that has a branch and an overflowing leaf.
func database(t testing.TB) []byte {
	path := filepath.Join(t.TempDir(), "test.db")
	db, err := bolt.Open(path, 0o666, &bolt.Options{PageSize: Size, NoSync: true})
	check := func(err error) {
		if err != nil {
			t.Fatal(err)
		}
	}
	check(err)
	for name, count := range map[string]int{"small": 2, "large": keys} {
		check(db.Update(func(tx *bolt.Tx) error {
			bucket, err := tx.CreateBucket([]byte(name))
			for n := 0; n < count && err == nil; n++ {
				err = bucket.Put(key(n), value(n))
			}
			return err
		}))
	}
	check(db.Close())
	data, err := os.ReadFile(path)
	check(err)
	return data
}

func open(data []byte) (File, error) { return Open(bytes.NewReader(data), int64(len(data))) }

func TestRangeReadsWhatBoltWrote(t *testing.T) {
	file, err := open(database(t))
	if err != nil {
		t.Fatal(err)
	}
	check := func(bucket string, from, to int) {
		next := from
		err := file.Range(bucket, key(from), key(to), func(k, v []byte) {
			if !bytes.Equal(k, key(next)) || !bytes.Equal(v, value(next)) {
				t.Fatalf("got %q, want %q", k, key(next))
			}
			next++
		})
		if err != nil || next != to+1 {
			t.Fatalf("%s from %d to %d stopped at %d: %v", bucket, from, to, next, err)
		}
	}
	check("small", 0, 1)
	for n := range keys {
		check("large", n, n)
		check("large", n, keys-1)
	}
}

func TestAuditNoticesACycle(t *testing.T) {
	data := database(t)
	for at := 2 * Size; at < len(data); at += Size {
		if page := data[at:]; order.Uint64(page) == uint64(at/Size) && page[8] == branchFlag {
			copy(page[headerSize+8:], page[:8]) // Its first child is now itself.
		}
	}
	file, _ := open(data)
	seen := 0
	if err := file.Audit(func(_, _ []byte) { seen++ }); err == nil || seen == 0 || seen >= keys {
		t.Errorf("saw %d records, and the error %v", seen, err)
	}
}

// FuzzAudit holds that whatever passes the audit is safe to hand to bbolt.
func FuzzAudit(f *testing.F) {
	sound := database(f)
	f.Add(uint8(4), uint16(8), []byte{branchFlag})
	f.Add(uint8(5), uint16(12), []byte{0xFF, 0xFF, 0xFF, 0xFF})
	f.Add(uint8(6), uint16(200), []byte{})
	f.Fuzz(func(t *testing.T, page uint8, offset uint16, patch []byte) {
		data := slices.Clone(sound)
		copy(data[(int(page)*Size+int(offset)%Size)%len(data):], patch)
		ignore := func(_, _ []byte) {}
		Scavenge(bytes.NewReader(data), int64(len(data)), ignore)
		if file, err := open(data); err != nil || file.Audit(ignore) != nil {
			return
		}
		path := filepath.Join(t.TempDir(), "test.db")
		if err := os.WriteFile(path, data, 0o666); err != nil {
			t.Fatal(err)
		}
		db, err := bolt.Open(path, 0, &bolt.Options{ReadOnly: true, PreLoadFreelist: true})
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = db.Close() }()
		_ = db.View(func(tx *bolt.Tx) error {
			for err := range tx.Check() {
				t.Error(err)
			}
			return nil
		})
	})
}
