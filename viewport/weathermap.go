package viewport

import (
	"image"
	"math"
	"slices"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/gpu"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
)

// weatherMap gives the shaders the weather at the nodes of a grid on the level's ground.
type weatherMap struct {
	layout              mapLayout
	groundTime, airTime float64
	nodes               weather.Map
	// fogTops has the height that fog reaches at each node.
	fogTops  []float64
	textures map[string]*gpu.Texture

	deepest                  [3]float64 // the most wetness, puddles and snow
	thinnestFog, thickestFog float64
	weakestTint              float64 // the least of any channel of any node's tint
	// banksLow and banksHigh are the corners of a box round the fog that counts as a bank.
	banksLow, banksHigh weather.Vec3
}

// mapLayout is all that a map depends on, apart from the time.
type mapLayout struct {
	scene   *scene.Scene
	weather *weather.Sampler
	corner  weather.Vec2
	side    int
}

// load fills and uploads the map if the shot needs another, and sets the inputs that follow from it.
func (m *weatherMap) load(d *gpu.Device, s *shot) {
	v := s.values
	v.Set("banksLow", 0, 0, 0)
	v.Set("banksHigh", 0, 0, 0)
	v.Set("farGround", 0, 0, 0, 0)
	v.Set("calmSky", 0, 0)
	v.Set("weakestTint", 1)
	v.Set("thinnestFog", 0)
	v.Set("thickestFog", 0)
	if !s.varies {
		return
	}
	layout := mapLayout{s.Scene, s.Weather, weather.Vec2(v.Eval("mapCorner")), s.count("mapNodes")}
	moved := layout != m.layout
	if moved {
		m.layout = layout
		m.layOut(s)
		m.fillTints(d, s)
	}
	// The map changes slowly, so it is read only so often: the ground and the air in turn.
	step := v.Number("mapStep")
	groundTime := step * math.Floor(s.Time/step)
	airTime := step * (math.Floor(s.Time/step-0.5) + 0.5)
	if moved || m.groundTime != groundTime {
		m.groundTime = groundTime
		m.fillGround(d, s)
	}
	if moved || m.airTime != airTime {
		m.airTime = airTime
		m.fillAir(d, s)
	}
	// The sky's nodes are drawn as shares of the camera's sky, so that is read at the same instant.
	calm := s.Weather.WithoutStorms().AtPoint(airTime, graphics.Widen(s.Camera.Eye)).Look
	v.Set("calmSky", calm.SunIntensity/max(s.place.Look.SunIntensity, 1e-9), calm.CloudCover)
	own := s.Weather.At(s.Time)
	farGround := []float64{own.Ground.Wetness, own.Ground.Puddles, own.Ground.Snow, own.Look.Rain}
	deepest := slices.Clone(v.Lookup("deepest"))
	for i := range deepest {
		deepest[i] = max(deepest[i], m.deepest[i], farGround[i])
	}
	v.Set("farGround", farGround...)
	v.Set("deepest", deepest...)
	v.Set("weakestTint", m.weakestTint)
	v.Set("thinnestFog", m.thinnestFog)
	v.Set("thickestFog", m.thickestFog)
	v.Set("banksLow", m.banksLow[:]...)
	v.Set("banksHigh", m.banksHigh[:]...)
}

// layOut stands each node on the ground.
func (m *weatherMap) layOut(s *shot) {
	side := m.layout.side
	m.nodes = weather.Map{Corner: m.layout.corner, Cell: s.values.Number("mapCell"), Columns: side, Rows: side, Heights: make([]float32, side*side)}
	m.fogTops = make([]float64, side*side)
	cover := s.Scene.Shelter()
	lowest := s.values.Number("fogBase")
	for i := range m.fogTops {
		x, z := m.spot(i)
		height := max(cover.Height(x, z), lowest)
		m.nodes.Heights[i] = float32(height)
		m.fogTops[i] = fogTop(&s.place, weather.Vec3{x, height, z}, m.nodes.Cell)
	}
}

func (m *weatherMap) spot(node int) (x, z float64) {
	column, row := node%m.nodes.Columns, node/m.nodes.Columns
	return m.nodes.Corner[0] + m.nodes.Cell*float64(column), m.nodes.Corner[1] + m.nodes.Cell*float64(row)
}

// fogTop is the height that fog reaches over a point on the ground: the look's own, or less in or
// beside a zone that is bounded above.
func fogTop(place *weather.Place, ground weather.Vec3, cell float64) float64 {
	top := ground[1] + min(place.Look.FogHeight, picture.HighestBank)
	for _, zone := range place.Zones {
		ceiling := zone.Below + zone.Feather/2
		if ceiling < top && reaches(zone, ground[0], ground[2], cell) {
			top = ceiling
		}
	}
	return top
}

