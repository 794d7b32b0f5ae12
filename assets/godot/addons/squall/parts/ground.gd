@tool
extends "part.gd"
## Wets the scene, and lays puddles and snow on it. It sets the uniforms of shaders/surface.gdshaderinc.

const _Boxes := preload("boxes.gd")
const _Coats := preload("coats.gd")
const _Colors := preload("colors.gd")
const _GlobalUniforms := preload("global_uniforms.gd")
const _GroundMap := preload("ground_map.gd")
const _LivePass := preload("live_pass.gd")
const _Tables := preload("../weather/tables.gd")

const BASINS := preload("../shaders/bake/basins.gdshader")
## The shaders have room for so many shelter boxes, and as many volumes' footprints.
const NEAREST := 4
## The ground changes slowly, so a running clock reads it this often.
const SECONDS := 0.1
## Less than this on the ground does not show.
const TRACE := 0.002
## The most light that snow is shown in.
const BRIGHTEST_SNOW := 0.55
## A column of squall_box_bounds that holds no point.
const NO_BOX := -Vector4.ONE

var _globals := _GlobalUniforms.new()
var _declared := _GlobalUniforms.are_declared()
## It is null while the ground is dry.
var _coats: _Coats
var _coat_shaders := {}
## It is null where the weather is the same everywhere.
var _map: _GroundMap
var _basins: _LivePass
var _heights: Texture2D
var _boxes: Array[AABB] = []
var _volumes: Array[AABB] = []
var _boxes_shared := false
var _marked := false
var _age := INF


func renew(frame: _Frame) -> void:
	var place := frame.sampler.place
	_boxes.assign(place["shelter"]["boxes"].map(_Boxes.box) if place["shelter"]["enabled"] else [])
	_volumes.assign(place["volumes"].map(_Boxes.box))
	_boxes_shared = false
	_age = INF
	if frame.sampler.varies() and not OS.has_feature("nothreads"):
		_map = _map if _map != null else _GroundMap.new()
		_map.renew()
	elif _map != null:
		_map.release()
		_map = null


func update(frame: _Frame) -> void:
	if not _declared:
		return
	if _map != null:
		_map.update(frame)
	_age += frame.delta
	if frame.is_due(_age, SECONDS):
		_age = 0.0
		_read(frame)
	if _coats != null and (frame.surfaces_changed or not (_marked and frame.weather_surfaces)):
		_coats.release()
		_coats = null
	frame.surfaces_changed = false
	if not _marked:
		return
	_globals.write(&"squall_ground_clock", fposmod(frame.motion, _Tables.REPEAT_SECONDS))
	_globals.write(&"squall_ground_origin", frame.origin)
	if frame.stage.shared(&"shelter_heights") != _heights:
		_share_roofs(frame)
	if frame.weather_surfaces:
		_coats = _coats if _coats != null else _Coats.new(frame.scene, _coat_shaders)
		_coats.update(frame.delta)


func release(_frame: _Frame) -> void:
	if _coats != null:
		_coats.release()
	if _map != null:
		_map.release()
	_globals.release()


func _read(frame: _Frame) -> void:
	var ground := frame.sample.ground
	var look := frame.sample.look
	var has_footprints := _share_footprints(frame)
	_marked = ground.wetness + ground.puddles + ground.snow > TRACE or has_footprints or (_map != null and _map.marked)
	_globals.write(&"squall_ground", Vector4(ground.wetness, ground.puddles, ground.snow, look.rain))
	# Drifts and streamers follow the wind without its gusts, in steps.
	var bearing := deg_to_rad(snappedf(look.wind_from, 5.0))
	var lifted := look.blowing_snow * smoothstep(1.0, 6.0, look.wind_speed)
	_globals.write(&"squall_ground_wind", Vector4(-sin(bearing), cos(bearing), lifted, float(_marked)))
	if not _marked:
		return
	_globals.write(&"squall_ground_srgb", _Colors.is_compatibility())
	_globals.write(&"squall_ground_noise", frame.stage.textures.noise())
	_globals.write(&"squall_ground_sky", frame.light_above)
	_globals.write(&"squall_ground_to_key", frame.to_key)
	_globals.write(&"squall_ground_water_tint", _Colors.of(look.wetness_tint))
	_globals.write(&"squall_ground_snow_tint", _Colors.of(look.snow_cover_tint))
	if frame.flash == 0.0:
		_globals.write(&"squall_ground_snow_gain", _snow_gain(frame))
	_share_map()
	_share_grids(frame)
	if not _boxes_shared or _boxes.size() > NEAREST:
		_share_boxes(frame)


