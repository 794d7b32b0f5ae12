package session

import (
	"regexp"
	"strconv"
	"strings"
)

var placePath = regexp.MustCompile(`^places\[(\d+)\]\.?(?:([a-z.]+)\[(\d+)\]\.?)?`)

// Locate returns the object that a path such as places[0].volumes[2].epochSeconds leads into,
// and the rest of the path. ok is false for a path outside any place.
func (s *Session) Locate(path string) (o Object, rest string, ok bool) {
	match := placePath.FindStringSubmatch(path)
	if match == nil {
		return o, path, false
	}
	place, _ := strconv.Atoi(match[1]) // too large a number is out of range below
	if place >= len(s.document.Places) {
		return o, path, false
	}
	o.Place = s.document.Places[place].ID
	for kind := Volume; int(kind) < len(kinds); kind++ {
		if kinds[kind].path == match[2] {
			index, _ := strconv.Atoi(match[3])
			return Object{Kind: kind, Place: o.Place, Index: index}, path[len(match[0]):], true
		}
	}
	_, rest, _ = strings.Cut(path, ".")
	return o, rest, true
}

// FullName is an object's name with that of its place, such as "quay: shower".
func (s *Session) FullName(o Object) string {
	if o.Kind == Place {
		return o.Place
	}
	return o.Place + ": " + s.Name(o)
}
