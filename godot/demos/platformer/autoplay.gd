extends Node
## Plays the course to its end with real key events, for a recording or a test.

const Hero := preload("hero.gd")

const PATIENCE_TICKS := 900

var _hero: Hero


static func key(code: Key, down: bool) -> void:
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = down
	Input.parse_input_event(event)


func play(hero: Hero, ferry: Node2D) -> void:
	_hero = hero
	await _ticks(10)
	key(KEY_RIGHT, true)
	await _leap_at(190.0)
	await _leap_at(360.0)
	await _until(func() -> bool: return hero.position.x > 790.0 and not hero.is_on_floor())
	await _ticks(2)
	await _hold(KEY_SPACE, 38)
	await _run_to(1890.0)
	await _until(func() -> bool: return ferry.position.x < 1950.0)
	await _run_to(1985.0)
	await _until(func() -> bool: return ferry.position.x > 2250.0)
	key(KEY_RIGHT, true)
	await _hold(KEY_SPACE, 38)
	await _run_to(2905.0)
	await _ticks(50)
	key(KEY_RIGHT, true)
	await _leap_at(2875.0)
	await _run_to(3455.0)
	for cut in 3:
		await _hold(KEY_X, 2)
		await _ticks(12)
	await _ticks(38)
	await _hold(KEY_C, 2)
	await _ticks(90)


func _ticks(count: int) -> void:
	for tick in count:
		await get_tree().physics_frame


func _until(condition: Callable) -> void:
	for tick in PATIENCE_TICKS:
		if condition.call():
			return
		await _ticks(1)
	push_error("the hero is stuck at %s" % _hero.position)


func _hold(code: Key, ticks: int) -> void:
	key(code, true)
	await _ticks(ticks)
	key(code, false)
	await _ticks(1)


func _run_to(x: float) -> void:
	key(KEY_RIGHT, true)
	await _until(func() -> bool: return _hero.position.x >= x)
	key(KEY_RIGHT, false)


func _leap_at(x: float) -> void:
	await _until(func() -> bool: return _hero.position.x >= x and _hero.is_on_floor())
	await _hold(KEY_SPACE, 36)
