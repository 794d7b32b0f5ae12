extends "level.gd"
## What the node draws while a room changes over to a new world, and what a game may do to the node meanwhile.

const Room := preload("res://addons/squall/room/room.gd")

var weather: SquallWeather3D
var room: StillRoom


## A room with no host, whose clock the test sets.
class StillRoom extends Room:
	var time := START

	func _process(_delta: float) -> void:
		pass

	func now() -> float:
		return time

	func apply(applied: SquallWorld) -> void:
		_offer(applied, "release", true)
		_accept()


func run() -> void:
	var before := settings()
	await fades_emitters_and_volumes()
	await takes_a_second_world_in_mid_fade()
	await moves_and_goes_in_mid_fade()
	expect(settings() == before, "everything has been put back")


## Its emitters have their seeds for ids, and 100 particles each. A volume has the seed 9.
func world_with(seeds: Array, has_volume: bool, preset := "clear") -> SquallWorld:
	var place := {"id": "yard", "weather": {"preset": preset}, "emitters": [], "volumes": []}
	for number: int in seeds:
		place["emitters"].append({"id": "e%d" % number, "seed": number, "rate": 100, "lifetime": [1, 1], "light": [1, 1, 1]})
	if has_volume:
		place["volumes"].append({"id": "shower", "seed": 9, "intensity": 1})
	var world := SquallWorld.from_document(JSON.stringify({"format": 2, "places": [place]}))
	expect(world.error().is_empty(), "the world loads: " + world.error())
	return world


func join(world: SquallWorld) -> void:
	weather = add_weather(world, "yard")
	room = StillRoom.new("", null, false)
	weather._link.follow(room)
	await frames()


## Returns the share of each emitter's particles and of the volume's drops that is drawn, by seed.
func drawn() -> Dictionary:
	var shares := {}
	for material: ShaderMaterial in weather._frame.stage.showing:
		if material.get_shader_parameter(&"emitter_seed"):
			shares[material.get_shader_parameter(&"emitter_seed")] = material.get_shader_parameter(&"emitter_slots") / 100.0
		elif material.get_shader_parameter(&"volume_seed"):
			shares[9] = material.get_shader_parameter(&"drop_count") / weather._frame.budget["volume"]
	return shares


func expect_drawn(seconds_on: float, shares: Dictionary) -> void:
	room.time += seconds_on
	await frames()
	expect(drawn() == shares, "%s are drawn, not %s" % [shares, drawn()])


func fades_emitters_and_volumes() -> void:
	sun.light_energy = 0.0 # so that the emitters' lamps shine
	await join(world_with([1, 2, 3], true))
	room.apply(world_with([4, 2], false))
	await expect_drawn(0.0, {1: 1.0, 2: 1.0, 3: 1.0, 9: 1.0})
	await expect_drawn(0.75, {1: 0.5, 2: 1.0, 3: 0.5, 4: 0.5, 9: 0.5})
	await expect_drawn(0.75, {2: 1.0, 4: 1.0})
	expect(weather.find_children("", "OmniLight3D", true, false).size() == 2, "the old lamps have gone")
	weather.free()
	sun.light_energy = 1.0


func takes_a_second_world_in_mid_fade() -> void:
	await join(world_with([1], false))
	room.apply(world_with([2], false))
	await expect_drawn(0.75, {1: 0.5, 2: 0.5})
	room.apply(world_with([1], false))
	await expect_drawn(0.0, {1: 0.5, 2: 0.5})
	await expect_drawn(1.5, {1: 1.0})
	weather.free()


func moves_and_goes_in_mid_fade() -> void:
	var storm := world_with([2], false, "storm")
	await join(world_with([1], true))
	room.apply(storm)
	room.time += 0.75
	await frames()
	weather.reparent(root)
	await frames()
	expect_near(sun.light_energy, lerpf(1.0, storm.preset("storm").sun, 0.5), "the energy half way, under another parent")
	weather.queue_free()
	await frames()
