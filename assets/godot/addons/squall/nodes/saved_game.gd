@tool
extends RefCounted
## What a weather node puts in a saved game, and takes back from one.

const _Direction := preload("direction.gd")


static func save(weather: SquallWeather) -> Dictionary:
	return {
		"time": weather.time,
		"playing": weather.playing,
		"speed": weather.speed,
		"place": weather.place,
		"direction": weather._direction.save(),
	}


## Takes what save returned. Returns what is wrong with it, and then changes nothing, or else "".
static func restore(weather: SquallWeather, state: Dictionary) -> String:
	var fault := _fault_in_keys(state, save(weather))
	if not fault.is_empty():
		return fault
	var world := weather.current_world()
	var direction := _Direction.new()
	fault = direction.restore(state["direction"], world if weather._fault_in_world().is_empty() else null)
	if not fault.is_empty():
		return fault
	weather._direction = direction
	weather.place = state["place"] if _has_place(world, state["place"]) else weather.place
	weather.time = state["time"]
	weather.playing = state["playing"]
	weather.speed = state["speed"]
	return ""


## A sound state has each key of the example, with a value of the same type.
static func _fault_in_keys(state: Dictionary, example: Dictionary) -> String:
	for key: String in example:
		var is_whole_number: bool = state.get(key) is int and example[key] is float
		if typeof(state.get(key)) != typeof(example[key]) and not is_whole_number:
			return 'its "%s" is missing or damaged. Pass what save_state returned.' % key
	return ""


## With no world to ask, any place may be right.
static func _has_place(world: SquallWorld, id: String) -> bool:
	return world == null or not world.error().is_empty() or id.is_empty() or world.has_place(id)
