package picture

import "slices"

// Passes draws a frame, in order.
var Passes = []Pass{
	// Textures that are drawn once.
	{Name: "noise", Cached: true, Draws: []Draw{
		{Into: "noiseMap", Fragment: "noise.frag"},
	}},
	{Name: "flakes", When: "snow > 0 || snowVolumes", Cached: true, Draws: []Draw{
		{Into: "flakes", Fragment: "flakes.frag"},
	}},
	{Name: "sprites", When: "emitters", Cached: true, Reads: []string{"noiseMap"}, Draws: []Draw{
		{Into: "sprites", Fragment: "sprites.frag"},
	}},

	// What the scene hides from the sky and from the key light.
	{Name: "occlusion from above", Cached: true, Draws: []Draw{
		depthOfMeshes("heightMap", "fromAbove", "occlusionCentre"),
		{Into: "occlusionMap", Fragment: "occlusion.frag", Uniforms: uniforms{"extent": "occlusionExtent.xy"}},
	}},
	bareHeights,
	{Name: "shadow map", When: "shadows", Cached: true, Reads: []string{"bareHeights"}, Draws: []Draw{
		swaying("sways && quality >= 3", depthOfMeshes("shadowMap", "fromLight", "shadowCentre")),
	}},
	lampShadowMaps,

	// The sky, and the light that it gives.
	{Name: "sky table", Cached: true, Reads: []string{"skyHaze"}, Draws: []Draw{
		// Once the sun is below this the sky only dims, which the probe sees to.
		{Into: "skyTable", Fragment: "atmosphere.frag", Uniforms: uniforms{"sunRise": "max(sun.y, -0.085)"}},
	}},
	{Name: "light probe", Reads: []string{"skyTable"}, Draws: []Draw{
		{Into: "probe", Fragment: "probe.frag", Block: "Light"},
	}},

	// What differs from the camera's own weather. local.glsl lays it over the surfaces and the sky.
	{Name: "billows", Cached: true, Draws: []Draw{
		{Into: "billows", Fragment: "billows.frag"},
	}},
	{Name: "local ground", When: "varies", Cached: true, Reads: []string{"groundNodes", "mapArea"}, Draws: []Draw{
		{Into: "localGround", Fragment: "localground.frag", Uniforms: uniforms{"mapNodes": "mapNodes", "farGround": "farGround"}},
	}},
	{Name: "local sky", When: "varies", Cached: true, Reads: []string{"skyNodes", "mapArea", "cloudSize"}, Draws: []Draw{
		{Into: "localSky", Fragment: "localsky.frag", Uniforms: uniforms{"mapNodes": "mapNodes", "calmSky": "calmSky"}},
	}},
	{Name: "local light", When: "varies", Cached: true,
		Reads: []string{"localSky", "fogNodes", "billows", "mapArea", "key", "cloudCover", "cloudSize", "stormNumbers"},
		Draws: []Draw{{Into: "localLight", Fragment: "locallight.frag", Defines: local,
			Uniforms: uniforms{"mapNodes": "mapNodes", "calmSky": "calmSky", "stormCount": "stormCount", "outside": "outside"}}}},
	{Name: "fog banks", When: "banks", Cached: true, Reads: []string{Setting, "fogNodes", "localLight", "noiseMap"}, Draws: []Draw{
		{Into: "bankPicture", Fragment: "banks.frag", Defines: []Define{quality},
			Uniforms: uniforms{"mapNodes": "mapNodes", "low": "banksLow", "high": "banksHigh", "drift": "bankDrift", "faintest": "faintestBank"}},
	}},
	{Name: "storms", When: "storms", Cached: true, Reads: []string{Setting, "billows", "noiseMap"}, Draws: []Draw{
		{Into: "shafts", Fragment: "shafts.frag", Defines: []Define{quality}, Uniforms: stormUniforms},
		{Into: "shaftSpans", Fragment: "shafts.frag", Defines: []Define{quality, {Name: "SPAN"}}, Uniforms: stormUniforms},
		{When: "aboveStorms", Into: "stormClouds", Fragment: "stormclouds.frag",
			Defines: []Define{quality, {Name: "ABOVE_STORMS"}}, Uniforms: stormUniforms},
		{When: "!aboveStorms", Into: "stormClouds", Vertex: "horizon.vert", Fragment: "stormclouds.frag",
			Defines: []Define{quality, {Name: "BELOW_HORIZON"}}, Uniforms: stormUniforms},
		{When: "!aboveStorms", Into: "stormClouds", Vertex: "horizon.vert", Fragment: "stormclouds.frag",
			Defines: []Define{quality, {Name: "ABOVE_HORIZON"}}, Uniforms: stormUniforms},
	}},

	// The cloud layer.
	cloudFieldPass,
	cloudShadowsPass,
	cloudsPass,

	// Where water gathers, and how thickly snow lies.
	basinPass, waterHeightsPass, levelFromAbovePass, snowSheetPass,

	// Solid surfaces go to the geometry buffer, which is kept while the camera is still, and are lit from there.
	{Name: "geometry", Cached: true, Reads: []string{"snowTops", "snowFacings", "nightGlow", "bareHeights", "waterHeights"}, Draws: []Draw{
		swaying("sways", Draw{Into: "geometry", Clear: true, State: State{Depth: "LESS", DepthWrite: true, Cull: true},
			Shape: SolidMeshes, Vertex: "mesh.vert", Fragment: "geometry.frag", Defines: []Define{detail, shallows},
			Uniforms: uniforms{"transform": "fromEye", "origin": "eye", "fromAbove": "fromAbove", "aboveOrigin": "occlusionCentre - eye"}}),
		snowSheetDraw,
	}},
	{Name: "ssao", When: "high", Cached: true, Reads: []string{"geometry"}, Draws: slices.Concat(
		[]Draw{{Into: "ssao", Fragment: "ssao.frag", Defines: []Define{quality}}},
		blur("ssao", "0.8", ""),
	)},
	{Name: "reflections", When: "groundReflects || water", Cached: true, Reads: reflectionReads, Draws: []Draw{
		{When: "groundReflects", Into: "reflectedRays", Clear: true, Vertex: "horizon.vert", Fragment: "reflections.frag",
			Defines: append([]Define{{Name: "BELOW_HORIZON"}}, reflecting...)},
		waterReflections("water && groundReflects", false),
		waterReflections("water && !groundReflects", true),
		{Into: "reflections", Source: "reflectedRays", Clear: true, Vertex: "horizon.vert", Fragment: "reflectionblur.frag",
			Defines: []Define{{Name: "BELOW_HORIZON"}}},
	}},
	{Name: "solid surfaces", Reads: append([]string{"geometry", "ssao", "reflections"}, shadingTextures...), Draws: []Draw{
		solidSurfaces("!splitsAtEyeLevel", "screen.vert"),
		solidSurfaces("splitsAtEyeLevel", "eyelevel.vert"),
		solidSurfaces("splitsAtEyeLevel", "eyelevel.vert", Define{Name: "ABOVE_PUDDLES"}),
	}},
	{Name: "sky", Reads: append([]string{"cloudPicture", "noiseMap"}, localTextures...), Draws: []Draw{
		{Into: "picture", State: State{Depth: "LEQUAL"}, Fragment: "sky.frag",
			Defines: append([]Define{{Name: "SUN", When: "!overcast && sunNearView"}, {Name: "NIGHT", When: "!overcast && sun.y < 0.1"}}, local...)},
	}},
	{Name: "water", When: "water", Reads: append([]string{"geometry", "reflections", "cloudPicture"}, shadingTextures...), Draws: []Draw{
		{Into: "picture", State: State{Depth: "LEQUAL", Blend: true, Cull: true},
			Shape: WaterMeshes, Vertex: "mesh.vert", Fragment: "water.frag", Uniforms: fromEye,
			Defines: append([]Define{{Name: "RAIN", When: "rain > 0 || footprintCount > 0"}}, shading...)},
	}},
	{Name: "blended surfaces", Reads: shadingTextures, Draws: []Draw{
		swaying("sways", Draw{Into: "picture", State: State{Depth: "LEQUAL", Blend: true, Cull: true},
			Shape: BlendedMeshes, Vertex: "mesh.vert", Fragment: "blended.frag", Defines: shading, Uniforms: fromEye}),
	}},
	{Name: "shelter tint", When: "showShelter", Reads: []string{"geometry", "shelterHeights"}, Draws: []Draw{
		{Into: "picture", State: State{Depth: "GREATER", Blend: true}, Fragment: "sheltered.frag", Defines: []Define{boxes}},
	}},

	// What floats and falls, roughly from far to near.
	{Name: "rainbow", When: "rainbowShown > 0", Reads: []string{"geometry", "noiseMap"}, Draws: []Draw{
		{Into: "picture", State: State{Blend: true}, Fragment: "rainbow.frag", Uniforms: uniforms{"strength": "rainbowShown"}},
	}},
	{Name: "lightning", When: "boltBrightness > 0", Reads: []string{"stormClouds"}, Draws: []Draw{
		{Into: "picture", State: seeThrough, Shape: Bolt, Vertex: "bolt.vert", Fragment: "bolt.frag",
			Defines: local, Uniforms: uniforms{"foot": "boltFoot", "scale": "boltScale", "brightness": "boltBrightness"}},
		{Into: "picture", State: seeThrough, Vertex: "blaze.vert", Fragment: "blaze.frag", Uniforms: uniforms{"foot": "boltFoot", "brightness": "boltBrightness"}},
	}},
	{Name: "distant rain", When: "rain > 0", Reads: []string{"noiseMap", "shelterHeights"}, Draws: []Draw{
		{Into: "picture", State: seeThrough, Vertices: "veilVertices", Vertex: "veil.vert", Fragment: "veil.frag", Defines: []Define{boxes}},
	}},
	{Name: "particles", When: "emitters", Reads: []string{"geometry", "sprites", "images"}, Draws: []Draw{
		{Into: "picture", State: seeThrough, Shape: Particles, Vertex: "particle.vert", Fragment: "particle.frag",
			Defines: []Define{lamps, spots, {Name: "IMAGES", When: "ownImages"}}},
	}},
	{Name: "drops", Reads: []string{"flakes", "shelterHeights"}, Draws: []Draw{
		{Into: "picture", State: seeThrough, Shape: Volumes, Vertex: "volume.vert", Fragment: "drop.frag", Defines: []Define{lamps, spots, boxes}},
		field("SPLASH", "splashDrops"),
		field("DRIP", "dripDrops"),
		field("LANDED", "landedStones"),
		field("DUST", "dustDrops"),
		field("RAIN", "rainDrops"),
		field("SNOW", "snowDrops"),
		field("HAIL", "hailDrops"),
	}},

	// From light to display colours.
	{Name: "glow", When: "glows", Reads: []string{"lampShadows", "picture", "geometry", "shadowMap"}, Draws: []Draw{
		{Into: "glow", Fragment: "glow.frag", Defines: append([]Define{quality, lamps, spots, {Name: "BEAMS", When: "beams"}}, lampShadowing...)},
	}},
	{Name: "drift", When: "drift + groundDrift > 0", Reads: []string{"picture", "geometry", "noiseMap", "shelterHeights"}, Draws: []Draw{
		{Into: "glow", State: State{Blend: true}, Fragment: "drift.frag", Defines: []Define{boxes}, Uniforms: uniforms{"strength": "vec(drift, groundDrift)"}},
	}},
	{Name: "glow blur", When: "glows", Draws: slices.Concat(
		blur("glow", "1 * min(percent, 100) / 100", ""),
		blur("glow", "2 * min(percent, 100) / 100", "glowBlurs >= 2"),
		blur("glow", "3 * min(percent, 100) / 100", "glowBlurs >= 3"),
	)},
	{Name: "grade", Reads: []string{"picture", "glow"}, Draws: []Draw{
		{When: "smoothed", Into: "graded", Fragment: "grade.frag", Defines: grading},
		{When: "!smoothed", Into: "gradedSmall", Fragment: "grade.frag", Defines: grading},
	}},
	{Name: "antialias", When: "smoothed", Draws: []Draw{
		antialias("!stretched", Final),
		antialias("stretched", "gradedSmall"),
	}},
	{Name: "stretch", When: "stretched", Draws: []Draw{
		{Into: Final, Source: "gradedSmall", Vertices: "6", Vertex: "stretch.vert", Fragment: "stretch.frag"},
	}},
	{Name: "lens drops", When: "lensIsWet", Reads: []string{"shelterHeights"}, Draws: []Draw{
		lensDrops("!stretched", "graded"),
		lensDrops("stretched", "gradedSmall"),
	}},
	{Name: "selection", When: "selection", Reads: []string{"geometry", "bareHeights"}, Draws: []Draw{
		swaying("sways", Draw{Into: Final, State: State{Blend: true, Cull: true}, Shape: Selection, Vertex: "mesh.vert", Fragment: "selection.frag",
			Defines: []Define{blueFirst}, Uniforms: uniforms{"transform": "fromEye", "origin": "eye", "size": "size"}}),
	}},
	{Name: "overlay", When: "overlay", Reads: []string{"geometry"}, Draws: []Draw{
		{Into: Final, State: State{Blend: true}, Shape: Overlay, Vertex: "overlay.vert", Fragment: "overlay.frag",
			Defines: []Define{blueFirst}, Uniforms: uniforms{"size": "size"}},
	}},
}

