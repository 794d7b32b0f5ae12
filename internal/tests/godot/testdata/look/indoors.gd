extends "level.gd"
## Cloud lets no sun into a closed room, and still makes the shadows outside faint.

const WHITE := Color(0.8, 0.8, 0.8)
const HUT_FLOOR := Vector3(0, 0, 0)
const IN_SHADOW := Vector3(0, 0, -4)
const IN_SUN := Vector3(6, 0, -4)


func run() -> void:
	root.size = Vector2i(160, 90)
	environment.background_mode = Environment.BG_COLOR
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	environment.reflected_light_source = Environment.REFLECTION_SOURCE_DISABLED
	sun.rotation_degrees = Vector3(-45, 0, 0)
	sun.light_energy = 0.6
	sun.shadow_enabled = true
	sun.directional_shadow_mode = DirectionalLight3D.SHADOW_ORTHOGONAL
	sun.directional_shadow_max_distance = 20.0
	add_hut()
	var weather := add_weather(SquallWorld.from_document(FileAccess.get_file_as_string("res://look.json")), "lit")
	await check_room(weather)
	await check_shadows(weather)
	await check_physical_sky(weather)


func add_hut() -> void:
	add_box(Vector3(0, -0.5, 0), Vector3(40, 1, 40), WHITE)
	add_box(Vector3(0, 3, 0), Vector3(6.4, 0.4, 6.4), WHITE)
	for side: float in [-3.0, 3.0]:
		add_box(Vector3(side, 1.5, 0), Vector3(0.4, 3, 6.4), WHITE)
		add_box(Vector3(0, 1.5, side), Vector3(6.4, 3, 0.4), WHITE)


## With no ambient light, only the sun could light the floor.
func check_room(weather: SquallWeather3D) -> void:
	environment.ambient_light_color = Color.BLACK
	camera.look_at_from_position(Vector3(0, 2, 2), HUT_FLOOR)
	var clear := await shade_at(HUT_FLOOR)
	for preset: String in ["clouds", "mist", "overcast", "rain", "shadowless"]:
		hold(weather, preset)
		expect_near(await shade_at(HUT_FLOOR), clear, "the floor's shade in " + preset, 0.005)


func check_shadows(weather: SquallWeather3D) -> void:
	environment.ambient_light_color = Color(0.5, 0.5, 0.5)
	camera.look_at_from_position(Vector3(3, 9, -8), Vector3(3, 0, -4))
	var depths := {}
	for preset: String in ["clear", "overcast", "rain", "shadowless"]:
		hold(weather, preset)
		depths[preset] = 1.0 - await shade_at(IN_SHADOW) / await shade_at(IN_SUN)
	expect(depths["clear"] > 0.25, "a clear sky casts deep shadows: %s" % depths)
	expect(depths["overcast"] > 0.02 and depths["overcast"] < 0.4 * depths["clear"], "cloud casts faint shadows: %s" % depths)
	expect(depths["rain"] < 0.06, "rain casts next to none: %s" % depths)
	expect_near(sun.light_energy, 0.6, "the energy of a sun that the weather does not dim")


## Such a sky is lit by the sun, but does not darken with it for the shadows' sake.
func check_physical_sky(weather: SquallWeather3D) -> void:
	const OVERHEAD := Vector3(0, 100, -100)
	environment.background_mode = Environment.BG_SKY
	environment.sky.sky_material = PhysicalSkyMaterial.new()
	camera.look_at(OVERHEAD)
	for preset: String in ["overcast", "storm"]:
		hold(weather, preset)
		sun.shadow_enabled = false
		var without_shadows := await shade_at(OVERHEAD)
		sun.shadow_enabled = true
		expect_near(await shade_at(OVERHEAD), without_shadows, "the sky's shade in " + preset, 0.02)


func hold(weather: SquallWeather3D, preset: String) -> void:
	weather.cue(preset, 1.0)
	weather.time += 10.0


func shade_at(spot: Vector3) -> float:
	await frames(3)
	return root.get_texture().get_image().get_pixelv(camera.unproject_position(spot)).get_luminance()
