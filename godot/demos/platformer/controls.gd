extends RefCounted
## The demo's input actions, for keyboard and gamepad.

const KEYS: Dictionary[StringName, Array] = {
	&"left": [KEY_LEFT, KEY_A],
	&"right": [KEY_RIGHT, KEY_D],
	&"down": [KEY_DOWN, KEY_S],
	&"jump": [KEY_SPACE, KEY_UP, KEY_W, KEY_Z],
	&"attack": [KEY_X, KEY_J],
	&"dodge": [KEY_C, KEY_K],
}
const BUTTONS: Dictionary[StringName, JoyButton] = {
	&"left": JOY_BUTTON_DPAD_LEFT,
	&"right": JOY_BUTTON_DPAD_RIGHT,
	&"down": JOY_BUTTON_DPAD_DOWN,
	&"jump": JOY_BUTTON_A,
	&"attack": JOY_BUTTON_X,
	&"dodge": JOY_BUTTON_B,
}
## Each action's axis, the way that it is pushed, and its dead zone.
const STICKS: Dictionary[StringName, Array] = {
	&"left": [JOY_AXIS_LEFT_X, -1.0, 0.2],
	&"right": [JOY_AXIS_LEFT_X, 1.0, 0.2],
	&"down": [JOY_AXIS_LEFT_Y, 1.0, 0.8],
}
const ANY_PAD := -1


static func register() -> void:
	for action in KEYS:
		if InputMap.has_action(action):
			InputMap.erase_action(action)
		InputMap.add_action(action)
		for code: Key in KEYS[action]:
			var key := InputEventKey.new()
			key.physical_keycode = code
			InputMap.action_add_event(action, key)
		var button := InputEventJoypadButton.new()
		button.device = ANY_PAD
		button.button_index = BUTTONS[action]
		InputMap.action_add_event(action, button)
	for action in STICKS:
		var stick := InputEventJoypadMotion.new()
		stick.device = ANY_PAD
		stick.axis = STICKS[action][0]
		stick.axis_value = STICKS[action][1]
		InputMap.action_add_event(action, stick)
		InputMap.action_set_deadzone(action, STICKS[action][2])
