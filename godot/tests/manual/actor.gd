extends Node2D
## A character of the stage, whose origin is its middle. It falls, and slides to a stop.

signal landed

const GRAVITY := 1100.0

var velocity := Vector2.ZERO
var friction := 900.0
var _floor_y: float


func _ready():
	_floor_y = position.y


func _process(delta):
	var was_in_air := position.y < _floor_y
	velocity.y += GRAVITY * delta
	position += velocity * delta
	if position.y >= _floor_y:
		position.y = _floor_y
		velocity = Vector2(move_toward(velocity.x, 0.0, friction * delta), 0.0)
		if was_in_air:
			landed.emit()
