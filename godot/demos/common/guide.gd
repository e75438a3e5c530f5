extends Node
## Plays a 3D demo for `--autoplay`, through the same input actions as a person.

const Walker := preload("walker.gd")

var _walker: Walker


func _init(walker: Walker) -> void:
	_walker = walker


## Goes to a point on the ground. It looks at `watched`, or else where it is going.
func go(to: Vector3, watched := Vector3.INF) -> void:
	while _level(to - _walker.position).length() > 0.3:
		var way := _level(to - _walker.position).normalized()
		var right := _walker.camera.global_basis.x
		_tilt("go_left", "go_right", way.dot(right))
		_tilt("go_forward", "go_back", way.dot(right.cross(Vector3.UP)))
		if watched.is_finite():
			aim(watched)
		else:
			_turn("look_left", "look_right", _yaw_to(way) * 1.5)
		await get_tree().physics_frame


func stop() -> void:
	for action in Walker.WAYS:
		Input.action_release(action)


## Tilts the stick towards a point, and returns the radians that are left.
func aim(at: Vector3) -> float:
	var ahead := -_walker.camera.global_basis.z
	var way := _walker.camera.global_position.direction_to(at)
	_turn("look_left", "look_right", _yaw_to(way) * 4.0)
	_turn("look_up", "look_down", (ahead.y - way.y) * 4.0)
	return ahead.angle_to(way)


func hold(action: StringName, seconds: float, after_s := 0.0) -> void:
	await pause(after_s)
	Input.action_press(action)
	await pause(seconds)
	Input.action_release(action)


func pause(seconds: float) -> void:
	for tick in roundi(seconds * Engine.physics_ticks_per_second):
		await get_tree().physics_frame


func _yaw_to(way: Vector3) -> float:
	return _level(way).signed_angle_to(_level(-_walker.camera.global_basis.z), Vector3.UP)


func _level(vector: Vector3) -> Vector3:
	return Vector3(vector.x, 0, vector.z)


func _turn(less: StringName, more: StringName, by: float) -> void:
	_tilt(less, more, signf(by) * lerpf(0.2, 1.0, minf(absf(by), 1.0)))


func _tilt(less: StringName, more: StringName, by: float) -> void:
	Input.action_release(less if by > 0.0 else more)
	Input.action_press(more if by > 0.0 else less, absf(by))
