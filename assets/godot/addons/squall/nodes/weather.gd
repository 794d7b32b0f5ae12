@tool
class_name SquallWeather
extends Node
## Plays a Squall world: its clock, cues, signals and sound, with no picture.
##
## A game adds a [SquallWeather3D] or a [SquallWeather2D], which is one of these that also draws.
## On its own it suits a server. It follows the game's pause and [member Engine.time_scale].

## The preset that weighs most has changed, where the camera is.
signal state_changed(from: String, to: String)
## Lightning has struck, whether or not flashes are on. [param strength] runs up to 1.
signal struck(position: Vector3, strength: float)
## [method room_status] or [method room_problem] has changed.
signal room_status_changed(status: SquallWeather.RoomStatus, problem: String)
## The room has given a new [method current_world]: on joining, and for each Apply, cue or live observation.
signal room_updated

## What [method room_status] returns.
enum RoomStatus {
	## There is no [member room_url].
	NONE,
	## The room has not given a world yet, so [member world] plays.
	JOINING,
	## The room's world plays, on the room's clock.
	FOLLOWING,
	## The room's clock has not been heard for a second, so time stands still until it is.
	HELD,
}

const _Cadence := preload("cadence.gd")
const _Direction := preload("direction.gd")
const _Inspector := preload("inspector.gd")
const _PauseTicker := preload("pause_ticker.gd")
const _RoomLink := preload("room_link.gd")
const _SavedGame := preload("saved_game.gd")
const _Soundtrack := preload("../sound/soundtrack.gd")

## The weather is worked out after the game's own scripts have had their turn.
const _LATE_PRIORITY := 1000
## A step of the clock that is this many real seconds longer than the frame is a jump.
const _JUMP_SECONDS := 1.0
const _SHORTEST_TURN := 0.1
const _WARNING_FRAMES := 60

## The [code].squallpack[/code] that Squall published into this project.
@export var world: SquallWorld:
	set = _set_world
## The id of one of the world's places. Left empty, it is the first.
@export var place := "":
	set(id):
		place = id
		_link.set_place(id)
		_world_changed()
## The weather's clock, in UTC seconds. The same time always gives the same weather.
## Cues, storms and seasons keep the dates that they have in Squall, so start it near those.
@export_custom(PROPERTY_HINT_NONE, "suffix:s") var time := 0.0
## Whether the clock runs. Turn it off for the game to set [member time].
@export var playing := true
## The link of a room for the running game to follow, such as [code]http://127.0.0.1:7470/[/code].
## Once the room answers, its world plays instead of [member world], and while [member playing] its clock sets [member time].
@export var room_url := "":
	set = _set_room_url

@export_group("Sound", "sound_")
## Plays rain, hail, wind and thunder in the running game.
@export var sound_enabled := true
## The audio bus to play on. The muffling under cover is done on a bus of the weather's own, which sends to this one.
@export var sound_bus := &"Master"
## Adds to the loudness that the place has in Squall.
@export_range(-60.0, 12.0, 0.1, "suffix:dB") var sound_volume_db := 0.0

@export_group("Clock")
## The seconds of weather in one of the game's. Drops and flashes keep their own pace.
## Set it too if the game moves [member time] faster than its own clock.
@export_range(0.0, 60.0, 0.01, "or_greater") var speed := 1.0
## Starts [member time] at the computer's clock, so that all players have the same weather.
@export var start_now := false

@export_group("Preview", "preview_")
## Shows the weather in the editor. It never changes what is saved.
@export var preview_enabled := true
## Previews the weather this long after [member time]. It is not saved.
@export_range(0.0, 3600.0, 0.1, "or_greater", "or_less", "suffix:s") var preview_time := 0.0
## Previews one preset in place of the place's own weather. It is not saved.
@export var preview_preset := _Inspector.OWN_WEATHER:
	set(preset):
		preview_preset = preset
		_stale = true

var _direction := _Direction.new()
var _sampler: SquallSampler
## Whether the sampler must be made again before its next use.
var _stale := true
## Whether it has been made again since the last frame.
var _renewed := false
## Whether a saved game has set the clock, which [member start_now] then leaves alone.
var _restored := false
var _sample := SquallSample.new()
var _sampled_time := NAN
var _sampled_point: Variant
var _cadence := _Cadence.new()
## What the signals last told of.
var _told_state := ""
var _told_time := NAN

var _link := _RoomLink.new(self)
var _soundtrack := _Soundtrack.new()
var _warnings := PackedStringArray()


func _ready() -> void:
	if Engine.is_editor_hint():
		return
	if start_now and not _restored:
		time = Time.get_unix_time_from_system()
	if process_priority == 0:
		process_priority = _LATE_PRIORITY
	add_child(_PauseTicker.new(_show.bind(0.0)), false, INTERNAL_MODE_BACK)
	if not _link.has_room():
		_link.join()


func _process(delta: float) -> void:
	if Engine.is_editor_hint():
		_watch_warnings()
	elif playing:
		time = _link.now() if _link.has_world() else time + delta * speed
	_show(delta)


