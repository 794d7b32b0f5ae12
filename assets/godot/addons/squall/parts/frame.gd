@tool
extends RefCounted
## What the parts of SquallWeather3D are told about a frame, and what they leave for each other.
##
## Points are in the weather's coordinates: subtract origin for the scene's. Colours are linear.
## No script may name SquallWeather3D, its own included: Godot can then leak scripts as the game quits.

enum Quality { PERFORMANCE, BALANCED, HIGH, ULTRA }
enum Shelter { AUTOMATIC, PACKAGE, SCENE, NONE }

const _DropBudget := preload("drop_budget.gd")
const _Overrides := preload("overrides.gd")
const _SceneIndex := preload("scene_index.gd")
const _Stage := preload("stage.gd")
const _Tables := preload("../weather/tables.gd")

const QUALITIES: Array[String] = ["performance", "balanced", "high", "ultra"]
const WIND_SCALE_SECONDS := 0.1

var weather: SquallWeather
var stage: _Stage
var scene: _SceneIndex
var overrides := _Overrides.new()

var sampler: SquallSampler
## The weather at the eye.
var sample: SquallSample
## What should catch up in this frame, as in nodes/cadence.gd.
var at_once := true
var resampled := true
var refreshed := true
## It is null in a scene that has none.
var camera: Camera3D
var eye := Vector3.ZERO

# The node's settings.
var origin := Vector3.ZERO
var quality := Quality.HIGH:
	set(chosen):
		if chosen == quality:
			return
		quality = chosen
		budget = _Tables.BUDGETS[QUALITIES[clampi(chosen, Quality.PERFORMANCE, Quality.ULTRA)]]
## The quality's limits, under the keys "frame", "volume" and "particles".
var budget: Dictionary = _Tables.BUDGETS["high"]
var speed := 1.0
var fog_amount := 1.0
var flashes := true
var reduced_motion := false
var shelter := Shelter.AUTOMATIC
var sun: DirectionalLight3D
var world_environment: WorldEnvironment
var bake_wanted := false
var weather_surfaces := true
var surfaces_changed := false
var squall_sky := false
var cloud_shadows := false
var distant_storms := true

## It rises from 0 to 1 as a room's new world fades in, and is 1 at other times.
var presence := 1.0

var time := NAN
var delta := 0.0
## Whether time did not simply run on from the last frame's.
var jumped := true
## The clock of what falls and burns. It is time itself, unless the weather runs fast or slow, or is being previewed.
var motion := 0.0
## With its gusts, or without them under reduced motion.
var wind := Vector2.ZERO
## Those since the last frame.
var strikes: Array[SquallSampler.Strike] = []

## Left by lightning.gd: how much light a bolt adds, and where it stands.
var flash := 0.0
var flash_foot := Vector3.ZERO

## Left by sunlight.gd: the share of the sun's light that clouds leave to the camera.
var sun_share := 1.0
## Under Squall's sky it also leaves the place's daylight, the light that it has turned, the way to that and a factor for its colour.
var daylight: SquallSampler.Daylight
var turned_sun: DirectionalLight3D
var to_daylight := Vector3.UP
var daylight_color := Vector3.ONE
## Left by sky.gd. It is null under the game's own sky.
var own_sky: Sky

## Left by lighting.gd. The environment is the one to change through overrides, and may be null.
var environment: Environment
## Whether the values below have been worked out afresh since air.gd last shared them.
var relit := true
## The light that the scene has under the weather. A white surface that faces the key light has its colour.
var key_light := Vector3.ZERO
var to_key := Vector3.UP
## A factor for the key light on the game's own surfaces, which keeps their shadows faint under cloud.
var sun_softening := 1.0
var light_above := Vector3.ZERO
var light_below := Vector3.ZERO
var fog_color := Vector3.ZERO
var fog_density := 0.0
## The beginning, end, curve and opacity of fog in Godot's depth mode.
var depth_fog := Vector4.ZERO
var exposure := 1.0
## 0 by day and 1 after dusk, going by the game's own sun.
var night := 0.0

var drops := _DropBudget.new()
## Left by volumes.gd: how many of the frame's drops they took.
var volume_drops := 0

var _in_step := true
var _wind_scale := 1.0
var _wind_scale_age := INF


func _init(node: SquallWeather, reused: SquallSample) -> void:
	weather = node
	sample = reused
	stage = _Stage.new(node)
	scene = _SceneIndex.new(node)


## Moves the clocks on. wind_scale gives the wind at the eye against the place's own, and is dear.
func advance(to: float, seconds: float, is_jump: bool, wind_scale: Callable) -> void:
	jumped = is_jump
	time = to
	delta = seconds
	if resampled:
		drops.update(sample, budget["frame"])
	_in_step = speed == 1.0 and not reduced_motion and not Engine.is_editor_hint()
	if reduced_motion:
		motion = 0.0
		wind = Vector2.DOWN.rotated(deg_to_rad(sample.look.wind_from)) * sample.look.wind_speed
		return
	motion = time if _in_step else motion + delta
	_wind_scale_age += delta
	if jumped or _wind_scale_age >= WIND_SCALE_SECONDS:
		_wind_scale = wind_scale.call()
		_wind_scale_age = 0.0
	wind = sampler.wind(time) * _wind_scale


## Returns how far the wind carries something between two instants of motion.
func wind_travel(from: float, to: float) -> Vector2:
	return sampler.wind_travel(from, to) * _wind_scale if _in_step else wind * (to - from)


## Returns the weather's time at an instant of motion.
func time_at(instant: float) -> float:
	return instant if _in_step else time


## Returns the time that clouds are drawn at. Reduced motion holds them still.
func cloud_time() -> float:
	return 0.0 if reduced_motion else time


## Says whether to read something again that a running clock needs only every so many seconds.
func is_due(age: float, seconds: float) -> bool:
	return refreshed and (age >= seconds or at_once)


func release() -> void:
	overrides.release()
	scene.release()
	stage.release()
