extends Node
## Flies the ship from the keyboard and mouse, or from a gamepad.

const Ship := preload("ship.gd")
const DEAD_ZONE := 0.25

var _ship: Ship
var _uses_mouse := true


func _init(ship: Ship) -> void:
	_ship = ship


static func is_press(event: InputEvent, key: Key, button: JoyButton) -> bool:
	if not event.is_pressed() or event.is_echo():
		return false
	if event is InputEventKey:
		return event.physical_keycode == key
	return event is InputEventJoypadButton and event.button_index == button


func _process(_delta: float) -> void:
	var keys := Vector2(_axis(KEY_A, KEY_D), _axis(KEY_W, KEY_S))
	_ship.motor.move_input = keys + _stick(JOY_AXIS_LEFT_X, JOY_AXIS_LEFT_Y)
	var arrows := Vector2(_axis(KEY_LEFT, KEY_RIGHT), _axis(KEY_UP, KEY_DOWN))
	var aim := arrows + _stick(JOY_AXIS_RIGHT_X, JOY_AXIS_RIGHT_Y)
	_ship.is_firing = aim != Vector2.ZERO or Input.is_mouse_button_pressed(MOUSE_BUTTON_LEFT)
	if aim:
		_uses_mouse = false
	elif _uses_mouse:
		aim = _ship.get_global_mouse_position() - _ship.position
	if aim:
		_ship.aim = aim.normalized()


func _unhandled_input(event: InputEvent) -> void:
	_uses_mouse = _uses_mouse or event is InputEventMouse
	if is_press(event, KEY_SPACE, JOY_BUTTON_LEFT_SHOULDER):
		_ship.motor.press_roll()


func _axis(less: Key, more: Key) -> float:
	return float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))


func _stick(across: JoyAxis, down: JoyAxis) -> Vector2:
	var tilt := Vector2(Input.get_joy_axis(0, across), Input.get_joy_axis(0, down))
	return tilt if tilt.length() > DEAD_ZONE else Vector2.ZERO