func _show(delta: float) -> void:
	var hidden := Engine.is_editor_hint() and not preview_enabled
	if hidden or sampler() == null:
		_told_state = ""
		_told_time = NAN
		_hide_weather()
		_soundtrack.silence()
		return

	var since := _told_time
	_told_time = _shown_time()
	var step := _told_time - since
	var jumped := not (step >= 0.0 and step <= (delta + _JUMP_SECONDS) * maxf(speed, 1.0))
	_resample(delta, jumped or step == 0.0)
	var strikes: Array[SquallSampler.Strike] = []
	if step > 0.0 and not jumped:
		strikes = _sampler.strikes(since, _told_time)
	_show_weather(delta, jumped, strikes)
	if sound_enabled and _soundtrack.has_sound and _is_heard():
		_soundtrack.play(self, delta, jumped, strikes)
	else:
		_soundtrack.silence()
	_tell(strikes)


## Returns the weather at the camera, or null if there is no world. The next frame reuses the same object.
func now() -> SquallSample:
	if sampler() == null:
		return null
	var instant := _shown_time()
	var point: Variant = _listener()
	if instant != _sampled_time or point != _sampled_point or not _sample.complete:
		_sampler.fill(_sample, instant, point)
		_link.blend(_sample, point)
		_sampled_time = instant
		_sampled_point = point
	return _sample


## Returns the weather at a point of the scene, now or so many seconds on. It is null if there is no world.
## Its [code]openness[/code] is 1 in the open and 0 under a roof.
func weather_at(position: Vector3, seconds_ahead := 0.0) -> SquallSample:
	if sampler() == null:
		return null
	return _sampler.at(_shown_time() + seconds_ahead, position + _origin())


## Returns one of the world's own values at the camera, or 0 if there is no world.
func value(value_name: String) -> float:
	return _sample.value(value_name) if now() != null else 0.0


## Returns the wind's velocity at the camera, with its gusts, in metres a second.
func wind() -> Vector3:
	if now() == null:
		return Vector3.ZERO
	var blowing := _sampled_wind()
	return Vector3(blowing.x, 0.0, blowing.y)


## Returns the changes of state that will reach the camera within so many seconds, up to [param limit] of them.
## Each has the keys [code]time[/code], [code]from[/code] and [code]to[/code].
func forecast(seconds: float, limit := 16) -> Array[Dictionary]:
	if sampler() == null:
		return []
	return _sampler.forecast(_shown_time(), _shown_time() + seconds, _listener(), limit)


## Turns the weather to a preset over so many seconds, and holds it there.
## An unknown preset is an error, which changes nothing.
func cue(preset: String, seconds := 10.0) -> Error:
	return _direct("cues", {"at": time, "target": preset, "duration": maxf(seconds, _SHORTEST_TURN)})


## Hands the weather back to the place's own, over so many seconds.
func release_cue(seconds := 10.0) -> Error:
	return cue("", seconds)


## Starts one of the place's clips. An unknown clip is an error, which changes nothing.
func play_clip(clip: String) -> Error:
	return _direct("plays", {"clip": clip, "at": time})


## Forgets the game's cues and clips at once, in every place.
func clear_cues() -> void:
	_direction = _Direction.new()
	_stale = true


## Returns the clock, the place and the game's cues and clips, as plain values that JSON can hold.
func save_state() -> Dictionary:
	return _SavedGame.save(self)


## Goes back to what [method save_state] returned. A damaged state is an error, which changes nothing.
## If the world has since lost the saved place, a preset or a clip, the rest is restored.
func restore_state(state: Dictionary) -> Error:
	var fault := _SavedGame.restore(self, state)
	if not fault.is_empty():
		push_error("Squall: the saved weather was not restored: ", fault)
		return ERR_INVALID_DATA
	_restored = true
	_told_time = NAN
	return OK


## Returns the place's sampler with the game's cues, for any other question. It is null if there is no world.
## It works in the weather's coordinates, and a cue replaces it.
func sampler() -> SquallSampler:
	if _stale:
		_stale = false
		_renewed = true
		_sampled_time = NAN
		_sampler = _new_sampler()
		if _sampler != null:
			_sampler.background = true
			_sampler_changed()
			_soundtrack.renew(current_world(), _sampler)
	return _sampler


## Returns the world that is playing: the room's, or else [member world].
func current_world() -> SquallWorld:
	return _link.world() if _link.has_world() else world


## Returns how the game stands with its room.
func room_status() -> SquallWeather.RoomStatus:
	return _link.status()


## Returns why the room cannot be heard, or why its newest world is not playing, or else "". The node keeps trying.
func room_problem() -> String:
	return _link.problem()


## Returns the id of the room's release that is playing, or "".
func room_release() -> String:
	return _link.release()


## Overridden to show [member _sample]. After a jump of the clock there are no strikes.
func _show_weather(_delta: float, _jumped: bool, _strikes: Array[SquallSampler.Strike]) -> void:
	pass


