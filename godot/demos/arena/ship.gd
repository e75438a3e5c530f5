extends "actor.gd"
## The player. A person or the pilot sets what it wants to do.

signal shot(from: Vector2, heading: Vector2)
signal died

const Run := preload("run.gd")
const HEARTS := 5
const SPEED := 175.0
const DASH_SPEED := 560.0
const DASH_S := 0.16
const DASH_REST_S := 0.6
const RELOAD_S := 0.13
const SAFE_S := 1.0

var hearts := HEARTS
var steer := Vector2.ZERO
var aim := Vector2.RIGHT
var is_firing := false

var _reload_s := 0.0
var _since_dash_s := DASH_REST_S
var _safe_s := 0.0


func _init() -> void:
	super("ship", 9.0)


func act(delta: float) -> void:
	_reload_s -= delta
	_safe_s -= delta
	_since_dash_s += delta
	if _since_dash_s > DASH_S:
		velocity = velocity.move_toward(steer * SPEED, 2200.0 * delta)
	sprite.rotation = aim.angle()
	move(delta)
	stay_inside()
	if is_firing and _reload_s <= 0.0:
		_shoot()


func dash() -> void:
	if _since_dash_s >= DASH_REST_S and hearts > 0:
		var heading := steer.normalized() if steer else aim
		_since_dash_s = 0.0
		_safe_s = maxf(_safe_s, DASH_S + 0.1)
		velocity = heading * DASH_SPEED
		Oomph.fire("player_dashed", self, {"direction": heading})


func hurt(from: Vector2) -> void:
	if _safe_s > 0.0 or hearts == 0:
		return
	hearts -= 1
	_safe_s = SAFE_S
	if hearts > 0:
		Oomph.fire("player_hit", self, {"direction": from.direction_to(position)})
	else:
		Oomph.fire("player_died", self)
		hide()
		died.emit()


func _shoot() -> void:
	_reload_s = RELOAD_S
	var muzzle := position + aim * 16.0
	for gun in Run.guns():
		var side := gun - (Run.guns() - 1) / 2.0
		shot.emit(muzzle + aim.orthogonal() * side * 8.0, aim.rotated(-side * 0.07))
	Oomph.fire("weapon_fired", self, {"direction": aim, "muzzle": muzzle})
