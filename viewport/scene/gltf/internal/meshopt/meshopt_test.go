package meshopt

import (
	"bytes"
	"encoding/json"
	"os"
	"testing"
)

// A sample is made-up data, as the meshoptimizer library encodes it and decodes it again.
type sample struct {
	Name, Mode, Filter string
	Count, Stride      int
	Encoded, Decoded   []byte
}

func samples(t testing.TB) (all []sample) {
	data, err := os.ReadFile("testdata/streams.json")
	if err == nil {
		err = json.Unmarshal(data, &all)
	}
	if err != nil || len(all) == 0 {
		t.Fatalf("no samples: %v", err)
	}
	return all
}

func TestDecodeAgreesWithTheLibrary(t *testing.T) {
	for _, s := range samples(t) {
		got, err := Decode(s.Encoded, s.Count, s.Stride, s.Mode, s.Filter)
		if err != nil || !bytes.Equal(got, s.Decoded) {
			t.Errorf("%s: %v\n got %.64x\nwant %.64x", s.Name, err, got, s.Decoded)
		}
		if _, err := Decode(s.Encoded[:len(s.Encoded)/2], s.Count, s.Stride, s.Mode, s.Filter); err == nil {
			t.Errorf("%s: half of the data was accepted", s.Name)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for _, s := range samples(f) {
		f.Add(s.Encoded, uint16(s.Count), uint8(s.Stride), s.Mode, s.Filter)
	}
	f.Fuzz(func(t *testing.T, data []byte, count uint16, stride uint8, mode, filter string) {
		if out, err := Decode(data, int(count), int(stride), mode, filter); err == nil && len(out) != int(count)*int(stride) {
			t.Errorf("%d elements of %d bytes came to %d", count, stride, len(out))
		}
	})
}
