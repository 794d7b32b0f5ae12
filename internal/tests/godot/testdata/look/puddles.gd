extends "level.gd"
## Puddles on a flat street read as water, and make no pattern of pale and dark.

const GREY := Color(0.48, 0.48, 0.48)

var weather: SquallWeather3D


func run() -> void:
	root.size = Vector2i(320, 180)
	sun.light_energy = 0.05
	var street := add_box(Vector3(0, -0.5, 0), Vector3(600, 1, 600), GREY)
	street.mesh.material.roughness = 0.8
	weather = add_weather(SquallWorld.from_document(FileAccess.get_file_as_string("res://look.json")), "damp")
	weather.quality = SquallWeather3D.Quality.PERFORMANCE
	camera.fov = 45.0
	await frames(10)
	await check_street("a stock material")
	var custom := ShaderMaterial.new()
	custom.shader = load("res://street.gdshader")
	custom.set_shader_parameter(&"albedo", GREY)
	street.material_override = custom
	weather.refresh_surfaces()
	await check_street("a custom shader")


func check_street(kind: String) -> void:
	camera.look_at_from_position(Vector3(0, 2, 0), Vector3(0, 2, -10))
	var along := await gains(Rect2i(0, 100, 320, 25))
	expect(along[1] > 1.1 and along[1] < 1.5, "along %s, puddles are a little paler than wet ground: %s" % [kind, along])
	camera.look_at_from_position(Vector3(0, 12, 0), Vector3(0, 0, -8))
	var above := await gains(Rect2i(0, 0, 320, 180))
	expect(above[0] > 0.85 and above[1] > 1.05, "from above %s, puddles show the sky and are not dark stains: %s" % [kind, above])


## Returns how bright an area is with puddles, against the same only wet: where that is least, and where it is most.
## A twentieth of the pixels at each end is left out.
func gains(area: Rect2i) -> Array[float]:
	var wet := await picture("damp")
	var flooded := await picture("flooded")
	var ratios: Array[float] = []
	for y in range(area.position.y, area.end.y):
		for x in range(area.position.x, area.end.x):
			ratios.append(flooded.get_pixel(x, y).get_luminance() / wet.get_pixel(x, y).get_luminance())
	ratios.sort()
	return [ratios[int(0.05 * ratios.size())], ratios[int(0.95 * ratios.size())]]


func picture(place: String) -> Image:
	weather.place = place
	await frames(4)
	return root.get_texture().get_image()
