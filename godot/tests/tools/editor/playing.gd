@tool
extends "editor_test.gd"
## Playing and scrubbing in the editor's own views, by their pixels and by what is heard.

const SCENE := "res://addons/test/scene.tscn"
const SCENE_3D := "res://addons/test/scene_3d.tscn"
const ALL := """{ "extends": ["shooter", "rpg", "ui"], "rules": [
  { "id": "flash", "trigger": "a",
    "effect": { "type": "hit_flash", "duration_s": 0.1, "delay_s": 0.1 } },
  { "id": "shake", "trigger": "c",
    "effect": { "type": "camera_shake", "trauma": 1, "duration_s": 1 } },
  { "id": "cover", "trigger": "d",
    "effect": { "type": "flash_overlay", "color": "lime", "alpha": 0.9, "duration_s": 1 } },
  { "id": "grey", "trigger": "e",
    "effect": { "type": "screen_effect", "kind": "desaturation", "strength": 1, "hold": true } },
  { "id": "pause", "trigger": "f",
    "effect": { "type": "hit_pause", "frames": 600 } },
  { "id": "sound", "trigger": "g",
    "effect": [{ "type": "play_sound", "cue": "explosion" }, { "type": "audio_duck" }] },
  { "id": "file", "trigger": "h",
    "effect": { "type": "play_sound", "cue": "mine" } },
  { "id": "text", "trigger": "i",
    "effect": { "type": "reveal", "duration_s": 1 } }
], "sounds": { "mine": "tone.wav" } }
"""

var timeline: Control
var transport: Node
var view: Viewport


func run():
	timeline = dock.timeline
	transport = timeline.transport
	view = EditorInterface.get_editor_viewport_2d()
	_write_tone()
	await write_rules(ALL)
	dock.plugin.make_bottom_panel_item_visible(timeline)
	EditorInterface.set_main_screen_editor("2D")
	await _select("Enemy")
	await press(timeline, "Stop")
	for part in [_scrub, _camera, _screen, _pause, _loop, _sound, _death, _text, _scene, _in_3d]:
		await part.call()
		await press(timeline, "Stop")
	EditorInterface.open_scene_from_path(SCENE)


func _write_tone():
	var tone := AudioStreamWAV.new()
	tone.data = PackedByteArray(range(22050).map(func(at): return 60 if at % 100 < 50 else 196))
	tone.save_to_wav("res://tone.wav")


func _select(path: String):
	EditorInterface.get_selection().clear()
	EditorInterface.get_selection().add_node(EditorInterface.get_edited_scene_root().get_node(path))
	await frames(2)


func _choose(id: String):
	dock.document.choose("rules/" + id)
	await frames(2)


func _at_frame(frame: int) -> Image:
	await click(point(timeline.ruler, Vector2(timeline.ruler.x_of(frame), 8)))
	check(transport.frame == frame, "a click goes to frame %d, not %d" % [frame, transport.frame])
	return await picture(view)


func _pixel(image: Image, at := Vector2(200, 160)) -> Color:
	return image.get_pixelv(view.global_canvas_transform * at)


func _differences(a: Image, b: Image) -> int:
	var count := 0
	for y in range(0, a.get_height(), 2):
		for x in range(0, a.get_width(), 2):
			count += int(absf(a.get_pixel(x, y).get_luminance() - b.get_pixel(x, y).get_luminance()) > 0.03)
	return count


func _scrub():
	await _choose("flash")
	var rest := await picture(view)
	check(_pixel(await _at_frame(7)).g > 0.8, "the sprite flashes on its frame")
	check(_pixel(await _at_frame(3)).g < 0.3, "and not when scrubbed back before it")
	await _at_frame(7)
	await press(timeline.heads.get_child(0), "M")
	check(_pixel(await picture(view)).g < 0.3, "a muted flash goes at once")
	await press(timeline.heads.get_child(0), "M")
	dock.sheet.set("1 hit_flash/color", Color.BLUE)
	await frames(2)
	var changed := _pixel(await picture(view))
	check(changed.b > 0.8 and changed.r < 0.3 and transport.frame == 7, "a change shows at once")
	await key(KEY_ESCAPE)
	check(_differences(rest, await picture(view)) == 0, "stopping leaves the view as it was")
	await key(KEY_Z, "ctrl")
	transport.stop()
	var shown := []
	transport.moved.connect(func(): shown.append(transport.frame))
	history().redo()
	await frames(2)
	check(0 in shown, "a change while it is stopped plays it")
	await key(KEY_Z, "ctrl")


func _camera():
	var rest := await picture(view)
	await _choose("shake")
	var shaken := await _at_frame(9)
	check(_differences(rest, shaken) > 50, "the view shakes")
	await _at_frame(30)
	check(_differences(shaken, await _at_frame(9)) == 0, "a frame is the same each time")


