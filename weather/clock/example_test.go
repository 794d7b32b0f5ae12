package clock_test

import (
	"context"
	"fmt"
	"log"
	"time"

	"github.com/squall/squall/weather/clock"
)

func ExampleJoin() {
	room, err := clock.Join(context.Background(), "http://127.0.0.1:7470/")
	if err != nil {
		log.Fatal(err)
	}
	defer room.Close()
	for range time.Tick(time.Second) {
		view := room.View()
		if sample, err := view.World.Sample("village", view.Time); err == nil {
			fmt.Println(sample.State, sample.Ground.Wetness)
		}
	}
}
