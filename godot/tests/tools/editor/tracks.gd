@tool
extends "editor_test.gd"
## Editing on the timeline, by mouse and keyboard.

const HIT := """// The feel of a hit.
{
  "rules": [
    {
      "id": "hit", "trigger": "hit",
      "effect": [
        { "type": "hit_pause", "frames": 4 }, // short
        { "type": "hit_flash", "duration_s": 0.1 },
        // Harder hits shake more.
        { "type": "camera_shake", "duration_s": 0.4,
          "trauma": { "from": "@signal.damage", "map": [[3, 0.3], /* top */ [60, 0.9]] } },
        { "type": "squash", "duration_s": 0.3 },
        { "type": "particle_emit", "preset": "spark_burst" },
        { "type": "play_sound", "cue": "hit_heavy" }
      ]
    }
  ]
}
"""

var timeline: Control
var lanes: Control


func run():
	timeline = dock.timeline
	lanes = timeline.lanes
	await write_rules(HIT)
	EditorInterface.set_main_screen_editor("2D")
	EditorInterface.get_selection().add_node(EditorInterface.get_edited_scene_root().get_node("Enemy"))
	await press(dock, "Play")
	check(timeline.is_visible_in_tree(), "the dock's Play opens the timeline")
	await press(timeline, "Stop")
	var on_bars := [_first_drag, _bars, _move, _stretch, _copy, _keys, _switches]
	for part in on_bars + [_map, _ease, _size, _picker, _zoom]:
		await part.call()
		dock.document.save()
		while saved() != HIT and history().has_undo():
			await key(KEY_Z, "ctrl")
		check(saved() == HIT, "%s is undone to the byte" % part.get_method())
		timeline.transport.stop()
		lanes.get_parent().get_parent().scroll_vertical = 0
		await frames(2)


func _at(index: int, frame: float) -> Vector2:
	return point(lanes, Vector2(timeline.ruler.x_of(frame), lanes.rect_of(index).get_center().y))


func _check_saved(old: String, new: String):
	dock.document.save()
	check(old in HIT and saved() == HIT.replace(old, new), "wanted %s in\n%s" % [new, saved()])


func _first_drag():
	check(lanes.selected < 0, "nothing is selected yet")
	await drag(_at(2, 20), _at(2, 20) + Vector2(1, 0))
	_check_saved("hit", "hit")


func _bars():
	var lengths: Array = lanes.bars.map(func(it): return roundi(it.runs[0][1]))
	check(lengths.slice(0, 5) == [4, 6, 24, 18, 0], "the bars' lengths: %s" % [lengths])
	var head: Control = timeline.heads.get_child(5)
	check(absf(point(head).y - _at(5, 0).y) < 1.0, "each name is level with its bar")
	await click(_at(2, 10))
	timeline.transport.scrub(5)
	await frames(3)
	await screenshot("timeline")
	var image := await picture(get_tree().root)
	var high := func(frame): return image.get_pixelv(_at(2, frame) - Vector2(0, 3))
	check(high.call(2.5).b > high.call(20.5).b + 0.1, "the shake's curve is drawn, and falls")


func _move():
	await drag(_at(1, 3), _at(1, 7.3))
	check(is_equal_approx(lanes.bars[1].runs[0][0], 3.96), "it starts on frame 4")
	await seconds(0.6)
	await frames(2)
	check('"delay_s": 0.066' in saved(), "a drag is saved unasked")
	await key(KEY_Z, "ctrl")
	check(saved() == HIT, "one undo takes the whole drag back")
	history().redo()
	_check_saved('"duration_s": 0.1 }', '"duration_s": 0.1, "delay_s": 0.066 }')
	await frames(2)
	await drag(_at(1, 7), _at(1, -20))
	_check_saved("hit", "hit")


func _stretch():
	await drag(_at(0, 4), _at(0, 9.2))
	_check_saved('"frames": 4', '"frames": 9')
	await key(KEY_Z, "ctrl")
	await drag(_at(3, 0), _at(3, 6))
	_check_saved('"duration_s": 0.3 }', '"duration_s": 0.2, "delay_s": 0.1 }')
	await key(KEY_Z, "ctrl")
	await drag(_at(3, 18), _at(3, -9))
	_check_saved('"duration_s": 0.3 }', '"duration_s": 0.016 }')


func _copy():
	await drag(_at(1, 3), _at(1, 15), "ctrl")
	var flash := '        { "type": "hit_flash", "duration_s": 0.1 },\n'
	_check_saved(flash, flash + flash.replace(" }", ', "delay_s": 0.2 }'))
	check(lanes.selected == 2, "the copy is selected")
	await key(KEY_Z, "ctrl")
	check(saved() == HIT, "the copy and its move are one step")
	await click(_at(1, 3), MOUSE_BUTTON_RIGHT)
	var menu: PopupMenu = timeline.find_children("*", "PopupMenu", false, false)[0]
	await seconds(0.3)
	await click(Vector2(menu.position) + Vector2(menu.size.x / 2.0, menu.size.y * 0.25))
	_check_saved(flash, flash + flash)


