@tool
extends RefCounted
## The payload with which a rule is tried. A number keeps its value from one rule to the next.

var inputs: Array = []
var numbers: Dictionary = {}


## The inputs that a slider can set.
func adjustable() -> Array:
	return inputs.filter(func(input: Dictionary) -> bool: return input.range != null)


func number(input: Dictionary) -> float:
	return numbers.get(input.key, input.value)


func build(target: Node) -> Dictionary:
	var payload := {}
	for input: Dictionary in inputs:
		if input.range != null:
			payload[input.key] = number(input)
		elif input.value is Array:
			payload[input.key] = Vector2.RIGHT
			if target is Node3D:
				payload[input.key] = Vector3.RIGHT
		else:
			payload[input.key] = target if input.value == null else input.value
	return payload
