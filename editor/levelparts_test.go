package editor

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"fyne.io/fyne/v2"
	"github.com/go-gl/mathgl/mgl32"

	"github.com/squall/squall/editor/internal/leveltree"
	"github.com/squall/squall/internal/tests/levels"
	"github.com/squall/squall/viewport"
	"github.com/squall/squall/viewport/scene"
)

// The spots on top of the things in the farm, and a camera that sees them all.
var (
	starRoof     = mgl32.Vec3{-6, 3, 0}
	otherRoof    = mgl32.Vec3{0, 3, 0}
	namelessShed = mgl32.Vec3{6, 3, 0}
	overFarm     = viewport.Camera{Eye: mgl32.Vec3{0, 25, 14}}
)

// farm returns a level with a sky dome, a barn of two roofs, and a nameless shed.
func farm() *levels.File {
	f := &levels.File{}
	tiles := f.Material("Tiles", 0.6, 0.2, 0.1)
	block := func(top mgl32.Vec3) levels.Shape {
		return levels.Box(top.Sub(mgl32.Vec3{2, 3, 2}), top.Add(mgl32.Vec3{2, 0, 2}))
	}
	f.Place("Yard", levels.Ground(40, 0), f.Material("Mud", 0.3, 0.2, 0.1))
	roofs := []int{f.Place("Roof*", block(starRoof), tiles), f.Place("Roof east", block(otherRoof), tiles)}
	f.Add("nodes", levels.Object{"name": "Barn", "children": roofs})
	f.Add("nodes", levels.Object{"mesh": f.Mesh(block(namelessShed), f.Material("Tin", 0.5, 0.5, 0.5))})
	f.Place("SkyDome", levels.Dome(300, 0.5), f.Material("Blue", 0.2, 0.4, 0.9))
	return f
}

// withLevel opens an editor whose place shows a level, and returns the path of that.
func withLevel(t testing.TB, glb []byte) (e *testEditor, path string) {
	t.Helper()
	e = newTestEditor(t, "empty")
	path = e.saveFile("farm.glb", glb)
	e.importFile(path)
	e.tap("Into " + e.s.Place().ID)
	e.s.SetCamera(overFarm)
	return e, path
}

// selectedPart returns the name of the selected part, or "".
func (e *testEditor) selectedPart() string {
	if e.s.Part() == leveltree.None {
		return ""
	}
	return e.s.Level().Part(e.s.Part()).Name
}

// wantDrawn checks whether the viewport's scene has a surface at a spot.
func (e *testEditor) wantDrawn(spot mgl32.Vec3, want bool) {
	e.t.Helper()
	hit, ok := e.s.Scene().Cast(spot.Add(mgl32.Vec3{0, 1, 0}), mgl32.Vec3{0, -1, 0})
	if drawn := ok && hit.Distance < 1.01; drawn != want {
		e.t.Errorf("at step %d, drawn at %v is %v", e.steps(), spot, drawn)
	}
}

func (e *testEditor) searchOutline(text string) {
	for _, object := range visible(e.Window) {
		if field, ok := object.(interface {
			SetText(string)
			SelectedText() string
		}); ok {
			field.SetText(text)
			return
		}
	}
	e.t.Fatal("the outliner has no search field")
}

func TestAClickedPartTakesARoleThatSurvivesReimport(t *testing.T) {
	e, _ := withLevel(t, farm().GLB())
	e.clickView(e.onScreen(starRoof))
	if e.selectedPart() != "Roof*" || e.steps() != 1 {
		t.Fatalf("a click selected %q, at step %d", e.selectedPart(), e.steps())
	}
	e.tap("Hidden")
	e.wantDrawn(starRoof, false)
	e.wantDrawn(otherRoof, true) // the star in the name is no wildcard
	if e.steps() != 2 || e.selectedPart() != "Roof*" || e.s.Camera() != overFarm {
		t.Errorf("step %d has %q selected, seen from %v", e.steps(), e.selectedPart(), e.s.Camera())
	}

	grown := farm()
	grown.Place("Silo", levels.Box(mgl32.Vec3{10, 0, 10}, mgl32.Vec3{12, 8, 12}), 0)
	e.saveFile("farm.glb", grown.GLB())
	e.tap("Re-import")
	e.wantDrawn(mgl32.Vec3{11, 8, 11}, true)
	e.wantDrawn(starRoof, false)
	e.menu("Undo")
	e.menu("Undo")
	e.wantDrawn(starRoof, true)
}

