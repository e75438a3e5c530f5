extends VBoxContainer
## One colour: a swatch, which opens four sliders. Godot's own picker would not fit a small window.

signal changed(value: String)
signal reset

const Look = preload("look.gd")
const NumberSlider = preload("slider.gd")
const PARTS: Array[String] = ["hue", "saturation", "value", "alpha"]

var swatch: Button
var sliders: Dictionary[String, NumberSlider] = {}
## A grey has no hue of its own, so the four are kept apart.
var _parts: Array[float]
var _box := VBoxContainer.new()


## The swatch goes at the end of [param line].
func _init(row: Dictionary, line: Control) -> void:
	_parts = _parts_of(row.value)
	add_child(line)
	var tip := "%s\nRight-click: as saved." % row.doc
	swatch = Look.toggle(line, "swatch", tip, _box.set_visible)
	swatch.size_flags_horizontal = SIZE_EXPAND_FILL
	swatch.gui_input.connect(_reset_on_right_click)
	_box.hide()
	_box.add_theme_constant_override("separation", 1)
	add_child(_box)
	for at in PARTS.size():
		var part := {"label": "    " + PARTS[at], "doc": row.doc, "good": null, "unit": ""}
		part.merge({"value": snappedf(_parts[at], 0.01)})
		part.saved = snappedf(_parts_of(row.saved)[at], 0.01)
		var slider := NumberSlider.new(part.merged({"range": [0, 1], "step": 0.01}))
		slider.changed.connect(_set_part.bind(at))
		slider.reset.connect(reset.emit)
		slider.color_at = _with.bind(at)
		sliders[PARTS[at]] = slider
		_box.add_child(slider)
	_show(row.value)


func _parts_of(text: Variant) -> Array[float]:
	var color := Color.html(text) if text else Color.WHITE
	return [color.h, color.s, color.v, color.a]


func _with(level: float, at: int) -> Color:
	var parts := _parts.duplicate()
	parts[at] = level
	return Color.from_hsv(parts[0], parts[1], parts[2], parts[3])


func _set_part(level: float, at: int) -> void:
	_parts[at] = clampf(level, 0.0, 1.0)
	var color := _with(_parts[at], at)
	var text := "#" + color.to_html(color.a < 1.0)
	_show(text)
	changed.emit(text)


func _show(text: Variant) -> void:
	var color := Look.WELL.blend(Color.html(text)) if text else Look.WELL
	swatch.text = text if text else "not set"
	var ink := Color.BLACK if color.get_luminance() > 0.5 else Color.WHITE
	for state: String in ["normal", "hover", "pressed", "hover_pressed"]:
		swatch.add_theme_stylebox_override(state, Look.box(color))
		swatch.add_theme_color_override(("font_%s_color" % state).replace("normal_", ""), ink)
	for slider: Control in sliders.values():
		slider.queue_redraw()


func _reset_on_right_click(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.pressed and event.button_index == MOUSE_BUTTON_RIGHT:
		reset.emit()
