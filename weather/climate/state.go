package climate

// A State is one of the presets that a climate moves between.
type State int

// The states. Each ladder runs from light to heavy.
const (
	Clear State = iota
	Clouds
	Overcast
	Mist
	Fog
	FogHeavy
	Dust
	RainLight
	Rain
	RainHeavy
	Storm
	Sleet
	SnowLight
	Snow
	SnowHeavy
)

// States is how many states there are.
const States = len(presetNames)

var presetNames = [...]string{
	"clear", "clouds", "overcast", "mist", "fog", "fog_heavy", "dust",
	"rain_light", "rain", "rain_heavy", "storm", "sleet", "snow_light", "snow", "snow_heavy",
}

// String returns the name of the state's preset.
func (s State) String() string { return presetNames[s] }

// Wet reports whether rain, sleet or snow falls in the state.
func (s State) Wet() bool { return s >= RainLight }