func _screen():
	await _choose("cover")
	var image := await _at_frame(1)
	for corner in [Vector2i(1, 1), image.get_size() - Vector2i(2, 2)]:
		check(image.get_pixelv(corner).g > 0.6, "a flash covers the view at %s" % corner)
	var middle := point(view.get_parent())
	await click(middle, MOUSE_BUTTON_WHEEL_DOWN)
	await frames(2)
	image = await picture(view)
	check(image.get_pixelv(image.get_size() - Vector2i(2, 2)).g > 0.6, "also after a zoom")
	check(image.get_pixel(1, 1).g > 0.6, "from corner to corner")
	await click(middle, MOUSE_BUTTON_WHEEL_UP)
	var window := await picture(get_tree().root)
	check(window.get_pixelv(point(dock.outline)).g < 0.5, "but not the editor")
	await _choose("grey")
	check(_pixel(await _at_frame(60)).s < 0.05, "a screen effect reads the view")


func _pause():
	await _choose("pause")
	await press(timeline, "Play")
	await frames(2)
	check(get_process_delta_time() == 0.0, "the scene's own time stands in a hit-pause")
	await press(timeline, "Play")
	check(not transport.is_playing and Engine.time_scale == 1.0, "and only while it plays")


func _loop():
	await _choose("flash")
	await press(timeline, "Loop")
	await press(timeline, "Play")
	var laps := 0
	while laps < 2 and transport.is_playing:
		var last: int = transport.frame
		await frames(1)
		laps += int(transport.frame < last)
	check(laps == 2 and transport.is_playing, "it loops")
	await press(timeline, "Loop")
	await seconds(1.0)
	await frames(2)
	check(transport.frame < 0, "without the loop it ends")


func _sound():
	await _choose("sound")
	check(await loudest(press.bind(timeline, "Play")) > 0.1, "a cue is heard")
	check(AudioServer.get_bus_effect_count(0) == 0, "the project's buses are left alone")
	await press(timeline, "Stop")
	check(await loudest(_at_frame.bind(4)) > 0.05, "and as it is scrubbed")
	# A tween runs after every node, so the stall is over when the next click arrives.
	var stall := create_tween()
	stall.tween_method(OS.delay_msec, 150, 150, 60.0)
	await press(timeline, "Stop")
	check(await loudest(_at_frame.bind(4)) > 0.05, "also when frames are slow")
	stall.kill()
	check(not transport.voice.playing, "but only for a moment")
	await press(timeline.heads.get_child(0), "M")
	check(await loudest(press.bind(timeline, "Play")) == 0.0, "but not when muted")
	await _choose("file")
	check(await loudest(press.bind(timeline, "Play")) > 0.1, "a sound file is heard")
	check(timeline.lanes.bars[0].levels.size() in range(29, 33), "and drawn for its length")


func _death():
	await _choose("juice_enemy_killed")
	await click(point(timeline.heads.get_child(0).get_node("Title")))
	await _at_frame(12)
	await screenshot("kill")
	var image := await _at_frame(89)
	check(_pixel(image).s < 0.05, "a target that must be gone to shatter is taken to be")
	var on_floor := range(0, 400, 2).filter(func(x): return _pixel(image, Vector2(x, 256)).s > 0.3)
	check(on_floor.size() > 5, "its shards lie on the scene's floor")


func _text():
	await _select("Label")
	await _choose("text")
	var whole := await picture(view)
	check(_differences(whole, await _at_frame(10)) > 20, "text is revealed")
	check(transport.target.visible_characters == -1, "by a twin")
	await _select("Enemy")


func _scene():
	EditorInterface.save_scene()
	var start := FileAccess.get_file_as_string(SCENE)
	var rest := await picture(view)
	for subject in dock.bench.subjects():
		if subject.section in ["rules", "transitions"]:
			dock.document.choose(subject.key)
			transport.scrub(4)
	await _choose("juice_boss_killed")
	await _at_frame(40)
	await screenshot("boss")
	EditorInterface.save_scene()
	check(FileAccess.get_file_as_string(SCENE) == start, "a scene saved in mid-effect is the same")
	transport.stop()
	check(_differences(rest, await picture(view)) == 0, "no rule leaves anything in the view")
	await _at_frame(40)


func _in_3d():
	EditorInterface.open_scene_from_path(SCENE_3D)
	await frames(3)
	await _select("Crate")
	await _choose("flash")
	await _at_frame(2)
	view = EditorInterface.get_editor_viewport_3d()
	await frames(3)
	var rest := await picture(view)
	var middle := rest.get_size() / 2 + Vector2i(-20, 14)
	var flashed := await _at_frame(7)
	check(flashed.get_pixelv(middle).b > rest.get_pixelv(middle).b + 0.4, "a mesh flashes")
	await _choose("shake")
	check(_differences(rest, await _at_frame(9)) > 200, "the 3D view shakes")
	await _choose("cover")
	check((await _at_frame(1)).get_pixel(1, 1).g > 0.8, "and is covered")
	await _choose("juice_enemy_killed")
	await _at_frame(12)
	await screenshot("3d")
	transport.stop()
	check(_differences(rest, await picture(view)) == 0, "and is left as it was")
