@tool
extends "part.gd"
## Scales the game's own sun, sky, fog and grade, and leaves the light that results in the frame.

const _ClearLight := preload("clear_light.gd")
const _CloudLight := preload("cloud_light.gd")
const _Colors := preload("colors.gd")
const _Driven := preload("driven.gd")
const _Fog := preload("fog.gd")
const _StandIns := preload("stand_ins.gd")

const GROUPS: Array[StringName] = [&"lights", &"fog", &"sky", &"grade", &"exposure"]
const GRADIENT_COLORS: Array[StringName] = [&"sky_top_color", &"sky_horizon_color", &"ground_horizon_color"]
## A physical sky's brightness goes by this power of the sun's energy.
const PHYSICAL_SKY_POWER := 0.625
## Softening leaves a sun this share of its energy, since a physical sky is lit by it.
const FAINTEST_SUN := 0.001
const UNSEEN_STEP := preload("../nodes/cadence.gd").UNSEEN_STEP

var _clear := _ClearLight.new()
var _cloud := _CloudLight.new()
## Only the editor has them.
var _stand_ins: _StandIns
## Whether the place drives each of GROUPS.
var _drives := {}
var _own_fog_density := 0.0
var _adds_fog := true
## What the light was last driven by, besides the sample.
var _flash := 0.0
var _fog_amount := 1.0
var _sunlight := Vector3.ONE
var _is_compatibility := _Colors.is_compatibility()
var _redrawn_sky: Material
var _redrawn_ambient := 1.0
var _before_draw: Callable


func renew(frame: _Frame) -> void:
	var drives := {}
	for group in GROUPS:
		drives[group] = frame.sampler.drives(group)
	if drives != _drives:
		frame.overrides.release()
	_drives = drives
	_own_fog_density = frame.sampler.place["look"]["fogDensity"]
	if _before_draw.is_null():
		_before_draw = _take_up_late.bind(frame)
		RenderingServer.frame_pre_draw.connect(_before_draw)
		if Engine.is_editor_hint():
			_stand_ins = _StandIns.new(frame.scene.world)


func update(frame: _Frame) -> void:
	if not frame.resampled and frame.flash == _flash and not (frame.refreshed and _has_drifted(frame)):
		return
	frame.overrides.take_up()
	_drive(frame)
	if frame.resampled:
		frame.overrides.sweep()
		if _stand_ins != null:
			_stand_ins.sweep()


func release(frame: _Frame) -> void:
	RenderingServer.frame_pre_draw.disconnect(_before_draw)
	frame.overrides.release()
	_redraw_sky()
	if _stand_ins != null:
		_stand_ins.release()


## Says whether something besides the sample has changed enough to be seen.
func _has_drifted(frame: _Frame) -> bool:
	return frame.fog_amount != _fog_amount or (frame.daylight_color * frame.sun_share).distance_to(_sunlight) > UNSEEN_STEP


## The game may set a value in any frame. Tweens and timers even run after every _process, and a pause menu while this part does not.
func _take_up_late(frame: _Frame) -> void:
	if frame.overrides.take_up():
		_drive(frame)


func _drive(frame: _Frame) -> void:
	var conditions := frame.sample.conditions
	var lights: bool = _drives[&"lights"]
	_flash = frame.flash
	_fog_amount = frame.fog_amount
	_sunlight = frame.daylight_color * frame.sun_share
	frame.relit = true
	frame.sun_softening = 1.0
	_clear.begin()
	if is_instance_valid(frame.sun):
		_drive_sun(frame, frame.sun, lights)
	else:
		for sun in frame.scene.suns:
			_drive_sun(frame, sun, lights)
	frame.environment = _find_environment(frame)
	if frame.own_sky != null and frame.environment != null:
		_show_own_sky(frame.overrides.of(frame.environment), frame.own_sky)
	_clear.finish(frame.environment, frame.overrides)
	if frame.own_sky != null:
		_clear.take_daylight(frame.daylight.sun.y)

	frame.to_key = _clear.to_key
	frame.key_light = _clear.key * _Colors.of(conditions.sun_tint) * conditions.sun if lights else _clear.key
	frame.night = 1.0 - smoothstep(0.15, 0.7, _clear.day)
	var overcast := conditions.overcast if _drives[&"sky"] else 0.0
	_cloud.update(_clear, frame.sample, conditions.ambient if lights else 1.0, overcast, frame.key_light, frame.flash)
	frame.light_above = _under_cloud(_clear.ambient) * _cloud.ambient * _cloud.flashing
	frame.light_below = (frame.light_above + frame.key_light * clampf(frame.to_key.y + 0.15, 0.0, 1.0)) * lerpf(0.28, 0.72, frame.sample.ground.snow)
	frame.fog_color = _under_cloud(_clear.horizon) * _cloud.ambient * _cloud.flashing
	frame.exposure = 1.0
	if frame.environment != null:
		_drive_environment(frame, frame.overrides.of(frame.environment))
	_Fog.measure(frame, frame.environment)