func TestClickingAgainSelectsTheMaterialAndThenNothing(t *testing.T) {
	e, _ := withLevel(t, farm().GLB())
	for _, want := range []string{"Roof east", "Tiles", "", "Roof east", "Tiles"} {
		e.clickView(e.onScreen(otherRoof))
		if e.selectedPart() != want {
			t.Fatalf("a click selected %q, not %q", e.selectedPart(), want)
		}
	}
	e.tap("Cover")
	e.wantDrawn(starRoof, false)
	e.wantDrawn(otherRoof, false)
	e.tap("Revert Applies to")
	e.wantDrawn(starRoof, true)
	e.press(fyne.KeyEscape)
	if e.selectedPart() != "" || len(e.s.RoleChoices()) != 0 {
		t.Errorf("%q is selected, with the choices %v", e.selectedPart(), e.s.RoleChoices())
	}
}

func TestANamelessNodeTakesARoleOfItsOwn(t *testing.T) {
	e, _ := withLevel(t, farm().GLB())
	e.clickView(e.onScreen(namelessShed))
	e.press(fyne.KeyH)
	e.menu("Re-import the Scene")
	e.wantDrawn(namelessShed, false)
	e.wantDrawn(otherRoof, true)
	e.press(fyne.KeyH)
	e.wantDrawn(namelessShed, true)
	if choices := e.s.RoleChoices(); len(choices) != 0 {
		t.Errorf("showing it again left %v", choices)
	}
}

func TestAChoiceCanBeWidenedAndSaysWhenItMatchesNothing(t *testing.T) {
	e, _ := withLevel(t, farm().GLB())
	e.clickView(e.onScreen(otherRoof))
	e.tap("Hidden")
	e.enter("Applies to", "roof*")
	e.wantDrawn(starRoof, false)
	e.enter("Applies to", "Gable")
	e.wantDrawn(otherRoof, true)
	e.wantText("Gable\nmatches nothing")
}

func TestTheOutlinerFindsWhatImportHidAndBringsItBack(t *testing.T) {
	e, _ := withLevel(t, farm().GLB())
	place := e.s.Place().ID
	e.wantOutline(place, "Not drawn", "Materials", "Nodes")
	e.clickOutline("Not drawn", 0.5)
	e.press(fyne.KeyRight)
	e.press(fyne.KeyDown)
	e.wantText("Import made it hidden, since it looks like a sky")
	e.clickOutline("SkyDome", 0.95)
	e.wantText("Your choice overrides that")
	if _, names := e.outline(); !slices.Contains(names, "SkyDome") {
		t.Errorf("the part that came back is not among %q", names)
	}
	if sky := e.s.Level().Part(e.s.Part()); !sky.Is(scene.Solid) || e.steps() != 2 {
		t.Errorf("at step %d, %s is %s", e.steps(), sky.Name, sky.RoleName())
	}
	e.menu("Undo")
	e.searchOutline("hidden")
	e.wantOutline(place, "Materials", "Blue", "Nodes", "SkyDome")
}

func TestKeysOnALevelsRowsLeaveThePlaceAlone(t *testing.T) {
	e, _ := withLevel(t, farm().GLB())
	first := e.s.Selection()
	e.choose("Add", "Place")
	e.s.Select(first)
	e.settle()
	e.s.SetCamera(overFarm)
	e.clickView(e.onScreen(otherRoof))
	e.clickOutline("Roof east", 0.5) // the click has unfolded the way to it
	for _, want := range []string{"Roof east", "Barn", "Barn", ""} {
		if e.selectedPart() != want {
			t.Errorf("%q is selected, not %q", e.selectedPart(), want)
		}
		e.press(fyne.KeyDelete)
		e.press(fyne.KeyLeft)
	}
	if len(e.s.Document().Places) != 2 || e.steps() != 2 {
		t.Errorf("%d places are left, at step %d", len(e.s.Document().Places), e.steps())
	}
}