type uniforms = map[string]Formula

// What several passes share.
var (
	quality   = Define{Name: "QUALITY", Value: "quality"}
	lamps     = Define{Name: "LAMPS", Value: "lampSlots"}
	spots     = Define{Name: "SPOTS", When: "spots"}
	boxes     = Define{Name: "BOXES", Value: "boxSlots"}
	overcast  = Define{Name: "OVERCAST", When: "overcast"}
	blueFirst = Define{Name: "BLUE_FIRST", When: "blueFirst"}

	shadow       = Define{Name: "SHADOW", When: "shadows"}
	cloudShadows = Define{Name: "CLOUD_SHADOWS", When: "cloudsCastShadows"}

	// The variants and the inputs of reflections.frag.
	reflecting      = []Define{quality, shadow, cloudShadows, {Name: "LOCAL", When: "varies"}}
	reflectionReads = []string{Setting, "geometry", "occlusionMap", "shadowMap", "cloudShadows", "localLight"}

	// The variants and the textures of shade.glsl.
	shading = slices.Concat([]Define{
		quality, detail, lamps, spots, boxes, overcast,
		shadow, cloudShadows,
		{Name: "FAINT_SHADOW", When: "faintShadows"},
		{Name: "WET", When: "wet"},
		{Name: "SNOW", When: "snowy"},
		{Name: "TINTED_WATER", When: "wet && waterTinted"},
		{Name: "TINTED_SNOW", When: "snowy && snowTinted"},
		{Name: "FLASH", When: "flash > 0"},
		{Name: "BASINS", When: "basins"},
		shallows,
		{Name: "LARGE_LEVEL", When: "shallows && !shadowsAreFull"},
		{Name: "RUNNELS", When: "runnels"},
		{Name: "STREAMERS", When: "snowy && snowLifted > 0"},
		footprints,
	}, lampShadowing, local)
	shadingTextures = append([]string{"lampShadows", "bareHeights", "occlusionMap", "shadowMap", "cloudShadows", "noiseMap", "shelterHeights", "basinMap"}, localTextures...)

	grading = []Define{
		{Name: "SAMPLES", Value: "samples"},
		{Name: "GLOW", When: "glows"},
		{Name: "STRETCHED", When: "stretched"},
		blueFirst,
	}

	fromEye = uniforms{"transform": "fromEye", "origin": "eye"}

	// seeThrough is for premultiplied things that hide behind solid ones.
	seeThrough = State{Depth: "LEQUAL", Blend: true}
)

