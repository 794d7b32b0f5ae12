@tool
@icon("../icons/weather_3d.svg")
class_name SquallWeather3D
extends SquallWeather
## Brings a Squall world's weather to a 3D scene.
##
## Add one to a scene that has a sun and an environment, and give it a [member SquallWeather.world].
## It scales their own light, fog, sky and grade, and puts them back when it is removed.
## It draws rain, snow, hail, dust, lightning and the place's volumes and emitters round the camera.

## The choices of [member quality].
const Quality := _Frame.Quality
## The choices of [member shelter].
const Shelter := _Frame.Shelter

const _Frame := preload("../parts/frame.gd")
const _GlobalUniforms := preload("../parts/global_uniforms.gd")
const _Part := preload("../parts/part.gd")
const _SceneIndex := preload("../parts/scene_index.gd")

## What shows the weather, in the order of their updates. Each may read what earlier ones left in the frame.
const _PARTS: Array[GDScript] = [
	preload("../parts/lightning.gd"),
	preload("../parts/sunlight.gd"),
	preload("../parts/sky.gd"),
	preload("../parts/lighting.gd"),
	preload("../parts/storms.gd"),
	preload("../parts/shelter.gd"),
	preload("../parts/ground.gd"),
	preload("../parts/volumes.gd"),
	preload("../parts/field.gd"),
	preload("../parts/billows.gd"),
	preload("../parts/emitters.gd"),
	preload("../parts/air.gd"),
]
## The node that is showing weather. There is one at most, since the shaders' globals, and perhaps an environment, belong to the whole game.
const _GROUP := &"squall_weather_3d"

@export_group("Picture")
## How much is drawn: 2,048, 4,096, 8,192 or 131,072 drops. Performance has no billows of dust or snow.
## From High up, particles fade where they meet a surface.
@export var quality := Quality.HIGH
## Scales the fog that the weather adds. At 0 the scene's fog keeps its own density, and none is turned on.
@export_range(0.0, 2.0, 0.01) var fog_amount := 1.0
## Wets the scene's standard materials, and lays puddles and snow on them. Each is drawn twice while the ground is not dry.
## Nodes in the group [code]squall_dry[/code] are left alone, and those in [code]squall_water[/code] show only the rain's rings.
@export var weather_surfaces := true
## Shows lightning, at most three flashes in a real second. Off, there are no bolts or flashes.
@export var flashes := true
## Holds drops and particles still, and shows no lightning.
@export var reduced_motion := false

@export_group("Sky")
## Shows Squall's sky in place of the environment's: its clouds, sun, moon, stars, rainbow and aurora.
## The sky then lights the scene, and the sun light is turned and coloured by the place's daylight. Give that light its noon values.
@export var squall_sky := false
## Dims the sun while one of Squall's clouds hides it from the camera. Under [member squall_sky] that is always so.
@export var cloud_shadows := false
## Shows the place's travelling storms from afar, as towering clouds with shafts of rain.
@export var distant_storms := true

@export_group("Scene")
## Where the roofs that keep rain out come from.[br]
## [b]Package[/b] is the map that Squall made of the place's level.[br]
## [b]Scene[/b] is this scene's meshes, seen from above. They need no collision shapes.[br]
## [b]Automatic[/b] is Package if the place has an imported level, and otherwise Scene.[br]
## [b]None[/b] leaves only the place's own shelter boxes.
@export var shelter := Shelter.AUTOMATIC:
	set(source):
		shelter = source
		_stale = true
## The one light to dim. Left empty, every [DirectionalLight3D] is dimmed.
@export var sun: DirectionalLight3D
## The environment to change. Left empty, it is the one that the camera sees.
@export var world_environment: WorldEnvironment
## The camera whose weather it is, as for a split screen. Left empty, it is the current one of this node's viewport.
@export var camera: Camera3D
## Where the scene's origin lies in the Squall place. A game that shifts its level back by some distance adds that here.
@export_custom(PROPERTY_HINT_NONE, "suffix:m") var origin_offset := Vector3.ZERO

var _frame: _Frame
var _parts: Array[_Part] = []


func _enter_tree() -> void:
	remove_from_group(_GROUP) # A duplicate has its original's groups.


func _exit_tree() -> void:
	_hide_weather()


## Looks at the scene's roofs again, after the game has built, moved or removed one. It takes a few frames.
func bake_shelter() -> void:
	if _frame != null:
		_frame.bake_wanted = true


## Looks at the scene's materials and groups again at once. New nodes need no call, and other changes are found in time.
func refresh_surfaces() -> void:
	if _frame != null:
		_frame.surfaces_changed = true