func TestFramingAPart(t *testing.T) {
	e, _ := withLevel(t, farm().GLB())
	e.clickView(e.onScreen(namelessShed))
	e.press(fyne.KeyF)
	if target := e.s.Camera().Target; target != (mgl32.Vec3{6, 1.5, 0}) {
		t.Errorf("the camera looks at %v", target)
	}
}

// crowd returns a level of so many named nodes, which share one mesh.
func crowd(nodes int) []byte {
	f := &levels.File{}
	mesh := f.Mesh(levels.Box(mgl32.Vec3{}, mgl32.Vec3{1, 1, 1}), f.Material("Wood", 0.4, 0.3, 0.1))
	for i := range nodes {
		f.Add("nodes", levels.Object{"name": fmt.Sprint("Crate.", i), "mesh": mesh, "translation": []int{i % 300 * 2, 0, i / 300 * 2}})
	}
	return f.GLB()
}

func TestTheOutlinerScrollsToAPartAmongThousands(t *testing.T) {
	e, _ := withLevel(t, crowd(3000))
	top := mgl32.Vec3{200.5, 1, 14.5}
	e.s.SetCamera(viewport.Camera{Eye: top.Add(mgl32.Vec3{0, 10, 3}), Target: top})
	e.clickView(e.onScreen(top))
	if _, names := e.outline(); !slices.Contains(names, "Crate.2200") || len(names) > 40 {
		t.Errorf("the outliner shows %s", strings.Join(names, ", "))
	}
	e.searchOutline("crate.2999")
	e.wantOutline(e.s.Place().ID, "Nodes", "Crate.2999")
}

func BenchmarkOutlinerOfAHundredThousandNodes(b *testing.B) {
	e, _ := withLevel(b, crowd(100_000))
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			leveltree.New(e.s.Scene())
		}
	})
	b.Run("select", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			e.s.SelectPart(leveltree.ID(1 + i*7919%100_000))
		}
	})
	b.Run("search", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			e.searchOutline(fmt.Sprint("crate.", i%10))
		}
	})
}

func TestTheImportDialogReportsAndTheProjectKeepsThat(t *testing.T) {
	f := farm()
	f.Add("animations", levels.Object{"channels": []int{}, "samplers": []int{}})
	e := newTestEditor(t, "village")
	e.importFile(e.saveFile("farm.glb", f.GLB()))
	for _, open := range []string{"Into village", "Close"} {
		e.wantText(`Hidden as a sky: "SkyDome"`)
		e.wantText("Left out")
		if strings.Contains(e.text(), "under cover") {
			t.Errorf("a hidden sky is warned of: %s", e.text())
		}
		e.tap(open)
		e.tap("Import Report")
	}
}

func TestALevelUnderCoverIsAProblemUntilItsRoofIsOpened(t *testing.T) {
	f := farm()
	f.Place("Canopy", levels.Ground(40, 6), 0)
	e := newTestEditor(t, "empty")
	e.importFile(e.saveFile("farm.glb", f.GLB()))
	e.tap("Centimetres")
	if strings.Contains(e.text(), "under cover") {
		t.Errorf("a level of 40 cm is warned of: %s", e.text())
	}
	e.tap("Metres")
	e.wantText(`under cover, most of it beneath "Canopy"`)
	e.tap("Into " + e.s.Place().ID)
	e.tap("Problems (1)") // counted before the panel has read any file
	e.control("Problems (1)")
	e.wantText(`beneath "Canopy"`)
	e.s.SetCamera(overFarm)
	e.clickView(e.onScreen(mgl32.Vec3{0, 6, 0}))
	e.tap("Open")
	e.wantText("No problems")
}
