extends OomphEffect
## Rocks its target, in 2D or in 3D.


func _update(progress: float) -> void:
	_turn(params.turn * strength * sin(progress * 4.0 * TAU) * (1.0 - progress))


func _stop() -> void:
	if target:
		_turn(0.0)


func _turn(angle: float) -> void:
	target.set_indexed("rotation:z" if target is Node3D else "rotation", angle)
