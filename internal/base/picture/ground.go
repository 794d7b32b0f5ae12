package picture

// groundFormulas are for what lies on the ground, and what runs or blows off it.
var groundFormulas = map[string]Formula{
	"basins":   "deepest.y > 0",
	"shallows": "water && (basins || snowy)",
	"runnels":  "high && wet && (rain > 0 || footprintCount > 0)",

	// Eaves drip while it rains, and while what it wetted has hardly begun to dry.
	"drying":     "ground.x > wetness",
	"dripWanted": "0.1 * ground.x * max(rainWanted, drying * 0.3 * ease((ground.x - 0.75) / 0.25))",
	"dripDrops":  "dropsPerWant * dripWanted",

	// Drifts and streamers follow the wind without its gusts. It turns in steps, so that the sheet of snow lasts.
	"driftBearing": "rounded(windFrom, 5) * pi / 180",
	"downwind":     "vec(-sin(driftBearing), sin(driftBearing + pi/2))",
	"snowLifted":   "blowingSnow * ease((windSpeed - 1) / 5)",
	"groundDrift":  "0.6 * snowLifted * ease(2 * ground.z)",

	// Snow's depth in metres is the snowpack's. Where there is none, a full cover is ankle deep.
	"lyingDepth": "rounded(when(snowpack, min(snowDepth, 1), 0.18), 1/256)",

	// The sheet of snow is a square ahead of the eye, with wider cells as the camera draws back. It moves in steps.
	"snowSheet":    "sheetNodes > 0 && deepest.z > 0.6 && sheetDepth > 0.02",
	"sheetNodes":   "pick(quality, 0, 0, 256, 512)",
	"sheetSize":    "vec(sheetNodes, sheetNodes)",
	"sheetDepth":   "rounded(lyingDepth * ease((160 - distance) / 60), 1/256)",
	"sheetCell":    "min(max(pow(2, ceil(log2(1.9 * distance / sheetNodes))), 1/8), 1/2)",
	"sheetSide":    "sheetNodes * sheetCell",
	"sheetAhead":   "forward.xz * min(max(distance, 0.3*sheetSide), max(0.36*sheetSide, eye.y - target.y))",
	"sheetCentre":  "rounded(eye.xz + sheetAhead, 16*sheetCell)",
	"sheetCorner":  "sheetCentre - sheetSide/2 + sheetCell/2",
	"sheetOrigin":  "vec(sheetCentre.x, (boundsMin.y + boundsMax.y)/2, sheetCentre.y)",
	"sheetRange":   "boundsMax.y - boundsMin.y + 2",
	"sheetGrid":    "vec(sheetCorner, sheetCell, sheetNodes)",
	"sheetHeights": "vec(sheetOrigin.y + sheetRange/2, sheetOrigin.y - sheetRange/2, sheetDepth)",
	// The columns of a matrix that looks straight down.
	"sheetFromAbove": "vec(2/sheetSide, 0, 0, 0,  0, 0, -2/sheetRange, 0,  0, 2/sheetSide, 0, 0,  0, 0, 0, 1)",
}

// footprints is the variant of ground.glsl that has volumes' marks.
var footprints = Define{Name: "FOOTPRINTS", When: "footprintCount > 0", Value: "footprintSlots"}

// basinPass finds where water gathers, once for each bake of the shelter.
var basinPass = Pass{Name: "basins", When: "basins", Cached: true, Reads: []string{"shelterHeights"}, Draws: []Draw{
	{Into: "basinMap", Fragment: "basins.frag", Defines: []Define{{Name: "BOXES", Value: "0"}}},
}}

// waterHeightsPass draws open water from above. Where it is shallow, the shelter does not keep snow and puddles off its bed.
var waterHeightsPass = Pass{Name: "water heights", When: "shallows", Cached: true, Draws: []Draw{
	depthOfWater("", "waterHeights", "fromAbove", "occlusionCentre"),
}}

var shallows = Define{Name: "SHALLOWS", When: "shallows"}

// depthOfWater fills a depth target with the meshes of water.
func depthOfWater(when Formula, target string, transform, origin Formula) Draw {
	d := depthOfMeshes(target, transform, origin)
	d.When, d.Shape = when, WaterMeshes
	return d
}

// levelFromAbovePass draws what the sheet of snow lies on. The shelter's heights will not do:
// they spread past edges, and have plants and unseen roofs in them.
var levelFromAbovePass = Pass{Name: "level from above", When: "snowSheet", Cached: true, Draws: []Draw{
	withDefines(depthOfMeshes("solidFromAbove", "sheetFromAbove", "sheetOrigin"), Define{Name: "BARE"}),
	depthOfWater("water", "waterFromAbove", "sheetFromAbove", "sheetOrigin"),
}}

// snowSheetPass works out the sheet's nodes.
var snowSheetPass = Pass{Name: "snow sheet", When: "snowSheet", Cached: true,
	Reads: []string{"coverNumbers", "downwind", "solidFromAbove", "waterFromAbove", "shelterHeights", "noiseMap", "localGround"},
	Draws: []Draw{
		{Into: "snowBed", Fragment: "snowbed.frag",
			Uniforms: uniforms{"sheetGrid": "sheetGrid", "sheetHeights": "sheetHeights", "snowCover": "rounded(ground.z, 1/64)"},
			Defines:  []Define{quality, boxes, footprints, {Name: "LOCAL", When: "varies"}, {Name: "WATER", When: "water"}}},
		{Into: "snowTops", Source: "snowBed", Fragment: "snowtops.frag", Uniforms: sheetUniforms},
		{Into: "snowFacings", Source: "snowTops", Fragment: "snowtops.frag", Defines: []Define{{Name: "FACINGS"}}, Uniforms: sheetUniforms},
	}}

// snowSheetDraw adds the sheet to the geometry buffer.
var snowSheetDraw = Draw{
	When: "snowSheet", Into: "geometry", State: State{Depth: "LESS", DepthWrite: true, Cull: true},
	Vertices: "6 * pow(max(sheetNodes - 1, 0), 2)", Vertex: "snowsheet.vert", Fragment: "snowsheet.frag",
	Uniforms: uniforms{
		"sheetGrid": "sheetGrid", "transform": "fromEye", "tint": "snowCoverTint",
		"firstNode": "sheetCorner - eye.xz", "shown": "vec(sheetAhead, sheetSide/2 - 11*sheetCell)",
	},
}

var sheetUniforms = uniforms{"sheetGrid": "sheetGrid", "sheetHeights": "sheetHeights"}
