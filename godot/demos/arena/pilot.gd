extends Node
## Flies the ship for `--autoplay`: it circles, shies from danger and shoots what is nearest.

const Field := preload("field.gd")

var _field: Field
var _lap := 0.0


func _init(field: Field) -> void:
	_field = field


func _process(delta: float) -> void:
	var ship := _field.ship
	_lap += delta * 0.8
	var steer := (Vector2.from_angle(_lap) * Vector2(130, 70) - ship.position) / 90.0
	var is_cornered := false
	var threats := _field.orbs.duplicate()
	threats.append_array(_field.foes)
	for threat: Field.Actor in threats:
		var gap := ship.position.distance_to(threat.position) - threat.radius
		steer += threat.position.direction_to(ship.position) * maxf(0.0, 3.0 - gap / 22.0)
		is_cornered = is_cornered or gap < 20.0
	ship.motor.move_input = steer
	if is_cornered:
		ship.motor.press_roll()
	_aim(delta)


func _aim(delta: float) -> void:
	var ship := _field.ship
	var nearest := Vector2.INF
	for foe in _field.foes:
		var to_foe := foe.position - ship.position
		if foe.age > foe.ARRIVAL_S and to_foe.length() < nearest.length():
			nearest = to_foe
	ship.is_firing = nearest.is_finite()
	if ship.is_firing:
		ship.aim = Vector2.from_angle(rotate_toward(ship.aim.angle(), nearest.angle(), 14.0 * delta))
