extends Control
## The last seconds of input. With an OomphPlatformer2D, also its coyote and buffer windows.

const Look = preload("look.gd")
const SECONDS := 3.0
const MOST_LANES := 6
const COLORS: Dictionary[String, Color] = {
	"floor": Look.DIM, "coyote": Look.ACCENT, "buffer": Look.GOOD
}

## For each lane, the start and the end of each time that it was on.
var lanes: Dictionary[String, Array] = {}
var jumps: Array[float] = []
var _motor: Node
var _now := 0.0


func _ready() -> void:
	get_tree().node_added.connect(_notice)
	for motor in get_tree().root.find_children("*", "OomphPlatformer2D", true, false):
		_notice(motor)


func sample(time: float) -> void:
	var states := _motor_states() if _has_motor() else _action_states()
	for lane: String in lanes.keys():
		if lane not in states:
			lanes.erase(lane)
	for lane: String in states:
		var spans: Array = lanes.get_or_add(lane, [])
		if states[lane] and spans and spans[-1][1] == _now:
			spans[-1][1] = time
		elif states[lane]:
			spans.append([maxf(_now, time - 0.1), time])
		while spans and spans[0][1] < time - SECONDS:
			spans.pop_front()
	while jumps and jumps[0] < time - SECONDS:
		jumps.pop_front()
	_now = time
	queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Look.WELL)
	if lanes.is_empty():
		Look.write(self, "Input actions show here.", Rect2(8, 0, size.x - 8, 24), Look.DIM)
	var height := size.y / MOST_LANES
	var y := 0.0
	for lane in lanes:
		Look.write(self, lane, Rect2(5, y, 58, height), Look.DIM)
		draw_rect(Rect2(0, y + height - 1, size.x, 1), Look.BACK)
		for span: Array in lanes[lane]:
			var width := maxf(_x_of(span[1]) - _x_of(span[0]), 1.0)
			draw_rect(Rect2(_x_of(span[0]), y + 3, width, height - 7), COLORS.get(lane, Look.BLUE))
		y += height
	for time in jumps:
		draw_line(Vector2(_x_of(time), 0), Vector2(_x_of(time), size.y), Look.TEXT)


func _x_of(time: float) -> float:
	return lerpf(size.x, 64.0, minf((_now - time) / SECONDS, 1.0))


func _has_motor() -> bool:
	return is_instance_valid(_motor) and _motor.get_parent() is CharacterBody2D


func _notice(node: Node) -> void:
	if node.is_class("OomphPlatformer2D") and not _has_motor():
		_motor = node
		lanes.clear()
		node.connect("jumped", _mark_jump.unbind(1))


func _mark_jump() -> void:
	if is_visible_in_tree():
		jumps.append(_now)


func _is_down(action: StringName) -> bool:
	return (
		InputMap.has_action(action)
		and (Input.is_action_pressed(action) or Input.is_action_just_pressed(action))
	)


func _motor_states() -> Dictionary:
	var on_floor: bool = _motor.get_parent().is_on_floor()
	return {
		"left": _is_down(_motor.left_action),
		"right": _is_down(_motor.right_action),
		"jump": _motor.is_jump_held() or _is_down(_motor.jump_action),
		"floor": on_floor,
		"coyote": not on_floor and _motor.get_coyote_left() > 0.0,
		"buffer": _motor.get_buffer_left() > 0.0,
	}


func _action_states() -> Dictionary:
	var states := {}
	for lane in lanes:
		if lanes[lane]:
			states[lane] = _is_down(lane)
	for action in InputMap.get_actions():
		# Each arrow key is also a dozen of Godot's actions for editing text.
		var is_built_in := action.begins_with("ui_") and action.count("_") > 1
		if states.size() < MOST_LANES and not is_built_in and _is_down(action):
			states[String(action)] = true
	return states
