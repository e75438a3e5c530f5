extends "demo_test.gd"
## The arena shooter: played to its ending, and with real key and gamepad events.

const DEMO := "res://demos/arena/arena.tscn"
const Run := preload("res://demos/arena/run.gd")


func open_demo():
	Run.is_under_way = false
	Run.tier = 1
	var demo = add(load(DEMO).instantiate())
	await frames(10)
	return demo


func key(code: Key, down: bool):
	var event := InputEventKey.new()
	event.physical_keycode = code
	event.pressed = down
	Input.parse_input_event(event)
	await frames(2)


func stick(axis: JoyAxis, value: float):
	tilt(axis, value)
	await frames(2)


func test_it_plays_itself_to_the_ending_and_quits():
	for tier in [0, 3]:
		check_autoplay(DEMO, ["--tier=%d" % tier])


func test_tab_steps_through_the_tiers_and_back_to_no_juice():
	await open_demo()
	var seen := []
	for step in 4:
		await key(KEY_TAB, true)
		await key(KEY_TAB, false)
		var dummy = add(Sprite2D.new())
		var handle := Oomph.fire("enemy_hit", dummy, {"kind": "drone", "direction": Vector2.UP})
		await frames()
		seen.append([Run.tier, Oomph.is_running(handle)])
	check_eq(seen, [[2, true], [3, true], [0, false], [1, true]])


func test_the_keyboard_moves_dashes_and_shoots():
	var field = (await open_demo()).field
	await key(KEY_D, true)
	await frames(8)
	check_near(field.ship.velocity, Vector2(175, 0), 0.1)
	await key(KEY_SPACE, true)
	check_near(field.ship.velocity, Vector2(600, 0), 0.1)
	await key(KEY_UP, true)
	await frames(3)
	check(not field.bolts.is_empty() and field.bolts[0].velocity.y < -600)
	for code in [KEY_D, KEY_SPACE, KEY_UP]:
		await key(code, false)


func test_a_gamepad_moves_and_shoots():
	var field = (await open_demo()).field
	await stick(JOY_AXIS_LEFT_Y, 1.0)
	await stick(JOY_AXIS_RIGHT_X, -1.0)
	await frames(8)
	check_near(field.ship.velocity, Vector2(0, 175), 0.1)
	check(not field.bolts.is_empty() and field.bolts[0].velocity.x < -600)
	await stick(JOY_AXIS_LEFT_Y, 0.0)
	await stick(JOY_AXIS_RIGHT_X, 0.0)


func test_a_death_starts_the_level_again():
	await open_demo()
	var ship = get_child(0).field.ship
	ship.hearts = 1
	ship.hurt(Vector2.ONE)
	await frames(130)
	check_eq(get_tree().current_scene.field.ship.hearts, 5)


func test_a_change_of_tier_does_not_stop_a_transition():
	var demo = await open_demo()
	Run.choose_tier(3)
	Oomph.transition("level", demo.BOSS_LEVEL)
	await key(KEY_TAB, true)
	await key(KEY_TAB, false)
	await frames(60)
	check(get_tree().current_scene != null and get_tree().current_scene.has_boss)


func test_the_music_plays_in_the_third_tier_only():
	await open_demo()
	var is_playing := []
	for step in 4:
		await key(KEY_TAB, true)
		await key(KEY_TAB, false)
		await frames(40)
		var players := get_tree().root.find_children("*", "AudioStreamPlayer", true, false)
		is_playing.append(players.any(func(it): return it.playing and "Music" in it.bus))
	check_eq(is_playing, [false, true, false, false])
