// Package textfile turns the bytes of a file that a person saved into text, and reads the plain numbers in it.
package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/runes"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// UTF8 returns data as UTF-8 with no byte-order mark. Data that is not UTF-8 already is in the
// encoding that its mark names, or else in Windows-1252. The result may share data's memory.
func UTF8(data []byte) []byte {
	if !utf8.Valid(data) {
		decoder := transform.Chain(unicode.BOMOverride(charmap.Windows1252.NewDecoder()), runes.ReplaceIllFormed())
		data, _, _ = transform.Bytes(decoder, data) // It never fails: a bad byte becomes U+FFFD.
	}
	return bytes.TrimLeft(data, "\ufeff")
}

// Decode is [UTF8] as a string, with "\n" line ends.
func Decode(data []byte) string {
	text := string(UTF8(data))
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return text
}