func _drive_sun(frame: _Frame, sun: DirectionalLight3D, dims: bool) -> void:
	if not (sun.is_inside_tree() and sun.is_visible_in_tree()):
		return
	var driven := frame.overrides.of(sun if _stand_ins == null else _stand_ins.light(sun))
	var is_turned := sun == frame.turned_sun
	var daylight := frame.daylight_color if is_turned else Vector3.ONE
	_clear.add_sun(driven, frame.to_daylight if is_turned else sun.global_basis.z.normalized(), daylight)
	var conditions := frame.sample.conditions
	var strength := daylight[daylight.max_axis_index()]
	var tint := daylight / maxf(strength, 1e-6) * (_Colors.of(conditions.sun_tint) if dims else Vector3.ONE)
	var color: Color = driven.authored(&"light_color")
	var dimming := conditions.sun if dims else 1.0
	var softening := _softening(conditions) if dims and driven.authored(&"shadow_enabled") else 1.0
	frame.sun_softening = minf(frame.sun_softening, softening)
	driven.scale(&"light_energy", strength * frame.sun_share * dimming * softening)
	driven.write(&"light_color", color if tint == Vector3.ONE else _Colors.to_srgb(_Colors.from_srgb(color) * tint))
	if not dims:
		return
	var opacity: float = driven.authored(&"shadow_opacity")
	driven.write(&"shadow_opacity", clampf(opacity * conditions.shadow_strength, opacity, 1.0))
	# Godot's blur turns to noise long before it is as wide as Squall's.
	driven.scale(&"shadow_blur", 1.0 + 0.15 * (conditions.shadow_softness - 1.0))


## Returns a factor for a sun that casts shadows, which makes them as faint as the weather wants.
## Lowering their opacity would let the sun through roofs. A sun that the weather does not dim keeps its strength.
func _softening(conditions: SquallSample.Conditions) -> float:
	var dimming := clampf(conditions.sun, FAINTEST_SUN, 1.0)
	var energy := dimming * lerpf(minf(conditions.shadow_strength, 1.0), 1.0, dimming)
	if _is_compatibility:
		# It adds such a light in sRGB, where even a faint one casts a strong shadow.
		energy = pow(energy, _Colors.SRGB_POWER)
	return maxf(energy, FAINTEST_SUN) / dimming


static func _show_own_sky(driven: _Driven, sky: Sky) -> void:
	driven.write(&"background_mode", Environment.BG_SKY)
	driven.write(&"sky", sky)
	driven.write(&"sky_rotation", Vector3.ZERO)
	driven.write(&"sky_custom_fov", 0.0)
	driven.write(&"ambient_light_source", Environment.AMBIENT_SOURCE_SKY)
	driven.write(&"ambient_light_sky_contribution", 1.0)


func _find_environment(frame: _Frame) -> Environment:
	var found := frame.scene.world.environment
	if is_instance_valid(frame.world_environment):
		found = frame.world_environment.environment
	elif is_instance_valid(frame.camera) and frame.camera.environment != null:
		found = frame.camera.environment
	elif found == null:
		found = frame.scene.world.fallback_environment
	return found if found == null or _stand_ins == null else _stand_ins.environment(found)


