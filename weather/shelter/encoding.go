package shelter

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
)

const (
	// Step is the precision, in metres, to which heights are stored.
	Step = 1.0 / 256
	// MaxNodes is the most columns or rows that a grid may have.
	MaxNodes = 2048

	maxGrids = 4
	magic    = "SQSH"
	version  = 1
)

type fileHeader struct {
	Magic          [4]byte
	Version, Grids uint32
}

type gridHeader struct {
	X, Z, Cell    float64
	Columns, Rows uint32
}

var errDamaged = errors.New("the shelter map is cut short or damaged: publish the world again")

// Encode returns the map as a file. Heights are rounded to the nearest [Step].
//
// The file is little-endian: "SQSH", then the version (1) and the number of grids
// as uint32. Each grid is X, Z and Cell as float64, Columns and Rows as uint32, and
// then its heights, in steps, row by row. A height is stored as its difference from
// west + north − north-west, where nodes off the grid count as 0. The differences
// are LEB128 numbers: an even number 2n stands for n differences of 0, and an odd
// number 2n+1 for one difference, of n/2 if n is even and −(n+1)/2 if it is odd.
func (m *Map) Encode() []byte {
	order := binary.LittleEndian
	data := order.AppendUint32(order.AppendUint32([]byte(magic), version), uint32(len(m.Grids)))
	for _, g := range m.Grids {
		for _, v := range []float64{g.X, g.Z, g.Cell} {
			data = order.AppendUint64(data, math.Float64bits(v))
		}
		data = order.AppendUint32(order.AppendUint32(data, uint32(g.Columns)), uint32(g.Rows))
		data = g.appendHeights(data)
	}
	return data
}

func (g *Grid) appendHeights(data []byte) []byte {
	var zeros uint64
	flush := func() {
		if zeros > 0 {
			data, zeros = binary.AppendUvarint(data, 2*zeros), 0
		}
	}
	for i := range g.Heights {
		difference := g.steps(i) - g.predict(i)
		if difference == 0 {
			zeros++
			continue
		}
		flush()
		data = binary.AppendUvarint(data, 2*zigzag(difference)+1)
	}
	flush()
	return data
}

// zigzag numbers the integers 0, −1, 1, −2, 2… so that a small one of either sign takes few bytes.
func zigzag(n int64) uint64 { return uint64(n<<1 ^ n>>63) }

func unzigzag(code uint64) int64 { return int64(code>>1) ^ -int64(code&1) }

func (g *Grid) steps(node int) int64 { return int64(math.Round(float64(g.Heights[node]) / Step)) }

// predict is exact on a plane, so that flat ground and roofs cost next to nothing.
func (g *Grid) predict(node int) int64 {
	hasWest, hasNorth := node%g.Columns > 0, node >= g.Columns
	switch {
	case hasWest && hasNorth:
		return g.steps(node-1) + g.steps(node-g.Columns) - g.steps(node-g.Columns-1)
	case hasWest:
		return g.steps(node - 1)
	case hasNorth:
		return g.steps(node - g.Columns)
	}
	return 0
}

// Decode reads a file that [Map.Encode] wrote.
func Decode(data []byte) (*Map, error) { return readFile(data, (*Grid).readHeights) }

// Check reports whether a file is whole, at a cost that goes by its size and not by its map's.
// It finds every fault that [Decode] does but a height out of range.
func Check(data []byte) error {
	_, err := readFile(data, (*Grid).skipHeights)
	return err
}

func readFile(data []byte, heights func(*Grid, *bytes.Reader) (ok bool)) (*Map, error) {
	if !bytes.HasPrefix(data, []byte(magic)) {
		return nil, errors.New("this is not a shelter map")
	}
	file := bytes.NewReader(data)
	var header fileHeader
	if binary.Read(file, binary.LittleEndian, &header) != nil {
		return nil, errDamaged
	}
	if header.Version != version {
		return nil, fmt.Errorf("the shelter map has version %d, and this Squall reads version %d: update Squall", header.Version, version)
	}
	if header.Grids > maxGrids {
		return nil, errDamaged
	}
	m := &Map{Grids: make([]Grid, header.Grids)}
	for i := range m.Grids {
		if g := &m.Grids[i]; !g.readHeader(file) || !heights(g, file) {
			return nil, errDamaged
		}
	}
	if file.Len() > 0 {
		return nil, errDamaged
	}
	return m, nil
}

func (g *Grid) readHeader(file *bytes.Reader) (ok bool) {
	var h gridHeader
	if binary.Read(file, binary.LittleEndian, &h) != nil || min(h.Columns, h.Rows) < 2 || max(h.Columns, h.Rows) > MaxNodes {
		return false
	}
	if sum := h.X + h.Z + h.Cell; math.IsNaN(sum) || math.IsInf(sum, 0) || h.Cell <= 0 {
		return false
	}
	*g = Grid{X: h.X, Z: h.Z, Cell: h.Cell, Columns: int(h.Columns), Rows: int(h.Rows)}
	return true
}

// readRun returns the next difference, and how many nodes have it. No more than left may.
func readRun(file *bytes.Reader, left int) (difference int64, count int, ok bool) {
	code, err := binary.ReadUvarint(file)
	if code&1 == 1 {
		return unzigzag(code >> 1), 1, err == nil
	}
	return 0, int(code >> 1), err == nil && code>>1 <= uint64(left)
}

func (g *Grid) skipHeights(file *bytes.Reader) (ok bool) {
	for left := g.Columns * g.Rows; left > 0; {
		_, count, ok := readRun(file, left)
		if !ok {
			return false
		}
		left -= count
	}
	return true
}

func (g *Grid) readHeights(file *bytes.Reader) (ok bool) {
	g.Heights = make([]float32, g.Columns*g.Rows)
	for node := 0; node < len(g.Heights); {
		difference, count, ok := readRun(file, len(g.Heights)-node)
		if !ok {
			return false
		}
		for range count {
			height := float64(g.predict(node)+difference) * Step
			if math.Abs(height) > -Nothing {
				return false
			}
			g.Heights[node] = float32(height)
			node++
		}
	}
	return true
}
