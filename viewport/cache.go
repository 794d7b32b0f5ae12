package viewport

import (
	"maps"
	"slices"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/gpu"
)

// passCache remembers what the result of each cached pass was made from.
type passCache struct {
	device *gpu.Device
	keys   map[*picture.Pass][]float64
	shot   *shot
	// These count the changes of scene and of setting.
	scenes, settings float64
}

func newPassCache(d *gpu.Device) passCache {
	return passCache{device: d, keys: map[*picture.Pass][]float64{}}
}

func (c *passCache) beginFrame(s *shot) {
	if c.shot != nil && c.shot.Scene != s.Scene {
		c.scenes++
	}
	if c.shot != nil && !c.shot.values.SameSetting(s.values) {
		c.settings++
	}
	c.shot = s
}

// holds reports whether drawing a pass again would change nothing.
func (c *passCache) holds(pass *picture.Pass) bool {
	return pass.Cached && slices.Equal(c.keys[pass], c.key(pass))
}

// remember is called once a pass has been drawn.
func (c *passCache) remember(pass *picture.Pass) {
	if pass.Cached {
		c.keys[pass] = c.key(pass)
	}
}

// key lists the present state of all that a pass reads and writes.
func (c *passCache) key(pass *picture.Pass) []float64 {
	values := c.shot.values
	var key []float64
	for _, name := range pass.Reads {
		if name == picture.Setting {
			key = append(key, c.settings)
			continue
		}
		key = append(key, c.device.Version(name)) // if it is a texture
		key = append(key, values.Lookup(name)...) // if it is a value
	}
	for _, draw := range pass.Draws {
		key = append(key, c.device.Version(draw.Into), c.device.Version(draw.Source))
		if draw.Shape != "" {
			key = append(key, c.scenes)
		}
		formulas := []picture.Formula{draw.When, draw.Vertices}
		for _, define := range draw.Defines {
			formulas = append(formulas, define.When, define.Value)
		}
		for _, name := range slices.Sorted(maps.Keys(draw.Uniforms)) {
			formulas = append(formulas, draw.Uniforms[name])
		}
		for _, formula := range formulas {
			if formula != "" {
				key = append(key, values.Eval(formula)...)
			}
		}
	}
	return key
}
