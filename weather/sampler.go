package weather

import (
	"sync"

	"github.com/squall/squall/weather/particle"
	"github.com/squall/squall/weather/shelter"
)

// A Sampler answers for one place of a [World]. It never changes, and is safe for concurrent use.
// It takes any time within 2e12 seconds of 1970, and treats others as the nearest of those.
type Sampler struct {
	stage
	source source
	// field is the climate or the recording beneath the source, or nil for a manual place.
	field        field
	overlay      *overlay // the occasions, or nil
	footprints   func() []source
	emitters     func() *particle.System
	shelterBoxes []shelter.Box
}

// A stage holds what the sources of one place are built from.
type stage struct {
	world  *World
	place  *Place
	lags   lags
	calm   Vec2 // the look's own wind
	blends map[string]*blend
}

func newSampler(world *World, place *Place) *Sampler {
	s := &Sampler{stage: stage{
		world:  world,
		place:  place,
		lags:   place.Ground.lags(),
		calm:   windVelocity(place.Look.WindSpeed, place.Look.WindFrom),
		blends: map[string]*blend{},
	}}
	switch place.Weather.Source {
	case SourceClimate:
		s.field = s.climateField()
	case SourceRecording:
		s.field = s.recordingField()
	}
	if s.field != nil {
		s.source = s.gridded(s.field)
	} else {
		s.source = s.manualSource()
	}
	s.pinOccasions()
	s.source = s.withCues(s.source)
	s.shelterBoxes = place.Shelter.overrides()
	s.footprints = sync.OnceValue(s.footprintSources)
	s.emitters = sync.OnceValue(func() *particle.System { return particle.NewSystem(place.Emitters) })
	return s
}

// blend returns a preset as it is in this place. Call it only while the sampler is being built.
func (s *stage) blend(name string) *blend {
	b := s.blends[name]
	if b == nil {
		c := s.world.presets[name]
		b = &blend{moment{conditions: *c, state: name, wind: Vec2{s.calm[0] * c.Wind, s.calm[1] * c.Wind}}, shares{{name, 1}}}
		s.blends[name] = b
	}
	return b
}

// World returns the world that the sampler's place belongs to.
func (s *Sampler) World() *World { return s.world }

// Place returns a copy of the place as it was authored.
func (s *Sampler) Place() Place { return clonePlace(s.place) }

// State returns only the name of the preset that weighs most at t, which is quicker than [Sampler.At].
func (s *Sampler) State(t float64) string { return s.source.moment(instant(t)).state }

// Temperature returns only the temperature at t, in °C. It comes with a climate or a recording.
func (s *Sampler) Temperature(t float64) Optional {
	switch {
	case s.field == nil:
		return Optional{}
	case s.overlay != nil:
		return s.overlay.temperature(instant(t))
	}
	return s.field.temperature(instant(t))
}

// At returns the weather at t. It allocates only for the lists of volumes and emitters, if there are any.
func (s *Sampler) At(t float64) Sample { return s.Query(t, Query{}) }

// Query returns the weather at t, with whatever more q asks for.
func (s *Sampler) Query(t float64, q Query) Sample {
	t = instant(t)
	m, drive := s.source.moment(t), s.place.Weather.Drive
	sample := Sample{
		Place:      s.place.ID,
		Time:       t,
		State:      m.state,
		Turn:       m.turn,
		Conditions: m.conditions,
		Look:       s.place.Look.Driven(m.conditions, drive),
		Ground:     s.Ground(t),
		Volumes:    s.sampleVolumes(t, q),
		Emitters:   s.sampleEmitters(t, q),
	}
	if m.steered && drive.Has(DriveWind) {
		sample.Look.steer(m.wind)
	}
	sample.Temperature = s.Temperature(t)
	if q.Point != nil {
		sample.Openness = Optional{s.Openness(t, *q.Point), true}
	}
	if q.Point != nil && drive.Has(DriveSound) {
		for i := range s.place.Volumes {
			if v := &s.place.Volumes[i]; v.Kind == Rain {
				heard := sample.Look.SoundVolume * sample.Volumes[i].Intensity * v.nearness(*q.Point)
				sample.Look.RainVolume = max(sample.Look.RainVolume, heard)
			}
		}
	}
	return sample
}

func (s *Sampler) sampleVolumes(t float64, q Query) []VolumeSample {
	samples := make([]VolumeSample, len(s.place.Volumes))
	var pool *DropPool
	if q.Drops {
		pool = NewDropPool(q.Quality)
	}
	for i := range samples {
		v, sample := &s.place.Volumes[i], &samples[i]
		sample.ID, sample.Intensity = v.ID, v.IntensityAt(t)
		sample.Count, _ = dropCount(q.Quality.VolumeDrops(), sample.Intensity)
		if q.Drops {
			numbers := pool.Sample(v, t)
			sample.Drops = make([][4]float32, sample.Count)
			for j := range sample.Drops {
				sample.Drops[j] = [4]float32(numbers[4*j:])
			}
		}
	}
	return samples
}
