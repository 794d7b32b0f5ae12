@tool
extends RefCounted
## A weather node's tie to its room: joining and leaving it, and fading from one of its worlds to the next.

const _Changeover := preload("../room/changeover.gd")
const _Room := preload("../room/room.gd")

## It is null unless the room's last world is still fading out.
var changeover: _Changeover

var _weather: SquallWeather
## It is null unless the node has a room_url.
var _room: _Room


func _init(weather: SquallWeather) -> void:
	_weather = weather


## Leaves any room, and joins that of the node's room_url.
func join() -> void:
	var had_room := has_room()
	if had_room:
		_room.leave()
		_room = null
		changeover = null
		_weather._stale = true
	var link := _weather.room_url.strip_edges()
	if link:
		follow(_Room.new(link, _weather.world, _weather._shows_tiles()))
	if had_room or has_room():
		_weather._tell_room_status()


func follow(room: _Room) -> void:
	_room = room
	room.place = _weather.place
	room.world_changed.connect(_take_world)
	room.status_changed.connect(_weather._tell_room_status)
	_weather.add_child(room, false, Node.INTERNAL_MODE_BACK)


func set_place(id: String) -> void:
	if _room != null:
		_room.place = id


func has_room() -> bool:
	return _room != null


## Says whether the room has given a world. Ask for its world and its time only if it has.
func has_world() -> bool:
	return _room != null and _room.world != null


func world() -> SquallWorld:
	return _room.world


func now() -> float:
	return _room.now()


func status() -> SquallWeather.RoomStatus:
	if _room == null:
		return SquallWeather.RoomStatus.NONE
	if _room.world == null:
		return SquallWeather.RoomStatus.JOINING
	return SquallWeather.RoomStatus.FOLLOWING if _room.running else SquallWeather.RoomStatus.HELD


func problem() -> String:
	return _room.problem if _room != null else ""


func release() -> String:
	return _room.release if _room != null else ""


## Returns the newest world's weight, from 0 to 1.
func presence() -> float:
	return 1.0 if changeover == null else changeover.presence(_room.now())


## Moves a sample of the newest world back towards the one that is fading out, if one is.
func blend(sample: SquallSample, point: Variant) -> void:
	if changeover != null and not changeover.blend(sample, point, _room.now()):
		changeover = null


func _take_world(needs_changeover: bool, is_first: bool) -> void:
	if needs_changeover and _weather._sampler != null:
		var lead := _weather.time - _room.now() if is_first and _weather.playing else 0.0
		changeover = _Changeover.new(_weather._sampler, _room.now(), lead, changeover)
	_weather._room_world_changed()
