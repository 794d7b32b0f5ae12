package radar

import (
	"image"
	"image/color"
	"math"
	"slices"

	"github.com/go-gl/mathgl/mgl64"
	"golang.org/x/image/font/opentype"

	"github.com/squall/squall/editor/internal/gizmo"
	"github.com/squall/squall/editor/internal/relief"
	"github.com/squall/squall/weather"
)

// nodeSpacing is how many of the window's units lie between the points at which the weather is sampled.
const nodeSpacing = 4

// Land is all that decides the picture of the level.
type Land struct {
	View View
	// Pixels is the size of the picture.
	Pixels image.Point
	Relief *relief.Relief
}

// Weather is all that decides the picture beneath the sketch.
type Weather struct {
	Land
	Sampler *weather.Sampler
	Time    float64
	// Layer may be nil, for the bare level.
	Layer *Layer
}

// A Painter paints maps, one at a time. It keeps the level and the weather of the last, so that
// scrubbing repaints only the weather, and moving the camera or the pointer only the sketch.
type Painter struct {
	pen
	land         Land
	landImage    *image.RGBA
	weather      Weather
	weatherImage *image.RGBA
	grid         weather.Map
}

// NewPainter returns a painter that writes in a TrueType font.
func NewPainter(ttf []byte) (*Painter, error) {
	typeface, err := opentype.Parse(ttf)
	return &Painter{pen: pen{typeface: typeface}}, err
}

// Paint returns a new picture of the weather, with a sketch over it.
func (p *Painter) Paint(w Weather, sketch gizmo.Sketch) *image.RGBA {
	if w.Land != p.land {
		p.land = w.Land
		p.paintLand()
	}
	if w != p.weather {
		p.weather = w
		p.paintWeather()
	}
	p.begin(clone(p.weatherImage), float64(w.Pixels.X)/w.View.Size.X())
	p.sketch(w.View, sketch)
	p.scaleBar(w.View)
	if w.Layer != nil {
		p.legend(w.Layer, w.View.Size)
	}
	return p.RGBA
}

func clone(picture *image.RGBA) *image.RGBA {
	return &image.RGBA{Pix: slices.Clone(picture.Pix), Stride: picture.Stride, Rect: picture.Rect}
}

// paintLand paints the level, dimmed so that the weather stands out, and finds the ground's height at each node.
func (p *Painter) paintLand() {
	dim := color.NRGBA{34, 38, 46, 70}
	view, pixels, level := p.land.View, p.land.Pixels, p.land.Relief
	corner, _ := view.Ground(mgl64.Vec2{})
	metresPerPixel := view.Scale * view.Size.X() / float64(pixels.X)
	p.landImage = image.NewRGBA(image.Rectangle{Max: pixels})
	for y := range pixels.Y {
		for x := range pixels.X {
			point := corner.Add(mgl64.Vec2{float64(x) + 0.5, float64(y) + 0.5}.Mul(metresPerPixel))
			p.landImage.SetRGBA(x, y, level.Color(point))
			blend(p.landImage, x, y, dim, 1)
		}
	}

	g := &p.grid
	g.Corner = corner
	g.Cell = nodeSpacing * view.Scale
	g.Columns = int(view.Size.X()/nodeSpacing) + 2
	g.Rows = int(view.Size.Y()/nodeSpacing) + 2
	g.Heights = make([]float32, g.Columns*g.Rows)
	g.Cells = make([]weather.MapCell, len(g.Heights))
	for node := range g.Heights {
		offset := mgl64.Vec2{float64(node % g.Columns), float64(node / g.Columns)}
		g.Heights[node] = float32(level.Height(corner.Add(offset.Mul(g.Cell))))
	}
}

func (p *Painter) paintWeather() {
	p.weatherImage = clone(p.landImage)
	if p.weather.Layer == nil {
		return
	}
	p.weather.Sampler.FillMap(p.weather.Time, &p.grid)
	for i := range p.weather.Layer.ramps {
		p.paintRamp(&p.weather.Layer.ramps[i])
	}
}

// paintRamp blends the figures between nodes before it colours them, which keeps lines such as the snow's sharp.
func (p *Painter) paintRamp(r *ramp) {
	const shades = 512
	var palette [shades]color.NRGBA
	perShade := (r.highest() - r.lowest()) / (shades - 1)
	for i := range palette {
		palette[i] = r.colorAt(r.lowest() + float32(i)*perShade)
	}
	g, pixels := &p.grid, p.land.Pixels
	shadeOf := make([]float64, len(g.Cells))
	for node, cell := range g.Cells {
		shadeOf[node] = float64((r.value(cell) - r.lowest()) / perShade)
	}
	if slices.Max(shadeOf) <= 0 && palette[0].A == 0 {
		return
	}
	nodesPerPixel := p.land.View.Size.X() / float64(pixels.X) / nodeSpacing
	along := make([]float64, g.Columns) // the shades along one row of pixels
	for y := range pixels.Y {
		row, south := math.Modf(min((float64(y)+0.5)*nodesPerPixel, float64(g.Rows)-1.001))
		north := shadeOf[int(row)*g.Columns:]
		for column := range along {
			along[column] = north[column] + south*(north[column+g.Columns]-north[column])
		}
		for x := range pixels.X {
			position := (float64(x) + 0.5) * nodesPerPixel
			column := int(position)
			shade := along[column] + (position-float64(column))*(along[column+1]-along[column])
			blend(p.weatherImage, x, y, palette[min(max(int(shade+0.5), 0), shades-1)], 1)
		}
	}
}

// CellAt returns the weather on the ground at one point.
func CellAt(sampler *weather.Sampler, t float64, point mgl64.Vec2, height float64) weather.MapCell {
	one := weather.Map{
		Corner:  point,
		Columns: 1,
		Rows:    1,
		Heights: []float32{float32(height)},
		Cells:   make([]weather.MapCell, 1),
	}
	sampler.FillMap(t, &one)
	return one.Cells[0]
}
