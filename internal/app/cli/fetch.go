package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/squall/squall/internal/app/project"
	"github.com/squall/squall/weather/observe"
	"github.com/squall/squall/weather/recording"
)

func init() {
	register[fetchCmd](editing, 50, "fetch", "Fetch a real place's weather once: into a project's live places, or to standard output.")
}

type fetchCmd struct {
	Project  string        `arg:"" optional:"" help:"The project to update. With none, the recording is printed."`
	Location string        `placeholder:"WHERE" help:"The real place to mirror from now on: a name, or LATITUDE,LONGITUDE. Left out, places that are already live are updated."`
	Place    string        `placeholder:"ID" help:"The place in the project; by default the first, or with no --location every live one."`
	Service  string        `placeholder:"NAME" help:"With --location: met-norway (the default), or open-meteo, whose free service is for non-commercial use only (put a key in SQUALL_OPEN_METEO_KEY)."`
	URL      string        `placeholder:"BASE" help:"A base URL for every service, in place of SQUALL_MET_NORWAY_URL, SQUALL_OPEN_METEO_URL, SQUALL_PLACES_URL and the public ones."`
	Contact  string        `placeholder:"TEXT" help:"Your web site or email address, which MET Norway asks for; or set SQUALL_CONTACT."`
	Timeout  time.Duration `default:"15s" help:"How long to wait for a service."`
}

func (c *fetchCmd) Validate() error {
	switch {
	case c.Location == "" && (c.Project == "" || c.Service != ""):
		return errors.New("name a real place with --location, such as --location Oslo or --location 59.91,10.75")
	case c.Service != "" && c.Service != recording.METNorway && c.Service != recording.OpenMeteo:
		return fmt.Errorf("--service: %q is neither %s nor %s", c.Service, recording.METNorway, recording.OpenMeteo)
	case c.Timeout <= 0:
		return errors.New("--timeout must be more than 0")
	}
	return nil
}

func (c *fetchCmd) client(env *Env) observe.Client {
	client := observe.Client{Version: env.Version, Timeout: c.Timeout}.WithEnvironment()
	client.Contact = cmp.Or(c.Contact, client.Contact)
	if c.URL != "" {
		client.METNorwayURL = c.URL
		client.OpenMeteoURL = c.URL
		client.PlacesURL = c.URL
	}
	return client
}

func (c *fetchCmd) Run(ctx context.Context, env *Env) error {
	switch {
	case c.Project == "":
		return c.print(ctx, env)
	case c.Location == "": // The world does not change, so unsaved steps do not matter.
		return env.withProject(project.Open, c.Project, func(p *project.Project) error { return c.updateAll(ctx, env, p) })
	}
	return env.withProject(project.OpenForCommand, c.Project, func(p *project.Project) error {
		place, err := p.Snapshot().World.Sampler(c.Place)
		if err != nil {
			return err
		}
		live, err := c.locate(ctx, env)
		if err != nil {
			return err
		}
		if err := c.update(ctx, env, p, live); err != nil {
			return err
		}
		return p.Edit(p.Snapshot().Revision, "Mirror "+live.String(), project.Mirror(place.Place().ID, live))
	})
}

func (c *fetchCmd) locate(ctx context.Context, env *Env) (recording.Live, error) {
	found, err := c.client(env).FindPlaces(ctx, c.Location)
	if err != nil {
		return recording.Live{}, err
	}
	at := found[0]
	if len(found) > 1 {
		env.notef("Taking %s (%g, %g), the likeliest of %d; for another, add its region or country after a comma", at.Name, at.Latitude, at.Longitude, len(found))
	}
	return recording.Live{Service: cmp.Or(c.Service, recording.METNorway), Name: at.Name, Latitude: at.Latitude, Longitude: at.Longitude}, nil
}

func (c *fetchCmd) print(ctx context.Context, env *Env) error {
	live, err := c.locate(ctx, env)
	if err != nil {
		return err
	}
	log, err := c.client(env).Update(ctx, live, observe.Log{})
	if err != nil {
		return err
	}
	env.warnEach(log.Warnings)
	file, err := log.Recording.JSON()
	if err != nil {
		return err
	}
	_, err = env.Stdout.Write(file)
	return err
}

func (c *fetchCmd) updateAll(ctx context.Context, env *Env, p *project.Project) error {
	world := p.Snapshot().World
	if _, err := world.Sampler(c.Place); err != nil {
		return err
	}
	lives := project.LivePlaces(world, c.Place)
	if lives == nil {
		return fmt.Errorf("%s has no live place to update; name a real one with --location", c.Project)
	}
	var failures []error
	for _, live := range lives {
		failures = append(failures, c.update(ctx, env, p, live))
	}
	return errors.Join(failures...)
}

// update keeps the log even when the call fails, since it may hold an order to slow down.
func (c *fetchCmd) update(ctx context.Context, env *Env, p *project.Project, live recording.Live) error {
	before, err := p.Log(live)
	if err != nil {
		env.warnf("%v; starting a new log", err)
	}
	log, failure := c.client(env).Update(ctx, live, before)
	if err := p.SetLog(live, log); err != nil {
		return err
	}
	switch {
	case failure != nil && log.Checked.IsZero():
		return failure
	case failure != nil:
		return fmt.Errorf("%w; %s keeps its last weather, which is %v old", failure, live, time.Since(log.Checked).Round(time.Second))
	case log.Checked.Equal(before.Checked):
		env.notef("No call was made: the last forecast holds until %s", log.Expires.Format(time.RFC3339))
	}
	env.warnEach(log.Warnings)
	return env.resultf("%s: %s. %s", live, project.Summarise(log.Recording), log.Recording.Credit)
}
