@tool
extends EditorPlugin
## Drives the dock in the real editor, in a new project that has no rule file. With the user
## argument `--picture=PATH` it also saves a screenshot.

const RULES := "res://juice.jsonc"
const SCENE := "res://addons/test/scene.tscn"
const PLAYER := """extends CharacterBody2D


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed("jump") and is_on_floor():
		velocity.y = -400.0
	move_and_slide()
"""

var _dock: Node
var _checks := 0
var _failures := 0


func _ready():
	OS.low_processor_usage_mode_sleep_usec = 1000
	await _frames(5)
	while EditorInterface.get_resource_filesystem().is_scanning():
		await _frames(1)
	EditorInterface.open_scene_from_path(SCENE)
	EditorInterface.set_main_screen_editor("2D")
	var docks := get_tree().root.find_children("Oomph", "VBoxContainer", true, false)
	_dock = docks[0]
	var page := _dock
	while not page.get_parent() is TabContainer:
		page = page.get_parent()
	page.show()
	page.custom_minimum_size.x = 380
	await _frames(3)
	for part in [_draft, _starter, _trigger, _editing, _adding, _preview, _outside, _help]:
		await part.call()
	print("%d passed, %d failed" % [_checks - _failures, _failures])
	get_tree().quit(_failures)


func _frames(count: int):
	for frame in count:
		await get_tree().process_frame


func _check(holds: bool, what: String):
	_checks += 1
	if not holds:
		_failures += 1
		print("FAILED line %d: %s" % [get_stack()[1].line if get_stack() else 0, what])


func _press(title: String):
	var button: Button = _dock.find_child(title, true, false)
	_check(button.is_visible_in_tree(), title + " shows")
	button.pressed.emit()
	await _frames(2)


func _saved() -> String:
	return FileAccess.get_file_as_string(RULES)


func _history() -> UndoRedo:
	return get_undo_redo().get_history_undo_redo(EditorUndoRedoManager.GLOBAL_HISTORY)


func _editor_of(property: String) -> EditorProperty:
	for editor in _dock.inspector.find_children("*", "EditorProperty", true, false):
		if editor.get_edited_property() == property:
			return editor
	return null


func _draft():
	var file := FileAccess.open("res://player.gd", FileAccess.WRITE)
	file.store_string(PLAYER)
	file.close()
	await _press("Draft")
	_check('"trigger": "jump"' in _saved(), "the jump is drafted")
	var list: ItemList = _dock.wiring.list
	_check(list.is_visible_in_tree() and list.item_count == 1, "its line is listed")
	var script: Script = load("res://player.gd")
	script.source_code = PLAYER.replace("\n\n\n", "\n\n# A line that was added since.\n\n")
	list.item_selected.emit(0)
	await _frames(5)
	var code: CodeEdit = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	_check("velocity.y" in code.get_line(code.get_caret_line()), "the script opens at the jump")
	_check(DisplayServer.clipboard_get().begins_with('Oomph.fire("jump"'), "the line is copied")
	await _press("Done")
	script.source_code = PLAYER
	EditorInterface.set_main_screen_editor("2D")
	DirAccess.remove_absolute(RULES)
	_dock.follow_files()


func _starter():
	await _press("shooter")
	_check('"genre": "shooter"' in _saved(), "the starter file is written")
	_check("rules/juice_enemy_hit" in _dock.outline.items, "its rules are listed")


func _trigger():
	var trigger := EditorInterface.get_edited_scene_root().get_node("Enemy/OomphTrigger")
	var hints := {}
	for property in trigger.get_property_list():
		hints[property.name] = property.hint_string.split(",")
	_check("enemy_hit" in hints.fires, "the rules' signals are offered")
	_check("texture_changed" in hints.source_signal, "the source's signals are offered")
	trigger.fires = "enemy_hti"
	await get_tree().create_timer(0.7).timeout
	var tips := ""
	for tree in get_tree().root.find_children("*", "Tree", true, false):
		var item: TreeItem = tree.get_root()
		while item:
			for button in item.get_button_count(0):
				tips += item.get_button_tooltip_text(0, button)
			item = item.get_next_in_tree()
	_check("did you mean `enemy_hit`" in tips.replace("\n    ", " "), "the warning: " + tips)
	trigger.fires = "enemy_hit"


func _editing():
	var start := _saved()
	_dock.outline.items["rules/juice_enemy_hit"].select(0)
	await _frames(2)
	var property: String = _dock.sheet.rows.keys().filter(func(it): return "shake/duration" in it)[0]
	var spinner: Range = _editor_of(property).find_children("*", "EditorSpinSlider", true, false)[0]
	spinner.value = 2.5
	spinner.value = 3.0
	await get_tree().create_timer(0.6).timeout
	var changed := _saved()
	_check(changed != start and '"duration_s": 3 }' in changed, "the inspector's change is saved")
	var found: Array = _dock.outline.items["rules/juice_enemy_hit"].get_children()
	_check(found.any(func(it): return "long-shake" in it.get_tooltip_text(0)), "a finding shows")
	_history().undo()
	_check(_saved() == start, "one undo takes the whole drag back")
	_history().redo()
	_check(_saved() == changed, "redo")


