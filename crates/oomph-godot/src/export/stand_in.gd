extends Node
## Stands in for Oomph on a platform with no library. The export adds every other member of the real
## one below, and a call to any `_instead_of_` method that is here.

var _last_handle := 0
var _parameters := {}
var _comfort := {"reduced_motion": 0.0}


class _Wait:
	signal ended(succeeded: bool)


## Ends at the next frame, so that an `await` does not miss it.
func _soon(succeeded: bool) -> Signal:
	var waiting := _Wait.new()
	_next_frame(func() -> void: waiting.ended.emit(succeeded))
	return waiting.ended


func _next_frame(task: Callable) -> void:
	Engine.get_main_loop().process_frame.connect(task, CONNECT_ONE_SHOT)


func _instead_of_fire(_arguments: Array) -> int:
	_last_handle += 1
	var handle := _last_handle
	_next_frame(func() -> void: emit_signal("finished", handle))
	return handle


func _instead_of_fire_at(arguments: Array) -> int:
	return _instead_of_fire(arguments)


func _instead_of_wait(arguments: Array) -> Signal:
	return _soon(arguments[0] != 0)


func _instead_of_transition(arguments: Array) -> Signal:
	var to: Variant = arguments[1]
	emit_signal.call_deferred("transition_covered", StringName(arguments[0]))
	if (to is String or to is StringName) and not to.is_empty():
		if not ResourceLoader.exists(to):
			push_error("Oomph: the transition cannot load the scene `%s`." % to)
			return _soon(false)
		to = load(to)
	if not is_instance_valid(to) or to is not PackedScene:
		return _soon(true)
	var waiting := _Wait.new()
	_change_scene.call_deferred(to, waiting)
	return waiting.ended


func _change_scene(to: PackedScene, waiting: _Wait) -> void:
	var succeeded := get_tree().change_scene_to_packed(to) == OK
	await get_tree().process_frame
	await get_tree().process_frame
	waiting.ended.emit(succeeded)


func _instead_of_load_rules(_arguments: Array) -> bool:
	_next_frame(func() -> void: emit_signal("rules_changed"))
	return true


func _instead_of_add_rules(arguments: Array) -> bool:
	return _instead_of_load_rules(arguments)


func _instead_of_get_game_time_scale(_arguments: Array) -> float:
	return Engine.time_scale


func _instead_of_set_game_time_scale(arguments: Array) -> void:
	if is_finite(arguments[0]):
		Engine.time_scale = maxf(arguments[0], 0.0)


func _instead_of_time_scale_of(_arguments: Array) -> float:
	return Engine.time_scale


func _instead_of_get_comfort(arguments: Array) -> float:
	return _comfort.get(arguments[0], 1.0)


func _instead_of_set_comfort(arguments: Array) -> void:
	var value := clampf(type_convert(arguments[1], TYPE_FLOAT), 0.0, 1.0)
	if value != _instead_of_get_comfort(arguments):
		_comfort[arguments[0]] = value
		emit_signal("comfort_changed", arguments[0], value)


func _instead_of_set_parameter(arguments: Array) -> void:
	if is_finite(arguments[1]):
		_parameters[_parameter_key(arguments[0], arguments[2])] = arguments[1]


func _instead_of_set_parameter_at(arguments: Array) -> void:
	_instead_of_set_parameter(arguments.slice(1))


func _instead_of_get_parameter(arguments: Array) -> float:
	var global: float = _parameters.get(_parameter_key(arguments[0], null), 0.0)
	return _parameters.get(_parameter_key(arguments[0], arguments[1]), global)


func _instead_of_clear_parameter(arguments: Array) -> void:
	_parameters.erase(_parameter_key(arguments[0], arguments[1]))


func _parameter_key(parameter: String, target: Variant) -> String:
	return "%s %d" % [parameter, target.get_instance_id() if is_instance_valid(target) else 0]
