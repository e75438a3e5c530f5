extends "actor.gd"
## A drone chases, a dart winds up and charges, and a hulk plods and shoots.

signal shot(from: Vector2, heading: Vector2)
signal died

const KINDS: Dictionary[String, Dictionary] = {
	"drone": {"radius": 12.0, "health": 2, "speed": 78.0, "score": 10, "gems": 1},
	"dart": {"radius": 12.0, "health": 3, "speed": 60.0, "score": 25, "gems": 1},
	"hulk": {"radius": 20.0, "health": 12, "speed": 38.0, "score": 100, "gems": 4},
	"boss": {"radius": 38.0, "health": 260, "speed": 34.0, "score": 2000, "gems": 0},
}
## A new foe is harmless for this long.
const ARRIVAL_S := 0.5
const WIND_UP_S := 0.45
const CHARGE_S := 0.55

var stats: Dictionary
var health: int

var _until_attack_s := 1.6
var _since_attack_s := INF


func _init(art: String) -> void:
	stats = KINDS[art]
	health = stats.health
	super(art, stats.radius)


func act(delta: float, prey: Vector2) -> void:
	var heading := position.direction_to(prey)
	_since_attack_s += delta
	if kind != "dart" or _since_attack_s > CHARGE_S:
		var is_waiting := age < ARRIVAL_S or _until_attack_s < WIND_UP_S
		var speed: float = 0.0 if is_waiting else stats.speed
		velocity = velocity.move_toward(heading * speed, 900.0 * delta)
		sprite.rotation = heading.angle()
	move(delta)
	stay_inside()
	if kind != "drone":
		_count_down(delta, heading)


func hurt(at: Vector2, heading: Vector2) -> void:
	health -= 1
	var payload := {"direction": heading, "kind": kind, "damage": 1}
	if health > 0:
		Oomph.fire("enemy_hit", self, payload.merged({"position": at}))
	else:
		_die(payload)


func _die(payload: Dictionary) -> void:
	Oomph.fire("enemy_killed", self, payload.merged({"score": stats.score}))
	died.emit()
	queue_free()


func _count_down(delta: float, heading: Vector2) -> void:
	if _until_attack_s >= WIND_UP_S and _until_attack_s - delta < WIND_UP_S:
		Oomph.fire("enemy_wound_up", self)
	_until_attack_s -= delta
	if _until_attack_s <= 0.0:
		_since_attack_s = 0.0
		_until_attack_s = _attack(heading)


## Returns the time until the next attack.
func _attack(heading: Vector2) -> float:
	if kind == "dart":
		velocity = heading * 360.0
		Oomph.fire("enemy_charged", self, {"direction": heading})
	else:
		_fan(heading, 3, 0.28)
	return 1.9


func _fan(heading: Vector2, count: int, gap: float) -> void:
	for index in count:
		var way := heading.rotated((index - (count - 1) / 2.0) * gap)
		shot.emit(position + way * radius, way)
	Oomph.fire("enemy_fired", self, {"direction": heading})
