@tool
extends RefCounted
## One subject as an object, so that Godot's own inspector shows and edits it.

signal edited(path: String, value: Variant)
signal effect_removed(path: String)
signal payload_changed

const Payload = preload("../payload.gd")
const TYPES: Dictionary[String, int] = {
	"number": TYPE_FLOAT, "integer": TYPE_INT, "bool": TYPE_BOOL, "color": TYPE_COLOR
}

var payload: Payload
var with_minor := false
## Each row by the name of its property.
var rows: Dictionary[String, Dictionary] = {}
var _map_key := RegEx.create_from_string(r" at \w+ (?=-?\d)")
var _inputs: Dictionary[String, Dictionary] = {}
## Each effect's path by its section's name.
var _effects: Dictionary[String, String] = {}


func fill(form: Dictionary) -> void:
	var before := _outline()
	rows.clear()
	_inputs.clear()
	_effects.clear()
	for input: Dictionary in payload.adjustable():
		_inputs["play_with/" + input.key] = input
	for row: Dictionary in form.rows:
		var label: String = row.label.replace("/", " ").replace(".", ",")
		# A narrow dock would cut off the number that tells a map's points apart.
		label = _map_key.sub(label, " at ")
		if row.effect:
			_effects[_section(row)] = row.effect
		if row.unit:
			label = label.trim_suffix("_s")
		if with_minor or not row.minor:
			rows[_section(row) + label] = row
	# Making the controls anew would end a drag.
	if _outline() != before:
		notify_property_list_changed()


## The name of an effect's first property.
func first_of(effect: String) -> String:
	for property in rows:
		if rows[property].effect == effect:
			return property
	return ""


func _outline() -> Array:
	var outline: Array = [_inputs.keys(), _effects.duplicate()]
	for property in rows:
		outline.append([property, rows[property].kind, rows[property].value == null])
	return outline


func _section(row: Dictionary) -> String:
	if row.effect.is_empty():
		return ""
	return "%d %s/" % [row.effect.get_slice("/", 1).to_int() + 1, row.type]


func _get_property_list() -> Array[Dictionary]:
	var list: Array[Dictionary] = []
	for property in _inputs:
		var hint := "%s,%s,0.01,or_greater,or_less" % _inputs[property].range
		list.append(_property(property, TYPE_FLOAT, PROPERTY_HINT_RANGE, hint))
	for property in rows:
		list.append(_describe(property, rows[property]))
	for section in _effects:
		var button := "Remove effect,Remove"
		list.append(_property(section + "remove", TYPE_CALLABLE, PROPERTY_HINT_TOOL_BUTTON, button))
	return list


func _property(property: String, type: int, hint := 0, text := "") -> Dictionary:
	var usage := PROPERTY_USAGE_EDITOR
	return {"name": property, "type": type, "hint": hint, "hint_string": text, "usage": usage}


func _describe(property: String, row: Dictionary) -> Dictionary:
	var made := _property(property, TYPES.get(row.kind, TYPE_STRING))
	if row.kind in ["number", "integer"]:
		made.hint = PROPERTY_HINT_RANGE
		var step: float = row.step if row.kind == "integer" else minf(row.step, 0.01)
		made.hint_string = "%s,%s,%s" % [snappedf(row.range[0], step), row.range[1], step]
		made.hint_string += ",or_less" if row.range[0] > row.limits[0] else ""
		made.hint_string += ",or_greater" if row.range[1] < row.limits[1] else ""
		made.hint_string += ",suffix:" + row.unit if row.unit else ""
	elif row.choices:
		made.hint = PROPERTY_HINT_ENUM if row.kind == "choice" else PROPERTY_HINT_ENUM_SUGGESTION
		made.hint_string = ",".join(row.choices)
	if row.optional and row.default == null and row.kind in TYPES:
		made.usage |= PROPERTY_USAGE_CHECKABLE
		made.usage |= PROPERTY_USAGE_CHECKED if row.value != null else 0
	return made


func _typed(row: Dictionary, value: Variant) -> Variant:
	if value == null:
		return null if row.kind in TYPES else ""
	if row.kind == "color":
		return Color.from_string(value, Color.WHITE)
	return type_convert(value, TYPES.get(row.kind, TYPE_STRING))


func _get(property: StringName) -> Variant:
	if property in _inputs:
		return payload.number(_inputs[property])
	if property in rows:
		return _typed(rows[property], rows[property].value)
	var effect: String = _effects.get(property.trim_suffix("remove"), "")
	return _remove.bind(effect) if effect else null


func _set(property: StringName, value: Variant) -> bool:
	if property in _inputs:
		payload.numbers[_inputs[property].key] = value
		payload_changed.emit()
		return true
	if property not in rows:
		return false
	var row := rows[property]
	# A drag that passes the default must not take the key from its place.
	var is_dragged := Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	if row.optional and not is_dragged and is_same(value, _typed(row, row.default)):
		value = null
	elif value is Color:
		value = "#" + value.to_html(value.a < 1.0)
	elif row.value == null and row.kind in ["number", "integer"] and value != null:
		# Ticking a box gives 0, which may be outside the limits.
		value = clampf(value, row.limits[0], row.limits[1])
	edited.emit(row.path, value)
	return true


func _property_can_revert(property: StringName) -> bool:
	return property in rows and rows[property].optional


func _property_get_revert(property: StringName) -> Variant:
	return _typed(rows[property], rows[property].default) if property in rows else null


## The dock records its own undo, of the file's whole text.
func _dont_undo_redo() -> bool:
	return true


func _hide_script_from_inspector() -> bool:
	return true


func _hide_metadata_from_inspector() -> bool:
	return true


func _remove(path: String) -> void:
	effect_removed.emit(path)
