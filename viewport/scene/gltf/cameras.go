package gltf

import (
	"cmp"
	"fmt"
	"math"
	"strings"

	"github.com/go-gl/mathgl/mgl64"

	"github.com/squall/squall/internal/base/graphics"
	"github.com/squall/squall/viewport/scene"
	"github.com/squall/squall/weather"
	"github.com/squall/squall/weather/param"
)

const maxViews = 256

type placedCamera struct {
	name  string
	world mgl64.Mat4
	fov   float64 // degrees
}

func (r *reader) placeCamera(l *layout, n *node, world mgl64.Mat4) {
	source, err := item(r.doc.Cameras, "cameras", *n.Camera)
	if err != nil {
		r.warnf("a camera is left out: %v", err)
		return
	}
	if len(l.cameras) == maxViews {
		r.warnf("only the first %d cameras become views", maxViews)
		return
	}
	const orthographicFOV = 45
	// Older versions of Blender put each camera on a child of its object.
	name := strings.TrimSuffix(string(cmp.Or(n.Name, source.Name)), "_Orientation")
	fov := cmp.Or(mgl64.RadToDeg(source.Perspective.YFOV), orthographicFOV)
	l.cameras = append(l.cameras, placedCamera{cmp.Or(name, "Camera"), world, mgl64.Clamp(fov, 1, 170)})
}

// viewsOf turns cameras into views with different names. Each looks as far ahead as the middle of the level.
func viewsOf(cameras []placedCamera, framing scene.Box) (views []weather.View) {
	taken := map[string]bool{}
	for _, c := range cameras {
		eye, ahead := c.world.Col(3).Vec3(), c.world.Col(2).Vec3().Mul(-1).Normalize()
		if math.Abs(ahead[1]) > 0.9999 {
			// A view has no roll, so one that looks straight down leans towards the top of its picture.
			ahead = ahead.Sub(c.world.Col(1).Vec3().Normalize().Mul(0.01 * ahead[1]))
		}
		nearest := cmp.Or(float64(framing.Size().Len())/10, 1)
		distance := max(graphics.Widen(framing.Center()).Sub(eye).Dot(ahead), nearest)
		view := weather.View{ID: c.name, Eye: eye, Target: eye.Add(ahead.Mul(distance)), FOV: c.fov}
		for n := 2; taken[param.Fold(view.ID)]; n++ {
			view.ID = fmt.Sprint(c.name, " ", n)
		}
		if usable(view) {
			taken[param.Fold(view.ID)] = true
			views = append(views, view)
		}
	}
	return views
}

func usable(v weather.View) bool {
	farthest := max(mgl64.Vec3(v.Eye).Len(), mgl64.Vec3(v.Target).Len())
	return v.Eye != v.Target && farthest < 10*maxCoordinate && v.FOV >= 1 && v.FOV <= 170
}
