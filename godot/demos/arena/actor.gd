extends Node2D
## Anything round that moves: a foe, a shot or a pickup.

const BOUNDS := Rect2(-340, -184, 680, 368)

var kind: String
var radius: float
var velocity := Vector2.ZERO
## What a knockback has left to give.
var push := Vector2.ZERO
var age := 0.0
var sprite := Sprite2D.new()


func _init(art: String, size: float) -> void:
	kind = art
	radius = size
	sprite.texture = load("res://demos/arena/art/%s.svg" % art)
	sprite.scale = Vector2(0.5, 0.5)
	add_child(sprite)


func move(delta: float) -> void:
	age += delta
	position += (velocity + push) * delta
	push *= exp(-10.0 * delta)


func stay_inside() -> void:
	var room := BOUNDS.grow(-radius)
	position = position.clamp(room.position, room.end)


func touches(point: Vector2, reach: float) -> bool:
	return position.distance_to(point) < radius + reach
