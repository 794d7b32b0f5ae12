package realweather

import (
	"errors"
	"strings"

	"fyne.io/fyne/v2"

	"github.com/squall/squall/editor/internal/session"
	"github.com/squall/squall/editor/internal/ui"
	"github.com/squall/squall/weather/observe"
)

// A serviceSetting is one of the user's preferences about how weather services are called.
type serviceSetting struct {
	label, placeholder, help string
	secret                   bool
	field                    func(*observe.Client) *string
}

var serviceSettings = []serviceSetting{
	{
		label:       "Contact",
		placeholder: "Your site or email",
		help:        "MET Norway asks every caller for one. It is sent with each call.",
		field:       func(c *observe.Client) *string { return &c.Contact },
	},
	{
		label:       "Open-Meteo key",
		placeholder: "None",
		help:        "For commercial use. It is kept in your preferences, never in a project.",
		secret:      true,
		field:       func(c *observe.Client) *string { return &c.OpenMeteoKey },
	},
	{
		label:       "MET Norway URL",
		placeholder: "api.met.no",
		help:        "The base URL, for a proxy of your own.",
		field:       func(c *observe.Client) *string { return &c.METNorwayURL },
	},
	{
		label:       "Open-Meteo URL",
		placeholder: "api.open-meteo.com",
		help:        "The base URL, for a proxy or a server of your own.",
		field:       func(c *observe.Client) *string { return &c.OpenMeteoURL },
	},
	{
		label:       "Places URL",
		placeholder: "geocoding-api.open-meteo.com",
		help:        "The base URL for looking up names.",
		field:       func(c *observe.Client) *string { return &c.PlacesURL },
	},
}

// of returns the setting's value in a client.
func (s serviceSetting) of(client observe.Client) string { return *s.field(&client) }

func (p *panel) settingsSection() (fyne.CanvasObject, func()) {
	content := ui.Rows()
	var refreshes []func()
	for _, setting := range serviceSettings {
		row, refresh := p.settingRow(setting)
		content.Add(row)
		refreshes = append(refreshes, refresh)
	}
	return content, ui.RefreshAll(refreshes...)
}

func (p *panel) settingRow(setting serviceSetting) (fyne.CanvasObject, func()) {
	const masked = "••••••••"
	field := ui.NewTextField(func(text string) error {
		if strings.Contains(text, "•") {
			return errors.New("the dots hide the old text, and cannot be edited; replace all of it")
		}
		p.Session.Prefer(func(prefs *session.Preferences) {
			*setting.field(&prefs.Services) = strings.TrimSpace(text)
		})
		p.updater.restart()
		return nil
	})
	field.Placeholder = setting.placeholder
	help := setting.help
	if setting.of(observe.Client{}.WithEnvironment()) != "" {
		field.SetEnabled(false)
		help += " It is set by an environment variable."
	}
	return ui.NewRow(setting.label, help, field, nil).Container, func() {
		text := setting.of(p.updater.client())
		if setting.secret && text != "" {
			text = masked
		}
		field.SetText(text)
	}
}
