package picture

// effectFormulas are for tints, hail, the rainbow and the aurora.
var effectFormulas = map[string]Formula{
	"waterTinted": "length(wetnessTint - 1) > 0.002",
	"snowTinted":  "length(snowCoverTint - 1) > 0.002",
	// The tint of a storm's shaft, by how much of each kind falls in it.
	"fallTint": "1 + ((rainTint - 1)*rain + (snowTint - 1)*snow) / max(rain + snow + hail + dust, 1e-3)",

	// Of the hail's share of the drops, most have landed: they bounce and lie for longer than a stone takes to pass.
	"hailWanted":   "1.3 * pow(hail, 0.7)",
	"landedShare":  "0.55",
	"hailDrops":    "dropsPerWant * hailWanted * (1 - landedShare)",
	"landedStones": "dropsPerWant * hailWanted * landedShare",

	// A rainbow needs the sun above the horizon, and an aurora needs it well below.
	"rainbowShown": "rainbow * ease((sun.y + 0.03) / 0.05)",
	"auroraShown":  "aurora * ease((-0.06 - sun.y) / 0.14)",
	"auroraCycle":  "fract(cloudTime / 600)",
}
