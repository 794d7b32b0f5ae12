package weather

import (
	"fmt"

	"github.com/squall/squall/weather/param"
)

// Format is the first format of the world document, and the one to give a new [Document].
// [New] raises it where the world uses a newer key.
const Format = 1

// NewestFormat returns the highest format that this package reads and writes.
func NewestFormat() int { return documentRow.NewestFormat() }

// Format returns the lowest format that holds the world, in which [World.JSON] writes it.
// A game's runtime must read that format.
func (w *World) Format() int { return w.doc.Format }

// allowEveryFormat lets a bound table's "format" key go as high as its rows need, and returns the table.
func allowEveryFormat(table *param.Param) *param.Param {
	row := table.Find("format")
	row.Max = float64(table.NewestFormat())
	row.SliderMax = row.Max
	return table
}

// aboutFormat replaces the problems of a newer format's document, which would only mislead.
func aboutFormat(format int, problems Problems) Problems {
	if format <= NewestFormat() {
		return problems
	}
	message := fmt.Sprintf("%d is newer than this Squall, which reads format %d; update Squall", format, NewestFormat())
	return Problems{{Path: "format", Message: message}}
}
