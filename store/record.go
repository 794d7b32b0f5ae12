package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"slices"

	bolt "go.etcd.io/bbolt"

	"github.com/squall/squall/store/internal/pages"
)

// A section is a bucket. Every key starts with its section's letter and every value ends with a
// checksum of both, so a record can be recognised even when nothing points to it any more.
type section byte

const (
	headSection    section = 'h'
	worldSection   section = 'w'
	savedSection   section = 's'
	stepSection    section = 't'
	assetSection   section = 'a'
	catalogSection section = 'c'
	noteSection    section = 'n'
	releaseSection section = 'r'
)

var bucketNames = map[section]string{
	headSection: "squall", worldSection: "world", savedSection: "saved", stepSection: "steps",
	assetSection: "assets", catalogSection: "catalog", noteSection: "notes", releaseSection: "releases",
}

func (s section) key(name []byte) []byte { return append([]byte{byte(s)}, name...) }

const sealSize = 4

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(data []byte) uint32 { return crc32.Checksum(data, castagnoli) }

// seal returns a value with its checksum after it.
func seal(key, value []byte) []byte {
	sealed := make([]byte, 0, len(value)+sealSize)
	sealed = append(sealed, value...)
	return binary.BigEndian.AppendUint32(sealed, recordChecksum(key, value))
}

func recordChecksum(key, value []byte) uint32 { return crc32.Update(checksum(key), castagnoli, value) }

func unseal(key, sealed []byte) (value []byte, sound bool) {
	n := len(sealed) - sealSize
	if n < 0 || binary.BigEndian.Uint32(sealed[n:]) != recordChecksum(key, sealed[:n]) {
		return nil, false
	}
	return sealed[:n:n], true
}

// onlySound passes on the records whose checksum holds.
func onlySound(visit pages.Visitor) pages.Visitor {
	return func(key, sealed []byte) {
		if value, sound := unseal(key, sealed); sound {
			visit(key, value)
		}
	}
}

// records visits, in order, the sound records with keys between from and to inclusive.
// It reports no damage: the head accounts for every record, so readers notice what is missing.
// During a rescue a key may come several times, the likeliest version first.
type records func(from, to []byte, visit pages.Visitor)

func recordsOf(file pages.File) records {
	return func(from, to []byte, visit pages.Visitor) {
		_ = file.Range(bucketNames[section(from[0])], from, to, onlySound(visit))
	}
}

// all visits every record of a section.
func (r records) all(in section, visit pages.Visitor) { r(in.key(nil), in.key([]byte{0xFF}), visit) }

// allButAssets copies the small records into memory.
func (r records) allButAssets() pool {
	var found pool
	for in := range bucketNames {
		if in != assetSection {
			r.all(in, found.add)
		}
	}
	return found
}

// decodeAll returns every version of the JSON record at key.
func decodeAll[T any](r records, key []byte) []T {
	var versions []T
	r(key, key, func(_, value []byte) {
		var version T
		if json.Unmarshal(value, &version) == nil {
			versions = append(versions, version)
		}
	})
	return versions
}

// encode marshals this package's own plain types, which cannot fail.
func encode(value any) []byte {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return data
}

// A writer puts records in a transaction, and keeps the first error.
type writer struct {
	tx  *bolt.Tx
	err error
}

func (w *writer) inBucket(key []byte, change func(*bolt.Bucket) error) {
	if w.err != nil {
		return
	}
	name := bucketNames[section(key[0])]
	bucket, err := w.tx.CreateBucketIfNotExists([]byte(name))
	if err != nil {
		w.err = err
		return
	}
	bucket.FillPercent = 1 // Steps and chunks are appended, so room left in a page is never used.
	w.err = change(bucket)
}

func (w *writer) put(key, value []byte) {
	w.inBucket(key, func(b *bolt.Bucket) error { return b.Put(key, seal(key, value)) })
}

func (w *writer) delete(key []byte) {
	w.inBucket(key, func(b *bolt.Bucket) error { return b.Delete(key) })
}

type record struct{ key, value []byte }

// A pool is the records found anywhere in some files, held in memory.
type pool []record

func (p *pool) add(key, value []byte) { *p = append(*p, record{key, value}) }

func (p pool) records() records {
	sorted := slices.Clone(p)
	slices.SortStableFunc(sorted, func(a, b record) int { return bytes.Compare(a.key, b.key) })
	return func(from, to []byte, visit pages.Visitor) {
		i, _ := slices.BinarySearchFunc(sorted, from, func(r record, key []byte) int { return bytes.Compare(r.key, key) })
		for ; i < len(sorted) && bytes.Compare(sorted[i].key, to) <= 0; i++ {
			visit(sorted[i].key, sorted[i].value)
		}
	}
}
