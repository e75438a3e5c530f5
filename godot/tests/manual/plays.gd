extends Node
## The game's side of each recipe: who is on the stage, and when the snippet's functions are called.
## Each function is named after its clip.

const Corridor = preload("corridor.gd")

## The stage, with the recipe's functions.
var it
var rolling: Signal


func _light_hit():
	await _begin()
	for blow in 3:
		await _lunge(it.player, 30)
		it.hit()
		await _wait(0.3)
	await _wait(0.2)


func _heavy_hit():
	await _begin()
	await _lunge(it.player, 40)
	it.hit_hard()
	await _wait(1.1)


func _damage_numbers():
	await _begin([it.enemy])
	for amount in [7, 9, 48]:
		it.damage(amount)
		await _wait(0.3)
	await _wait(0.6)


func _sword_swing():
	it.player.position.x = -15
	it.sword.rotation = -1.9
	await _begin([it.player, it.sword])
	for blow in 2:
		it.swing()
		var swing := create_tween()
		swing.tween_property(it.sword, "rotation", 0.7, 0.13)
		swing.tween_property(it.sword, "rotation", -1.9, 0.25).set_delay(0.2)
		await _wait(0.7)


func _gunshot():
	await _begin([it.player, it.gun])
	for shot in 3:
		it.shoot()
		await _wait(0.22)
	await _wait(0.6)


func _player_hurt():
	await _begin()
	await _lunge(it.enemy, -45)
	it.hurt()
	await _wait(1.2)


func _shatter():
	await _begin()
	await _lunge(it.player, 40)
	it.kill()
	await _wait(1.2)


func _finishing_blow():
	await _begin()
	await _lunge(it.player, 40)
	it.finish()
	await _wait(1.4)


func _dissolve():
	await _begin([it.player])
	it.appear()
	await _wait(0.9)
	it.burn()
	await _wait(0.8)


func _explosion():
	await _begin([it.player])
	it.explode(Vector2(40, 36))
	await _wait(1.3)


func _game_over():
	await _begin()
	await _lunge(it.enemy, -45)
	it.die()
	await _wait(1.5)


func _jump():
	it.player.position.x = 0
	it.player.landed.connect(it.land)
	await _begin([it.player])
	it.jump()
	await _wait(1.2)


func _dash():
	it.player.position.x = -90
	it.player.friction = 1200
	await _begin([it.player])
	it.dash()
	await _wait(1.0)


func _speed():
	it.player.friction = 0
	it.camera.reparent(it.player)
	await _begin([it.player])
	create_tween().tween_property(it.player, "velocity:x", 400, 0.6)
	await _wait(1.1)


func _first_person():
	Corridor.build(it)
	await _begin([it.body])
	create_tween().tween_property(it.body, "position", Vector3(2.5, 0, -4), 1.0)
	await _wait(0.9)
	for shot in 3:
		it.shoot()
		await _wait(0.14)
	await _wait(0.4)


func _low_health():
	await _begin([it.player, it.bar])
	for health in [6, 3, 0.5, 10]:
		it.health = health
		it.bar.value = health * 10
		await _wait(0.45)


func _poison():
	it.player.position.x = 0
	await _begin([it.player])
	it.start_poison()
	await _wait(1.2)
	it.cure()
	await _wait(0.4)


func _charge():
	it.player.position.x = 0
	await _begin([it.player, it.gun])
	await create_tween().tween_method(it.set_charge, 0.0, 1.0, 1.2).finished
	it.set_charge(0.0)
	await _wait(0.3)


func _selected():
	await _begin()
	for unit in [it.player, it.enemy]:
		it.select(unit)
		await _wait(0.7)


func _storm():
	await _wait(1.0)
	await _begin()
	it.strike()
	await _wait(1.3)


func _coins():
	await _begin([it.player, it.chest, it.label])
	it.collect(250)
	await _wait(1.6)


func _score():
	it.label.position = Vector2(142, 60)
	it.label.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	await _begin([it.label])
	it.add_score(12500)
	await _wait(1.3)


func _level_up():
	it.player.position.x = 0
	await _begin([it.player])
	it.level_up(5)
	await _wait(1.5)


func _own_art():
	await _begin([it.player, it.chest])
	it.open_chest()
	await _wait(1.4)


func _buttons():
	await _begin([it.menu])
	for button in it.menu.get_child(0).get_children().slice(0, 2):
		_point_at(button.get_global_rect().get_center())
		await _wait(0.45)
	for is_down in [true, false]:
		_point_at(it.menu.get_global_rect().get_center(), is_down)
		await _wait(0.3)


func _menu():
	await _begin()
	it.open_menu()
	await _wait(1.2)


func _dialogue():
	await _begin([it.player, it.enemy, it.speech])
	it.say("Halt! Who goes there?")
	await _wait(1.5)


func _card():
	await _begin([it.card])
	var middle: Vector2 = it.card.get_global_rect().get_center()
	var circle := func(angle): _point_at(middle + Vector2(40, 55) * Vector2.from_angle(angle))
	await create_tween().tween_method(circle, 0.0, TAU, 1.1).finished
	_point_at(Vector2.ONE)
	await _wait(0.3)


func _health_bar():
	await _begin([it.player, it.bar])
	for blow in 2:
		it.lose(25)
		await _wait(0.3)
	await _wait(0.9)


func _boss():
	await _begin([it.player, it.boss])
	it.meet_boss()
	await _wait(2.3)


func _transition():
	var level := Node2D.new()
	level.set_script(load("res://tests/manual/next_level.gd"))
	it.next_scene.pack(level)
	level.free()
	await _begin([it.player])
	it.leave()
	await Oomph.transition_covered
	it.free()
	await _wait(1.0)
	get_tree().unload_current_scene()


func _music():
	await _begin()
	it.start_fight()
	await _wait(1.7)


func _begin(cast := [it.player, it.enemy]):
	it.player.hide()
	it.enemy.hide()
	for node in cast:
		node.show()
	await _wait(0.1)
	rolling.emit()
	await _wait(0.2)


## Ends at the moment of contact.
func _lunge(actor: Node2D, distance: float):
	var home := actor.position.x
	await create_tween().tween_property(actor, "position:x", home + distance, 0.07).finished
	create_tween().tween_property(actor, "position:x", home, 0.15)


## With `is_down`, the button is pressed or let go there.
func _point_at(at: Vector2, is_down = null):
	var event = InputEventMouseMotion.new() if is_down == null else InputEventMouseButton.new()
	event.position = at
	if is_down != null:
		event.button_index = MOUSE_BUTTON_LEFT
		event.pressed = is_down
	get_viewport().push_input(event, true)
	# A tilt asks the system where the pointer is.
	get_viewport().warp_mouse(at)


func _wait(seconds: float):
	for frame in roundi(seconds * 60):
		await get_tree().process_frame
