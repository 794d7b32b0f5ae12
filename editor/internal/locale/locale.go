// Package locale, imported for its effect, keeps Fyne quiet under the C.UTF-8 locale.
//
// Fyne reads the locale while it initialises, before main runs, and logs errors because "C" is
// not a language. This package gets there first: Go initialises ready packages in the order of
// their import paths, and Fyne's lang package also waits for text/template, which sorts later.
package locale

import (
	"cmp"
	"os"
	"strings"
)

func init() {
	name := cmp.Or(os.Getenv("LANGUAGE"), os.Getenv("LC_ALL"), os.Getenv("LC_MESSAGES"), os.Getenv("LANG"))
	if language, _, _ := strings.Cut(name, "."); language == "C" || language == "POSIX" {
		_ = os.Setenv("LANGUAGE", "en") // fails only for a malformed name
	}
}