## Returns the value that the game gave to a property of a light or an environment, without the weather.
## Start a tween or a [code]*=[/code] from this, since the property itself holds the weather's value.
func authored(object: Object, property: StringName) -> Variant:
	return _frame.overrides.authored(object, property) if _frame != null else object.get(property)


func _show_weather(delta: float, jumped: bool, strikes: Array[SquallSampler.Strike]) -> void:
	if _frame != null and _cadence.resampled and _frame.scene.world != get_viewport().find_world_3d():
		_hide_weather()
		return
	if _frame == null:
		if _rival() != null:
			return
		_start()
	var frame := _frame
	var seeing := _camera()
	# Another camera may have another environment, as in a new level.
	frame.at_once = _cadence.at_once or is_nan(frame.time) or seeing != frame.camera or origin_offset != frame.origin
	frame.resampled = _cadence.resampled or frame.at_once
	frame.refreshed = _cadence.refreshed or frame.at_once
	if frame.refreshed:
		_pass_settings()
	frame.camera = seeing
	frame.eye = origin_offset if frame.camera == null else frame.camera.global_position + origin_offset
	frame.strikes = strikes
	frame.advance(_told_time, delta, jumped, _wind_scale)
	for part in _parts:
		part.update(frame)


func _hide_weather() -> void:
	if _frame == null:
		return
	for part in _parts:
		part.release(_frame)
	_parts.clear()
	_frame.release()
	_frame = null
	remove_from_group(_GROUP)
	_stale = true # The sampler may hold roofs that were baked.


func _start() -> void:
	add_to_group(_GROUP)
	_frame = _Frame.new(self, _sample)
	for script in _PARTS:
		_parts.append(script.new())
	_sampler_changed()
	_sampled_time = NAN
	now()


func _sampler_changed() -> void:
	if _frame == null:
		return
	_frame.sampler = _sampler
	_pass_settings()
	for part in _parts:
		part.renew(_frame)


func _pass_settings() -> void:
	var frame := _frame
	frame.presence = _link.presence()
	frame.origin = origin_offset
	frame.quality = quality
	frame.speed = _pace()
	frame.fog_amount = fog_amount
	frame.weather_surfaces = weather_surfaces
	frame.squall_sky = squall_sky
	frame.cloud_shadows = cloud_shadows
	frame.distant_storms = distant_storms
	frame.flashes = flashes
	frame.reduced_motion = reduced_motion
	frame.shelter = shelter
	frame.sun = sun if _is_present(sun) else null
	frame.world_environment = world_environment if _is_present(world_environment) else null


## A node that the game has chosen may since have been removed or freed.
static func _is_present(node: Variant) -> bool:
	return is_instance_valid(node) and node.is_inside_tree()


func _is_heard() -> bool:
	return _frame != null


func _listener() -> Variant:
	var seeing := _camera()
	if seeing == null:
		return null
	return seeing.global_position + origin_offset


func _origin() -> Vector3:
	return origin_offset


func _camera() -> Camera3D:
	if not is_inside_tree():
		return null
	if Engine.is_editor_hint():
		# An exported game has no EditorInterface, so it is not named.
		var view: Viewport = Engine.get_singleton(&"EditorInterface").call(&"get_editor_viewport_3d")
		return view.get_camera_3d()
	return camera if camera != null and _is_present(camera) else get_viewport().get_camera_3d()


## Returns another node that is showing weather, or null.
func _rival() -> Node:
	var showing := get_tree().get_first_node_in_group(_GROUP)
	return showing if showing != self else null


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if not is_inside_tree():
		return warnings
	var root := _SceneIndex.root_of(self)
	if sun == null and root.find_children("", "DirectionalLight3D", true, false).is_empty():
		warnings.append("This scene has no DirectionalLight3D, so there is no sun for clouds to dim. Add one.")
	var environments: Array = [world_environment] if world_environment != null else root.find_children("", "WorldEnvironment", true, false)
	environments += root.find_children("", "Camera3D", true, false)
	if environments.all(func(node: Node) -> bool: return node.get(&"environment") == null):
		warnings.append("This scene has no WorldEnvironment with an Environment, so there is no fog, grey sky or flash. Add one.")
	if shelter == Shelter.PACKAGE and _fault_in_world().is_empty() and world.sampler(place).shelter() == null:
		warnings.append("The package has no shelter map for this place. Set Shelter to Scene.")
	if not _GlobalUniforms.are_declared():
		warnings.append("Squall's shader globals are missing, so nothing gets wet or snowy, and there is no Squall Sky. Enable the Squall plug-in in Project Settings.")
	if _frame == null and _rival() != null:
		warnings.append("Only one SquallWeather3D shows at a time, and %s does." % _rival().name)
	return warnings
