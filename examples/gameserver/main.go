// Gameserver shows how a game's server asks "is it raining here?". It needs no cgo, no display
// and no traffic to its players, who work out the same weather from the same package.
//
//	go run ./examples/gameserver PACKAGE [ADDRESS]
//	curl 'localhost:8080/raining?x=3&y=1.7&z=-4'
package main

import (
	"encoding/json"
	"fmt"
	"log"
	"net/http"
	"os"
	"time"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/pack"
)

func main() {
	if len(os.Args) < 2 {
		log.Fatal("usage: gameserver PACKAGE [ADDRESS]")
	}
	p, err := pack.Open(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	address := "localhost:8080"
	if len(os.Args) > 2 {
		address = os.Args[2]
	}
	http.Handle("GET /raining", answer(p.World(), time.Now))
	log.Fatal(http.ListenAndServe(address, nil))
}

// rainAt returns how hard it rains on a point, from 0 to 1: the place's own rain, or that of
// a volume round the point, less what a roof keeps off.
func rainAt(place *weather.Sampler, t float64, point weather.Vec3) float64 {
	sample := place.Query(t, weather.Query{Point: &point})
	rain := sample.Look.Rain
	for i, volume := range place.Place().Volumes {
		if volume.Kind == weather.Rain && inside(volume, point) {
			rain = max(rain, sample.Volumes[i].Intensity)
		}
	}
	return rain * sample.Openness.Value
}

func inside(volume weather.Volume, point weather.Vec3) bool {
	for axis, half := range volume.Bounds {
		if offset := point[axis] - volume.Position[axis]; offset < -half || offset > half {
			return false
		}
	}
	return true
}

func answer(world *weather.World, now func() time.Time) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		place, err := world.Sampler(r.FormValue("place"))
		if err != nil {
			http.Error(w, err.Error(), http.StatusNotFound)
			return
		}
		var point weather.Vec3
		for axis, name := range []string{"x", "y", "z"} {
			if json.Unmarshal([]byte(r.FormValue(name)), &point[axis]) != nil {
				http.Error(w, fmt.Sprintf("give %s as a number of metres", name), http.StatusBadRequest)
				return
			}
		}
		t := weather.Seconds(now())
		rain := rainAt(place, t, point)
		w.Header().Set("Content-Type", "application/json")
		reply := map[string]any{"raining": rain > 0, "rain": rain, "state": place.State(t)}
		if err := json.NewEncoder(w).Encode(reply); err != nil {
			log.Print(err)
		}
	}
}
