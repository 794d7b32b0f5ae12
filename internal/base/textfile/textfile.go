// Package textfile turns the bytes of a file that a person saved into text, and reads the plain numbers in it.
package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// UTF8 returns data as UTF-8 with no byte-order mark. UTF-16 needs its mark. Any byte that is not
// UTF-8 is a Windows-1252 character, so one stray byte does not garble the rest of a file.
// The result may share data's memory.
func UTF8(data []byte) []byte {
	if !utf8.Valid(data) {
		data, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), data) // It never fails: bad UTF-16 becomes U+FFFD.
		data = decodeStrayBytes(data)
	}
	return bytes.TrimLeft(data, "\ufeff")
}

func decodeStrayBytes(data []byte) []byte {
	text := make([]byte, 0, len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if size == 1 {
			r = charmap.Windows1252.DecodeByte(data[0])
		}
		text = utf8.AppendRune(text, r)
		data = data[size:]
	}
	return text
}

// Decode is [UTF8] as a string, with "\n" line ends.
func Decode(data []byte) string {
	text := string(UTF8(data))
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return text
}
