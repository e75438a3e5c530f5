extends Node2D
## An enemy whose blow is a combo, so the rule file can telegraph its wind-up.

const Art := preload("art.gd")
const Hero := preload("hero.gd")

## The camera frames this group together with the hero.
const FIGHTING := &"fighting"
const SIZE := Vector2(52, 60)
const NOTICES_AT := 480.0
const SMASH_REACH := Vector2(100, 40)

var _hero: Hero
var _combo := OomphCombo.new()
var _dazed_s := 0.0
var _sprite := Art.sprite(Art.BRUTE, SIZE)


func _init(hero: Hero) -> void:
	_hero = hero
	_hero.struck.connect(_on_struck)
	_combo.tuning = "brute"
	_combo.phase_started.connect(_on_phase_started)
	add_child(_sprite)
	add_child(_combo)


func _physics_process(delta: float) -> void:
	_dazed_s -= delta
	var distance := position.distance_to(_hero.position)
	_sprite.flip_h = _hero.position.x < position.x
	if distance < NOTICES_AT:
		add_to_group(FIGHTING)
	elif is_in_group(FIGHTING):
		remove_from_group(FIGHTING)
	if distance < SMASH_REACH.x * 1.3 and _dazed_s < 0.0 and _combo.get_action().is_empty():
		_combo.start("smash")


func _on_phase_started(_action: StringName, phase: StringName, _chain: int) -> void:
	var gap := (_hero.position - position).abs()
	if phase == &"active" and gap.x < SMASH_REACH.x and gap.y < SMASH_REACH.y:
		_hero.hurt(self)


func _on_struck(area: Rect2, chain: int) -> void:
	if area.intersects(Rect2(position - Vector2(SIZE.x / 2.0, SIZE.y), SIZE)):
		_hero.combo.confirm_hit()
		_combo.interrupt()
		_dazed_s = 0.3
		var wound := position + Vector2(0, -SIZE.y / 2.0)
		Oomph.fire("enemy_hit", self, {"source": _hero, "damage": 5 * chain, "position": wound})
