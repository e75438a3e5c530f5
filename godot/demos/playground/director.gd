extends Node
## Keeps the stage as the page wishes it: the scene, the rules and what is playing.

## `edition` is the number of the wish that this answers. `messages` are what Oomph logged.
## After a load there are also `is_loaded` and `signals`.
signal reported(news: Dictionary)

const Bench = preload("bench.gd")
const Launch = preload("../common/launch.gd")
const Log = preload("log.gd")
const Rulebook = preload("rulebook.gd")
const Run = preload("../arena/run.gd")

## The whole of what the page last asked for. site/main.js says what each key means.
var _wish := {}
var _rulebook := Rulebook.new()
var _log := Log.new()
var _is_over := false
## The keys and buttons that are down, which a demo that plays itself may leave so.
var _held: Dictionary[String, InputEvent] = {}


func _enter_tree() -> void:
	Launch.host = self
	OS.add_logger(_log)


func _exit_tree() -> void:
	Launch.host = null
	Launch.plays_itself = false
	OS.remove_logger(_log)


func _process(_delta: float) -> void:
	if _is_over:
		_open()
	var messages := _log.take()
	if messages and _wish:
		reported.emit({"edition": _wish.edition, "messages": messages})


func _input(event: InputEvent) -> void:
	if event is InputEventKey or event is InputEventMouseButton:
		_held[event.as_text()] = event


## A demo has played itself to its end.
func start_again() -> void:
	_is_over = true


func follow(wish: Dictionary) -> void:
	var before := _wish
	_wish = wish
	var differs := func(keys: Array) -> bool:
		return keys.any(func(key: String) -> bool: return wish[key] != before.get(key))
	var is_new: bool = differs.call(["entry"])
	var opens: bool = is_new or differs.call(["autoplay"] if wish.demo else ["is_3d", "style"])
	var loads: bool = is_new or differs.call(["edition", "juice", "style", "music"])
	AudioServer.set_bus_mute(0, not wish.sound)
	Oomph.set_comfort("reduced_motion", wish.calm)
	if opens:
		_close()
	var is_changed := loads and _load(is_new)
	if opens:
		_open()
	var scene := get_tree().current_scene
	if scene is Bench:
		if opens or is_changed or differs.call(["plays"]):
			scene.play_soon(_rulebook.choose(wish.signal))
		scene.set_parameters(wish.parameters)
	elif scene and not opens and differs.call(["juice"]):
		_rulebook.hush()
		if scene.has_method("set_the_scene"):
			scene.set_the_scene()


## Returns whether the rules are now other than they were.
func _load(is_new: bool) -> bool:
	if is_new:
		_rulebook.begin(_wish)
	var before := _rulebook.laid
	var is_loaded := _rulebook.try(_wish)
	var news := {"edition": _wish.edition, "is_loaded": is_loaded, "messages": _log.take()}
	_rulebook.settle(_wish)
	_log.take()
	news.signals = _rulebook.signals
	reported.emit(news)
	return _rulebook.laid != before


func _close() -> void:
	_is_over = false
	get_tree().unload_current_scene()
	if get_tree().root.has_node("Pilot"):
		get_tree().root.get_node("Pilot").free()
	for event: InputEvent in _held.values().filter(func(it: InputEvent) -> bool: return it.pressed):
		var release := event.duplicate()
		release.pressed = false
		Input.parse_input_event(release)
	for action in InputMap.get_actions():
		Input.action_release(action)
	Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
	_rulebook.hush()


func _open() -> void:
	_close()
	Launch.plays_itself = _wish.autoplay
	Run.is_under_way = false
	var scene: Node
	if _wish.demo:
		scene = load("res://demos/{0}/{0}.tscn".format([_wish.demo])).instantiate()
	else:
		scene = Bench.new(_wish.is_3d, _wish.style == "pixel", _wish.entry == "profile/ui")
	get_tree().root.add_child(scene)
	get_tree().current_scene = scene
	_find_camera.call_deferred()


## Within one `_process`, Godot takes a new camera at a freed one's address for the freed one, and
## does not make it current.
func _find_camera() -> void:
	for camera: Camera2D in get_tree().root.find_children("*", "Camera2D", true, false):
		if camera.enabled and not camera.get_viewport().get_camera_2d():
			camera.make_current()