## Squall's tone curve has a long shoulder, which keeps the shape of bright snow. A game's may not, so its snow is darkened.
static func _snow_gain(frame: _Frame) -> float:
	var ambient := frame.light_above.dot(_Colors.LUMINANCE)
	var direct := frame.key_light.dot(_Colors.LUMINANCE) * frame.sun_softening * maxf(frame.to_key.y, 0.0)
	var light := ambient + direct
	if _Colors.is_compatibility() and frame.scene.suns.any(func(sun: DirectionalLight3D) -> bool: return sun.shadow_enabled):
		# It adds a light that casts shadows in sRGB, which is much brighter.
		light = pow(pow(ambient, 1.0 / _Colors.SRGB_POWER) + pow(direct, 1.0 / _Colors.SRGB_POWER), _Colors.SRGB_POWER)
	return clampf(BRIGHTEST_SNOW / maxf(light * frame.exposure, 1e-3), 0.4, 1.0)


func _share_map() -> void:
	if _map == null or _map.texture == null:
		_globals.write(&"squall_map_area", Vector4.ZERO)
		return
	_globals.write(&"squall_map", _map.texture)
	_globals.write(&"squall_map_area", _map.area)
	_globals.write(&"squall_map_fade", _map.fade)


## Takes new heights, and draws their basins.
func _share_roofs(frame: _Frame) -> void:
	_heights = frame.stage.shared(&"shelter_heights")
	if _basins == null:
		_basins = _LivePass.new(BASINS)
		frame.stage.node.add_child(_basins)
	for uniform: StringName in [&"shelter_heights", &"shelter_near", &"shelter_far", &"shelter_cells", &"shelter_texel_size"]:
		_basins.material.set_shader_parameter(uniform, frame.stage.shared(uniform))
	var size := Vector2i((0.5 * _heights.get_size()).ceil()).max(Vector2i(2, 2))
	if size != _basins.size:
		_basins.resize(size)
	_basins.redraw()
	_globals.write(&"squall_roof_heights", _heights)
	_globals.write(&"squall_roof_basins", _basins.get_texture())
	_share_grids(frame)


func _share_grids(frame: _Frame) -> void:
	var stage := frame.stage
	var no_grid := Vector4(0.0, 0.0, 1.0, 0.0)
	var texel: Vector2 = stage.shared(&"shelter_texel_size")
	var slant: Vector2 = stage.shared(&"shelter_slant", Vector2.ZERO)
	# A place whose shelter is switched off has grids with no cells.
	var cells: Vector4 = stage.shared(&"shelter_cells") * stage.shared(&"shelter_roofs")
	var rest := Vector4(texel.x, texel.y, slant.x, slant.y)
	_globals.write(&"squall_roof_grids", Projection(stage.shared(&"shelter_near", no_grid), stage.shared(&"shelter_far", no_grid), cells, rest))


## Shares the nearest boxes, still in their order, since a later one overrides an earlier.
func _share_boxes(frame: _Frame) -> void:
	_boxes_shared = true
	var chosen := _Boxes.nearest_first(_boxes, frame.eye).slice(0, NEAREST)
	chosen.sort()
	var centres := Projection.ZERO
	var bounds := Projection(NO_BOX, NO_BOX, NO_BOX, NO_BOX)
	for slot in chosen.size():
		var centre := _boxes[chosen[slot]].get_center()
		var half := 0.5 * _boxes[chosen[slot]].size
		centres[slot] = Vector4(centre.x, centre.y, centre.z, float(frame.sampler.place["shelter"]["boxes"][chosen[slot]]["open"]))
		bounds[slot] = Vector4(half.x, half.y, half.z, 0.0)
	_globals.write(&"squall_box_centres", centres)
	_globals.write(&"squall_box_bounds", bounds)


## Shares the ground that the nearest volumes have marked, and says whether there is any.
func _share_footprints(frame: _Frame) -> bool:
	if _volumes.is_empty():
		_globals.write(&"squall_footprint_grounds", Projection.ZERO)
		return false
	var areas := Projection.ZERO
	var grounds := Projection.ZERO
	var tops := Vector4.ZERO
	var slot := 0
	for index in _Boxes.nearest_first(_volumes, frame.eye).slice(0, NEAREST):
		var left := frame.sampler.footprint(index, frame.time)
		if left.wetness + left.puddles + left.snow <= TRACE:
			continue
		var box := _volumes[index]
		var rains: bool = frame.sampler.place["volumes"][index]["kind"] == "rain"
		areas[slot] = Vector4(box.get_center().x, box.get_center().z, 0.5 * box.size.x, 0.5 * box.size.z)
		grounds[slot] = Vector4(left.wetness, left.puddles, left.snow, frame.sample.volume_intensities[index] if rains else 0.0)
		tops[slot] = box.end.y
		slot += 1
	_globals.write(&"squall_footprint_areas", areas)
	_globals.write(&"squall_footprint_grounds", grounds)
	_globals.write(&"squall_footprint_tops", tops)
	return slot > 0
