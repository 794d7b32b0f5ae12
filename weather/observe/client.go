package observe

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"os"
	"strings"
	"time"

	"github.com/squall/squall/weather/recording"
)

// MaxReplySize is the most bytes that a Client takes from a service, after decompression.
const MaxReplySize = 4 << 20

// Client calls weather services. Its zero value uses the public ones. It makes no request until a method is called.
type Client struct {
	// The base URLs, such as "https://api.met.no", to which each service's path is added.
	METNorwayURL string `json:"metNorwayURL,omitempty"`
	OpenMeteoURL string `json:"openMeteoURL,omitempty"`
	PlacesURL    string `json:"placesURL,omitempty"`
	// OpenMeteoKey is needed for commercial use of Open-Meteo. It is sent to no other service, and appears in no error.
	OpenMeteoKey string `json:"openMeteoKey,omitempty"`
	// Contact is a web site or an email address for the User-Agent, which MET Norway asks for.
	Contact string `json:"contact,omitempty"`
	// Version is the calling program's, for the User-Agent.
	Version string `json:"-"`
	// Timeout bounds a whole call. Zero means 15 seconds.
	Timeout time.Duration `json:"-"`
}

// WithEnvironment returns the client with each setting replaced by its environment variable, where that is set:
// SQUALL_MET_NORWAY_URL, SQUALL_OPEN_METEO_URL, SQUALL_PLACES_URL, SQUALL_OPEN_METEO_KEY and SQUALL_CONTACT.
func (c Client) WithEnvironment() Client {
	for name, setting := range map[string]*string{
		"SQUALL_MET_NORWAY_URL": &c.METNorwayURL, "SQUALL_OPEN_METEO_URL": &c.OpenMeteoURL, "SQUALL_PLACES_URL": &c.PlacesURL,
		"SQUALL_OPEN_METEO_KEY": &c.OpenMeteoKey, "SQUALL_CONTACT": &c.Contact,
	} {
		*setting = strings.TrimSpace(cmp.Or(os.Getenv(name), *setting))
	}
	return c
}

// A call is one request to a service.
type call struct {
	service      string // its name, for messages
	base, path   string
	query        url.Values
	lastModified string
}

// openMeteoCall goes to the paid host, with the key, if there is one.
func (c Client) openMeteoCall(setting, host, path string, query url.Values) call {
	if c.OpenMeteoKey != "" {
		host = "customer-" + host
		query.Set("apikey", c.OpenMeteoKey)
	}
	return call{service: "Open-Meteo", base: cmp.Or(setting, "https://"+host), path: path, query: query}
}

func (c Client) weatherCall(live recording.Live) (call, error) {
	if err := onEarth(live.Latitude, live.Longitude); err != nil {
		return call{}, err
	}
	latitude, longitude := live.Coordinates()
	switch live.Service {
	case recording.METNorway:
		return call{
			service: "MET Norway", base: cmp.Or(c.METNorwayURL, "https://api.met.no"), path: "/weatherapi/locationforecast/2.0/compact",
			query: url.Values{"lat": {latitude}, "lon": {longitude}},
		}, nil
	case recording.OpenMeteo:
		const variables = "temperature_2m,weather_code,precipitation,cloud_cover,visibility,wind_speed_10m,wind_direction_10m"
		return c.openMeteoCall(c.OpenMeteoURL, "api.open-meteo.com", "/v1/forecast", url.Values{
			"latitude": {latitude}, "longitude": {longitude}, "current": {variables}, "hourly": {variables},
			"past_hours": {"1"}, "forecast_hours": {"168"}, "wind_speed_unit": {"ms"}, "timeformat": {"unixtime"},
		}), nil
	}
	return call{}, fmt.Errorf("%q is not a service; use %s or %s", live.Service, recording.METNorway, recording.OpenMeteo)
}

// A reply is what a service answered. Its status is 0 if it did not.
type reply struct {
	status int
	header http.Header
	body   []byte
}

// get makes a call. Any reply but data or "not modified" is an error too.
func (c Client) get(ctx context.Context, to call) (reply, error) {
	address, err := url.Parse(to.base)
	if err != nil || address.Host == "" || (address.Scheme != "http" && address.Scheme != "https") {
		return reply{}, fmt.Errorf("the base URL for %s, %q, must start with https:// or http://", to.service, to.base)
	}
	if !strings.HasSuffix(address.Path, to.path) {
		address = address.JoinPath(to.path)
	}
	address.RawQuery = to.query.Encode()
	timeout := cmp.Or(c.Timeout, 15*time.Second)
	limited, cancel := context.WithTimeout(ctx, timeout)
	defer cancel()
	r, err := c.exchange(limited, address.String(), to.lastModified)
	switch {
	case ctx.Err() != nil:
		return r, ctx.Err()
	case errors.Is(err, context.DeadlineExceeded):
		return r, fmt.Errorf("%s did not answer within %v", to.service, timeout)
	case err != nil:
		if failed, ok := errors.AsType[*url.Error](err); ok {
			err = failed.Err // the URL holds the key
		}
		return r, fmt.Errorf("%s could not be reached: %s", to.service, c.withoutKey(err.Error()))
	case len(r.body) > MaxReplySize:
		return r, fmt.Errorf("%s sent more than the limit of %d MiB", to.service, MaxReplySize>>20)
	case r.status == http.StatusOK, r.status == http.StatusNonAuthoritativeInfo, r.status == http.StatusNotModified && to.lastModified != "":
		return r, nil
	}
	return r, errors.New(c.withoutKey(r.refusal(to.service)))
}

func (c Client) exchange(ctx context.Context, address, lastModified string) (reply, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return reply{}, err
	}
	request.Header.Set("User-Agent", "Squall/"+cmp.Or(c.Version, "dev")+" "+cmp.Or(c.Contact, "github.com/squall/squall"))
	if lastModified != "" {
		request.Header.Set("If-Modified-Since", lastModified)
	}
	client := http.Client{CheckRedirect: func(next *http.Request, via []*http.Request) error {
		next.Header.Del("Referer") // it would carry the key
		if len(via) > 5 {
			return errors.New("too many redirects")
		}
		return nil
	}}
	response, err := client.Do(request)
	if err != nil {
		return reply{}, err
	}
	defer func() { _ = response.Body.Close() }()
	body, err := io.ReadAll(io.LimitReader(response.Body, MaxReplySize+1))
	return reply{response.StatusCode, response.Header, body}, err
}

func (c Client) withoutKey(message string) string {
	if c.OpenMeteoKey == "" {
		return message
	}
	return strings.NewReplacer(c.OpenMeteoKey, "[key]", url.QueryEscape(c.OpenMeteoKey), "[key]").Replace(message)
}

// refusals completes a sentence that starts with a service's name, for each HTTP status.
var refusals = map[int]string{
	http.StatusBadRequest:          "refused the request",
	http.StatusUnauthorized:        "refused the key",
	http.StatusForbidden:           "refused this client; check the contact and any key in the settings",
	http.StatusNotFound:            "has nothing at that address; check its base URL",
	http.StatusUnprocessableEntity: "does not cover this place",
	http.StatusTooManyRequests:     "asks for fewer calls",
}

func (r reply) refusal(service string) string {
	message := fmt.Sprintf("%s %s (HTTP %d)", service, cmp.Or(refusals[r.status], "failed"), r.status)
	var body struct{ Reason string }
	if json.Unmarshal(r.body, &body) == nil && body.Reason != "" && len(body.Reason) < 500 {
		message += fmt.Sprintf(": %q", body.Reason)
	}
	return message
}
