@tool
extends "editor_test.gd"
## The rule file in the FileSystem dock and the script editor.

const LONG := """// Mine.
{ "rules": [
  { "id": "hit", "trigger": "hit", "class": "enemy_hit", "effect": [
    { "type": "hit_flash" },
    { "type": "play_sound", "cue": "hit_light" },
    { "type": "camera_shake", "duration_s": 3 }
  ] }
] }
"""


func run():
	await write_rules(LONG)
	for part in [_listed, _finding, _tab]:
		await part.call()


func _code() -> CodeEdit:
	var editor := EditorInterface.get_script_editor().get_current_editor()
	var code: CodeEdit = editor.get_base_editor() if editor else null
	return code if code and code.is_visible_in_tree() and code.text.begins_with("// Mine.") else null


func _middle(tree: Tree, item: TreeItem) -> Vector2:
	tree.scroll_to_item(item, true)
	await frames(2)
	return point(tree, tree.get_item_area_rect(item).get_center())


func _listed():
	for wait in 50:
		if EditorInterface.get_resource_filesystem().get_file_type(RULES).is_empty():
			await seconds(0.1)
	await seconds(0.3)
	for tree: Tree in EditorInterface.get_file_system_dock().find_children("*", "Tree", true, false):
		var item := tree.get_root()
		while item and item.get_text(0) != "juice.jsonc":
			item = item.get_next_visible()
		if item:
			await double_click(await _middle(tree, item))
	await frames(3)
	check(_code() != null, "a double-click in the FileSystem dock opens it")
	var colors: Dictionary = _code().syntax_highlighter.get_line_syntax_highlighting(3)
	var distinct := {}
	for at in colors:
		distinct[colors[at].color] = true
	check(distinct.size() >= 3, "it is coloured")


func _finding():
	EditorInterface.set_main_screen_editor("2D")
	var found: Array = dock.outline.items["rules/hit"].get_children()
	found = found.filter(func(it): return "long-shake" in it.get_tooltip_text(0))
	await click(await _middle(dock.outline, found[0]))
	await frames(3)
	check(_code() and _code().get_caret_line() == 5, "a click on a finding goes to its line")
	await screenshot("finding")
	_code().set_caret_line(0)
	dock.plugin.make_bottom_panel_item_visible(dock.timeline)
	await frames(3)
	await press(dock.timeline.heads.get_child(2), "Finding")
	await frames(3)
	check(_code().get_caret_line() == 5, "and so does one on its track")


func _tab():
	dock.sheet.set("3 camera_shake/duration", 0.25)
	await seconds(2.0)
	check(_code() and '"duration_s": 0.25' in _code().text, "an open tab takes the dock's change")
	_code().grab_focus()
	_code().set_caret_line(3)
	_code().insert_line_at(3, '    { "type": "blink" },')
	var before := saved()
	dock.sheet.set("3 camera_shake/duration", 0.5)
	await seconds(0.6)
	check(saved() == before and "Save it first" in dock.message.text, "what is typed is not lost")
	await key(KEY_S, "ctrl")
	await seconds(1.5)
	check(dock.timeline.lanes.bars.size() == 4, "and the timeline takes the tab's")
