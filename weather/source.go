package weather

// A channel is one number of the weather that has to be known over spans of time.
type channel int

const (
	wetnessChannel channel = iota
	puddlesChannel
	snowChannel // the snow that settles
	lightningChannel
	rainChannel
	snowfallChannel
	hailChannel
	rainTintChannel // red, with green and blue after it
	_
	_
	snowTintChannel // likewise
	_
	_
	windXChannel // m/s
	windZChannel
	channels

	groundChannels = snowChannel + 1
)

// A moment is the weather of one instant, before it meets the look.
type moment struct {
	conditions Conditions
	values     valueMix
	state      string
	turn       Turn
	wind       Vec2 // the mean velocity
	// steered says that the source chose the wind's speed and direction, in place of the look's.
	steered bool
}

// level picks a channel out of the moment.
func (m *moment) level(ch channel) float64 {
	switch ch {
	case wetnessChannel:
		return m.conditions.Wetness
	case puddlesChannel:
		return m.conditions.Puddles
	case snowChannel:
		return m.conditions.SnowCover
	case lightningChannel:
		return m.conditions.Lightning
	case rainChannel:
		return m.conditions.Rain
	case snowfallChannel:
		return m.conditions.Snow
	case hailChannel:
		return m.conditions.Hail
	case windXChannel, windZChannel:
		return m.wind[ch-windXChannel]
	}
	return m.conditions.tintLevel(ch)
}

// A source is weather as a continuous function of time. Sources stack: cues lie over
// occasions, which lie over a sequence, a climate or a recording.
type source interface {
	moment(t float64) moment
	// shares returns the weight of each preset at t. It may allocate.
	shares(t float64) shares
	level(ch channel, t float64) float64
	integral(ch channel, from, to float64) float64
	// remembered returns the most that is left at t of the ground's peaks between since and t,
	// or 0. Which instants count as peaks must not depend on the arguments: that is what keeps
	// the ground continuous.
	remembered(ch channel, since, t float64) float64
	// nextProbe returns an instant after t such that no state ends and returns between the two.
	nextProbe(t float64) float64
}

// shifted is a source whose clock reads 0 at origin.
type shifted struct {
	origin float64
	inner  source
}

func (s shifted) moment(t float64) moment { return s.inner.moment(t - s.origin) }
func (s shifted) shares(t float64) shares { return s.inner.shares(t - s.origin) }

func (s shifted) level(ch channel, t float64) float64 { return s.inner.level(ch, t-s.origin) }

func (s shifted) integral(ch channel, from, to float64) float64 {
	return s.inner.integral(ch, from-s.origin, to-s.origin)
}

func (s shifted) remembered(ch channel, since, t float64) float64 {
	return s.inner.remembered(ch, since-s.origin, t-s.origin)
}
