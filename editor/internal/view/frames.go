package view

import (
	"image"
	"math"
	"time"

	"github.com/squall/squall/viewport"
	"github.com/squall/squall/viewport/glcontext"
)

const (
	// settleDelay is how long the picture must stand still before it is drawn at full resolution.
	settleDelay = 180 * time.Millisecond
	// A frame quicker than this waits for the window to show it, or a fast GPU would draw frames that nobody sees.
	quickFrame = 12 * time.Millisecond
)

type job struct {
	Painted
	into   *image.RGBA
	refine bool
	// chained frames follow another at once, so the time between them is the frame rate.
	chained bool
}

// render is the drawing goroutine. It never waits for the UI thread, so Stop cannot deadlock.
func (v *View) render(jobs <-chan job) {
	defer close(v.stopped)
	renderer, err := viewport.New(v.context)
	if err != nil {
		v.session.Post(func() { v.fail(err) })
		return
	}
	defer renderer.Close()
	v.session.Post(func() { v.session.SetDriver(renderer.Driver()) })
	for j := range jobs {
		start := time.Now()
		err := renderer.Render(j.Frame, j.into)
		took := time.Since(start)
		v.session.Post(func() { v.finished(j, took, err) })
	}
}

// Redraw asks for a new picture, as when a tool's overlay has changed.
func (v *View) Redraw() {
	v.stale = true
	if !v.unpainted {
		v.draw(false)
	}
}

// draw starts the next frame, if one is wanted and the renderer is free.
func (v *View) draw(refine bool) {
	if v.jobs == nil || v.drawing || v.hidden || v.pixels.X < 1 || v.pixels.Y < 1 || !v.stale && !refine {
		return
	}
	if v.session.Scene() == nil && v.session.SceneLoading() {
		return // rather than flash an empty sky
	}
	v.settle()
	v.drawing = true
	moving := v.stepTools()
	j := job{refine: refine && !moving, chained: time.Since(v.lastDone) < 2*quickFrame}
	j.Frame, j.Scale = v.session.Frame(), 1
	v.stale = moving || v.session.Moving()
	if !j.refine && v.session.Preferences().AdaptResolution {
		j.Scale = v.governor.Scale()
	}
	scale := min(j.Scale, viewport.MaxSide/float64(max(v.pixels.X, v.pixels.Y)))
	j.Frame.Size = image.Pt(int(math.Ceil(float64(v.pixels.X)*scale)), int(math.Ceil(float64(v.pixels.Y)*scale)))
	v.decorate(&j.Frame)
	if v.back.Rect.Size() != j.Frame.Size {
		v.back = image.NewRGBA(image.Rectangle{Max: j.Frame.Size})
	}
	j.into = v.back
	v.jobs <- j
}

func (v *View) finished(j job, took time.Duration, err error) {
	v.drawing = false
	if err != nil {
		v.stale = false
		v.fail(err)
		return
	}
	v.notice.SetText("")
	v.raster.Hidden = false
	cost := took
	if j.chained && took >= quickFrame {
		cost = time.Since(v.lastDone)
	}
	if !j.refine {
		v.governor.Observe(cost)
	}
	behind := v.unpainted
	v.front, v.back, v.shown, v.unpainted, v.lastDone = v.back, v.front, j.Painted, true, time.Now()
	v.raster.Refresh()
	if took >= quickFrame && !behind {
		v.draw(false) // while Fyne paints this one
	}
	if !v.drawing && j.Scale < 1 {
		v.settle = v.session.After(settleDelay, func() { v.draw(!v.stale) })
	}
}

// paint is called by Fyne for the picture, with the window's own GL context current.
func (v *View) paint(width, height int) image.Image {
	if v.jobs != nil && !v.watching {
		v.watching = glcontext.WatchCurrent(func(hidden bool) {
			v.hidden = hidden
			v.Redraw()
		})
	}
	if size := image.Pt(width, height); size != v.pixels {
		v.pixels, v.stale = size, true
	}
	if v.unpainted {
		for _, watch := range v.watchers {
			watch(v.shown)
		}
	}
	v.unpainted = false
	// Tools may change the session as a frame starts, which must not happen in the middle of painting.
	if v.stale && !v.drawing {
		v.session.Post(func() { v.draw(false) })
	}
	return v.front
}
