@tool
extends EditorPlugin
## Looks for changed files, as the editor does when its window gets the focus, and reports the world that it holds.

const WORLD := "res://weather/harbour.squallpack"
## The editor runs timers in the middle of an import, so this waits until it has been quiet for some.
const QUIET_LOOKS := 6

var _world: Resource
var _looks := 0
var _reported := PackedStringArray()


func _ready() -> void:
	EditorInterface.get_resource_filesystem().filesystem_changed.connect(func() -> void: _looks = 0)
	var timer := Timer.new()
	timer.timeout.connect(_look)
	add_child(timer)
	timer.start(0.5)


func _look() -> void:
	var files := EditorInterface.get_resource_filesystem()
	_looks = 0 if files.is_scanning() else _looks + 1
	if _looks < QUIET_LOOKS:
		return
	var is_imported := FileAccess.file_exists(WORLD + ".import")
	_report("watching; the plug-in is on: %s; the world is imported: %s" % [EditorInterface.is_plugin_enabled("squall"), is_imported])
	if _world == null and files.get_file_type(WORLD) != "" and is_imported:
		_world = load(WORLD)
	if _world != null:
		_report("places: %s" % [_world.call("places")])
	if FileAccess.file_exists("res://focus"):
		DirAccess.remove_absolute("res://focus")
		print("scanning")
		files.scan_sources()


## Says each thing once, so that the output of a run that hangs shows how far it got.
func _report(news: String) -> void:
	if not _reported.has(news):
		_reported.append(news)
		print(news)
