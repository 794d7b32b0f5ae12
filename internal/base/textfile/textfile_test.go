package textfile

import "testing"

func TestDecode(t *testing.T) {
	const want = "abc é€\n"
	for name, data := range map[string]string{
		"UTF-8":              want,
		"UTF-8 with mark":    "\xef\xbb\xbf" + want,
		"CRLF":               "abc é€\r\n",
		"CR":                 "abc é€\r",
		"Windows-1252":       "abc \xe9\x80\n",
		"one stray byte":     "abc \xe9€\n",
		"UTF-16LE":           "\xff\xfea\x00b\x00c\x00 \x00\xe9\x00\xac\x20\n\x00",
		"UTF-16LE, unmarked": "a\x00b\x00c\x00 \x00\xe9\x00\xac\x20\n\x00",
		"UTF-16BE":           "\xfe\xff\x00a\x00b\x00c\x00 \x00\xe9\x20\xac\x00\n",
		"UTF-16BE, unmarked": "\x00a\x00b\x00c\x00 \x00\xe9\x20\xac\x00\n",
		"UTF-32LE":           "\xff\xfe\x00\x00a\x00\x00\x00b\x00\x00\x00c\x00\x00\x00 \x00\x00\x00\xe9\x00\x00\x00\xac\x20\x00\x00\n\x00\x00\x00",
	} {
		if got := Decode([]byte(data)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
