package delta

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func roundTrip(t *testing.T, before, after []byte) Delta {
	t.Helper()
	d := Between(before, after)
	if got, err := d.Apply(before); err != nil || !bytes.Equal(got, after) {
		t.Fatalf("forwards: %q, %v", got, err)
	}
	if got, err := d.Reverse().Apply(after); err != nil || !bytes.Equal(got, before) {
		t.Fatalf("backwards: %q, %v", got, err)
	}
	return d
}

func TestRandomTextsRoundTrip(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 0))
	text := func() (lines []byte) {
		for range random.IntN(200) {
			lines = fmt.Appendln(lines, random.IntN(150))
		}
		return lines
	}
	for range 500 {
		roundTrip(t, text(), text())
	}
}

func TestADeltaCostsAboutWhatChanged(t *testing.T) {
	place := func(id, fog int) []byte {
		return fmt.Appendf(nil, "{\n\"id\": \"p%d\",\n%s\"fog\": %d\n},\n", id, bytes.Repeat([]byte("\"same\": 1,\n"), 30), fog)
	}
	var places [][]byte
	for id := range 1000 {
		places = append(places, place(id, 1))
	}
	size := len(places[999])
	for name, test := range map[string]struct {
		after [][]byte
		limit int
	}{
		"nothing":           {places, 0},
		"two distant edits": {slices.Concat([][]byte{place(0, 2)}, places[1:999], [][]byte{place(999, 2)}), 20},
		"removal":           {slices.Concat(places[:500], places[501:]), size + 10},
		"move":              {slices.Concat(places[1:], places[:1]), 2*size + 40},
	} {
		if d := roundTrip(t, bytes.Join(places, nil), bytes.Join(test.after, nil)); len(d) > test.limit {
			t.Errorf("%s costs %d bytes, want at most %d", name, len(d), test.limit)
		}
	}
}

func TestADeltaRefusesAnotherText(t *testing.T) {
	d := Between([]byte("light rain"), []byte("light snow"))
	for _, text := range []string{"", "light", "light hail"} {
		if got, err := d.Apply([]byte(text)); err == nil {
			t.Errorf("%q became %q", text, got)
		}
	}
	if _, err := d[:len(d)-1].Reverse().Apply([]byte("light snow")); err == nil {
		t.Error("a truncated delta was applied")
	}
}