func _drive_environment(frame: _Frame, driven: _Driven) -> void:
	var conditions := frame.sample.conditions
	if _adds_fog != (frame.fog_amount > 0.0 and _Fog.can_add(frame.environment)):
		_adds_fog = not _adds_fog
		driven.restore()
	# Squall's sky has the weather in it already.
	_drive_ambient(frame.environment, driven, _cloud.ambient if _drives[&"lights"] and frame.own_sky == null else 1.0)
	_drive_sky(frame, driven)
	if _drives[&"fog"] and (_adds_fog or driven.authored(&"fog_enabled")):
		_Fog.drive(frame, driven, _clear, _cloud, maxf(lerpf(1.0, conditions.fog_density, frame.fog_amount), 0.0), _own_fog_density)
	if frame.own_sky != null:
		driven.write(&"fog_sky_affect", 0.0)
	if _drives[&"grade"]:
		_drive_grade(driven, conditions)
	if _drives[&"exposure"]:
		frame.exposure = pow(2.0, conditions.exposure)
		driven.scale(&"tonemap_exposure", frame.exposure)


func _drive_ambient(environment: Environment, driven: _Driven, ambient: float) -> void:
	driven.scale(&"ambient_light_energy", ambient * _cloud.flashing)
	if not _is_compatibility:
		driven.scale(&"background_energy_multiplier", ambient * _cloud.flashing)
		return
	var flashing := pow(_cloud.flashing, 1.0 / _Colors.SRGB_POWER)
	driven.scale(&"background_energy_multiplier", pow(ambient, 1.0 / _ClearLight.energy_power(environment)) * flashing)
	var sky := environment.sky.sky_material if environment.sky != null else null
	if sky != _redrawn_sky or absf(ambient - _redrawn_ambient) > 0.005 * ambient:
		_redraw_sky() # the one that is no longer driven
		_redrawn_sky = sky
		_redrawn_ambient = ambient
		_redraw_sky()


## Compatibility bakes the background's energy into the sky's light, but draws that again only when the sky's material changes.
func _redraw_sky() -> void:
	if _redrawn_sky != null:
		RenderingServer.material_set_param(_redrawn_sky.get_rid(), &"squall_redraw", true)


func _drive_sky(frame: _Frame, driven: _Driven) -> void:
	var environment := frame.environment
	if environment.background_mode == Environment.BG_COLOR:
		_grey(driven, &"background_color")
	var material := environment.sky.sky_material if environment.sky != null else null
	if material is ProceduralSkyMaterial:
		var gradient := frame.overrides.of(material)
		for property in GRADIENT_COLORS:
			_grey(gradient, property)
		# The halo has the sun's own colour, so a dim sun would be a dark blot.
		gradient.scale(&"sun_angle_max", 1.0 - 0.99 * _cloud.cover)
	elif material is PhysicalSkyMaterial and _drives[&"lights"]:
		# It has been dimmed with the sun, as well as by the background's energy.
		var dimming := maxf(frame.sample.conditions.sun, 0.01) * frame.sun_softening
		frame.overrides.of(material).scale(&"energy_multiplier", pow(dimming, -PHYSICAL_SKY_POWER))


## Gives a colour of the sky the hue of the clouds.
func _grey(driven: _Driven, property: StringName) -> void:
	var color: Color = driven.authored(property)
	driven.write(property, color if _cloud.cover == 0.0 else _Colors.to_srgb(_under_cloud(_Colors.from_srgb(color))))


func _under_cloud(color: Vector3) -> Vector3:
	return color.lerp(_cloud.hue * color.dot(_Colors.LUMINANCE), _cloud.cover)


func _drive_grade(driven: _Driven, conditions: SquallSample.Conditions) -> void:
	# Godot's contrast lifts black, which Squall's keeps, so it takes half of the change.
	var contrast := lerpf(1.0, conditions.contrast, 0.5)
	if driven.authored(&"adjustment_enabled"):
		driven.scale(&"adjustment_saturation", conditions.saturation)
		driven.scale(&"adjustment_contrast", contrast)
		return
	driven.write(&"adjustment_enabled", true)
	driven.write(&"adjustment_brightness", 1.0)
	driven.write(&"adjustment_color_correction", null)
	driven.write(&"adjustment_saturation", conditions.saturation)
	driven.write(&"adjustment_contrast", contrast)
