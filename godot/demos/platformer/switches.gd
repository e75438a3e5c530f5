extends CanvasLayer
## A switch for each aid, worked by mouse, number keys or gamepad.

const Art := preload("art.gd")
const Launch := preload("../common/launch.gd")

const AIDS: Array[StringName] = [
	&"coyote_time",
	&"jump_buffer",
	&"variable_height",
	&"apex_float",
	&"fast_fall",
	&"corner_correction",
]
const TUNINGS: Array[String] = ["demo", "tight", "floaty", "heavy"]
const HELP := (
	"Arrows run   Space jumps   X attacks   C dodges   1-8 switch"
	+ "        Pad: A jumps   X attacks   B dodges   LB and RB choose   Y switches"
)

var _motor: OomphPlatformer2D
var _row := HBoxContainer.new()
var _chosen := -1


func _init(motor: OomphPlatformer2D, camera: OomphCamera2D) -> void:
	_motor = motor
	var column := VBoxContainer.new()
	column.set_anchors_preset(Control.PRESET_TOP_WIDE)
	column.offset_top = 12
	add_child(column)
	_row.alignment = BoxContainer.ALIGNMENT_CENTER
	column.add_child(_row)
	var help := Label.new()
	help.text = HELP
	help.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	help.add_theme_font_size_override("font_size", 12)
	help.modulate = Color(Art.PAPER, 0.7)
	help.visible = not Launch.host
	column.add_child(help)

	for aid in AIDS:
		_add_switch(aid.replace("_", " "), func(on: bool) -> void: motor.set(aid, on))
	_add_switch("calm camera", func(on: bool) -> void: camera.tuning = "demo" if on else "rigid")
	var tuning := _add_button("tuning: " + TUNINGS[0])
	tuning.pressed.connect(_next_tuning.bind(tuning))


func _unhandled_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var key := event as InputEventKey
	var pad := event as InputEventJoypadButton
	if key and key.physical_keycode - KEY_1 in range(_row.get_child_count()):
		_work(key.physical_keycode - KEY_1)
	elif pad and pad.button_index == JOY_BUTTON_LEFT_SHOULDER:
		_choose(maxi(_chosen, 0) - 1)
	elif pad and pad.button_index == JOY_BUTTON_RIGHT_SHOULDER:
		_choose(_chosen + 1)
	elif pad and pad.button_index == JOY_BUTTON_Y:
		_choose(maxi(_chosen, 0))
		_work(_chosen)


func _add_switch(title: String, toggled: Callable) -> void:
	var button := _add_button(title)
	button.toggle_mode = true
	button.button_pressed = true
	button.toggled.connect(toggled)


func _add_button(title: String) -> Button:
	var button := Button.new()
	button.text = "%d  %s" % [_row.get_child_count() + 1, title]
	# With focus, the jump key would press it.
	button.focus_mode = Control.FOCUS_NONE
	button.add_theme_font_size_override("font_size", 12)
	for state: String in ["normal", "hover", "pressed", "hover_pressed"]:
		var on := state.ends_with("pressed")
		var style := Art.rounded(Art.GRASS if on else Art.INK, 12)
		style.set_content_margin_all(4)
		style.content_margin_left = 10
		style.content_margin_right = 10
		style.border_color = Art.GOLD
		button.add_theme_stylebox_override(state, style)
		if on:
			button.add_theme_color_override("font_%s_color" % state, Art.INK)
	_row.add_child(button)
	return button


func _choose(index: int) -> void:
	_chosen = posmod(index, _row.get_child_count())
	for button: Button in _row.get_children():
		for state: String in ["normal", "pressed"]:
			var style := button.get_theme_stylebox(state) as StyleBoxFlat
			style.set_border_width_all(3 if button.get_index() == _chosen else 0)


func _work(index: int) -> void:
	var button := _row.get_child(index) as Button
	if button.toggle_mode:
		button.button_pressed = not button.button_pressed
	else:
		button.pressed.emit()


func _next_tuning(button: Button) -> void:
	var next := TUNINGS[(TUNINGS.find(_motor.tuning) + 1) % TUNINGS.size()]
	button.text = button.text.replace(_motor.tuning, next)
	_motor.tuning = next
