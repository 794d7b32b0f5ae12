package session

import (
	"errors"
	"regexp"

	"github.com/squall/squall/weather"
)

var (
	listIndex = regexp.MustCompile(`\[[0-9]+\]`)
	takenID   = regexp.MustCompile(`is already the id of \S+; rename one`)
)

// plainly words the refusal of an edit for the editor: it gives the first problem, with its field's
// label in place of its path in the document. Any other error is returned as it is.
func plainly(err error) error {
	problems, ok := errors.AsType[weather.Problems](err)
	if !ok || len(problems) == 0 {
		return err
	}
	first := problems[0]
	first.Message = takenID.ReplaceAllString(first.Message, "is taken; choose another name")
	row := Schema.Find(listIndex.ReplaceAllString(first.Path, ""))
	if row == nil || row.Label == "" {
		return errors.New(first.Message)
	}
	return errors.New(row.Label + ": " + first.Message)
}
