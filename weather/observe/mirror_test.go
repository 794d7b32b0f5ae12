package observe

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"testing"
	"testing/synctest"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/squall/squall/weather/recording"
)

func TestPauseBetweenCalls(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		for least, log := range map[time.Duration]Log{
			15 * time.Minute: {},
			30 * time.Minute: {Expires: time.Now().Add(30 * time.Minute)},
			time.Minute:      {Failures: 1},
			4 * time.Minute:  {Failures: 3},
			2 * time.Hour:    {Failures: 1000},
			10 * time.Minute: {Failures: 1, Expires: time.Now().Add(10 * time.Minute)},
		} {
			if got := log.pause(); got < least || got >= least+time.Minute {
				t.Errorf("%+v waits %v, want just over %v", log, got, least)
			}
		}
	})
}

func TestANewForecastIsEasedInto(t *testing.T) {
	hours := func(celsius float64, states ...string) (r recording.Recording) {
		for i, state := range states {
			r.Observations = append(r.Observations, recording.Observation{
				Time: float64(i * 3600), State: state, Temperature: new(celsius + float64(i)), CloudCover: new(float64(i) / 4),
			})
		}
		return r
	}
	// look reduces what plays to the share of rain, the level of cloud and the temperature.
	look := func(r recording.Recording, time float64) [3]float64 {
		track, err := recording.NewTrack(r, nil, false)
		if err != nil {
			t.Fatal(err)
		}
		from, to, progress, _ := track.Sky(time)
		weight, rain := progress*progress*(3-2*progress), map[string]float64{"rain": 1}
		celsius, _ := track.Temperature(time)
		return [3]float64{rain[from.State]*(1-weight) + rain[to.State]*weight, from.Overcast*(1-weight) + to.Overcast*weight, celsius}
	}
	const now = 5000
	fresh := hours(20, "snow", "snow", "snow", "snow")
	for arrival, old := range map[float64]recording.Recording{
		now + 70: hours(5, "clouds", "clouds", "clouds"), 7260: hours(5, "clear", "clear", "rain"), now + 71: hours(5, "rain"),
	} {
		eased := handOver(old, fresh, now)
		if diff := cmp.Diff(look(old, now), look(eased, now), cmpopts.EquateApprox(0, 0.005)); diff != "" {
			t.Errorf("the present changed: %s", diff)
		}
		if diff := cmp.Diff(look(fresh, arrival), look(eased, arrival), cmpopts.EquateApprox(0, 0.005)); diff != "" {
			t.Errorf("the new forecast has not arrived at %v: %s", arrival, diff)
		}
	}
}

func TestAMirrorEasesWhereAnUpdateCuts(t *testing.T) {
	now := time.Now().Unix()
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
		_, _ = fmt.Fprintf(w, `{"latitude": 60, "hourly": {"time": [%d, %d], "weather_code": [73, 73]}}`, now-600, now+3000)
	}))
	defer server.Close()
	log := Log{Recording: recording.Recording{Observations: []recording.Observation{{Time: float64(now - 600), State: "fog"}}}}
	ctx, stop := context.WithCancel(t.Context())
	states := ""
	Client{OpenMeteoURL: server.URL}.Mirror(ctx, recording.Live{Service: recording.OpenMeteo}, log, func(log Log) {
		for _, o := range log.Recording.Observations {
			states += o.State + " "
		}
		stop()
	})
	if states != "fog fog snow snow " {
		t.Error(states)
	}
}
