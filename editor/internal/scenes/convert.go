package scenes

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/internal/app/convert"
)

// offerConversion handles an error that says that a file needs converting, and reports whether it was one.
func (c scenes) offerConversion(r request, err error) bool {
	if needed, ok := errors.AsType[*convert.NeededError](err); ok {
		c.askToConvert(r, needed)
		return true
	}
	if absent, ok := errors.AsType[*convert.MissingError](err); ok {
		c.askForTool(r, absent)
		return true
	}
	return false
}

func (c scenes) askToConvert(r request, needed *convert.NeededError) {
	message := fmt.Sprintf("%s is %s, which Squall reads by running the %s on this computer. "+
		"Your file is not changed, and no script in it is run.\n\nYou can go on editing meanwhile, or cancel in the status line.",
		filepath.Base(r.path), needed.Format, needed.Tool)
	r.options.Convert = true
	dialogs.Ask(c.Window, "Convert it with "+needed.Tool+"?", message, dialogs.Cancel,
		dialogs.Answer{Label: "Convert", Run: func() { c.read(r) }})
}

// askForTool says what to install, and lets the user point at a copy that Squall did not find.
func (c scenes) askForTool(r request, absent *convert.MissingError) {
	readWith := func(program string) {
		c.s.Prefer(func(p *session.Preferences) { *pathOf(&p.Tools, absent.Tool) = program })
		c.read(r)
	}
	tools := c.s.Preferences().Tools
	if *pathOf(&tools, absent.Tool) != "" {
		// The copy that was chosen has gone, or is no program. Look in the usual places again.
		c.s.Warn(fmt.Errorf("%s is not at %s", absent.Tool, absent.Setting))
		readWith("")
		return
	}
	find := dialogs.File{Title: "Find the program of " + absent.Tool, Verb: "Use"}
	message := filepath.Base(r.path) + " has to be converted, but " + absent.Error() + "."
	dialogs.Ask(c.Window, absent.Tool+" is needed", message, dialogs.Cancel,
		dialogs.Answer{Label: "Find It…", Run: func() { dialogs.Pick(c.Window, find, readWith) }},
		dialogs.Answer{Label: "Try Again", Run: func() { c.read(r) }})
}

func pathOf(tools *convert.Tools, name string) *string {
	switch name {
	case convert.Blender:
		return &tools.Blender
	case convert.GLTFTransform:
		return &tools.GLTFTransform
	}
	return &tools.KTX
}
