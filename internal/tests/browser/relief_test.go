//go:build cgo

package browser_test

import (
	"fmt"
	"testing"

	"github.com/squall/squall/internal/tests/browser"
)

func TestPlayerShowsTheShelterOfALevelThatWasLeftOut(t *testing.T) {
	page := browser.Open(t, 480, 300)
	folder := publish(t, "runtime,tiles,sounds,schema,vectors,village,levels")
	page.Play(serve(t, map[string]string{"/": folder}) + fmt.Sprintf("/?place=%%3Cimg+src%%3Dx%%3E&quality=performance&at=%v", decimal(instant)))
	keep(t, "relief", page.Screenshot())
	wantTrue(t, page,
		`caption.textContent.includes("leaves the level out")`,
		`squall.frame.scene.framing.min[1] === 0`,
		`Math.abs(squall.frame.scene.framing.max[1] - 3) < 0.02`) // the shed's roof, at its scale
	wantQuietConsole(t, page)
}