## Overridden to put back whatever showing the weather has changed. It is called in each frame with no weather.
func _hide_weather() -> void:
	pass


## Overridden to prepare a new [member _sampler], before it is first asked anything.
func _sampler_changed() -> void:
	pass


## Overridden to give the camera's point in the weather's coordinates. Null means the place's own weather.
func _listener() -> Variant:
	return null


## Overridden to say where the scene's origin is in the weather's coordinates.
func _origin() -> Vector3:
	return Vector3.ZERO


## Overridden to say how much of the weather reaches the listener, from 0 to 1.
func _openness() -> float:
	return 1.0 if is_nan(_sample.openness) else _sample.openness


## Overridden to keep a node silent that is not showing.
func _is_heard() -> bool:
	return true


## Overridden to have a room's tiles fetched.
func _shows_tiles() -> bool:
	return false


## The seconds of weather in one of the game's. A room keeps its own pace.
func _pace() -> float:
	return 1.0 if playing and _link.has_world() else speed


func _set_room_url(link: String) -> void:
	if link == room_url:
		return
	room_url = link
	if Engine.is_editor_hint():
		update_configuration_warnings()
	elif is_node_ready():
		_link.join()


func _room_world_changed() -> void:
	if playing:
		time = _link.now()
	_stale = true
	room_updated.emit()


func _tell_room_status() -> void:
	room_status_changed.emit(room_status(), room_problem())


func _resample(delta: float, interrupted: bool) -> void:
	if _cadence.advance(delta, interrupted or delta == 0.0 or _renewed or Engine.is_editor_hint()):
		_sampled_time = NAN # Roofs may have changed, though time and the camera have not.
		_cadence.note(now().conditions.numbers)
	_renewed = false


func _shown_time() -> float:
	var instant := time + preview_time if Engine.is_editor_hint() else time
	return instant if is_finite(instant) else 0.0


func _sampled_wind() -> Vector2:
	return _sampler.wind(_sampled_time) * _wind_scale()


## The wind at the camera, against the place's own.
func _wind_scale() -> float:
	if not _sampler.varies():
		return 1.0
	return _sample.look.wind_speed / maxf(_sampler.condition("wind", _sampled_time), 1e-9)


func _tell(strikes: Array[SquallSampler.Strike]) -> void:
	var before := _told_state
	_told_state = _sample.state
	if not before.is_empty() and before != _told_state:
		state_changed.emit(before, _told_state)
	for strike in strikes:
		struck.emit(strike.position - _origin(), strike.strength)


func _new_sampler() -> SquallSampler:
	var played := current_world()
	var fault := _fault_in_world()
	if not fault.is_empty():
		if played != null and not Engine.is_editor_hint():
			push_error("Squall: the game runs without weather. ", fault)
		return null
	if Engine.is_editor_hint() and world.presets().has(preview_preset):
		return world._holding(place, preview_preset).new_sampler(place)
	var directed := _direction.apply(played, _place_id())
	if not directed.error().is_empty():
		push_error("Squall: the game's cues do not suit this world, and are left out: ", directed.error())
		return played.new_sampler(place)
	return directed.new_sampler(place)


func _direct(kind: String, entry: Dictionary) -> Error:
	if sampler() == null:
		return ERR_UNCONFIGURED
	var fault := _direction.add(current_world(), _place_id(), kind, entry)
	if not fault.is_empty():
		push_error("Squall: ", fault)
		return ERR_INVALID_PARAMETER
	_stale = true
	return OK


func _place_id() -> String:
	return current_world().places()[0] if place.is_empty() else place.to_lower()


func _set_world(chosen: SquallWorld) -> void:
	if world != null:
		world.changed.disconnect(_world_replaced)
	world = chosen
	if world != null:
		world.changed.connect(_world_replaced)
	_world_replaced()


func _world_replaced() -> void:
	_world_changed()
	notify_property_list_changed()


func _world_changed() -> void:
	_stale = true
	if Engine.is_editor_hint():
		update_configuration_warnings()


func _fault_in_world() -> String:
	var played := current_world()
	if played == null:
		return "There is no world. Publish one from Squall, and drag its .squallpack to World."
	if not played.error().is_empty():
		return played.error()
	if not place.is_empty() and not played.has_place(place):
		return 'The world has no place "%s". Its places are %s.' % [place, ", ".join(played.places().slice(0, 20))]
	return ""


## The editor does not ask again when a property or another node changes.
func _watch_warnings() -> void:
	if Engine.get_process_frames() % _WARNING_FRAMES != 0:
		return
	var warnings := _get_configuration_warnings()
	if warnings != _warnings:
		_warnings = warnings
		update_configuration_warnings()


func _get_configuration_warnings() -> PackedStringArray:
	return _Inspector.warnings(self, _fault_in_world())


func _validate_property(property: Dictionary) -> void:
	_Inspector.describe(property, world)
