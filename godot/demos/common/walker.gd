extends CharacterBody3D
## The player of the 3D demos: a capsule, a motor and a camera, with their input actions.

## Each action's key, and its stick's axis and side.
const WAYS: Dictionary[StringName, Array] = {
	&"go_left": [KEY_A, JOY_AXIS_LEFT_X, -1.0],
	&"go_right": [KEY_D, JOY_AXIS_LEFT_X, 1.0],
	&"go_forward": [KEY_W, JOY_AXIS_LEFT_Y, -1.0],
	&"go_back": [KEY_S, JOY_AXIS_LEFT_Y, 1.0],
	&"look_left": [KEY_LEFT, JOY_AXIS_RIGHT_X, -1.0],
	&"look_right": [KEY_RIGHT, JOY_AXIS_RIGHT_X, 1.0],
	&"look_up": [KEY_UP, JOY_AXIS_RIGHT_Y, -1.0],
	&"look_down": [KEY_DOWN, JOY_AXIS_RIGHT_Y, 1.0],
	&"leap": [KEY_SPACE, JOY_AXIS_TRIGGER_LEFT, 1.0],
	&"act": [KEY_SHIFT, JOY_AXIS_TRIGGER_RIGHT, 1.0],
}
const ANY_PAD := -1

var motor := OomphPlatformer3D.new()
var camera := OomphCamera3D.new()


## Its origin is at its feet.
func _init(height: float) -> void:
	for action in WAYS:
		_register(action)
	var shape := CollisionShape3D.new()
	var capsule := CapsuleShape3D.new()
	capsule.height = height
	capsule.radius = 0.35
	shape.shape = capsule
	shape.position.y = height / 2.0
	add_child(shape)
	for way: String in ["left", "right", "forward", "back"]:
		motor.set(way + "_action", "go_" + way)
	motor.jump_action = &"leap"
	add_child(motor)
	for way: String in ["left", "right", "up", "down"]:
		camera.set("look_%s_action" % way, "look_" + way)
	camera.capture_mouse = true
	camera.fov = 62.0
	add_child(camera)


func _register(action: StringName) -> void:
	if InputMap.has_action(action):
		return
	InputMap.add_action(action)
	var key := InputEventKey.new()
	key.physical_keycode = WAYS[action][0]
	InputMap.action_add_event(action, key)
	var stick := InputEventJoypadMotion.new()
	stick.device = ANY_PAD
	stick.axis = WAYS[action][1]
	stick.axis_value = WAYS[action][2]
	InputMap.action_add_event(action, stick)
