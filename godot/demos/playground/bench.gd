extends Node
## Where an effect or a profile is played: the gallery's stand, or a menu for the profile `ui`.

const Menu = preload("menu.gd")
const Rulebook = preload("rulebook.gd")
const Stand = preload("../gallery/stand.gd")

## How long a dummy that has died stays away.
const ABSENCE_S := 1.6
## Loading makes a frame long, and a short effect that began in it would be over unseen.
const WAIT_FRAMES := 3
## The yard is wide for one figure on a small stage.
const ZOOM := 1.5
## The profiles want these set on a target, and all others on none.
const OF_TARGET: Array[String] = ["charge"]

var _stand: Stand
var _menu: Menu
var _chosen := ""
var _played_s := 0.0
var _parameters := {}
var _has_music := false
var _frames_left := 0


func _init(is_3d: bool, is_pixel_art: bool, is_menu: bool) -> void:
	if is_menu:
		_menu = Menu.new()
		add_child(_menu)
	else:
		_stand = Stand.new()
		_stand.build(is_3d, false, is_pixel_art)
		add_child(_stand)


func _ready() -> void:
	var camera := get_viewport().get_camera_2d()
	if camera:
		camera.zoom = Vector2.ONE * ZOOM
		camera.position = Vector2(-10, -8)


func _process(delta: float) -> void:
	_frames_left -= 1
	if _frames_left == 0:
		_play(_chosen)
	_played_s += delta
	if _stand and _played_s > ABSENCE_S:
		_stand.yard.dummy.show()


func _unhandled_input(event: InputEvent) -> void:
	var click := event as InputEventMouseButton
	var is_click := click and click.pressed and click.button_index == MOUSE_BUTTON_LEFT
	if _stand and (is_click or event.is_action_pressed("ui_accept")):
		_play(_chosen)


func play_soon(chosen: String) -> void:
	_chosen = chosen
	_frames_left = WAIT_FRAMES


func _play(chosen: String) -> void:
	_played_s = 0.0
	if chosen.is_empty():
		Oomph.stop_all()
	elif _menu:
		_menu.play(chosen)
	else:
		_stand.play(chosen)
	# Playing stops the rules that follow parameters too, until those are set again.
	set_parameters(_parameters)


func set_parameters(parameters: Dictionary) -> void:
	_parameters = parameters
	for parameter: String in parameters:
		if _stand and parameter in OF_TARGET:
			Oomph.set_parameter(parameter, parameters[parameter], _stand.yard.dummy)
		else:
			Oomph.set_parameter(parameter, parameters[parameter])
	if _stand:
		_stand.sweeps = parameters.is_empty()
	# It thins the music, and a profile has none of its own.
	if "intensity" in parameters and not _has_music:
		_has_music = true
		Oomph.fire(Rulebook.OURS + "music")
