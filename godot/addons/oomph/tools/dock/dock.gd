@tool
extends VBoxContainer
## The editor's dock. Changes are saved a moment after they are made, so a running game has them.

const Outline = preload("outline.gd")
const Sheet = preload("sheet.gd")
const Wiring = preload("wiring.gd")
const SAVE_DELAY_S := 0.4

var bench: RefCounted
var subject := ""
var outline := Outline.new()
var sheet := Sheet.new()
var wiring := Wiring.new()
var inspector := EditorInspector.new()
var message := Label.new()
var _tools := HBoxContainer.new()
var _split := VSplitContainer.new()
var _starter := VBoxContainer.new()
var _new_signal := LineEdit.new()
var _revert := Button.new()
var _save_timer := Timer.new()
var _was_playing := false


func _init() -> void:
	name = "Oomph"


func _ready() -> void:
	_build_tools()
	_build_starter()
	_new_signal.name = "NewSignal"
	_new_signal.placeholder_text = "The signal's name, then Enter"
	_new_signal.text_submitted.connect(_add_rule)
	message.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	message.custom_minimum_size.x = 100
	_revert.name = "Revert"
	_revert.text = "Revert to the file on disk"
	_revert.pressed.connect(_drop_changes)
	for part: Control in [_tools, _new_signal, _starter, wiring, _split, message, _revert]:
		part.hide()
		add_child(part)
	for part: Control in [_split, outline, inspector]:
		part.size_flags_vertical = SIZE_EXPAND_FILL
	inspector.size_flags_stretch_ratio = 2.0
	_split.add_child(outline)
	_split.add_child(inspector)
	outline.chosen.connect(choose)
	outline.item_activated.connect(play)
	sheet.edited.connect(_set_value)
	sheet.effect_removed.connect(_remove_effect, CONNECT_DEFERRED)
	inspector.property_selected.connect(_explain)
	_save_timer.one_shot = true
	_save_timer.timeout.connect(save)
	add_child(_save_timer)
	var watch := Timer.new()
	watch.autostart = true
	watch.timeout.connect(_follow_files_if_shown)
	add_child(watch)
	visibility_changed.connect(_follow_files_if_shown, CONNECT_DEFERRED)
	get_window().focus_entered.connect(follow_files)
	set_process(false)


## The editor draws only when something has changed, and does not know of Oomph's effects.
func _process(_delta: float) -> void:
	queue_redraw()
	var is_playing: bool = not bench.is_idle()
	set_process(is_playing or _was_playing)
	_was_playing = is_playing


func _exit_tree() -> void:
	if not _save_timer.is_stopped():
		bench.save()


func follow_files() -> void:
	if bench.sync():
		_refresh()
		_say("")


func choose(key: String, about := "") -> void:
	if key and key != subject:
		subject = key
		inspector.edit(null)
		sheet.fill(bench.form(subject))
		inspector.edit(sheet)
	_say(about)


func play() -> void:
	var selected := EditorInterface.get_selection().get_selected_nodes()
	if subject.get_slice("/", 0) not in ["rules", "transitions"]:
		_say("Choose a rule or a transition to play.")
	elif selected.is_empty():
		_say("Select a node in the scene to play it on.")
	else:
		bench.play(subject, selected[0], sheet.payload.build(selected[0]))
		set_process(true)


func save() -> void:
	_save_timer.stop()
	var refusal: String = bench.save()
	_refresh()
	if refusal:
		_say(refusal, true)


func restore(snapshot: RefCounted) -> void:
	var refusal: String = bench.restore(snapshot)
	_say(refusal, true)
	save()


func _follow_files_if_shown() -> void:
	if is_visible_in_tree():
		follow_files()


func _refresh() -> void:
	var status: Dictionary = bench.status()
	var subjects: Array = [] if status.broken else bench.subjects()
	var keys := subjects.map(func(each: Dictionary) -> String: return each.key)
	_starter.visible = status.missing
	_split.visible = not status.missing
	_tools.visible = not status.broken
	inspector.visible = not status.broken
	_revert.visible = not status.unsaved.is_empty() and _save_timer.is_stopped()
	if subject in keys:
		sheet.fill(bench.form(subject))
	elif keys:
		choose(keys[0])
	outline.fill(subjects, [] if status.missing else bench.findings(), subject)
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


