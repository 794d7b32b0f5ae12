package shelter_test

import (
	"bytes"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/squall/squall/weather/shelter"
)

// canopy has a roof at 3 m over the first of its two cells.
func canopy() *shelter.Map {
	return &shelter.Map{Grids: []shelter.Grid{{Cell: 2, Columns: 3, Rows: 2, Heights: []float32{3, 3, 0, 3, 3, 0}}}}
}

func ExampleMap_Openness() {
	m, err := shelter.Decode(canopy().Encode())
	if err != nil {
		panic(err)
	}
	slant := shelter.Slant(2, 0, 7)
	fmt.Println(m.Openness([3]float64{1, 1.7, 1}, slant, nil), m.Openness([3]float64{9, 1.7, 1}, slant, nil))
	// Output: 0 1
}

func TestTheLastBoxWins(t *testing.T) {
	under, outside := [3]float64{1, 1, 1}, [3]float64{20, 1, 1}
	skylight := shelter.Box{Position: under, Bounds: [3]float64{1, 1, 1}, Open: true}
	tent := shelter.Box{Bounds: [3]float64{20, 2, 2}}
	for name, c := range map[string]struct {
		m     *shelter.Map
		point [3]float64
		boxes []shelter.Box
		want  float64
	}{
		"open under a roof":   {canopy(), under, []shelter.Box{skylight}, 1},
		"covered in the open": {canopy(), outside, []shelter.Box{tent, skylight}, 0},
		"open last":           {canopy(), under, []shelter.Box{tent, skylight}, 1},
		"covered last":        {canopy(), under, []shelter.Box{skylight, tent}, 0},
		"no map":              {nil, under, nil, 1},
		"a box and no map":    {nil, under, []shelter.Box{tent}, 0},
	} {
		if got := c.m.Openness(c.point, [2]float64{}, c.boxes); got != c.want {
			t.Errorf("%s: openness is %v, want %v", name, got, c.want)
		}
	}
}

func TestHeightComesFromTheFirstGridThatHoldsThePoint(t *testing.T) {
	m := canopy()
	m.Grids = append(m.Grids, shelter.Grid{X: -10, Z: -10, Cell: 20, Columns: 2, Rows: 2, Heights: []float32{0, 8, 0, 8}})
	for x, want := range map[float64]float64{1: 3, 3: 1.5, 5: 6, 10: shelter.Nothing, math.NaN(): shelter.Nothing} {
		if got := m.Height(x, 1); got != want {
			t.Errorf("the height at x = %v is %v, want %v", x, got, want)
		}
	}
}

func TestSlantIsCapped(t *testing.T) {
	if gentle, gale := shelter.Slant(2, -1, 8), shelter.Slant(30, 40, 1); gentle != [2]float64{0.25, -0.125} || gale != [2]float64{0.6, 0.8} {
		t.Errorf("the slants are %v and %v", gentle, gale)
	}
}

func TestFileFormat(t *testing.T) {
	want := "SQSH\x01\x00\x00\x00\x01\x00\x00\x00" + strings.Repeat("\x00", 23) + "\x40\x03\x00\x00\x00\x02\x00\x00\x00" +
		"\x81\x18" + "\x02" + "\xff\x17" + "\x06" // up 768 steps, one the same, down 768, three the same
	if got := string(canopy().Encode()); got != want {
		t.Errorf("the file is\n%q, want\n%q", got, want)
	}
	m := canopy()
	copy(m.Grids[0].Heights, []float32{shelter.Nothing, -shelter.Nothing, -shelter.Step})
	read, err := shelter.Decode(m.Encode())
	if diff := cmp.Diff(m, read); err != nil || diff != "" {
		t.Errorf("%v\n%s", err, diff)
	}
}

func TestDecodeRefusesDamage(t *testing.T) {
	file := canopy().Encode()
	for length := range len(file) {
		if _, err := shelter.Decode(file[:length]); err == nil {
			t.Errorf("the first %d bytes were accepted", length)
		}
	}
	file[4] = 2
	if _, err := shelter.Decode(file); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a newer version gave %v", err)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(canopy().Encode())
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := shelter.Decode(data)
		if err != nil {
			return
		}
		if open := m.Openness([3]float64{1, 1, 1}, [2]float64{0.5, 0.5}, nil); !(open >= 0 && open <= 1) {
			t.Errorf("openness is %v", open)
		}
		file := m.Encode()
		if again, err := shelter.Decode(file); err != nil || !bytes.Equal(again.Encode(), file) {
			t.Errorf("the map changed on its way through a file: %v", err)
		}
	})
}