func _keys():
	var scene := EditorInterface.get_edited_scene_root()
	var nodes := scene.get_child_count()
	await click(_at(3, 9))
	await key(KEY_RIGHT, "ctrl")
	await key(KEY_LEFT, "shift")
	_check_saved('"duration_s": 0.3 }', '"duration_s": 0.283, "delay_s": 0.016 }')
	await key(KEY_D, "ctrl")
	check(saved().count("squash") == 2, "Ctrl+D duplicates")
	for time in 2:
		await key(KEY_DELETE)
		await key(KEY_UP)
	check("squash" not in saved() and "// short" in saved(), "Delete removes")
	check(scene.get_child_count() == nodes, "neither key reaches the scene")


func _switches():
	await press(timeline.heads.get_child(1), "M")
	check(Array(lanes.muted) == [1], "mute")
	await press(timeline.heads.get_child(3), "S")
	check(Array(lanes.muted) == [0, 1, 2, 4, 5], "solo")
	check(saved() == HIT, "neither is saved")
	for time in 2:
		await key(KEY_Z, "ctrl")
	await frames(1)
	check(lanes.muted.is_empty(), "both are undone")


func _map():
	await click(_at(2, 10))
	await frames(2)
	var graph: Control = timeline.curves.graphs.values()[0]
	var low := point(graph, graph.place_of(0))
	var high := point(graph, graph.place_of(1))
	await drag(low, Vector2(low.x, (low.y + high.y) / 2))
	_check_saved("[3, 0.3]", "[3, 0.6]")
	await key(KEY_Z, "ctrl")
	await double_click(Vector2(lerpf(low.x, high.x, 27 / 57.0), high.y))
	_check_saved("[60, 0.9]", "[30, 0.9], [60, 0.9]")
	await drag(point(graph, graph.place_of(1)), Vector2(high.x + 9, low.y))
	check(graph.curve.list[1][0] < 60, "a point cannot pass the next: %s" % [graph.curve.list])
	await click(point(graph, graph.place_of(1)), MOUSE_BUTTON_RIGHT)
	_check_saved("hit", "hit")
	await press(timeline.curves, "Unmap")
	check('"trauma": 0.9 }' in saved(), "a map becomes a number")
	var menu: PopupMenu = timeline.curves.follow.get_popup()
	menu.index_pressed.emit(range(menu.item_count).map(menu.get_item_text).find("trauma"))
	check('"from": "@signal.damage", "map": [[0, 0.45], [10, 0.9]]' in saved(), "and a map again")


func _ease():
	await click(_at(1, 3))
	var before: Array = lanes.bars[1].levels
	await press(timeline.curves.eases, "out_cubic")
	_check_saved('"duration_s": 0.1 }', '"duration_s": 0.1, "ease": "out_cubic" }')
	check(lanes.bars[1].levels[3] < before[3] - 0.2, "the bar's curve follows its ease")


func _size():
	await click(_at(4, 6))
	var graph: Control = timeline.curves.graphs["particles/spark_burst/size_curve"]
	var start := point(graph, graph.place_of(0))
	var end := point(graph, graph.place_of(1))
	await drag(end, Vector2(end.x - 30, start.y))
	dock.document.save()
	check('"size_curve": [1, 1]' in saved(), "a preset's curve is written: " + saved())


func _picker():
	var picker: PopupPanel = timeline.picker
	await press(timeline, "Add")
	await frames(25)
	await screenshot("picker")
	await type("shatter")
	await frames(3)
	var tile: Button = picker.tiles.get_child(0)
	check(tile.sample.name == "shatter" and tile.visible, "the search finds it")
	var seen := {}
	for shot in 100:
		if seen.size() <= 2:
			seen[hash((await picture(tile.thumbnail)).get_data())] = true
	check(seen.size() > 2, "its thumbnail moves")
	picker.search.clear()
	await click(point(picker.groups, picker.groups.get_tab_rect(2).get_center()))
	picker.tiles.get_parent().scroll_vertical = 354
	await frames(22)
	await screenshot("presets")
	await click(point(picker.groups, picker.groups.get_tab_rect(3).get_center()))
	await frames(14)
	await screenshot("cues")
	tile = picker.tiles.get_child(1)
	check(await loudest(click.bind(point(tile))) > 0.05, "a click on a cue plays it")
	var cue: String = tile.sample.name
	await double_click(point(tile))
	var added := '"hit_heavy" },\n        { "type": "play_sound", "cue": "%s" }' % cue
	_check_saved('"hit_heavy" }', added)
	await frames(3)
	check(not picker.visible and lanes.selected == 6, "the new effect is selected")
	check(lanes.get_parent().get_parent().get_global_rect().has_point(_at(6, 1)), "and in sight")


func _zoom():
	var width: float = timeline.ruler.frame_width()
	var under := _at(2, 12)
	for turn in 3:
		await click(under, MOUSE_BUTTON_WHEEL_UP, "ctrl")
	check(timeline.ruler.frame_width() > 1.5 * width, "Ctrl and the wheel zoom")
	check(_at(2, 12).distance_to(under) < 1.0, "about the pointer")
	await drag(_at(2, 12), _at(2, 14))
	_check_saved("0.9]] }", '0.9]] }, "delay_s": 0.033')
