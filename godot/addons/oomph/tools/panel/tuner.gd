extends VBoxContainer
## The panel's column: choose a subject, fire it, change its numbers, and save.

const Look = preload("look.gd")
const Payload = preload("../payload.gd")
const Rows = preload("rows.gd")
const Targets = preload("targets.gd")

var subject := ""
var rows := Rows.new()
var message: Label
var _bench: RefCounted
var _payload := Payload.new()
var _subjects: OptionButton
var _targets: OptionButton
## The node that the user chose, or 0 to follow the game.
var _target_id := 0
var _fire: Button
var _before: Button
var _more: Button
var _save: Button
var _revert: Button


func _init(bench: RefCounted) -> void:
	_bench = bench
	var top := Look.row(self)
	_subjects = Look.options(top)
	_subjects.item_selected.connect(func(at: int) -> void: choose(_subjects.get_item_metadata(at)))
	_more = Look.toggle(top, "More", "Show the keys that are seldom needed.", _fill.unbind(1))
	var firing := Look.row(self)
	_fire = Look.button(firing, "Fire", "Play it now, whatever its cooldown or chance.", fire)
	_fire.custom_minimum_size.x = 64
	_targets = Look.options(firing)
	_targets.tooltip_text = "The node that Fire plays it on."
	_targets.get_popup().about_to_popup.connect(_list_targets)
	_targets.item_selected.connect(
		func(at: int) -> void: _target_id = _targets.get_item_metadata(at)
	)
	_targets.add_item("on the game's last target")
	Look.button(firing, "Stop", "End every effect.", _bench.stop)
	var scroll := ScrollContainer.new()
	scroll.size_flags_vertical = SIZE_EXPAND_FILL
	scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	scroll.add_child(rows)
	add_child(scroll)
	rows.changed.connect(_change)
	rows.reset.connect(func(path: String) -> void: _refill(_bench.reset_value(subject, path)))
	message = Look.label(self, "", Look.DIM)
	message.text_overrun_behavior = TextServer.OVERRUN_NO_TRIMMING
	message.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	var bottom := Look.row(self)
	_before = Look.toggle(bottom, "Before", "Play the rules as they are saved.", _play_saved)
	Look.label(bottom)
	_revert = Look.button(bottom, "Revert", "Drop every unsaved change.", _drop_changes)
	_save = Look.button(bottom, "Save", "Write the changes into the rule file.", _write)


func refresh() -> void:
	_subjects.clear()
	var section := ""
	var keys: Array[String] = []
	for each: Dictionary in _bench.subjects():
		if each.section != section:
			section = each.section
			_subjects.add_separator(section.capitalize())
		var title: String = each.name if section == "rules" else "%s  %s" % [section, each.name]
		_subjects.add_item(title)
		_subjects.set_item_metadata(-1, each.key)
		keys.append(each.key)
	choose(subject if subject in keys else keys[0])


func choose(key: String) -> void:
	subject = key
	for at in _subjects.item_count:
		if _subjects.get_item_metadata(at) == key:
			_subjects.select(at)
	_fire.disabled = not key.get_slice("/", 0) in ["rules", "transitions"]
	_refill("")


func fire() -> void:
	var target: Node = instance_from_id(_target_id) if _target_id else _bench.last_target(subject)
	if target == null or not target.is_inside_tree():
		var found := _find_targets()
		target = found[0] if found else null
	_bench.play(subject, target, _payload.build(target))


func say(text: String, color := Look.DIM) -> void:
	message.text = text
	message.visible = not text.is_empty()
	message.add_theme_color_override("font_color", color)


func _fill() -> void:
	var form: Dictionary = _bench.form(subject)
	_payload.inputs = form.inputs
	rows.fill(form.rows, _payload, _more.button_pressed)


func _refill(refusal: String) -> void:
	_fill()
	_show_status(refusal)


func _show_status(refusal: String) -> void:
	var status: Dictionary = _bench.status()
	var is_saved: bool = status.unsaved.is_empty()
	for button: Button in [_save, _revert, _before]:
		button.disabled = is_saved
	_before.set_pressed_no_signal(status.before)
	rows.modulate.a = 0.45 if status.before else 1.0
	if refusal:
		say(refusal, Look.BAD)
	elif status.broken:
		say("The rule file is missing or does not load. See the Output log.", Look.BAD)
	elif status.before:
		say("Playing the saved rules.", Look.ACCENT)
	else:
		say("" if is_saved else "Not saved: " + ", ".join(status.unsaved))


func _change(path: String, value: Variant) -> void:
	var refusal: String = _bench.set_value(subject, path, value)
	if refusal:
		_fill()
	_show_status(refusal)


func _play_saved(saved: bool) -> void:
	_bench.play_saved(saved)
	_show_status("")


func _drop_changes() -> void:
	_bench.revert()
	refresh()


func _write() -> void:
	var files := ", ".join(_bench.status().unsaved)
	var refusal: String = _bench.save()
	_refill(refusal)
	if refusal.is_empty():
		say("Saved " + files, Look.GOOD)


func _find_targets() -> Array[Node]:
	return Targets.find(get_tree().root, find_parent("Tuning"))


func _list_targets() -> void:
	_targets.item_count = 1
	_targets.set_item_metadata(0, 0)
	for node in _find_targets():
		_targets.add_item("on %s/%s" % [node.get_parent().name, node.name])
		_targets.set_item_metadata(-1, node.get_instance_id())
		if node.get_instance_id() == _target_id:
			_targets.select(_targets.item_count - 1)
