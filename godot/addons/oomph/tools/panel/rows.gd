extends VBoxContainer
## The controls of one subject, under a heading for each effect.

signal changed(path: String, value: Variant)
signal reset(path: String)

const ColorRow = preload("color.gd")
const Look = preload("look.gd")
const Payload = preload("../payload.gd")
const NumberSlider = preload("slider.gd")

## Each control by its row's path, or by `@` and its payload key.
var controls: Dictionary[String, Control] = {}


func _init() -> void:
	size_flags_horizontal = SIZE_EXPAND_FILL
	add_theme_constant_override("separation", 1)


func fill(rows: Array, payload: Payload, with_minor: bool) -> void:
	controls.clear()
	for child in get_children():
		child.hide()
		child.queue_free()
	_add_payload(payload)
	var heading: Variant = null
	for row: Dictionary in rows:
		if row.effect != heading and row.effect != "":
			heading = row.effect
			_add_heading(row.type)
		var is_default: bool = row.optional and row.value == row.default and row.value == row.saved
		# Numbers and colours are what is tuned. A switch or a choice shows once it has been made.
		var is_tuned: bool = row.kind in ["number", "integer", "color"]
		var is_plain: bool = is_default and not is_tuned and (row.effect or row.path == "signature")
		if with_minor or not (row.minor or is_plain):
			_add(row)


func _add_heading(text: String) -> void:
	var heading := Look.label(self, text, Look.BLUE)
	heading.custom_minimum_size.y = 23
	heading.vertical_alignment = VERTICAL_ALIGNMENT_BOTTOM


func _add_payload(payload: Payload) -> void:
	for input: Dictionary in payload.adjustable():
		var now := payload.number(input)
		var row := {"label": "fire with " + input.key, "doc": "The payload that Fire sends."}
		row.merge({"value": now, "saved": now, "range": input.range, "good": null, "unit": ""})
		row.step = 1.0 if input.range[1] - input.range[0] > 20.0 else 0.01
		var slider := NumberSlider.new(row)
		slider.changed.connect(func(value: float) -> void: payload.numbers[input.key] = value)
		controls["@" + input.key] = slider
		add_child(slider)


func _add(row: Dictionary) -> void:
	var send := func(value: Variant) -> void: changed.emit(row.path, value)
	match row.kind:
		"number", "integer":
			var slider := NumberSlider.new(row)
			slider.changed.connect(send)
			slider.reset.connect(reset.emit.bind(row.path))
			controls[row.path] = slider
			add_child(slider)
		"color":
			var line := _line(row)
			remove_child(line)
			var color := ColorRow.new(row, line)
			color.changed.connect(send)
			color.reset.connect(reset.emit.bind(row.path))
			controls[row.path] = color
			add_child(color)
		"bool":
			var toggle := Look.toggle(_line(row), "on", row.doc, send)
			toggle.set_pressed_no_signal(row.value == true)
			toggle.text = "on" if toggle.button_pressed else "off"
			toggle.toggled.connect(func(on: bool) -> void: toggle.text = "on" if on else "off")
			controls[row.path] = toggle
		"choice", "text" when row.choices and row.path != "class":
			var options := Look.options(_line(row))
			for choice: String in row.choices:
				options.add_item(choice)
			options.select(row.choices.find(row.value))
			options.item_selected.connect(func(index: int) -> void: send.call(row.choices[index]))
			controls[row.path] = options


func _line(row: Dictionary) -> HBoxContainer:
	var line := Look.row(self)
	line.tooltip_text = row.doc
	var label := Look.label(line, row.label, Look.DIM)
	label.size_flags_stretch_ratio = 0.76
	label.add_theme_font_size_override("font_size", Look.FONT_SIZE - 1)
	return line
