package cli

import (
	"context"
	"errors"
	"math"
	"strings"
	"time"

	"github.com/squall/squall/internal/app/room"
	"github.com/squall/squall/weather"
)

func init() {
	register[cueCmd](sharing, 40, "cue", "Call for other weather or a clip in a room, or hand a place back to its own.")
}

type cueCmd struct {
	Preset   string   `arg:"" optional:"" help:"The weather to turn to and hold."`
	Clip     string   `placeholder:"ID" help:"Play one of the place's clips."`
	HandBack bool     `help:"Turn back to the place's own weather, end its clips, and call off whatever is due after that."`
	Place    string   `placeholder:"ID" help:"The place; by default the first."`
	In       float64  `placeholder:"SECONDS" help:"How long until the turn or the clip starts, by the room's clock; by default at once."`
	Duration *float64 `placeholder:"SECONDS" help:"How long the turn takes; by default 6."`
	roomFlags
}

func (c *cueCmd) Validate() error {
	orders := 0
	for _, given := range []bool{strings.TrimSpace(c.Preset) != "", strings.TrimSpace(c.Clip) != "", c.HandBack} {
		if given {
			orders++
		}
	}
	if orders != 1 {
		return errors.New(`name a preset, as in "squall cue storm --in 10", or else give --hand-back or --clip`)
	}
	if c.Clip != "" && c.Duration != nil {
		return errors.New("a clip has its own length; leave out --duration")
	}
	inRange := func(seconds float64) bool { return math.Abs(seconds) < maxSeconds } // false for NaN
	if !inRange(c.In) || c.Duration != nil && !inRange(*c.Duration) {
		return errors.New("--in and --duration are numbers of seconds")
	}
	return nil
}

func (c *cueCmd) Run(ctx context.Context, env *Env) error {
	client, err := c.client(env, "")
	if err != nil {
		return err
	}
	cued, err := client.Cue(ctx, room.Direction{Place: c.Place, Target: c.Preset, Clip: c.Clip, In: c.In, Duration: c.Duration})
	if err != nil {
		return err
	}
	at := weather.Time(cued.At).Format(time.RFC3339)
	if cued.Clip != "" {
		return env.resultf("%s plays %s at %s, for %g s", oneLine(cued.Place), oneLine(cued.Clip), at, cued.Duration)
	}
	to := "back to its own weather"
	if cued.Target != "" {
		to = "to " + cued.Target
	}
	return env.resultf("%s turns %s at %s, over %g s", oneLine(cued.Place), oneLine(to), at, cued.Duration)
}
