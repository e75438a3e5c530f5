extends OomphEffect


func _update(progress: float) -> void:
	target.set_meta("wobble", params.amount * (1.0 - progress))
