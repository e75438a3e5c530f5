extends Node2D
## Everything in play, and what happens when two things touch.

signal cleared

const Actor := preload("actor.gd")
const Foe := preload("foe.gd")
const Run := preload("run.gd")
const Ship := preload("ship.gd")
const BOLT_SPEED := 620.0
const ORB_SPEED := 135.0
const MAGNET_REACH := 90.0

var ship := Ship.new()
var foes: Array[Foe] = []
var bolts: Array[Actor] = []
var orbs: Array[Actor] = []
var pickups: Array[Actor] = []

var _dice := RandomNumberGenerator.new()


func _ready() -> void:
	_dice.seed = 7 + Run.deaths if Run.Launch.plays_itself else randi()
	add_child(ship)
	_fence_in()
	ship.shot.connect(_launch.bind(bolts, "bolt", BOLT_SPEED))
	Oomph.knockback.connect(_on_knockback)


func step(delta: float) -> void:
	if ship.hearts > 0:
		ship.act(delta)
	for foe: Foe in foes.duplicate():
		_step_foe(foe, delta)
	for bolt: Actor in bolts.duplicate():
		_step_bolt(bolt, delta)
	for orb: Actor in orbs.duplicate():
		_step_orb(orb, delta)
	for pickup: Actor in pickups.duplicate():
		_step_pickup(pickup, delta)


## Brings a foe in, at a fair distance from the ship.
func spawn(kind: String) -> void:
	var foe := Foe.new(kind)
	foe.position = ship.position
	while foe.position.distance_to(ship.position) < 130.0:
		var way := Vector2.from_angle(_dice.randf() * TAU)
		foe.position = ship.position + way * Vector2(200, 140)
		foe.stay_inside()
	add_child(foe)
	enlist(foe)
	Oomph.fire("enemy_spawned", foe)


func enlist(foe: Foe) -> void:
	foes.append(foe)
	foe.shot.connect(_launch.bind(orbs, "orb", ORB_SPEED))
	foe.died.connect(_on_died.bind(foe))


## Ends every threat at once.
func sweep() -> void:
	for orb: Actor in orbs.duplicate():
		Oomph.fire("shot_spent", orb)
		_remove(orb, orbs)
	for foe: Foe in foes.duplicate():
		foe.health = 1
		foe.hurt(foe.position, Vector2.ZERO)


func _fence_in() -> void:
	var fence := StaticBody2D.new()
	for inwards: Vector2 in [Vector2.LEFT, Vector2.RIGHT, Vector2.UP, Vector2.DOWN]:
		var side := CollisionShape2D.new()
		var line := WorldBoundaryShape2D.new()
		line.normal = inwards
		side.shape = line
		side.position = Actor.BOUNDS.get_center() - inwards * Actor.BOUNDS.size / 2.0
		fence.add_child(side)
	add_child(fence)


func _step_foe(foe: Foe, delta: float) -> void:
	foe.act(delta, ship.position)
	for other in foes:
		if other != foe and foe.radius <= other.radius and foe.touches(other.position, other.radius):
			foe.position += other.position.direction_to(foe.position) * 70.0 * delta
	if foe.age > Foe.ARRIVAL_S and foe.touches(ship.position, ship.radius - 3.0):
		ship.hurt(foe.position)


func _step_bolt(bolt: Actor, delta: float) -> void:
	bolt.move(delta)
	var heading := bolt.velocity.normalized()
	for foe in foes:
		if foe.touches(bolt.position, bolt.radius):
			_remove(bolt, bolts)
			foe.hurt(bolt.position, heading)
			return
	if not Actor.BOUNDS.has_point(bolt.position):
		Oomph.fire("shot_spent", bolt, {"direction": heading})
		_remove(bolt, bolts)


func _step_orb(orb: Actor, delta: float) -> void:
	orb.move(delta)
	var has_hit := ship.hearts > 0 and orb.touches(ship.position, ship.radius - 3.0)
	if has_hit:
		ship.hurt(orb.position)
	if has_hit or not Actor.BOUNDS.has_point(orb.position):
		_remove(orb, orbs)


func _step_pickup(pickup: Actor, delta: float) -> void:
	var is_drawn := foes.is_empty() or pickup.touches(ship.position, MAGNET_REACH)
	var pull := pickup.position.direction_to(ship.position) * 420.0
	var wanted := pull if is_drawn and pickup.age > 0.3 else Vector2.ZERO
	pickup.velocity = pickup.velocity.lerp(wanted, 1.0 - exp(-7.0 * delta))
	pickup.move(delta)
	pickup.stay_inside()
	if ship.hearts > 0 and pickup.touches(ship.position, ship.radius):
		_collect(pickup.kind)
		_remove(pickup, pickups)


func _collect(kind: String) -> void:
	if kind == "heart":
		ship.hearts = mini(ship.hearts + 1, Ship.HEARTS)
		Oomph.fire("heart_collected", ship)
		return
	var guns := Run.guns()
	Run.gems += 1
	Run.score += 5
	Oomph.fire("gem_collected", ship)
	if Run.guns() > guns:
		Oomph.fire("weapon_upgraded", ship, {"guns": Run.guns()})


func _on_died(foe: Foe) -> void:
	foes.erase(foe)
	Run.score += foe.stats.score
	for gem: int in foe.stats.gems:
		_drop("gem", foe.position)
	if foe.kind == "hulk":
		_drop("heart", foe.position)
	if foes.is_empty():
		cleared.emit()


func _on_knockback(target: Node, speed: Vector2) -> void:
	if target is Actor:
		target.push = speed


func _drop(kind: String, at: Vector2) -> void:
	_launch(at, Vector2.from_angle(_dice.randf() * TAU), pickups, kind, 190.0)
	pickups[-1].sprite.rotation = 0.0


func _launch(at: Vector2, way: Vector2, among: Array[Actor], kind: String, speed: float) -> void:
	var actor := Actor.new(kind, 6.0)
	actor.position = at
	actor.velocity = way * speed
	actor.sprite.rotation = way.angle()
	among.append(actor)
	add_child(actor)


func _remove(actor: Actor, among: Array[Actor]) -> void:
	among.erase(actor)
	actor.queue_free()
