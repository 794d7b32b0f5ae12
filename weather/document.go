package weather

import (
	"strconv"

	"github.com/squall/squall/internal/base/textfile"
	"github.com/squall/squall/weather/climate"
	"github.com/squall/squall/weather/internal/jsontree"
	"github.com/squall/squall/weather/param"
)

// Document is a world as plain data, for editing. [New] turns it into a [World].
//
// Zero is a value and never means "unset", so build on [NewPlace] and [NewVolume], which
// carry the defaults. [Schema] gives the meaning, unit, range and default of every field.
type Document struct {
	Format  int                `json:"format"`
	Name    string             `json:"name,omitempty"`
	Values  map[string]float64 `json:"values,omitempty"`
	Presets map[string]Preset  `json:"presets,omitempty"`
	Climate *climate.Settings  `json:"climate,omitempty"`
	Places  []Place            `json:"places"`
}

type (
	// Color is linear red, green and blue.
	Color = [3]float64
	// Vec3 is X (east), Y (up) and Z (south).
	Vec3 = [3]float64
	// Vec2 is X (east) and Z (south).
	Vec2 = [2]float64

	// Problem is one thing that is wrong with a document, and where.
	Problem = param.Problem
	// Problems is the error that refuses a document. It lists every problem, one a line.
	Problems = param.Problems
)

// Place returns the place with the given id, in any letter case, or nil.
func (d *Document) Place(id string) *Place {
	id = param.Fold(id)
	for i := range d.Places {
		if param.Fold(d.Places[i].ID) == id {
			return &d.Places[i]
		}
	}
	return nil
}

// Parse reads and checks a world document. It takes JSON as people save it: with a byte-order
// mark, in UTF-16, with names in any letter case, and with times as RFC 3339.
// A key that is newer than the document's format is refused. The error is [Problems].
func Parse(data []byte, options ...Option) (Document, error) {
	var doc Document
	problems, read := documentRow.Decode(data, &doc)
	if read {
		if !hasProblemIn(problems, "format") {
			documentRow.CheckFormat(&doc, max(Format, doc.Format), &problems)
		}
		doc.check(gather(options), &problems)
	}
	if len(problems) > 0 {
		return Document{}, aboutFormat(doc.Format, problems)
	}
	doc.Format = documentRow.LowestFormat(&doc)
	return doc, nil
}

// A FileKind is what a JSON file holds.
type FileKind int

// The kinds of file that this package reads.
const (
	OtherFile  FileKind = iota
	WorldFile           // for [Parse] and [Load]
	VolumeFile          // for [ParseVolume]
)

// KindOf tells a world document from a single volume by their keys. A file that is broken
// part of the way through still gets its kind, so that its reader can say what is wrong.
func KindOf(data []byte) FileKind {
	if len(data) > param.MaxBytes {
		return OtherFile
	}
	root, _ := jsontree.Parse(textfile.Decode(data))
	kind := OtherFile
	for _, member := range root.Items {
		switch param.Fold(member.Key) {
		case "places", "presets":
			return WorldFile
		case "format":
			if _, err := strconv.ParseFloat(member.Text, 64); err == nil {
				return WorldFile
			}
		case "profile", "kind", "bounds", "intensity", "cycle":
			kind = VolumeFile
		}
	}
	return kind
}
