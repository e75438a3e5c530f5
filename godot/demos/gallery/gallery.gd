extends Node
## Every effect and preset, one at a time, in 2D and 3D. They are all in gallery.jsonc.
##
## `--rules=NAME` shows another file or a built-in profile, and `--only=a,b` just those signals.
## `--style=pixel` or `toon` starts in that style, and `--day=yes` by daylight.

const Caption = preload("../common/caption.gd")
const Stand = preload("stand.gd")

const AUTOPLAY_FRAMES := 36
const STYLES: Array[String] = ["gallery", "pixel", "toon"]

var _signals: PackedStringArray
var _index := 0
var _is_3d := false
var _is_day := _option("day", "no") == "yes"
var _style := maxi(STYLES.find(_option("style", "")), 0)
var _stand := Stand.new()
var _caption := Caption.new()
var _comfort := PanelContainer.new()


func _ready() -> void:
	_load_rules()
	_signals = _option("only", ",".join(Oomph.get_signals())).split(",")
	_comfort.add_child(OomphComfortPanel.new())
	_comfort.position = Vector2(12, 48)
	_comfort.hide()
	_caption.add_child(_comfort)
	_caption.help = "Left, Right: choose    Space: play    Tab: 2D/3D    S: style    D: day"
	_caption.help += "    C: comfort"
	add_child(_stand)
	add_child(_caption)
	_build_yard()
	if "--autoplay" in OS.get_cmdline_user_args():
		_autoplay()


func _input(event: InputEvent) -> void:
	var key := event as InputEventKey
	if key and key.pressed and key.keycode == KEY_TAB:
		_is_3d = not _is_3d
		_build_yard()
	elif key and key.pressed and key.keycode in [KEY_S, KEY_D]:
		_style = (_style + int(key.keycode == KEY_S)) % STYLES.size()
		_is_day = _is_day != (key.keycode == KEY_D)
		_load_rules()
		_build_yard()
	elif key and key.pressed and key.keycode == KEY_C:
		_comfort.visible = not _comfort.visible
	elif not _comfort.visible and event.is_pressed():
		var step := int(event.is_action("ui_right")) - int(event.is_action("ui_left"))
		if step != 0 or event.is_action("ui_accept"):
			_play(wrapi(_index + step, 0, _signals.size()))


func _option(option: String, otherwise: String) -> String:
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % option):
			return argument.get_slice("=", 1)
	return otherwise


func _load_rules() -> void:
	Oomph.load_rules(_option("rules", "res://demos/gallery/%s.jsonc" % STYLES[_style]))


func _build_yard() -> void:
	_stand.build(_is_3d, _is_day, STYLES[_style] == "pixel")
	_play(_index)


func _play(index: int) -> void:
	_index = index
	_caption.title = "%d/%d  %s" % [index + 1, _signals.size(), _signals[index]]
	_stand.play(_signals[index])


func _autoplay() -> void:
	# A recording steps through faster than a person would.
	Oomph.set_comfort("flash_limiter", false)
	var frames := int(_option("frames", str(AUTOPLAY_FRAMES)))
	for is_3d: bool in [false, true]:
		_is_3d = is_3d
		_index = 0
		_build_yard()
		for index: int in _signals.size():
			_play(index)
			for frame: int in frames:
				await get_tree().process_frame
	Oomph.load_rules("res://juice.jsonc")
	Oomph.stop_all()
	Oomph.fire("fight_ended")
	await get_tree().create_timer(0.8).timeout
	get_tree().quit()
