package project

import (
	"fmt"
	"os"
	"strings"

	"github.com/squall/squall/store"
)

// Recover writes what is left of a damaged project, and of its backup, to a new file.
// It changes neither, and never overwrites.
func Recover(path, to string) (store.Report, error) { return store.Rescue(path, to) }

// Recover is the function [Recover] for a project that is open.
func (p *Project) Recover(to string) (store.Report, error) { return p.store.Rescue(to) }

// RecoveredPath suggests a free name beside a damaged project.
func RecoveredPath(path string) string {
	stem := strings.TrimSuffix(path, Extension) + "-recovered"
	name := stem + Extension
	for n := 2; ; n++ {
		if _, err := os.Lstat(name); err != nil {
			return name
		}
		name = fmt.Sprint(stem, "-", n, Extension)
	}
}
