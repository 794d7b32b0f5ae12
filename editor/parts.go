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

// parts fill the window. Tabs, toolbar buttons and viewport tools come in this order.
var parts = []func(*shell.Shell){
	files.Install,
	controls.Install,
	manual.Install,
	details.Install,
	emitters.Install,
	scenes.Install,
	installDirecting,
	installZonesAndMap,
	handles.Install,
	outliner.Install,
	installPresetsAndLibrary,
	history.Install,
	climatepanel.Install,
	realweather.Install,
	problems.Install,
	audio.Install,
	sharing.Install,
	publishing.Install,
}

// installZonesAndMap gives the map the viewport's editor of zones, so that a drawing can go on from one to the other.
func installZonesAndMap(sh *shell.Shell) { weathermap.Install(sh, zones.Install(sh)) }

// installDirecting gives the timeline the director, which adds what is placed in its lanes.
func installDirecting(sh *shell.Shell) { timeline.Install(sh, directing.Install(sh)) }

// installPresetsAndLibrary gives the library the Presets panel, in which it shows a weather that it has added.
func installPresetsAndLibrary(sh *shell.Shell) { library.Install(sh, presets.Install(sh)) }

// assemble builds the editor in a window, on a session that has a project open.
func assemble(s *session.Session, window fyne.Window) *shell.Shell {
	sh := shell.New(s, window)
	for _, install := range parts {
		install(sh)
	}
	sh.Show()
	return sh
}
