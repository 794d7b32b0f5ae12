// Package editor is Squall's window. Each panel is a package under internal, installed in parts.go.
package editor

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"syscall"
	"time"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"fyne.io/fyne/v2/driver"

	"github.com/squall/squall/assets"
	"github.com/squall/squall/editor/internal/crashlog"
	"github.com/squall/squall/editor/internal/dialogs"
	"github.com/squall/squall/editor/internal/files"
	_ "github.com/squall/squall/editor/internal/locale"
	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/shell"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/store"
	"github.com/squall/squall/viewport/glcontext"
)

// Options say what to open, and which program this is.
type Options struct {
	// Project is the file to open. With none, it is the last one, or the scratch project.
	Project string
	// Metadata is that of FyneApp.toml, which an installed program does not find by itself.
	Metadata fyne.AppMetadata

	// started lets a test reach the running editor, on the UI thread.
	started func(*shell.Shell)
}

// Run shows the editor until its window closes. Call it once, from the main goroutine.
func Run(options Options) (err error) {
	if err := glcontext.CheckDisplay(); err != nil {
		return err
	}
	if os.Getenv("GOGC") == "" {
		// The heap is mostly fonts and meshes, which are quick to mark and need no equal room for garbage.
		debug.SetGCPercent(50)
	}
	folder, err := os.UserConfigDir()
	if err != nil {
		return fmt.Errorf("there is nowhere to keep preferences and the scratch project: %w", err)
	}
	folder = filepath.Join(folder, "squall")
	crash, stopLog, logErr := crashlog.Start(filepath.Join(folder, "crashes"), options.Metadata.Version)

	application := newApplication(options.Metadata)
	s := session.New(session.Options{Folder: folder, Post: fyne.Do, Now: time.Now})
	application.Settings().SetTheme(ui.NewTheme(s.Preferences().Light))
	window, err := openWindow(application, s.Preferences().Window)
	if err == nil {
		err = run(application, window, s, options, crash)
	}
	// Nothing is deferred, because a panic must find the crash log still open.
	err = errors.Join(err, s.Close())
	if logErr == nil {
		stopLog()
	}
	return err
}

// newApplication makes the Fyne app with no ID, and sets the real metadata afterwards. With an ID,
// Fyne keeps an empty preferences file of its own, and logs an error when it sees that file change.
func newApplication(metadata fyne.AppMetadata) fyne.App {
	app.SetMetadata(fyne.AppMetadata{Name: metadata.Name, Migrations: metadata.Migrations})
	application := app.NewWithID("")
	metadata.Icon = fyne.NewStaticResource("squall.png", assets.Icon)
	app.SetMetadata(metadata)
	// On quitting, Fyne queues its stop hooks while it closes the queue, and may then wait for them for ever.
	// Its own hook only saves its preferences, so remove it. For the same reason, never set OnStopped.
	if hooks, ok := application.Lifecycle().(interface{ SetOnStoppedHookExecuted(func()) }); ok {
		hooks.SetOnStoppedHookExecuted(nil)
	}
	return application
}

func run(application fyne.App, window fyne.Window, s *session.Session, options Options, crash string) error {
	refused, why, err := openProject(s, options.Project)
	if err != nil {
		return err
	}
	sh := assemble(s, window)
	window.SetMaster()
	window.SetOnClosed(func() {
		size := window.Canvas().Size()
		s.Prefer(func(p *session.Preferences) { p.Window = [2]float32{size.Width, size.Height} })
		sh.Close()
	})
	if err := showWindow(window); err != nil {
		return err
	}
	application.Lifecycle().SetOnStarted(func() {
		sh.View.Start()
		closeOnSignal(sh)
		if crash != "" {
			dialogs.Ask(window, "Squall crashed last time", "Every step that you finished was kept. If you report the crash, please attach this log:\n\n"+crash)
		}
		files.Explain(sh, refused, why)
		if options.started != nil {
			options.started(sh)
		}
	})
	application.Run()
	return nil
}

// openProject opens the project asked for. Failing that it opens the scratch project, and returns
// the refusal for the window to show, since someone who double-clicked a file has no terminal.
func openProject(s *session.Session, path string) (refused string, why, err error) {
	if path == "" {
		return s.OpenLast()
	}
	why = s.Open(path)
	if why == nil || errors.Is(why, store.ErrMissing) {
		return "", nil, why
	}
	fmt.Fprintln(os.Stderr, "squall:", why)
	return path, why, s.OpenScratch()
}

// openWindow starts GLFW, which logs and then panics if the display cannot be reached.
func openWindow(application fyne.App, size [2]float32) (window fyne.Window, err error) {
	defer silenceLog()()
	defer func() {
		if recover() != nil {
			err = fmt.Errorf("cannot reach the display %q: start Squall from a desktop session, "+
				"or use a command such as `squall render`, which needs none", os.Getenv("DISPLAY"))
		}
	}()
	window = application.NewWindow("Squall")
	window.Resize(fyne.NewSize(size[0], size[1]))
	return window, nil
}

// showWindow notices when Fyne could not make the window, after which it would run on with none.
func showWindow(window fyne.Window) error {
	restore := silenceLog()
	window.Show()
	restore()
	made := true
	window.(driver.NativeWindow).RunNative(func(context any) {
		switch context {
		case driver.X11WindowContext{}, driver.WindowsWindowContext{}, driver.MacWindowContext{}:
			made = false // an empty context has no window handle
		}
	})
	if !made {
		return fmt.Errorf("cannot open a window, and %w. Commands such as `squall import` and `squall publish` work without it", glcontext.ErrNoGL)
	}
	return nil
}

func silenceLog() (restore func()) {
	out := log.Writer()
	log.SetOutput(io.Discard)
	return func() { log.SetOutput(out) }
}

// closeOnSignal makes an interrupt close the window in the usual way. Fyne's own handler would end
// GLFW under the renderer. It is installed on a goroutine as Fyne starts, so it is removed a moment later.
func closeOnSignal(sh *shell.Shell) {
	signals := make(chan os.Signal, 1)
	take := func() {
		signal.Reset(os.Interrupt, syscall.SIGTERM)
		signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	}
	take()
	sh.Session.After(200*time.Millisecond, take)
	go func() {
		<-signals
		signal.Stop(signals) // a second one ends the process
		sh.Session.Post(sh.Window.Close)
	}()
}
