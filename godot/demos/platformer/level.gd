extends Node2D
## The course: one stretch for each thing that the motor and the camera do.

signal checkpoint_reached(place: Vector2)

const Art := preload("art.gd")
const Hero := preload("hero.gd")

const BOUNDS := Rect2(0, -760, 3900, 900)
const START := Vector2(140, 0)
const ARENA := Vector2(3520, -96)

## The surface of each island, from left to right.
const ISLANDS: Array[Array] = [
	[Vector2(-60, 0), Vector2(780, 0)],
	[Vector2(972, 0), Vector2(1560, 0), Vector2(1760, -96), Vector2(1920, -96)],
	[Vector2(2400, -96), Vector2(3960, -96)],
]
const BLOCKS: Array[Rect2] = [
	Rect2(-60, -760, 60, 760),
	Rect2(300, -32, 70, 32),
	Rect2(450, -84, 70, 84),
	Rect2(1130, -86, 80, 22),
	Rect2(1240, -86, 80, 22),
	Rect2(1350, -86, 80, 22),
	Rect2(3900, -760, 60, 664),
]
const PLANKS: Array[Rect2] = [
	Rect2(2560, -172, 110, 8), Rect2(2640, -248, 110, 8), Rect2(2560, -324, 110, 8)
]
const FERRY := Rect2(0, 0, 110, 14)
const SPIKES := Rect2(2920, -110, 84, 14)
const COINS: Array[Vector2] = [
	Vector2(335, -60),
	Vector2(485, -150),
	Vector2(830, -80),
	Vector2(880, -100),
	Vector2(930, -80),
	Vector2(1225, -105),
	Vector2(1335, -105),
	Vector2(2160, -190),
	Vector2(2695, -270),
	Vector2(2615, -346),
]
const FLAGS: Array[Vector2] = [Vector2(680, 0), Vector2(1830, -96), Vector2(2470, -96)]
const SIGNS: Dictionary[Vector2, String] = {
	Vector2(400, 0): "Tap to hop, hold to jump high.\nPress just before you land.",
	Vector2(670, 0): "Jump late: just after the edge.",
	Vector2(1280, 0): "Jump through a slot,\na little off its middle.",
	Vector2(1810, -96): "The ferry's speed\ngoes into your jump.",
	Vector2(2640, -96): "Down drops through a plank.\nThe camera waits for a landing.",
	Vector2(2960, -96): "Spikes knock you back.",
	Vector2(3420, -96): "Attack three times to chain. Dodge when he glows.",
}

var ferry := AnimatableBody2D.new()


func _ready() -> void:
	var ground := StaticBody2D.new()
	add_child(ground)
	for surface in ISLANDS:
		var outline := CollisionPolygon2D.new()
		outline.polygon = _outline(surface)
		ground.add_child(outline)
	for block in BLOCKS:
		ground.add_child(Art.box(block))
	for plank in PLANKS:
		var shape := Art.box(plank)
		shape.one_way_collision = true
		ground.add_child(shape)
	_add_ferry()
	_sensor(SPIKES.get_center(), SPIKES.size, _prick)
	for place in COINS:
		_sensor(place, Vector2(20, 20), _collect).add_child(Art.sprite(Art.COIN, Vector2(16, 16)))
	for place in FLAGS:
		var flag := Art.sprite(Art.FLAG, Vector2(30, 56))
		flag.position.x = 13.0
		_sensor(place, Vector2(24, 400), _raise).add_child(flag)


func _draw() -> void:
	for block in BLOCKS:
		draw_style_box(Art.rounded(Art.ROCK, 3), block)
		draw_style_box(Art.rounded(Art.GRASS, 3), Rect2(block.position, Vector2(block.size.x, 6)))
	for surface in ISLANDS:
		draw_colored_polygon(_outline(surface), Art.ROCK)
		_draw_stones(_outline(surface))
		draw_set_transform(Vector2(0, 3))
		draw_polyline(surface, Art.GRASS, 6.0, true)
		draw_set_transform(Vector2.ZERO)
	for plank in PLANKS:
		draw_style_box(Art.rounded(Art.WOOD, 4), plank)
	for left in range(int(SPIKES.position.x), int(SPIKES.end.x), 14):
		var foot := Vector2(left, SPIKES.end.y)
		draw_colored_polygon([foot, foot + Vector2(7, -18), foot + Vector2(14, 0)], Art.DANGER)
	for place in SIGNS:
		var corner := place + Vector2(-200, 36)
		var faint := Color(Art.PAPER, 0.7)
		draw_multiline_string(
			ThemeDB.fallback_font,
			corner,
			SIGNS[place],
			HORIZONTAL_ALIGNMENT_CENTER,
			400,
			14,
			-1,
			faint
		)


func _draw_stones(island: PackedVector2Array) -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = 5
	var stone := Art.rounded(Art.ROCK.lightened(0.045), 4)
	for left in range(int(island[0].x) + 10, int(island[-2].x) - 40, 36):
		var rect := Rect2(left, dice.randf_range(-80, 130), dice.randf_range(12, 30), 8)
		if Geometry2D.is_point_in_polygon(rect.position + Vector2(0, -16), island):
			draw_style_box(stone, rect)


func _outline(surface: Array) -> PackedVector2Array:
	var first: Vector2 = surface.front()
	var last: Vector2 = surface.back()
	var bottom := BOUNDS.end.y + 200.0
	return PackedVector2Array(surface + [Vector2(last.x, bottom), Vector2(first.x, bottom)])


func _add_ferry() -> void:
	ferry.position = Vector2(1940, -96)
	ferry.add_child(Art.box(FERRY))
	ferry.draw.connect(func() -> void: ferry.draw_style_box(Art.rounded(Art.WOOD, 6), FERRY))
	add_child(ferry)
	var trips := ferry.create_tween().set_loops().set_trans(Tween.TRANS_SINE)
	trips.set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	for shore: float in [2270.0, 1940.0]:
		trips.tween_property(ferry, "position:x", shore, 2.4)


## An area that calls `touched(hero, area)`.
func _sensor(place: Vector2, size: Vector2, touched: Callable) -> Area2D:
	var area := Area2D.new()
	area.position = place
	area.collision_mask = Hero.LAYER
	area.add_child(Art.box(Rect2(-size / 2.0, size)))
	area.body_entered.connect(touched.bind(area))
	add_child(area)
	return area


func _prick(hero: Hero, spikes: Area2D) -> void:
	hero.hurt(spikes)


func _collect(_hero: Hero, coin: Area2D) -> void:
	Oomph.fire("pickup", coin, {"score": 10})
	coin.queue_free()


func _raise(_hero: Hero, flag: Area2D) -> void:
	flag.set_deferred("monitoring", false)
	Oomph.fire("checkpoint", flag)
	checkpoint_reached.emit(flag.position)
