package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/squall/squall/internal/app/convert"
	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/internal/base/human"
	"github.com/squall/squall/viewport/scene/gltf"
)

// sceneFlags say how to read a level.
type sceneFlags struct {
	Scene        string `placeholder:"NAME" help:"Which of the file's scenes to read, by name or number."`
	AllowOutside bool   `help:"Let the scene use files outside its own folder."`
	Convert      bool   `help:"Run an installed Blender on .blend, .fbx and .obj, or glTF Transform on Draco and KTX2."`

	TimeLimit time.Duration `placeholder:"TIME" help:"How long --convert may take, such as 90s or 1h; by default 10m."`
}

// interruptible returns a context that an interrupt ends, if a tool may be run. The tool is
// out of the terminal's reach, so Squall has to outlive the interrupt to end it and tidy up.
func (f sceneFlags) interruptible(ctx context.Context) (context.Context, context.CancelFunc) {
	if !f.Convert {
		return context.WithCancel(ctx)
	}
	return signal.NotifyContext(ctx, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func (f sceneFlags) check() error {
	if f.TimeLimit < 0 {
		return usagef("--time-limit must be above 0")
	}
	return nil
}

const outsideRemedy = "if you trust the scene, give --allow-outside"

// withSceneRemedy adds the flag's name to an error that it would cure.
func withSceneRemedy(err error) error {
	if errors.Is(err, gltf.ErrOutside) {
		return fmt.Errorf("%w; %s", err, outsideRemedy)
	}
	if _, needed := errors.AsType[*convert.NeededError](err); needed {
		return fmt.Errorf("%w; give --convert to run it", err)
	}
	if _, missing := errors.AsType[*convert.MissingError](err); missing {
		return fmt.Errorf("%w; then import it with --convert", err)
	}
	if errors.Is(err, context.Canceled) {
		return errors.New("stopped; nothing was changed")
	}
	return err
}

func (e *Env) warnOfOutside(textures []string) {
	if len(textures) > 0 {
		e.warnf("%s left out for being outside the scene's folder; %s", human.Count(len(textures), "texture"), outsideRemedy)
	}
}

// noteScene says what was decided about a scene's parts, and what was left out.
func (e *Env) noteScene(detail project.SceneDetail) {
	for _, note := range detail.Notes() {
		e.notef("%s", note)
	}
}
