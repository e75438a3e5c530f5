extends OomphTest
## Drives the tuning panel as a user does: with its key, and with the mouse.

const RULES := """// Kept.
{
  "extends": "impact",
  "rules": [
    { "id": "hit", "trigger": "hit", "effect": [
      { "type": "camera_shake", "trauma": 0.30, "duration_s": 0.5 }, // so is this
      { "type": "hit_flash", "duration_s": 0.5 }
    ] },
    { "id": "slow", "trigger": "slow", "cooldown_s": 0.05,
      "effect": { "type": "time_scale", "scale": 0.5 } },
    { "id": "far", "trigger": "far", "range": 10, "effect": { "type": "camera_shake" } },
    { "id": "zap", "trigger": "zap", "effect": { "type": "flash_overlay", "alpha": 0.8 } },
    { "id": "glow", "trigger": "glow", "effect": { "type": "tint", "hold": true } }
  ]
}
"""

var panel: Node
var launcher: Node
var _window_size: Vector2i


func open(text := RULES) -> void:
	_window_size = get_window().size
	if DisplayServer.get_name() == "headless":
		get_window().size = Vector2i(1280, 720)
	add(Camera2D.new(), {"position": Vector2(320, 180)})
	rules(text)
	launcher = get_tree().root.find_child("Tuning", true, false)
	await press(KEY_F4)
	panel = launcher.panel


func _exit_tree():
	if panel:
		panel.set_open(false)
		launcher.bench.revert()
		for channel in launcher.bench.catalog().channels:
			launcher.bench.mute(channel, false)
		panel.queue_free()
		launcher.panel = null
		get_window().size = _window_size


func press(key: Key) -> void:
	for pressed in [true, false]:
		var event := InputEventKey.new()
		event.keycode = key
		event.pressed = pressed
		get_viewport().push_input(event)
	await frames(2)


func button(title: String) -> Button:
	return panel.find_child(title, true, false)


func mouse(event: InputEventMouse, control: Control, at: Vector2) -> void:
	event.position = control.get_global_transform_with_canvas() * at
	event.global_position = event.position
	control.get_viewport().push_input(event, true)


func set_button(control: Control, at: Vector2, pressed: bool, which := MOUSE_BUTTON_LEFT) -> void:
	var event := InputEventMouseButton.new()
	event.button_index = which
	event.pressed = pressed
	mouse(event, control, at)


func click(control: Control, which := MOUSE_BUTTON_LEFT, at := Vector2.INF) -> void:
	at = at if at.is_finite() else control.size / 2
	mouse(InputEventMouseMotion.new(), control, at)
	set_button(control, at, true, which)
	set_button(control, at, false, which)
	await frames(1)


func choose(key: String) -> void:
	panel.tuner.choose(key)
	await frames(2)


func drag(path: String, to: float) -> void:
	await drag_slider(panel.tuner.rows.controls[path], to)


func drag_slider(slider: Control, to: float) -> void:
	var start := Vector2(slider.x_of(slider.value if slider.value else 0.0), 10)
	var end := Vector2(slider.x_of(to), 10)
	set_button(slider, start, true)
	var motion := InputEventMouseMotion.new()
	motion.button_mask = MOUSE_BUTTON_MASK_LEFT
	motion.relative = slider.get_global_transform_with_canvas().basis_xform(end - start)
	mouse(motion, slider, end)
	set_button(slider, end, false)
	await frames(2)


## The trauma with which the signal `hit` starts.
func trauma_of_hit() -> float:
	Oomph.stop_all()
	Oomph.fire("hit", add(Sprite2D.new()))
	await frames(1)
	return trace().camera.trauma


func saved() -> String:
	return FileAccess.get_file_as_string(RULES_PATH)
