extends Node2D
## The floor and its wall.

const BOUNDS := preload("actor.gd").BOUNDS
const NIGHT := Color("0d1020")
const TILE := Vector2(40, 46)

var _accent: Color


func _init(accent: Color) -> void:
	_accent = accent
	z_index = -10


func _draw() -> void:
	draw_rect(BOUNDS.grow(400.0), NIGHT)
	draw_rect(BOUNDS, NIGHT.lerp(_accent, 0.09))
	var tiles := Vector2i(BOUNDS.size / TILE)
	for x in tiles.x:
		for y in tiles.y:
			var tile := Rect2(BOUNDS.position + Vector2(x, y) * TILE, TILE).grow(-1.0)
			var glow := 0.2 - tile.get_center().length() / 5000.0 + 0.015 * ((x + y) % 2)
			draw_rect(tile, NIGHT.lerp(_accent, glow))
	draw_arc(Vector2.ZERO, 120.0, 0.0, TAU, 64, Color(_accent, 0.1), 6.0, true)
	draw_arc(Vector2.ZERO, 40.0, 0.0, TAU, 32, Color(_accent, 0.1), 3.0, true)
	draw_rect(BOUNDS.grow(5.0), Color(_accent, 0.2), false, 10.0)
	draw_rect(BOUNDS.grow(1.0), _accent, false, 2.0)
