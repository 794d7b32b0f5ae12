package viewport

import (
	"image"
	"slices"

	"github.com/go-gl/gl/v3.3-core/gl"

	"github.com/squall/squall/internal/base/picture"
	"github.com/squall/squall/viewport/internal/gpu"
)

// targets holds those of picture.Targets that have been needed so far.
type targets struct {
	device *gpu.Device
	made   map[string]*gpu.Target
}

func newTargets(d *gpu.Device) targets { return targets{d, map[string]*gpu.Target{}} }

// freeMisfits frees the targets that a frame needs at another size.
func (t targets) freeMisfits(values *picture.Values) {
	for _, described := range picture.Targets {
		if target := t.made[described.Name]; target != nil && target.Size != sizeOf(described, values) {
			target.Free()
			delete(t.made, described.Name)
			t.device.Share(described.Name, nil)
		}
	}
}

// get returns a target, making it if need be.
func (t targets) get(name string, values *picture.Values) *gpu.Target {
	if target := t.made[name]; target != nil {
		return target
	}
	index := slices.IndexFunc(picture.Targets, func(target picture.Target) bool { return target.Name == name })
	described := picture.Targets[index]
	sampling := gpu.Sampling{Linear: described.Linear, Mipmaps: described.Mipmaps, Compare: described.Compare}
	if described.Tiled {
		sampling.WrapS, sampling.WrapT = gl.REPEAT, gl.REPEAT
	}
	var depth *gpu.Texture
	if described.Depth != "" {
		depth = t.get(described.Depth, values).Texture
	}
	t.made[name] = t.device.NewTarget(sizeOf(described, values), described.Format, sampling, depth)
	return t.made[name]
}

func sizeOf(target picture.Target, values *picture.Values) image.Point {
	size := values.Eval(target.Size)
	return image.Pt(int(size[0]), int(size[1]))
}
