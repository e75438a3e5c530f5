extends "foe.gd"
## It fires rings and fans in turn. At half health it fires faster, and calls for help.

signal called_for_help(kind: String)

var _attacks := 0


func _init() -> void:
	super("boss")
	sprite.rotation = PI / 2.0


func is_enraged() -> bool:
	return health * 2 <= stats.health


func hurt(at: Vector2, heading: Vector2) -> void:
	var was_enraged := is_enraged()
	super(at, heading)
	if is_enraged() and not was_enraged:
		Oomph.fire("boss_enraged", self)


## It stays for its last moments, which the level times.
func _die(_payload: Dictionary) -> void:
	died.emit()


func _attack(heading: Vector2) -> float:
	_attacks += 1
	if _attacks % 2 == 0:
		_fan(heading, 5, 0.24)
	else:
		_fan(heading, 16, TAU / 16.0)
		if is_enraged():
			called_for_help.emit("drone")
			called_for_help.emit("dart")
	return 0.9 if is_enraged() else 1.4
