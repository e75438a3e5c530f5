extends GridContainer
## A button for each channel: click mutes it, and right-click solos it.

const Look = preload("look.gd")

var _bench: RefCounted


func _init(bench: RefCounted) -> void:
	_bench = bench
	columns = 4
	for channel: String in bench.catalog().channels:
		var tip := "Click to mute this channel. Right-click to solo it."
		var button := Look.toggle(self, channel, tip, _switch.bind(channel))
		button.size_flags_horizontal = SIZE_EXPAND_FILL
		button.set_pressed_no_signal(true)
		button.gui_input.connect(_solo.bind(button))
		for state: String in ["pressed", "hover_pressed"]:
			button.add_theme_stylebox_override(state, Look.box(Color(Look.GOOD, 0.18)))
			button.add_theme_color_override("font_%s_color" % state, Look.GOOD)
		button.add_theme_color_override("font_color", Color(Look.DIM, 0.6))


func _switch(on: bool, channel: String) -> void:
	_bench.mute(channel, not on)


func _solo(event: InputEvent, button: Button) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_RIGHT:
		var on := get_children().filter(func(each: Button) -> bool: return each.button_pressed)
		for each: Button in get_children():
			each.button_pressed = each == button or on == [button]
