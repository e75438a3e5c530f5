extends Node
## Every effect and preset, one at a time, in 2D and 3D. They are all in gallery.jsonc.
##
## `--rules=NAME` shows another file or a built-in profile, and `--only=a,b` just those signals.
## `--style=pixel` or `toon` starts in that style, and `--day=yes` by daylight.

const Yard2D = preload("../common/yard_2d.gd")
const Yard3D = preload("../common/yard_3d.gd")
const Caption = preload("../common/caption.gd")

const HERO_X := -110.0
const AUTOPLAY_FRAMES := 36
const STYLES: Array[String] = ["gallery", "pixel", "toon"]
## These show only on something that moves.
const MOVING: Array[String] = [
	"trail", "ribbon", "lean", "dash", "drift", "hit_pause", "time_scale"
]
## A game would remove their target.
const FATAL: Array[String] = ["kill", "explosion", "shatter", "dissolve", "corpse", "enemy_killed"]

var _signals: PackedStringArray
var _index := 0
var _is_3d := false
var _is_day := _option("day", "no") == "yes"
var _style := maxi(STYLES.find(_option("style", "")), 0)
var _yard: Node
var _caption := Caption.new()
var _label := Label.new()
var _comfort := PanelContainer.new()
## How far the dummy has been pushed or has hopped, in pixels.
var _shift := Vector2.ZERO
var _dash := 0.0
var _played_s := 0.0


func _ready() -> void:
	_load_rules()
	_signals = _option("only", ",".join(Oomph.get_signals())).split(",")
	Oomph.knockback.connect(func(_target: Node, _velocity: Variant) -> void: _shift.x = 50.0)
	Oomph.emitted.connect(_hop.unbind(3))
	_comfort.add_child(OomphComfortPanel.new())
	_comfort.position = Vector2(12, 48)
	_comfort.hide()
	_caption.add_child(_comfort)
	_label.text = "You have 1,250 gold. Well done!"
	_label.position = Vector2(20, 60)
	_caption.add_child(_label)
	_caption.help = "Left, Right: choose    Space: play    Tab: 2D/3D    S: style    D: day"
	_caption.help += "    C: comfort"
	add_child(_caption)
	_build_yard()
	if "--autoplay" in OS.get_cmdline_user_args():
		_autoplay()


func _process(delta: float) -> void:
	_shift = _shift.lerp(Vector2.ZERO, 1.0 - exp(-6.0 * delta))
	_dash = move_toward(_dash, 0.0, 2.0 * delta)
	_yard.place_dummy(_shift + Vector2(130.0 * sin(PI * _dash), 0))
	_played_s += delta
	if _signals[_index] == "parameter":
		Oomph.set_parameter("heat", pingpong(_played_s * 1.5, 1.0))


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


func _hop() -> void:
	_shift.y = -30.0


func _option(option: String, otherwise: String) -> String:
	for argument: String in OS.get_cmdline_user_args():
		if argument.begins_with("--%s=" % option):
			return argument.get_slice("=", 1)
	return otherwise


func _load_rules() -> void:
	Oomph.load_rules(_option("rules", "res://demos/gallery/%s.jsonc" % STYLES[_style]))


func _build_yard() -> void:
	if _yard:
		_yard.free()
	_yard = Yard3D.new() if _is_3d else Yard2D.new()
	_yard.is_day = _is_day
	if STYLES[_style] == "pixel" and not _is_3d:
		_yard.sharpness = 0.5
	add_child(_yard)
	_yard.place_hero(HERO_X)
	_give_clip(_yard.dummy)
	_play(_index)


func _give_clip(dummy: Node) -> void:
	var spin := Animation.new()
	spin.length = 0.4
	var track := spin.add_track(Animation.TYPE_VALUE)
	spin.track_set_path(track, ".:rotation:z" if _is_3d else ".:rotation")
	spin.track_insert_key(track, 0.0, 0.0)
	spin.track_insert_key(track, spin.length, TAU)
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("spin", spin)
	dummy.add_child(player)


func _play(index: int) -> void:
	Oomph.stop_all()
	_yard.dummy.show()
	_index = index
	_played_s = 0.0
	var chosen := _signals[index]
	_caption.title = "%d/%d  %s" % [index + 1, _signals.size(), chosen]
	_dash = 1.0 if chosen in MOVING else 0.0
	var payload := {"source": _yard.hero, "flat": not _is_3d, "damage": 12, "score": 100}
	_label.visible = chosen in ["count", "reveal", "fly"]
	payload.label = _label
	Oomph.fire(chosen, _yard.hero if chosen == "camera_lerp" else _yard.dummy, payload)
	_yard.dummy.visible = chosen not in FATAL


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
