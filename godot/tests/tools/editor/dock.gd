@tool
extends "editor_test.gd"
## The dock, in a new project that has no rule file.

const PLAYER := """extends CharacterBody2D


func _physics_process(_delta: float) -> void:
	if Input.is_action_just_pressed("jump") and is_on_floor():
		velocity.y = -400.0
	move_and_slide()
"""


func run():
	for part in [_draft, _starter, _trigger, _editing, _renaming, _adding, _outside, _help]:
		await part.call()


func _editor_of(property: String) -> EditorProperty:
	for editor in dock.inspector.find_children("*", "EditorProperty", true, false):
		if editor.get_edited_property() == property:
			return editor
	return null


func _draft():
	var file := FileAccess.open("res://player.gd", FileAccess.WRITE)
	file.store_string(PLAYER)
	file.close()
	await press(dock, "Draft")
	check('"trigger": "jump"' in saved(), "the jump is drafted")
	var list: ItemList = dock.wiring.list
	check(list.is_visible_in_tree() and list.item_count == 1, "its line is listed")
	var script: Script = load("res://player.gd")
	script.source_code = PLAYER.replace("\n\n\n", "\n\n# A line that was added since.\n\n")
	list.item_selected.emit(0)
	await frames(5)
	var code: CodeEdit = EditorInterface.get_script_editor().get_current_editor().get_base_editor()
	check("velocity.y" in code.get_line(code.get_caret_line()), "the script opens at the jump")
	check(DisplayServer.clipboard_get().begins_with('Oomph.fire("jump"'), "the line is copied")
	await press(dock, "Done")
	script.source_code = PLAYER
	EditorInterface.set_main_screen_editor("2D")
	DirAccess.remove_absolute(RULES)
	dock.document.follow_files()


func _starter():
	await press(dock, "shooter")
	check('"genre": "shooter"' in saved(), "the starter file is written")
	check("rules/juice_enemy_hit" in dock.outline.items, "its rules are listed")


func _trigger():
	var trigger := EditorInterface.get_edited_scene_root().get_node("Enemy/OomphTrigger")
	var hints := {}
	for property in trigger.get_property_list():
		hints[property.name] = property.hint_string.split(",")
	check("enemy_hit" in hints.fires, "the rules' signals are offered")
	check("texture_changed" in hints.source_signal, "the source's signals are offered")
	trigger.fires = "enemy_hti"
	await get_tree().create_timer(0.7).timeout
	var tips := ""
	for tree in get_tree().root.find_children("*", "Tree", true, false):
		var item: TreeItem = tree.get_root()
		while item:
			for button in item.get_button_count(0):
				tips += item.get_button_tooltip_text(0, button)
			item = item.get_next_in_tree()
	check("did you mean `enemy_hit`" in tips.replace("\n    ", " "), "the warning: " + tips)
	trigger.fires = "enemy_hit"


func _editing():
	var start := saved()
	dock.outline.items["rules/juice_enemy_hit"].select(0)
	await frames(2)
	var property: String = dock.sheet.rows.keys().filter(func(it): return "shake/duration" in it)[0]
	var spinner: Range = _editor_of(property).find_children("*", "EditorSpinSlider", true, false)[0]
	spinner.value = 2.5
	spinner.value = 3.0
	await get_tree().create_timer(0.6).timeout
	var changed := saved()
	check(changed != start and '"duration_s": 3 }' in changed, "the inspector's change is saved")
	var found: Array = dock.outline.items["rules/juice_enemy_hit"].get_children()
	check(found.any(func(it): return "long-shake" in it.get_tooltip_text(0)), "a finding shows")
	history().undo()
	check(saved() == start, "one undo takes the whole drag back")
	history().redo()
	check(saved() == changed, "redo")


func _renaming():
	var start := saved()
	var field: LineEdit = _editor_of("id").find_children("*", "LineEdit", true, false)[0]
	field.grab_focus()
	field.caret_column = field.text.length()
	await type("ed")
	await seconds(0.6)
	await frames(2)
	check('"juice_enemy_hited"' in saved(), "an id is typed a letter at a time")
	check(dock.document.subject == "rules/juice_enemy_hited", "and its rule stays chosen")
	for letter in 2:
		history().undo()
	check(saved() == start, "and is undone")


func _adding():
	var start := saved()
	await press(dock, "Rule")
	dock.find_child("NewSignal", true, false).text_submitted.emit("door_opened")
	await press(dock, "Effect")
	await type("blink")
	await key(KEY_ENTER)
	await frames(3)
	check(dock.document.subject == "rules/juice_door_opened", "the new rule is chosen")
	check('{ "type": "hit_flash" },\n        { "type": "blink" }' in saved(), "effect added")
	dock.sheet.get("1 hit_flash/remove").call()
	await frames(3)
	check('"effect": [\n        { "type": "blink" }\n      ]' in saved(), "effect removed")
	await press(dock, "Remove")
	check(saved() == start, "rule removed")
	for step in 4:
		history().undo()
		check(("door_opened" in saved()) == (step < 3), "undo %d" % step)
	check(saved() == start, "all undone")


func _outside():
	var theirs := "// Mine.\n" + saved()
	FileAccess.open(RULES, FileAccess.WRITE).store_string(theirs)
	history().undo()
	check(saved() == theirs and "elsewhere" in dock.message.text, "undo spares their change")
	# Errors between these two lines do not fail the run.
	print("-- tests begin --")
	FileAccess.open(RULES, FileAccess.WRITE).store_string('{\n"rulez": [] }')
	dock.document.follow_files()
	var error: String = dock.outline.get_root().get_child(0).get_tooltip_text(0)
	check("juice.jsonc:2" in error and "`rules`" in error, "a load error shows: " + error)
	FileAccess.open(RULES, FileAccess.WRITE).store_string(theirs)
	dock.document.follow_files()
	check("rules/juice_enemy_hit" in dock.outline.items, "the mended file is listed")
	print("-- tests end --")


func _help():
	var extension := ConfigFile.new()
	extension.load("res://addons/oomph/oomph.gdextension")
	var scripts := EditorInterface.get_script_editor()
	for type in ClassDB.get_class_list():
		if not type.begins_with("Oomph") or type in _internal_classes():
			continue
		var icon: String = extension.get_value("icons", type, "")
		check(icon != "" and load(icon) is Texture2D, type + " has an icon")
		scripts.goto_help("class_name:" + type)
		await frames(2)
		var page := ""
		for label in scripts.find_children("*", "RichTextLabel", true, false):
			if label.get_parent().name == type:
				page += label.get_parsed_text()
		check(type in page, type + " has a page")
		var gap := page.find("There is currently no description")
		check(gap < 0, "%s lacks help: %s" % [type, page.substr(maxi(gap - 90, 0), 140)])


func _internal_classes() -> Array:
	var names := ["DockPlugin", "Driver", "Exporter", "ExportPlugin", "Snapshot", "Stage"]
	names += ["Wait", "Workbench"]
	return names.map(func(name): return "Oomph" + name)
