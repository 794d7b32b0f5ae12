package form

import (
	"github.com/squall/squall/editor/internal/quantity"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
)

// newInstantField returns a field for a time of the selected object, and the function that shows one.
// It is a date in UTC, or for a thing in a clip the time from the clip's start.
func newInstantField(s *session.Session, commit func(seconds float64) error) (field *ui.TextField, show func(any)) {
	inClip := func() bool { return s.Selection().Clip != "" }
	field = ui.NewTextField(func(typed string) error {
		seconds, err := quantity.ParseTime(typed, s.Now())
		if inClip() {
			seconds, err = quantity.ParseClipTime(typed, s.Clip().Length)
		}
		if err != nil {
			return err
		}
		return commit(seconds)
	})
	return field, func(seconds any) {
		if inClip() {
			field.SetText(quantity.FormatClipTime(seconds.(float64)))
		} else {
			field.SetText(quantity.FormatTime(seconds.(float64)))
		}
	}
}
