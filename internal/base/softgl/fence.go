package softgl

import "github.com/go-gl/gl/v3.3-core/gl"

// heldFences works round a race in llvmpipe, seen in Mesa 22.3. It frees a pass's fence as soon as that
// looks signalled, though the thread that signalled it may not have unlocked it yet. On a busy machine
// that thread then writes to freed memory, and malloc crashes later. A sync object keeps the fence
// alive until several frames on, by when every thread has left it.
type heldFences struct {
	ring [128]uintptr
	next int
}

// Flush sets a software renderer's threads to work on the draws so far. They otherwise stand idle while this
// thread runs the vertex shaders of those that follow. Whatever else would start them, such as a read, calls it first.
func (d *Driver) Flush() {
	if !d.software {
		return
	}
	d.unflushed = 0
	h := &d.fences
	gl.DeleteSync(h.ring[h.next]) // which ignores 0
	h.ring[h.next] = gl.FenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0)
	h.next = (h.next + 1) % len(h.ring)
}

// Drew is told of each draw of a mesh, and flushes once there is enough to keep the other threads busy.
func (d *Driver) Drew(triangles int) {
	const enough = 1000
	d.unflushed += triangles
	if d.unflushed > enough {
		d.Flush()
	}
}

// Batch returns how many of some copies, of so many triangles each, to draw at once.
// A software renderer's threads can then start on one batch while this thread shades the vertices of the next.
func (d *Driver) Batch(copies, triangles int) int {
	if !d.software {
		return copies
	}
	const batches, fewestTriangles = 4, 8000
	return max(copies/batches, fewestTriangles/triangles) + 1
}
