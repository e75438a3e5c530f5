extends CharacterBody2D
## The player. A person or the pilot sets what it wants to do.

signal shot(from: Vector2, heading: Vector2)
signal died

const Run := preload("run.gd")
const HEARTS := 5
const RELOAD_S := 0.13
const SAFE_S := 1.0

var hearts := HEARTS
var radius := 9.0
var aim := Vector2.RIGHT
var is_firing := false
var motor := OomphTopDown2D.new()
var sprite := Sprite2D.new()

var _reload_s := 0.0
var _safe_s := 0.0


func _init() -> void:
	sprite.texture = load("res://demos/arena/art/ship.svg")
	sprite.scale = Vector2(0.5, 0.5)
	add_child(sprite)
	var hull := CollisionShape2D.new()
	var circle := CircleShape2D.new()
	circle.radius = radius
	hull.shape = circle
	add_child(hull)
	motor.tuning = "ship"
	motor.read_actions = false
	motor.rolled.connect(_on_rolled)
	add_child(motor)
	# It alone moves in physics ticks.
	physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_ON
	sprite.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF


func act(delta: float) -> void:
	_reload_s -= delta
	_safe_s -= delta
	sprite.rotation = aim.angle()
	if is_firing and _reload_s <= 0.0:
		_shoot()


func hurt(from: Vector2) -> void:
	if _safe_s > 0.0 or motor.is_invulnerable() or hearts == 0:
		return
	hearts -= 1
	_safe_s = SAFE_S
	if hearts > 0:
		Oomph.fire("player_hit", self, {"direction": from.direction_to(position)})
	else:
		Oomph.fire("player_died", self)
		hide()
		motor.set_physics_process(false)
		died.emit()


func _on_rolled(direction: Vector2) -> void:
	Oomph.fire("player_dashed", self, {"direction": direction})


func _shoot() -> void:
	_reload_s = RELOAD_S
	var muzzle := position + aim * 16.0
	for gun in Run.guns():
		var side := gun - (Run.guns() - 1) / 2.0
		shot.emit(muzzle + aim.orthogonal() * side * 8.0, aim.rotated(-side * 0.07))
	Oomph.fire("weapon_fired", self, {"direction": aim, "muzzle": muzzle})
