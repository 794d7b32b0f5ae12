// Package textfile reads text in the encodings that editors and spreadsheets save it in.
package textfile

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// Decode returns data as UTF-8, with "\n" line ends and no byte-order mark. It reads UTF-8,
// UTF-16 with or without its mark, and marked UTF-32. Any other byte is taken as Windows-1252.
func Decode(data []byte) string {
	text := strings.TrimLeft(toUTF8(data), "\ufeff")
	if strings.Contains(text, "\r") {
		text = lineEnds.Replace(text)
	}
	return text
}

func toUTF8(data []byte) string {
	starts := func(mark string) bool { return bytes.HasPrefix(data, []byte(mark)) }
	switch {
	case starts("\xff\xfe\x00\x00"):
		return fromUTF32(data, binary.LittleEndian)
	case starts("\x00\x00\xfe\xff"):
		return fromUTF32(data, binary.BigEndian)
	case starts("\xff\xfe"), mostlyZero(data, 1):
		return fromUTF16(data, binary.LittleEndian)
	case starts("\xfe\xff"), mostlyZero(data, 0):
		return fromUTF16(data, binary.BigEndian)
	case utf8.Valid(data):
		return string(data)
	}
	return fromMixed(data)
}

// mostlyZero reports whether the byte at offset is the zero half of most pairs near the
// start, which is how ASCII looks in UTF-16.
func mostlyZero(data []byte, offset int) bool {
	pairs, zeros := min(len(data)/2, 64), 0
	for i := range pairs {
		if data[2*i+offset] == 0 && data[2*i+1-offset] != 0 {
			zeros++
		}
	}
	return 2*zeros > pairs
}

func fromUTF16(data []byte, order binary.ByteOrder) string {
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return string(utf16.Decode(units))
}

func fromUTF32(data []byte, order binary.ByteOrder) string {
	runes := make([]rune, len(data)/4)
	for i := range runes {
		runes[i] = rune(order.Uint32(data[4*i:]))
	}
	return string(runes)
}

// windows1252 holds the characters at 0x80–0x9F, where it differs from Latin-1.
var windows1252 = []rune("€\u0081‚ƒ„…†‡ˆ‰Š‹Œ\u008dŽ\u008f\u0090‘’“”•–—˜™š›œ\u009džŸ")

// fromMixed keeps what is valid UTF-8, so that one stray byte does not garble the rest.
func fromMixed(data []byte) string {
	var text strings.Builder
	text.Grow(len(data))
	for len(data) > 0 {
		r, size := utf8.DecodeRune(data)
		if r == utf8.RuneError && size == 1 {
			if r = rune(data[0]); r < 0xa0 {
				r = windows1252[r-0x80]
			}
		}
		text.WriteRune(r)
		data = data[size:]
	}
	return text.String()
}