func _adding():
	var start := _saved()
	await _press("Rule")
	_dock.find_child("NewSignal", true, false).text_submitted.emit("door_opened")
	var menu: PopupMenu = _dock.find_child("Effect", true, false).get_popup()
	for at in menu.item_count:
		if menu.get_item_text(at) == "blink":
			menu.index_pressed.emit(at)
	await _frames(3)
	_check(_dock.subject == "rules/juice_door_opened", "the new rule is chosen")
	_check('{ "type": "hit_flash" },\n        { "type": "blink" }' in _saved(), "effect added")
	_dock.sheet.get("1 hit_flash/remove").call()
	await _frames(3)
	_check('"effect": [\n        { "type": "blink" }\n      ]' in _saved(), "effect removed")
	await _press("Remove")
	_check(_saved() == start, "rule removed")
	for step in 4:
		_history().undo()
		_check(("door_opened" in _saved()) == (step < 3), "undo %d" % step)
	_check(_saved() == start, "all undone")


func _preview():
	var scene := EditorInterface.get_edited_scene_root()
	EditorInterface.save_scene()
	var start := FileAccess.get_file_as_string(SCENE)
	EditorInterface.get_selection().add_node(scene.get_node("Enemy"))
	_dock.outline.items["rules/juice_enemy_hit"].select(0)
	await _frames(3)
	var view := EditorInterface.get_editor_viewport_2d()
	var at := Vector2i(view.global_canvas_transform * scene.get_node("Enemy").position)
	# A corner, which the burst in its middle leaves clear.
	at += Vector2i(Vector2(-24, 28) * view.global_canvas_transform.get_scale())
	_dock.find_child("Play", true, false).pressed.emit()
	var whitest := 0.0
	for frame in 3:
		await RenderingServer.frame_post_draw
		for argument in OS.get_cmdline_user_args() if whitest < 0.8 else []:
			get_viewport().get_texture().get_image().save_png(argument.trim_prefix("--picture="))
		whitest = maxf(whitest, view.get_texture().get_image().get_pixelv(at).g)
	_check(whitest > 0.8, "the sprite flashes: %s" % whitest)
	for key in _dock.outline.items:
		if key.begins_with("rules/"):
			_dock.bench.play(key, scene.get_node("Enemy"), {"score": 1})
	await _frames(3)
	EditorInterface.save_scene()
	_check(FileAccess.get_file_as_string(SCENE) == start, "a scene saved in mid-effect is the same")
	_check(Engine.time_scale == 1.0, "the editor's time is left alone")
	await _press("Stop")


func _outside():
	var theirs := "// Mine.\n" + _saved()
	FileAccess.open(RULES, FileAccess.WRITE).store_string(theirs)
	_history().undo()
	_check(_saved() == theirs and "elsewhere" in _dock.message.text, "undo spares their change")
	# Errors between these two lines do not fail the run.
	print("-- tests begin --")
	FileAccess.open(RULES, FileAccess.WRITE).store_string('{\n"rulez": [] }')
	_dock.follow_files()
	var error: String = _dock.outline.get_root().get_child(0).get_tooltip_text(0)
	_check("juice.jsonc:2" in error and "`rules`" in error, "a load error shows: " + error)
	FileAccess.open(RULES, FileAccess.WRITE).store_string(theirs)
	_dock.follow_files()
	_check("rules/juice_enemy_hit" in _dock.outline.items, "the mended file is listed")
	print("-- tests end --")


func _help():
	var extension := ConfigFile.new()
	extension.load("res://addons/oomph/oomph.gdextension")
	var scripts := EditorInterface.get_script_editor()
	for type in ClassDB.get_class_list():
		if not type.begins_with("Oomph") or type in _internal_classes():
			continue
		var icon: String = extension.get_value("icons", type, "")
		_check(icon != "" and load(icon) is Texture2D, type + " has an icon")
		scripts.goto_help("class_name:" + type)
		await _frames(2)
		var page := ""
		for label in scripts.find_children("*", "RichTextLabel", true, false):
			if label.get_parent().name == type:
				page += label.get_parsed_text()
		_check(type in page, type + " has a page")
		var gap := page.find("There is currently no description")
		_check(gap < 0, "%s lacks help: %s" % [type, page.substr(maxi(gap - 90, 0), 140)])


func _internal_classes() -> Array:
	var names := ["DockPlugin", "Driver", "Exporter", "ExportPlugin", "Snapshot", "Wait", "Workbench"]
	return names.map(func(name): return "Oomph" + name)
