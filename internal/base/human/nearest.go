package human

import "strings"

// Nearest returns the name that the fewest edits separate from word, ignoring letter case,
// and whether it is close enough to be a likely slip.
func Nearest(word string, names []string) (nearest string, likely bool) {
	typed := []rune(strings.ToLower(word))
	typed = typed[:min(len(typed), 64)]
	best := -1
	for _, name := range names {
		d := editDistance(typed, []rune(strings.ToLower(name)))
		if best < 0 || d < best {
			nearest, best = name, d
		}
	}
	return nearest, best >= 0 && best <= 1+len(typed)/4
}

// editDistance counts insertions, deletions, changes and swaps of adjacent letters.
func editDistance(a, b []rune) int {
	older, previous, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		older, previous, row = previous, row, older
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := 1
			if a[i-1] == b[j-1] {
				change = 0
			}
			row[j] = min(previous[j]+1, row[j-1]+1, previous[j-1]+change)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], older[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
