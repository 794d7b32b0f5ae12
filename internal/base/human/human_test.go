package human

import "testing"

func TestAmounts(t *testing.T) {
	for _, c := range [][2]string{
		{Count(0, "file"), "0 files"}, {Count(1, "file"), "1 file"},
		{Size(0), "nothing"}, {Size(1), "1 kB"}, {Size(999_499), "999 kB"}, {Size(999_500), "1.0 MB"},
	} {
		if c[0] != c[1] {
			t.Errorf("got %q, want %q", c[0], c[1])
		}
	}
}
