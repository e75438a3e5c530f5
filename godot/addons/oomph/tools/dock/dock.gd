@tool
extends VBoxContainer
## The editor's dock: every subject, the findings, and the values of the one that is chosen.

const Document = preload("document.gd")
const Outline = preload("outline.gd")
const Sheet = preload("sheet.gd")
const Source = preload("source.gd")
const Timeline = preload("../timeline/timeline.gd")
const Tools = preload("../editor_tools.gd")
const Wiring = preload("wiring.gd")

var bench: RefCounted
var plugin: EditorPlugin
var document: Document
var timeline: Timeline
var outline := Outline.new()
var sheet := Sheet.new()
var wiring := Wiring.new()
var inspector := EditorInspector.new()
var message := Label.new()
var _source := Source.new()
var _tools := HBoxContainer.new()
var _split := VSplitContainer.new()
var _starter := VBoxContainer.new()
var _new_signal := LineEdit.new()
var _revert := Button.new()


func _init() -> void:
	name = "Oomph"


func _ready() -> void:
	document = Document.new(bench)
	timeline = Timeline.new(document)
	plugin.add_control_to_bottom_panel(timeline, timeline.name)
	_build_tools()
	_build_starter()
	_new_signal.name = "NewSignal"
	_new_signal.placeholder_text = "The signal's name, then Enter"
	_new_signal.text_submitted.connect(_add_rule)
	message.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	message.custom_minimum_size.x = 100
	_revert.name = "Revert"
	_revert.text = "Revert to the file on disk"
	_revert.pressed.connect(document.revert)
	for part: Control in [_tools, _new_signal, _starter, wiring, _split, message, _revert]:
		part.hide()
		add_child(part)
	for part: Control in [_split, outline, inspector]:
		part.size_flags_vertical = SIZE_EXPAND_FILL
	inspector.size_flags_stretch_ratio = 2.0
	_split.add_child(outline)
	_split.add_child(inspector)
	var watch := Timer.new()
	watch.autostart = true
	watch.timeout.connect(_follow_files_if_shown)
	for helper: Node in [document, _source, watch]:
		add_child(helper)
	_connect_parts()


## The plugin calls this before it frees the dock.
func close() -> void:
	plugin.remove_control_from_bottom_panel(timeline)
	timeline.free()


func play() -> void:
	if document.is_playable():
		plugin.make_bottom_panel_item_visible(timeline)
		timeline.transport.play(0)
	else:
		_say("Choose a rule or a transition to play.")


func _connect_parts() -> void:
	document.objection = _source.objection
	document.chosen.connect(_show_chosen)
	document.changed.connect(_fill_sheet.unbind(1))
	document.settled.connect(_refresh)
	document.said.connect(_say)
	outline.chosen.connect(_choose)
	outline.item_activated.connect(play)
	outline.finding_clicked.connect(_open)
	sheet.payload = document.payload
	sheet.edited.connect(_set_value)
	sheet.payload_changed.connect(document.changed.emit.bind(true))
	sheet.effect_removed.connect(timeline.remove_effect, CONNECT_DEFERRED)
	inspector.property_selected.connect(_explain)
	timeline.effect_chosen.connect(_scroll_to)
	timeline.line_wanted.connect(_open)
	for shown: Control in [self, timeline]:
		shown.visibility_changed.connect(_follow_files_if_shown, CONNECT_DEFERRED)
	get_window().focus_entered.connect(document.follow_files)
	plugin.scene_changed.connect(timeline.transport.stop.unbind(1))


func _follow_files_if_shown() -> void:
	if is_visible_in_tree() or timeline.is_visible_in_tree():
		document.follow_files()


func _choose(key: String, about: String) -> void:
	if key:
		document.choose(key)
	_say(about)


func _show_chosen() -> void:
	inspector.edit(null)
	_fill_sheet()
	inspector.edit(sheet)
	outline.show_chosen(document.subject)


func _fill_sheet() -> void:
	sheet.fill(document.form())


func _scroll_to(effect: String) -> void:
	for editor: EditorProperty in inspector.find_children("*", "EditorProperty", true, false):
		if editor.get_edited_property() == sheet.first_of(effect):
			var below := editor.global_position.y - inspector.global_position.y
			inspector.scroll_vertical += int(below - 1.5 * editor.size.y)


## [param place] is anything with a file and a line.
func _open(place: Dictionary) -> void:
	var refusal := _source.open(place.file, place.line)
	if refusal:
		document.said.emit(refusal, false)


func _open_chosen() -> void:
	var place := {"file": bench.status().path, "line": 1}
	for each: Dictionary in bench.subjects():
		if each.key == document.subject and FileAccess.file_exists(each.file):
			place = each
	_open(place)


