@tool
@icon("../icons/weather_2d.svg")
class_name SquallWeather2D
extends SquallWeather
## Brings a Squall world's weather to a 2D scene.
##
## Add one anywhere in the scene, and give it a [member SquallWeather.world]. It tints what lies beneath it, lays the
## state's tiles of rain, snow, hail, dust or fog over that, and plays the sound. It changes none of the game's own nodes.

const _Overlay := preload("../canvas/overlay.gd")

@export_group("Picture")
## The canvas layer to draw on. At 0 the weather covers the scene, and stays beneath a [CanvasLayer] such as the game's menus.
@export var canvas_layer := 0
## How much the weather's light, fog and grade change the canvas. At 0 the canvas keeps its colours, and is not read.
@export_range(0.0, 1.0, 0.01) var tint_amount := 1.0
## The size of the tiles. Their wind blows to the right, or to the left if X is negative.
@export_custom(PROPERTY_HINT_LINK, "") var tile_scale := Vector2.ONE
## How the tiles move with the camera: at 1 as the scene does, and at 0 not at all.
@export_range(0.0, 2.0, 0.01) var parallax := 1.0
## The least time for one state's tiles to give way to the next's. They take longer if the turn does.
@export_range(0.0, 10.0, 0.1, "suffix:s") var fade_seconds := 1.5
## Lights the canvas when lightning strikes, at most once in a real second.
@export var flashes := true
## Holds the tiles still, and shows no lightning.
@export var reduced_motion := false
## Set it while the player is under a roof. The tiles and the tint fade out, and the sound is muffled.
@export var indoors := false

var _overlay: _Overlay


func _exit_tree() -> void:
	_hide_weather()


func _show_weather(delta: float, jumped: bool, strikes: Array[SquallSampler.Strike]) -> void:
	var is_first := _overlay == null
	if is_first:
		_overlay = _Overlay.new()
		add_child(_overlay, false, INTERNAL_MODE_BACK)
		_sampler_changed()
	var at_once := is_first or fade_seconds <= 0.0 or (jumped and _link.changeover == null)
	var fade_step := 1.0 if at_once else delta / fade_seconds
	_overlay.place(canvas_layer, 0.0 if indoors else 1.0, fade_step)
	_overlay.show_tiles(_sample, fade_step, is_first)
	_overlay.move_tiles(0.0 if reduced_motion else delta, tile_scale, parallax)
	if flashes and not reduced_motion and not Engine.is_editor_hint() and not strikes.is_empty():
		_overlay.strike(strikes[0].strength)
	_overlay.tint(_sample, tint_amount, delta, _cadence.refreshed)


func _hide_weather() -> void:
	if _overlay != null:
		_overlay.hide()
		_overlay.queue_free()
		_overlay = null


func _sampler_changed() -> void:
	if _overlay != null:
		_overlay.renew(current_world(), _sampler)


func _openness() -> float:
	return 0.0 if indoors else 1.0


func _shows_tiles() -> bool:
	return true


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if _fault_in_world().is_empty() and not world.files.has(SquallMedia._TILES_INDEX):
		warnings.append("The package has no tiles, so nothing falls. Publish it again from Squall, with its tiles.")
	return warnings