## Makes a change as one step of the editor's undo. Steps of one title in quick succession merge.
func _act(title: String, change: Callable, merges := false) -> bool:
	var before: RefCounted = bench.snapshot()
	var refusal: String = change.call()
	if refusal or not merges:
		_say(refusal, true)
	if refusal:
		return false
	var history := EditorInterface.get_editor_undo_redo()
	# With the sheet as its context it joins the global history, and no scene counts as changed.
	history.create_action(title, UndoRedo.MERGE_ENDS if merges else UndoRedo.MERGE_DISABLE, sheet)
	history.force_fixed_history()
	history.add_do_method(self, "restore", bench.snapshot())
	history.add_undo_method(self, "restore", before)
	history.commit_action(false)
	_save_timer.start(SAVE_DELAY_S)
	return true


func _set_value(path: String, value: Variant) -> void:
	if _act("Set %s of %s" % [path, subject], bench.set_value.bind(subject, path, value), true):
		if path == "id":
			subject = "rules/" + value
		sheet.fill(bench.form(subject))


func _add_rule(signal_name: String) -> void:
	var known: Array = bench.subjects()
	if _act("Add a rule", bench.add_rule.bind(signal_name.strip_edges())):
		_new_signal.clear()
		_new_signal.hide()
		for each: Dictionary in bench.subjects():
			if each not in known:
				choose(each.key)
		save()


func _add_effect(type: String) -> void:
	if _act("Add " + type, bench.add_effect.bind(subject, type)):
		save()


func _remove_effect(path: String) -> void:
	if _act("Remove an effect", bench.set_value.bind(subject, path, null)):
		save()


func _remove() -> void:
	if _act("Remove " + subject, bench.remove.bind(subject)):
		save()


func _drop_changes() -> void:
	bench.revert()
	_refresh()
	_say("")


func _start(genre: String) -> void:
	var refusal: String = bench.create_starter(genre)
	follow_files()
	_say(refusal, true)


func _draft() -> void:
	var draft: Dictionary = bench.create_draft()
	follow_files()
	if draft.has("refusal"):
		_say(draft.refusal, true)
	else:
		wiring.fill(draft.genre, draft.lines)


func _show_minor(shown: bool) -> void:
	sheet.with_minor = shown
	sheet.fill(bench.form(subject))


func _ask_for_signal() -> void:
	_new_signal.visible = not _new_signal.visible
	if _new_signal.visible:
		_new_signal.grab_focus()


func _add_tool(button: Button, title: String, icon: String, tip: String, act := Callable()) -> void:
	button.name = title
	button.icon = get_theme_icon(icon, "EditorIcons")
	button.tooltip_text = tip
	button.theme_type_variation = "FlatButton"
	if title in ["Rule", "Effect"]:
		button.text = title
	if act.is_valid():
		button.pressed.connect(act)
	_tools.add_child(button)


func _build_tools() -> void:
	var effects := MenuButton.new()
	var menu := effects.get_popup()
	var channel := ""
	for effect: Dictionary in bench.catalog().effects:
		if effect.channel != channel:
			channel = effect.channel
			menu.add_separator(channel.capitalize())
		menu.add_item(effect.type)
		menu.set_item_tooltip(-1, effect.doc)
	menu.index_pressed.connect(func(at: int) -> void: _add_effect(menu.get_item_text(at)))
	_add_tool(Button.new(), "Play", "Play", "Play it on the selected node.", play)
	_add_tool(Button.new(), "Stop", "Stop", "End every effect.", bench.stop)
	var more := Button.new()
	more.toggle_mode = true
	more.toggled.connect(_show_minor)
	_add_tool(more, "More", "Tools", "Show the keys that are seldom needed.")
	_tools.add_spacer(false)
	_add_tool(Button.new(), "Rule", "Add", "Add a rule for a signal.", _ask_for_signal)
	_add_tool(effects, "Effect", "Add", "Add an effect to this rule.")
	_add_tool(Button.new(), "Remove", "Remove", "Remove it, or silence it if inherited.", _remove)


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