// depthOfMeshes fills a depth target with the solid meshes, both sides of them.
func depthOfMeshes(target string, transform, origin Formula) Draw {
	return Draw{
		Into: target, Clear: true, State: State{Depth: "LESS", DepthWrite: true},
		Shape: SolidMeshes, Vertex: "mesh.vert", Fragment: "caster.frag", Uniforms: uniforms{"transform": transform, "origin": origin},
	}
}

// solidSurfaces lights the part of the geometry buffer that a vertex shader covers.
func solidSurfaces(when Formula, vertex string, defines ...Define) Draw {
	return Draw{
		When: when, Into: "picture", State: State{Depth: "GREATER"}, Vertex: vertex, Fragment: "solid.frag",
		Defines: slices.Concat(defines, []Define{{Name: "DEFERRED"}, {Name: "SSAO", When: "high"}, {Name: "REFLECTIONS", When: "groundReflects"}}, shading),
	}
}

// waterReflections draws what water would mirror if it were still. It clears the target if no other draw has.
func waterReflections(when Formula, first bool) Draw {
	return Draw{
		When: when, Into: "reflectedRays", Clear: first, State: State{Cull: true},
		Shape: WaterMeshes, Vertex: "mesh.vert", Fragment: "reflections.frag", Defines: append([]Define{{Name: "WATER"}}, reflecting...),
		Uniforms: uniforms{"transform": "fromEye", "origin": "eye", "size": "reflectionSize"},
	}
}

// field draws one kind of the whole place's drops. They have no buffer: field.vert works each out from its number.
func field(kind string, count Formula) Draw {
	return Draw{
		When: count + " > 0", Into: "picture", State: seeThrough,
		Vertices: "3 * ceil(" + count + ")", Vertex: "field.vert", Fragment: "drop.frag",
		Defines: []Define{{Name: kind}, lamps, spots, boxes}, Uniforms: uniforms{"count": count},
	}
}

// blur softens a target by some texels, across and then down. For "glow" it needs the target
// "glowSpare" and the formula "glowSize".
func blur(target string, texels, when Formula) []Draw {
	spare := target + "Spare"
	stride := "(" + texels + ") / " + Formula(target) + "Size"
	return []Draw{
		{When: when, Into: spare, Source: target, Fragment: "blur.frag", Uniforms: uniforms{"stride": "vec(1, 0) * " + stride}},
		{When: when, Into: target, Source: spare, Fragment: "blur.frag", Uniforms: uniforms{"stride": "vec(0, 1) * " + stride}},
	}
}
