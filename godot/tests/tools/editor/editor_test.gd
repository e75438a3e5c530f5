@tool
extends Node
## What the tests in the editor share: checks, a mouse and a keyboard, and screenshots.

const RULES := "res://juice.jsonc"

var checks := 0
var failures := 0
var dock: Node


func frames(count: int):
	for frame in count:
		await get_tree().process_frame


func seconds(length: float):
	await get_tree().create_timer(length, true, false, true).timeout


func check(holds: bool, what: String):
	checks += 1
	if not holds:
		failures += 1
		print("FAILED: " + what)


func saved() -> String:
	return FileAccess.get_file_as_string(RULES)


func write_rules(text: String):
	FileAccess.open(RULES, FileAccess.WRITE).store_string(text)
	dock.document.follow_files()
	await frames(3)


func history() -> UndoRedo:
	var all := EditorInterface.get_editor_undo_redo()
	return all.get_history_undo_redo(EditorUndoRedoManager.GLOBAL_HISTORY)


## A point of a control, in the editor's window. With none, its middle.
func point(control: Control, at := Vector2.INF) -> Vector2:
	at = at if at.is_finite() else control.size / 2
	var inside := control.get_global_transform_with_canvas() * at
	var window := control.get_window()
	return inside if window == get_tree().root else inside + Vector2(window.position)


func send(event: InputEventWithModifiers, held := ""):
	event.ctrl_pressed = held == "ctrl"
	event.shift_pressed = held == "shift"
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func move(to: Vector2, mask := 0, held := ""):
	var event := InputEventMouseMotion.new()
	event.position = to
	event.global_position = to
	event.button_mask = mask
	send(event, held)


func button(at: Vector2, is_down: bool, index := MOUSE_BUTTON_LEFT, held := "", twice := false):
	var event := InputEventMouseButton.new()
	event.position = at
	event.global_position = at
	event.button_index = index
	event.button_mask = 1 << (index - 1) if is_down and index <= MOUSE_BUTTON_MIDDLE else 0
	event.pressed = is_down
	event.double_click = twice
	send(event, held)


func click(at: Vector2, index := MOUSE_BUTTON_LEFT, held := "", twice := false):
	move(at)
	button(at, true, index, held, twice)
	button(at, false, index, held)
	await frames(2)


func double_click(at: Vector2):
	await click(at)
	await click(at, MOUSE_BUTTON_LEFT, "", true)


func press(under: Node, title: String):
	var found: Button = under.find_child(title, true, false)
	check(found.is_visible_in_tree(), title + " shows")
	await click(point(found))


func drag(from: Vector2, to: Vector2, held := ""):
	move(from)
	button(from, true, MOUSE_BUTTON_LEFT, held)
	for step in 3:
		move(from.lerp(to, (step + 1) / 3.0), MOUSE_BUTTON_MASK_LEFT, held)
		await frames(1)
	button(to, false, MOUSE_BUTTON_LEFT, held)
	await frames(1)


func key(code: Key, held := "", letter := ""):
	for is_down in [true, false]:
		var event := InputEventKey.new()
		event.keycode = code
		event.pressed = is_down
		event.unicode = letter.unicode_at(0) if letter else 0
		send(event, held)
	await frames(1)


func type(text: String):
	for letter in text:
		await key(OS.find_keycode_from_string(letter), "", letter)


## The highest sample that reaches the speakers in the half second after an action.
func loudest(action: Callable) -> float:
	var capture := AudioEffectCapture.new()
	capture.buffer_length = 4.0
	AudioServer.add_bus_effect(0, capture)
	await action.call()
	await seconds(0.5)
	var most := 0.0
	for sample in capture.get_buffer(capture.get_frames_available()):
		most = maxf(most, absf(sample.x))
	AudioServer.remove_bus_effect(0, 0)
	return most


func picture(of: Viewport) -> Image:
	dock.queue_redraw()
	await RenderingServer.frame_post_draw
	return of.get_texture().get_image()


func screenshot(title: String):
	var image := await picture(get_tree().root)
	image.save_png(OS.get_cmdline_user_args()[0].path_join(title + ".png"))
