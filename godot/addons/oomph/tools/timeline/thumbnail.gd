@tool
extends SubViewport
## A small scene in which one sample plays over and over, drawn as a game would draw it.

signal moved

const Tools = preload("../editor_tools.gd")
const SKY := Color("232a44")
const VIEW := Vector2(192, 120)
const GROUND_Y := 84.0
const FEWEST_FRAMES := 36
## What covers the screen must not flash more often than in a game.
const FEWEST_SCREEN_FRAMES := 70
const MOST_FRAMES := 150
## These show only on something that moves, or that is away from the middle.
const ON_THE_MOVE: Array[String] = ["trail", "ribbon", "hit_pause", "time_scale", "camera_lerp"]
const ON_THE_LABEL: Array[String] = ["count", "reveal", "fly"]
const FIGURE := """<svg xmlns="http://www.w3.org/2000/svg" width="72" height="72">
<rect x="3" y="3" width="66" height="66" rx="20" fill="#ef6a5b" stroke="#7c2733" stroke-width="5"/>
<circle cx="25" cy="31" r="9" fill="#fff"/><circle cx="49" cy="31" r="9" fill="#fff"/>
<circle cx="27" cy="32" r="4" fill="#222"/><circle cx="51" cy="32" r="4" fill="#222"/>
<rect x="28" y="49" width="18" height="5" rx="2" fill="#7c2733"/></svg>"""

var timeline := {}
var frame := 0
var _bench: RefCounted
var _stage: Node
var _figure := Sprite2D.new()
var _label := Label.new()
var _moves := false
var _started_msec := 0
var _game_frames := 0.0


func _init(bench: RefCounted) -> void:
	_bench = bench
	_stage = bench.new_stage()
	size = Vector2(Tools.px(144), Tools.px(90))
	size_2d_override = VIEW
	size_2d_override_stretch = true
	disable_3d = true
	var backdrop := Node2D.new()
	backdrop.z_index = RenderingServer.CANVAS_ITEM_Z_MIN
	backdrop.draw.connect(_draw_backdrop.bind(backdrop))
	var image := Image.new()
	image.load_svg_from_string(FIGURE)
	_figure.texture = ImageTexture.create_from_image(image)
	_figure.scale = Vector2(0.5, 0.5)
	_label.text = "Gold: 1,250"
	_label.position = Vector2(8, 6)
	_label.add_theme_font_size_override("font_size", 20)
	for part: Node in [backdrop, _figure, _label, _stage]:
		add_child(part)


func _process(_delta: float) -> void:
	var due := int((Time.get_ticks_msec() - _started_msec) * 0.06)
	var fewest := FEWEST_SCREEN_FRAMES if bar().get("channel") == "screen" else FEWEST_FRAMES
	if due >= clampi(timeline.get("frames", 0) + 12, fewest, MOST_FRAMES):
		restart()
		due = 0
	while frame < due:
		frame += 1
		_game_frames += _stage.time_scale()
		_show()
	moved.emit()


func start(sample: Dictionary) -> void:
	_moves = sample.name in ON_THE_MOVE
	_label.visible = sample.name in ON_THE_LABEL
	# A preset is to stand out, and not what it comes from.
	_figure.modulate = Color(0.3, 0.5, 0.8) if sample.group == "presets" else Color.WHITE
	_game_frames = 0.0
	_place_figure()
	var payload := {"label": _label, "direction": Vector2.RIGHT}
	timeline = _bench.rehearse(_stage, sample.subject, _figure, payload, PackedInt32Array())
	render_target_update_mode = UPDATE_ALWAYS if has_picture() else UPDATE_DISABLED
	set_process(true)
	restart()


func restart() -> void:
	_started_msec = Time.get_ticks_msec()
	_game_frames = 0.0
	frame = 0
	_stage.clear()
	_show()


func stop() -> void:
	set_process(false)
	render_target_update_mode = UPDATE_DISABLED
	_stage.clear()


func bar() -> Dictionary:
	return timeline.bars[0] if timeline.get("bars") else {}


func has_picture() -> bool:
	return bar() and bar().channel != "sound" and not bar().needs_game


func _place_figure() -> void:
	var swing := -50.0 * cos(_game_frames * 0.09) if _moves else 0.0
	_figure.position = Vector2(VIEW.x / 2 + swing, GROUND_Y - 18)


func _show() -> void:
	if has_picture():
		_place_figure()
		_stage.seek(self, frame)


func _draw_backdrop(on: Node2D) -> void:
	on.draw_rect(Rect2(-VIEW, VIEW * 3), SKY)
	for tower in range(-4, 10):
		var height := 22.0 + 13.0 * posmod(tower * 3, 4)
		on.draw_rect(Rect2(tower * 34.0, GROUND_Y - height, 24, height), SKY.lightened(0.09))
	on.draw_rect(Rect2(-VIEW.x, GROUND_Y, VIEW.x * 3, VIEW.y), Color("46557f"))
