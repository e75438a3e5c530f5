extends Node
## Plays the demo with the mouse, the keys and a pad. It keeps to the clock, so that a run with the
## juice off shows the same moments.

signal finished

const Launch = preload("../common/launch.gd")

var quits := true
var _pointer := Vector2(420, 320)


func _ready() -> void:
	name = "Pilot"
	await _wait(30)
	await _click(await _shown("Continue"))
	await _click(await _shown("ShowOptions"))
	await _shown("Volume")
	for step in 4:
		await _tap_key(KEY_LEFT if step < 2 else KEY_RIGHT)
	await _click(await _shown("Back"))
	await _shown("Play")
	await _tap_pad(JOY_BUTTON_DPAD_UP)
	await _tap_pad(JOY_BUTTON_DPAD_UP)
	await _tap_key(KEY_ENTER)
	await _wait(100)
	await _shown("Pile")
	while not _find("Reward").visible:
		await _take_turn()
	await _wait(150)
	await _click(await _shown("Leave"))
	await _wait(90)
	finished.emit()
	if quits:
		Launch.quit(self)


func _take_turn() -> void:
	var cards := _find("Hand").get_children()
	var playable := cards.filter(func(card: Button) -> bool: return not card.disabled)
	if playable.is_empty():
		await _click(await _shown("Draw"))
		return
	await _move(playable[0].get_global_rect().get_center() + Vector2(20, -25), 0)
	await _wait(8)
	_press(true)
	await _move(_find("Pile").get_global_rect().get_center(), MOUSE_BUTTON_MASK_LEFT)
	_press(false)
	await _wait(16)


func _find(unique_name: String) -> Control:
	var scene := get_tree().current_scene
	return scene.get_node_or_null("%" + unique_name) if scene else null


## Edited rules may make a menu or a transition slower than the clock allows for.
func _shown(unique_name: String) -> Control:
	while not (_find(unique_name) and _find(unique_name).is_visible_in_tree()):
		await _wait(1)
	return _find(unique_name)


## Ticks come at the same rate on any screen, as frames do not.
func _wait(ticks: int) -> void:
	for tick in ticks:
		await get_tree().physics_frame


func _send(event: InputEventMouse) -> void:
	event.position = get_viewport().get_final_transform() * _pointer
	Input.parse_input_event(event)


func _move(to: Vector2, buttons: int) -> void:
	var step := (to - _pointer) / 14.0
	for frame in 14:
		_pointer += step
		var motion := InputEventMouseMotion.new()
		motion.relative = get_viewport().get_final_transform().basis_xform(step)
		motion.button_mask = buttons
		_send(motion)
		await _wait(1)


func _press(is_down: bool) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = MOUSE_BUTTON_LEFT
	event.pressed = is_down
	_send(event)


func _click(control: Control) -> void:
	await _move(control.get_global_rect().get_center(), 0)
	await _wait(10)
	_press(true)
	await _wait(6)
	_press(false)
	await _wait(30)


func _tap(event: InputEvent) -> void:
	for is_down: bool in [true, false]:
		var copy := event.duplicate()
		copy.set("pressed", is_down)
		Input.parse_input_event(copy)
		await _wait(6)


func _tap_key(key: Key) -> void:
	var event := InputEventKey.new()
	event.keycode = key
	await _tap(event)


func _tap_pad(button: JoyButton) -> void:
	var event := InputEventJoypadButton.new()
	event.button_index = button
	await _tap(event)
