package weather_test

import (
	"math"
	"reflect"
	"testing"

	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

func TestCalmPlacesBlendTheirBearingsTheShortWayRound(t *testing.T) {
	for _, c := range []struct{ a, b, weightOfB, want float64 }{{350, 10, 1, 0}, {10, 350, 1, 0}, {350, 10, 3, 5}, {80, 100, 3, 95}} {
		a, b := weather.NewPlace("a"), weather.NewPlace("b")
		a.Look.WindSpeed, a.Look.WindFrom = 0, c.a
		b.Look.WindSpeed, b.Look.WindFrom = 0, c.b
		world := must(weather.New(weather.Document{Format: weather.Format, Places: []weather.Place{a, b}}))
		got := must(world.Blend(0, weather.Weight{Place: "a", Weight: 1}, weather.Weight{Place: "b", Weight: c.weightOfB}))
		if got.Look.WindFrom != c.want {
			t.Errorf("%+v: got %v", c, got.Look.WindFrom)
		}
	}
}

// Blending names each key, so this finds one that has been left out.
func TestBlendingMovesEveryKey(t *testing.T) {
	doc := weather.Document{Format: weather.Format, Presets: map[string]weather.Preset{}}
	for id, value := range map[string]float64{"low": 0.2, "high": 0.6} {
		place := weather.NewPlace(id)
		var conditions weather.Conditions
		setEveryKey(weather.Schema().Find("places.look"), &place.Look, value)
		setEveryKey(weather.Schema().Find("presets"), &conditions, value)
		place.Look.WindFrom, place.Weather.Preset = 90, id
		doc.Presets[id] = conditions.Preset()
		doc.Places = append(doc.Places, place)
	}
	world := must(weather.New(doc))
	low, high := numbersOf(must(world.Sample("low", 0))), numbersOf(must(world.Sample("high", 0)))
	blend := numbersOf(must(world.Blend(0, weather.Weight{Place: "low", Weight: 1}, weather.Weight{Place: "high", Weight: 1})))
	for i, got := range blend {
		if want := (low[i].value + high[i].value) / 2; math.Abs(got.value-want) > 1e-9 {
			t.Errorf("%s is %v, want %v", got.name, got.value, want)
		}
	}
}

func setEveryKey(object *param.Param, owner any, value float64) {
	for _, row := range object.Fields {
		switch row.Kind {
		case param.Color:
			row.Set(owner, []float64{value, value, value})
		case param.Number:
			row.Set(owner, value)
		}
	}
}

type namedNumber struct {
	name  string
	value float64
}

// numbersOf lists every number of a sample's conditions, look and ground.
func numbersOf(sample weather.Sample) []namedNumber {
	var numbers []namedNumber
	var walk func(name string, v reflect.Value)
	walk = func(name string, v reflect.Value) {
		switch v.Kind() {
		case reflect.Struct:
			for field, value := range v.Fields() {
				walk(name+"."+field.Name, value)
			}
		case reflect.Array:
			for i := range v.Len() {
				walk(name, v.Index(i))
			}
		default:
			numbers = append(numbers, namedNumber{name, v.Float()})
		}
	}
	walk("Conditions", reflect.ValueOf(sample.Conditions))
	walk("Look", reflect.ValueOf(sample.Look))
	walk("Ground", reflect.ValueOf(sample.Ground))
	return numbers
}
