@tool
extends ScrollContainer
## The curves of the selected effect: its maps, its preset's size over time, and its ease.

const Document = preload("../dock/document.gd")
const Graph = preload("graph.gd")
const Tools = preload("../editor_tools.gd")

## Each by its subject and its path.
var graphs: Dictionary[String, Graph] = {}
var eases := HFlowContainer.new()
var follow := MenuButton.new()
var _document: Document
var _bar := {}
var _list := VBoxContainer.new()
var _ease_title: Label
var _hint: Label
## The rows that could follow a value.
var _numbers: Array = []


func _init(document: Document) -> void:
	_document = document
	custom_minimum_size.x = Tools.px(230)
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	vertical_scroll_mode = SCROLL_MODE_RESERVE
	var all := VBoxContainer.new()
	all.size_flags_horizontal = SIZE_EXPAND_FILL
	add_child(all)
	_hint = Tools.label(all)
	_hint.modulate.a = 0.6
	all.add_child(_list)
	_ease_title = Tools.label(all)
	all.add_child(eases)
	for side: String in ["h_separation", "v_separation"]:
		eases.add_theme_constant_override(side, 2)
	for shape: Dictionary in document.bench.catalog().eases:
		var button := Tools.toggle(eases, shape.name, "", shape.name, _set_ease.bind(shape.name))
		button.custom_minimum_size = Vector2(Tools.px(31), Tools.px(31))
		button.draw.connect(_draw_ease.bind(button, shape.points))
	follow.size_flags_horizontal = SIZE_SHRINK_BEGIN
	follow.text = "Map a number…"
	follow.icon = Tools.icon("Curve")
	follow.tooltip_text = "Makes a number follow the payload or a parameter, along a curve."
	follow.get_popup().index_pressed.connect(_map)
	all.add_child(follow)


## With no bar, it shows those of the subject itself.
func fill(bar: Dictionary) -> void:
	_bar = bar
	var form := _document.form()
	var found := _curves_of(_document.subject, form, bar.get("path", ""))
	if bar.get("preset") is String:
		var preset: String = "particles/" + bar.preset
		found.merge(_curves_of(preset, _document.bench.form(preset), ""))
	# Making the graphs anew would end a drag.
	if found.keys() != graphs.keys():
		_rebuild(found)
	for key: String in found:
		graphs[key].fill(found[key])
	eases.visible = bar.get("ease") != null
	_ease_title.visible = eases.visible
	_ease_title.text = "Ease: %s" % bar.get("ease")
	for button: Button in eases.get_children():
		button.set_pressed_no_signal(button.name == str(bar.get("ease")))
	_list_numbers(form.rows)
	# It stays open, or the tracks would change their scale as a bar is grabbed.
	_hint.visible = not eases.visible and graphs.is_empty()
	_hint.text = "This effect has no curves." if bar else "Select a bar for its curves."


func _curves_of(subject: String, form: Dictionary, effect: String) -> Dictionary:
	var found := {}
	for curve: Dictionary in form.curves:
		if curve.effect == effect:
			found["%s/%s" % [subject, curve.path]] = curve.merged({"subject": subject})
	return found


func _list_numbers(rows: Array) -> void:
	var is_offered := func(row: Dictionary) -> bool:
		return row.effect == _bar.get("path") and row.can_follow and row.value != null
	_numbers = rows.filter(is_offered)
	follow.visible = not _numbers.is_empty()
	follow.get_popup().clear()
	for row: Dictionary in _numbers:
		follow.get_popup().add_item(row.label)


func _rebuild(found: Dictionary) -> void:
	graphs.clear()
	for old: Control in _list.get_children():
		old.hide()
		old.queue_free()
	for key: String in found:
		var graph := Graph.new()
		graph.dragged.connect(_set_list.bind(graph))
		graph.dropped.connect(_document.drop.bind("Change a curve"))
		graphs[key] = graph
		_add_title(found[key], graph)
		_list.add_child(graph)


func _add_title(curve: Dictionary, graph: Graph) -> void:
	if curve.from.is_empty():
		Tools.label(_list, curve.label.replace("size_curve", "size over its life"))
		return
	Tools.label(_list, curve.label + " follows")
	var row := HBoxContainer.new()
	_list.add_child(row)
	var source := LineEdit.new()
	source.name = "From"
	source.tooltip_text = "What it follows: @signal.KEY or @parameter.NAME. Press Enter."
	source.size_flags_horizontal = SIZE_EXPAND_FILL
	source.text_submitted.connect(_put.bind(curve.path.trim_suffix("map") + "from"))
	graph.filled.connect(func() -> void: source.text = graph.curve.from)
	row.add_child(source)
	var flatten := func() -> void: _put(graph.curve.list[-1][1], curve.path.trim_suffix("/map"))
	Tools.button(row, "Unmap", "Close", "Make it a plain number again.", flatten)


func _put(value: Variant, path: String) -> void:
	_document.act("Set " + path, _document.bench.put_value.bind(_document.subject, path, value))


func _set_list(list: Array, held: int, graph: Graph) -> void:
	var curve := graph.curve
	# So the rule is played with the value whose point is being moved.
	if curve.from and held >= 0:
		_document.payload.numbers[curve.from.trim_prefix("@signal.")] = list[held][0]
	_document.drag(_document.bench.put_value.bind(curve.subject, curve.path, list))


func _set_ease(_is_on: bool, ease_name: String) -> void:
	_put(ease_name, _bar.path + "/ease")


func _map(at: int) -> void:
	var row: Dictionary = _numbers[at]
	var inputs := _document.payload.adjustable()
	var input: Dictionary = inputs[0] if inputs else {"key": "damage", "range": [0, 10]}
	var from: String = input.key if input.key.begins_with("@") else "@signal." + input.key
	var least := clampf(row.value / 2.0, row.limits[0], row.limits[1])
	var curve := {"from": from, "map": [[input.range[0], least], [input.range[1], row.value]]}
	var change: Callable = _document.bench.set_value.bind(_document.subject, row.path, curve)
	_document.act("Map " + row.label, change)


func _draw_ease(button: Button, levels: Array) -> void:
	var box := Rect2(Vector2.ZERO, button.size).grow(-Tools.px(5))
	var line := PackedVector2Array()
	for at in levels.size():
		var share := Vector2(at / (levels.size() - 1.0), 0.85 - 0.7 * levels[at])
		line.append(box.position + box.size * share)
	var ink := Tools.color("accent_color" if button.button_pressed else "font_color")
	button.draw_polyline(line, ink, 1.0, true)
