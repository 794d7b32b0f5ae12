package store

import (
	"encoding/binary"
	"fmt"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"
)

// BenchmarkCommit takes turns with the smallest commit that bbolt can make, so both meet the same disk.
func BenchmarkCommit(b *testing.B) {
	s, _ := create(b)
	editAll(b, s, 1, 1000)
	db := must(bolt.Open(tempPath(b), 0o666, nil))(b)
	defer func() { ok(b, db.Close()) }()
	var ours, bare time.Duration
	for n := 0; b.Loop(); n++ {
		state, start := State{World: world(n)}, time.Now()
		ok(b, s.Commit("Edit", state))
		middle := time.Now()
		ok(b, db.Update(func(tx *bolt.Tx) error {
			return must(tx.CreateBucketIfNotExists([]byte("b")))(b).Put([]byte("k"), binary.AppendUvarint(nil, uint64(n)))
		}))
		ours, bare = ours+middle.Sub(start), bare+time.Since(middle)
	}
	b.ReportMetric(float64(ours)/float64(b.N), "ns/op")
	b.ReportMetric(float64(bare)/float64(b.N), "bare-ns/op")
	b.ReportMetric(float64(ours)/float64(bare), "x-bare")
}

func BenchmarkOpen(b *testing.B) {
	for _, steps := range []int{100, 10_000} {
		b.Run(fmt.Sprint(steps, "steps"), func(b *testing.B) {
			s, path := create(b)
			editAll(b, s, 1, steps)
			ok(b, s.Close())
			for b.Loop() {
				s := must(Open(path, ReadWrite))(b)
				if s.Status().Step != steps {
					b.Fatal("steps were lost")
				}
				ok(b, s.Close())
			}
		})
	}
}