// reaches reports whether a zone, at any height, is near enough to a node to show in the cells round it.
func reaches(zone weather.Zone, x, z, cell float64) bool {
	zone.Feather += picture.ZoneReach * cell
	return zone.WeightAt(weather.Vec3{x, zone.Below, z}) > 0
}

// fillTints gives each node the hue of the fog in the topmost zone that reaches it with thicker fog than the place's.
func (m *weatherMap) fillTints(d *gpu.Device, s *shot) {
	tints := slices.Repeat([]float32{1}, 4*len(m.fogTops))
	for _, zone := range s.place.Zones {
		conditions, err := s.Weather.World().Preset(zone.Preset)
		if err != nil || conditions.FogDensity <= 1 { // a zone that only adjusts has no preset
			continue
		}
		color := s.place.Look.Driven(conditions, s.place.Weather.Drive).FogColor
		brightest := max(color[0], color[1], color[2], 1e-9)
		for i := range m.fogTops {
			if x, z := m.spot(i); reaches(zone, x, z, m.nodes.Cell) {
				for channel, level := range color {
					tints[4*i+channel] = float32(level / brightest)
				}
			}
		}
	}
	m.weakestTint = float64(slices.Min(tints))
	m.upload(d, "tintNodes", tints)
}

func (m *weatherMap) fillGround(d *gpu.Device, s *shot) {
	s.Weather.FillMap(m.groundTime, &m.nodes)
	ground := make([]float32, 0, 4*len(m.nodes.Cells))
	m.deepest = [3]float64{}
	for _, cell := range m.nodes.Cells {
		ground = append(ground, cell.Wetness, cell.Puddles, cell.SnowCover, cell.Rain)
		for i, level := range [...]float32{cell.Wetness, cell.Puddles, cell.SnowCover} {
			m.deepest[i] = max(m.deepest[i], float64(level))
		}
	}
	m.upload(d, "groundNodes", ground)
}

// fillAir leaves out the storms, which are drawn as shapes.
func (m *weatherMap) fillAir(d *gpu.Device, s *shot) {
	s.Weather.WithoutStorms().FillMap(m.airTime, &m.nodes)
	count := len(m.nodes.Cells)
	sky := make([]float32, 0, 4*count)
	fog := make([]float32, 0, 4*count)
	base := float32(s.values.Number("fogBase"))
	for i, cell := range m.nodes.Cells {
		sky = append(sky, cell.Sun, cell.Cloud, 0, 0)
		fog = append(fog, 1000*cell.Fog, float32(m.fogTops[i])-base, m.nodes.Heights[i]-base, cell.Rain)
	}
	m.findBanks()
	m.upload(d, "skyNodes", sky)
	m.upload(d, "fogNodes", fog)
}

func (m *weatherMap) findBanks() {
	m.thinnestFog = math.Inf(1)
	m.thickestFog = 0
	for _, cell := range m.nodes.Cells {
		m.thinnestFog = min(m.thinnestFog, float64(cell.Fog))
		m.thickestFog = max(m.thickestFog, float64(cell.Fog))
	}
	fog := picture.NewValues()
	fog.Set("thinnestFog", m.thinnestFog)
	fog.Set("thickestFog", m.thickestFog)
	faintest := fog.Number("faintestBank")
	low := weather.Vec3{1e9, 1e9, 1e9}
	high := weather.Vec3{-1e9, -1e9, -1e9}
	margin := m.nodes.Cell
	for i, cell := range m.nodes.Cells {
		if float64(cell.Fog) <= faintest {
			continue
		}
		x, z := m.spot(i)
		ground := float64(m.nodes.Heights[i])
		highestWisp := ground + picture.WispHeight*max(m.fogTops[i]-ground, 1)
		low = weather.Vec3{min(low[0], x-margin), min(low[1], ground-picture.BankFooting), min(low[2], z-margin)}
		high = weather.Vec3{max(high[0], x+margin), max(high[1], highestWisp), max(high[2], z+margin)}
	}
	m.banksLow, m.banksHigh = low, high
}

func (m *weatherMap) upload(d *gpu.Device, sampler string, texels []float32) {
	if m.textures == nil {
		m.textures = map[string]*gpu.Texture{}
	}
	m.textures[sampler].Free()
	m.textures[sampler] = gpu.NewTexture(d, image.Pt(m.layout.side, m.layout.side), picture.RGBA16F, gpu.Sampling{Linear: true}, texels)
	d.Share(sampler, m.textures[sampler])
}
