extends Node2D
## A dot for each recent tick in the air. A jump that an aid rescued is gold.

const Art := preload("art.gd")
const Hero := preload("hero.gd")

const MOST_DOTS := 120

var _hero: Hero
var _dots: Array[Vector2] = []
var _colors: Array[Color] = []
var _color := Art.PAPER
var _pressed_on_tick := 0


func _init(hero: Hero) -> void:
	_hero = hero
	hero.motor.jump_pressed.connect(func() -> void: _pressed_on_tick = Engine.get_physics_frames())
	hero.motor.jumped.connect(_on_jumped)
	hero.motor.landed.connect(func(_speed: float) -> void: _color = Art.PAPER)


func _physics_process(_delta: float) -> void:
	if _hero.is_on_floor():
		return
	if _dots.size() == MOST_DOTS:
		_dots.pop_front()
		_colors.pop_front()
	_dots.append(_hero.position)
	_colors.append(_color)
	queue_redraw()


func _draw() -> void:
	for index in _dots.size():
		var freshness := 1.0 - float(_dots.size() - index) / MOST_DOTS
		draw_circle(_dots[index], 1.5, Color(_colors[index], 0.8 * freshness), true, -1.0, true)


func _on_jumped(kind: StringName) -> void:
	if kind == &"coyote" or _pressed_on_tick < Engine.get_physics_frames():
		_color = Art.GOLD
		Oomph.fire("rescued", _hero, {"aid": "coyote time" if kind == &"coyote" else "buffered"})
