package textfile

import "testing"

func TestDecodeReadsEveryEncodingInTheManual(t *testing.T) {
	const want = "abc é€\n"
	for name, data := range map[string]string{
		"UTF-8":           want,
		"UTF-8 with mark": "\xef\xbb\xbf" + want,
		"CRLF":            "abc é€\r\n",
		"CR":              "abc é€\r",
		"Windows-1252":    "abc \xe9\x80\n",
		"mixed":           "abc é\x80\n",
		"mixed with mark": "\xef\xbb\xbfabc \xe9€\n",
		"UTF-16LE":        "\xff\xfea\x00b\x00c\x00 \x00\xe9\x00\xac\x20\n\x00",
		"UTF-16BE":        "\xfe\xff\x00a\x00b\x00c\x00 \x00\xe9\x20\xac\x00\n",
	} {
		if got := Decode([]byte(data)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestBrokenUTF16BecomesReplacementCharacters(t *testing.T) {
	for _, data := range []string{"\xff\xfea\x00\x00\xd8", "\xff\xfea\x00b"} {
		if got := Decode([]byte(data)); got != "a\ufffd" {
			t.Errorf("%q gives %q", data, got)
		}
	}
}