func _refresh() -> void:
	var status: Dictionary = bench.status()
	var subjects: Array = [] if status.broken else bench.subjects()
	var keys := subjects.map(func(each: Dictionary) -> String: return each.key)
	var findings: Array = [] if status.missing else bench.findings()
	_starter.visible = status.missing
	_split.visible = not status.missing
	_tools.visible = not status.broken
	inspector.visible = not status.broken
	_revert.visible = not status.unsaved.is_empty() and not document.is_saving()
	if keys and document.subject not in keys:
		document.choose(keys[0] if subjects[0].section == "rules" else "")
	outline.fill(subjects, findings, document.subject)
	timeline.list(subjects, findings)
	_source.note_save(status.path)
	var scene := EditorInterface.get_edited_scene_root()
	if scene:
		for node in scene.find_children("*", "", true, false):
			if node.get_class().begins_with("Oomph"):
				node.update_configuration_warnings()


func _say(text: String, is_error := false) -> void:
	message.text = text
	message.visible = not text.is_empty()
	var color := "error_color" if is_error else "font_color"
	message.add_theme_color_override("font_color", get_theme_color(color, "Editor"))


func _explain(property: String) -> void:
	var row: Dictionary = sheet.rows.get(property, {})
	if row and row.good:
		_say("%s Good: %s to %s %s" % [row.doc, row.good[0], row.good[1], row.unit])
	elif row:
		_say(row.doc)


func _set_value(path: String, value: Variant) -> void:
	var change := func() -> String:
		var refusal: String = bench.set_value(document.subject, path, value)
		# Before anything is filled again, or the field would lose the keyboard at each letter.
		if path == "id" and refusal.is_empty():
			document.subject = "rules/" + value
		return refusal
	document.act("Set %s of %s" % [path, document.subject], change, true)


func _add_rule(signal_name: String) -> void:
	var known: Array = bench.subjects().map(func(each: Dictionary) -> String: return each.key)
	if document.act("Add a rule", bench.add_rule.bind(signal_name.strip_edges())):
		_new_signal.clear()
		_new_signal.hide()
		for each: Dictionary in bench.subjects():
			if each.key not in known:
				document.choose(each.key)


func _add_effect() -> void:
	if document.is_playable():
		plugin.make_bottom_panel_item_visible(timeline)
		timeline.picker.open()
	else:
		_say("Choose a rule or a transition to add an effect to.")


func _remove() -> void:
	document.act("Remove " + document.subject, bench.remove.bind(document.subject))


func _start(genre: String) -> void:
	var refusal: String = bench.create_starter(genre)
	document.follow_files()
	_say(refusal, true)


func _draft() -> void:
	var draft: Dictionary = bench.create_draft()
	document.follow_files()
	if draft.has("refusal"):
		_say(draft.refusal, true)
	else:
		wiring.fill(draft.genre, draft.lines)


func _show_minor(shown: bool) -> void:
	sheet.with_minor = shown
	_fill_sheet()


func _ask_for_signal() -> void:
	_new_signal.visible = not _new_signal.visible
	if _new_signal.visible:
		_new_signal.grab_focus()


func _build_tools() -> void:
	Tools.button(_tools, "Play", "Play", "Play it on the selected node.", play)
	Tools.button(_tools, "Open", "Script", "Open the rule file here.", _open_chosen)
	Tools.toggle(_tools, "More", "Tools", "Show the keys that are seldom needed.", _show_minor)
	_tools.add_spacer(false)
	Tools.button(_tools, "Rule", "Add", "Add a rule for a signal.", _ask_for_signal).text = "Rule"
	Tools.button(_tools, "Effect", "Add", "Add an effect to this rule.", _add_effect).text = "Effect"
	Tools.button(_tools, "Remove", "Remove", "Remove it, or silence it if inherited.", _remove)


func _build_starter() -> void:
	var intro := Label.new()
	intro.text = "This project has no rule file yet. Draft one, or start with a genre."
	intro.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	intro.custom_minimum_size.x = 100
	_starter.add_child(intro)
	var draft := Button.new()
	draft.name = "Draft"
	draft.text = "Draft from this game's scripts"
	draft.pressed.connect(_draft)
	_starter.add_child(draft)
	_starter.add_child(HSeparator.new())
	for genre: String in bench.catalog().genres + ["empty"]:
		var button := Button.new()
		button.name = genre
		button.text = "RPG" if genre == "rpg" else genre.capitalize()
		button.pressed.connect(_start.bind(genre))
		_starter.add_child(button)
