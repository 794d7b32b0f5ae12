//go:build cgo

package browser_test

import (
	"os"
	"testing"

	"github.com/squall/squall/internal/tests/browser"
	"github.com/squall/squall/internal/tests/testkit"
)

func TestThreeGround(t *testing.T) {
	_, err := os.Stat("../../../node_modules/three") // from npm ci
	testkit.Need(t, err)
	page := browser.Open(t, 160, 90)
	site := serve(t, map[string]string{
		"/examples/three/": "../../../examples/three", "/node_modules/": "../../../node_modules", "/testdata/": "testdata",
		"/examples/three/weather/": publish(t, "player,village,tiles,sounds,schema"),
	})
	// The example's own loop never runs.
	page.Inject(`Date.now = () => 1000 * ` + decimal(instant) + `; window.requestAnimationFrame = () => {}`)
	page.Visit(site + "/examples/three/")
	page.Do(`import("/testdata/threeground.js").then((checks) => Object.assign(window, checks))`)
	page.Wait(`renderer.domElement.width === innerWidth`)

	checks := []string{
		"snowHasThickness", "snowIsAsDeepAsTheSnowpack", "snowKeepsOffWhatHoldsNone", "snowLiesOnCopiesAndGroups", "snowLiesUnderAVolume",
		"snowIsLitAsTheGroundIs", "snowIsRebuiltOnlyInSteps", "snowHidesTheMaps",
		"plantsSway", "waterRipples", "dustBillows", "disposeRestoresTheScene",
	}
	for _, check := range checks {
		if fault := browser.Eval[string](page, `Promise.try(`+check+`).then(() => "", (error) => error.message)`); fault != "" {
			t.Errorf("%s: %s", check, fault)
		}
	}
	wantQuietConsole(t, page)
}
