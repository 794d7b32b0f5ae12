package editor

import (
	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/audio"
	"github.com/squall/squall/editor/internal/climatepanel"
	"github.com/squall/squall/editor/internal/controls"
	"github.com/squall/squall/editor/internal/details"
	"github.com/squall/squall/editor/internal/directing"
	"github.com/squall/squall/editor/internal/emitters"
	"github.com/squall/squall/editor/internal/files"
	"github.com/squall/squall/editor/internal/handles"
	"github.com/squall/squall/editor/internal/history"
	"github.com/squall/squall/editor/internal/library"
	"github.com/squall/squall/editor/internal/manual"
	"github.com/squall/squall/editor/internal/outliner"
	"github.com/squall/squall/editor/internal/presets"
	"github.com/squall/squall/editor/internal/problems"
	"github.com/squall/squall/editor/internal/publishing"
	"github.com/squall/squall/editor/internal/realweather"
	"github.com/squall/squall/editor/internal/scenes"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/sharing"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/timeline"
	"github.com/squall/squall/editor/internal/weathermap"
	"github.com/squall/squall/editor/internal/zones"
)

// installParts fills the window. Tabs, toolbar buttons and viewport tools come in this order.
func installParts(sh *shell.Shell) {
	files.Install(sh)
	controls.Install(sh)
	manual.Install(sh)
	details.Install(sh)
	emitters.Install(sh)
	scenes.Install(sh)
	track := timeline.Install(sh, directing.Install(sh))
	weathermap.Install(sh, zones.Install(sh))
	handles.Install(sh)
	outliner.Install(sh)
	track.Library = library.Install(sh, presets.Install(sh))
	history.Install(sh)
	climatepanel.Install(sh)
	realweather.Install(sh)
	problems.Install(sh)
	audio.Install(sh)
	sharing.Install(sh)
	publishing.Install(sh)
}

// assemble builds the editor in a window, on a session that has a project open.
func assemble(s *session.Session, window fyne.Window) *shell.Shell {
	sh := shell.New(s, window)
	installParts(sh)
	sh.Show()
	return sh
}
