// Package delta records the difference between two texts in a form that applies in either direction.
package delta

import (
	"bytes"
	"encoding/binary"
	"errors"
	"slices"
	"sort"
)

// A Delta is a run of hunks. Each is three varints (the bytes kept since the last hunk, removed
// and added) followed by the removed and the added bytes.
type Delta []byte

// ErrMismatch means that a delta is malformed or was made from another text.
var ErrMismatch = errors.New("the change does not fit the text")

// Between returns the delta that turns before into after. It is empty if they are equal.
func Between(before, after []byte) Delta {
	var d differ
	d.compare(before, after, maxDepth)
	return d.delta
}

// Apply returns a changed copy of text.
func (d Delta) Apply(text []byte) ([]byte, error) {
	result := make([]byte, 0, len(text)+len(d))
	for len(d) > 0 {
		h, rest, ok := d.cut()
		if !ok || h.kept > uint64(len(text)) || !bytes.HasPrefix(text[h.kept:], h.removed) {
			return nil, ErrMismatch
		}
		result = append(result, text[:h.kept]...)
		result = append(result, h.added...)
		text = text[int(h.kept)+len(h.removed):]
		d = rest
	}
	return append(result, text...), nil
}

// Reverse returns the delta that undoes d. A malformed tail stays as it is, for Apply to refuse.
func (d Delta) Reverse() Delta {
	reversed := make(Delta, 0, len(d))
	for {
		h, rest, ok := d.cut()
		if !ok {
			return append(reversed, d...)
		}
		reversed = reversed.with(hunk{kept: h.kept, removed: h.added, added: h.removed})
		d = rest
	}
}

type hunk struct {
	kept           uint64
	removed, added []byte
}

func (d Delta) with(h hunk) Delta {
	d = binary.AppendUvarint(d, h.kept)
	d = binary.AppendUvarint(d, uint64(len(h.removed)))
	d = binary.AppendUvarint(d, uint64(len(h.added)))
	return append(append(d, h.removed...), h.added...)
}

func (d Delta) cut() (first hunk, rest Delta, ok bool) {
	var sizes [3]uint64
	for i := range sizes {
		size, n := binary.Uvarint(d)
		if n <= 0 {
			return hunk{}, nil, false
		}
		sizes[i], d = size, d[n:]
	}
	removed, added := sizes[1], sizes[2]
	if removed > uint64(len(d)) || added > uint64(len(d))-removed {
		return hunk{}, nil, false
	}
	return hunk{sizes[0], d[:removed], d[removed : removed+added]}, d[removed+added:], true
}

const (
	maxDepth  = 4  // bounds the work to this many passes over the text
	smallHunk = 32 // a hunk with a side this short is not worth splitting
)

// differ is a patience diff: it trims what both ends share, then splits the rest at the lines
// that occur once on each side.
type differ struct {
	delta Delta
	kept  int
}

func (d *differ) compare(before, after []byte, depth int) {
	prefix := commonPrefix(before, after)
	before, after = before[prefix:], after[prefix:]
	suffix := commonSuffix(before, after)
	before, after = before[:len(before)-suffix], after[:len(after)-suffix]

	d.kept += prefix
	var splits []anchor
	if depth > 0 && min(len(before), len(after)) > smallHunk {
		splits = anchors(before, after)
	}
	if len(splits) > 0 {
		var from anchor
		for _, to := range append(splits, anchor{len(before), len(after)}) {
			d.compare(before[from.before:to.before], after[from.after:to.after], depth-1)
			from = to
		}
	} else if len(before)+len(after) > 0 {
		d.delta = d.delta.with(hunk{uint64(d.kept), before, after})
		d.kept = 0
	}
	d.kept += suffix
}

// An anchor is where the same line starts in both texts.
type anchor struct{ before, after int }

func anchors(before, after []byte) []anchor {
	inBefore, inAfter := uniqueLines(before), uniqueLines(after)
	var matches []anchor
	for line, at := range inBefore {
		if other, ok := inAfter[line]; ok && at != repeated && other != repeated {
			matches = append(matches, anchor{at, other})
		}
	}
	slices.SortFunc(matches, func(a, b anchor) int { return a.before - b.before })
	return longestInOrder(matches)
}

const repeated = -1

// uniqueLines maps each line to its offset, or to repeated.
func uniqueLines(text []byte) map[string]int {
	lines := map[string]int{}
	at := 0
	for line := range bytes.Lines(text) {
		if earlier, seen := lines[string(line)]; !seen {
			lines[string(line)] = at
		} else if earlier != repeated {
			lines[string(line)] = repeated
		}
		at += len(line)
	}
	return lines
}

// longestInOrder returns the longest run of matches that also rises in the second text.
func longestInOrder(matches []anchor) []anchor {
	var ends []int // ends[n] is the match that ends the best run of n+1
	previous := make([]int, len(matches))
	for i, match := range matches {
		n := sort.Search(len(ends), func(n int) bool { return matches[ends[n]].after > match.after })
		if n > 0 {
			previous[i] = ends[n-1]
		}
		if n == len(ends) {
			ends = append(ends, 0)
		}
		ends[n] = i
	}
	run := make([]anchor, len(ends))
	if len(ends) > 0 {
		i := ends[len(ends)-1]
		for n := len(run) - 1; n >= 0; n-- {
			run[n] = matches[i]
			i = previous[i]
		}
	}
	return run
}

// block is how many bytes are compared at once, which lets bytes.Equal use vector instructions.
const block = 256

func commonPrefix(a, b []byte) int {
	n, limit := 0, min(len(a), len(b))
	for n+block <= limit && bytes.Equal(a[n:n+block], b[n:n+block]) {
		n += block
	}
	for n < limit && a[n] == b[n] {
		n++
	}
	return n
}

func commonSuffix(a, b []byte) int {
	i, j := len(a), len(b)
	for min(i, j) >= block && bytes.Equal(a[i-block:i], b[j-block:j]) {
		i, j = i-block, j-block
	}
	for min(i, j) > 0 && a[i-1] == b[j-1] {
		i, j = i-1, j-1
	}
	return len(a) - i
}
