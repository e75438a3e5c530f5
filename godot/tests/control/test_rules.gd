extends OomphTest
## The motor and combos together with rules: signals, knockback, hit-pauses and reloads.

const Course := preload("course.gd")

const RULES := """{"rules": [
	{"id": "a", "trigger": "jump", "effect": {"type": "emit", "name": "jump"}},
	{"id": "b", "trigger": "land", "effect": {"type": "emit", "name": "land"}},
	{"id": "c", "trigger": "hurt", "effect": {"type": "knockback", "strength": 300, "lift": 400}},
	{"id": "d", "trigger": "all", "effect": {"type": "hit_pause", "frames": 30}},
	{"id": "e", "trigger": "own", "effect": {"type": "hit_pause", "frames": 30, "scope": "targets"}},
	{"id": "f", "trigger": "smash_anticipation",
		"effect": {"type": "emit", "name": "told", "delay_s": 0.3}}
]}"""

var emitted := []


func note(what, _target, payload):
	emitted.append([what, payload])


func start():
	rules(RULES)
	Oomph.emitted.connect(note)
	var course = add(Course.new())
	course.ground()
	await course.stand()
	return course


func test_jump_and_land_are_fired_from_the_feet():
	var course = await start()
	course.body.get_child(0).position.y += 7
	await course.stand(Vector2(50, -7))
	emitted.clear()
	await course.full_jump()
	await course.ticks(2)
	check_eq(emitted.map(func(event): return event[0]), [&"jump", &"land"])
	for event in emitted:
		check_near(event[1].position.distance_to(Vector2(50, 0)), 0.0, 0.2)
	check_near(emitted[1][1].speed, 796.0, 30.0)


func test_a_knockback_throws_the_body_against_the_input():
	var course = await start()
	Input.action_press("ui_right")
	Oomph.fire("hurt", course.body, {"direction": Vector2.LEFT})
	await course.ticks(10)
	check(course.body.position.x < -30 and course.highest > 35)
	await course.ticks(30)
	check_eq(course.body.velocity.x, 260.0)


func test_a_hit_pause_holds_a_jump_and_takes_nothing_from_it():
	var course = await start()
	for scope in ["all", "own"]:
		await course.stand()
		Input.action_press("ui_accept")
		await course.ticks(8)
		Oomph.fire(scope, course.body)
		await course.ticks(2)
		var held_at: Vector2 = course.body.position
		await course.ticks(25)
		check_eq(course.body.position, held_at)
		await course.until(course.body.is_on_floor)
		Input.action_release("ui_accept")
		check_near(course.highest, 96.0, 0.2)


func test_a_tap_during_a_hit_pause_is_one_jump_at_its_end():
	var course = await start()
	for scope in ["all", "own"]:
		await course.stand()
		Oomph.fire(scope, course.body)
		await course.ticks(4)
		await course.tap()
		await course.ticks(22)
		check_eq(course.jumps, [])
		await course.ticks(60)
		check_eq(course.jumps, [&"floor"])


func test_a_combos_windows_stand_still_in_a_hit_pause():
	var course = await start()
	var combo := OomphCombo.new()
	course.body.add_child(combo)
	if not InputMap.has_action("attack"):
		InputMap.add_action("attack")
	combo.input_actions = ["attack"]
	for scope in ["all", "own"]:
		combo.start("slash")
		await course.ticks(2)
		Oomph.fire(scope, course.body)
		await course.ticks(4)
		Input.action_press("attack")
		await course.ticks(1)
		Input.action_release("attack")
		await course.ticks(22)
		check_eq([combo.get_action(), combo.get_phase()], [&"slash", &"active"])
		await course.ticks(14)
		check_eq(combo.get_action(), &"backslash")


func test_a_telegraph_stops_when_its_wind_up_is_cut_short():
	var course = await start()
	var combo := OomphCombo.new()
	combo.tuning = "brute"
	course.body.add_child(combo)
	for cut_after in [0, 5, 25]:
		emitted.clear()
		combo.start("smash")
		await course.ticks(cut_after)
		combo.interrupt()
		await course.ticks(30)
		check_eq(emitted.size(), int(cut_after == 25))


func test_new_rules_change_the_jump_at_once():
	var course = await start()
	rules('{"movement": {"default": {"jump_height": 50}}}')
	check_near(await course.full_jump(), 50.0, 0.1)


func test_set_up_mistakes_are_reported_once_and_the_body_still_moves():
	var course = await start()
	course.motor.tuning = "flaoty"
	check_near(await course.full_jump(), 96.0, 0.1)
	check_logged("did you mean `floaty`?")
	add(OomphPlatformer2D.new(), {"jump_action": "leap"})
	add(OomphCamera2D.new(), {"position_smoothing_enabled": true})
	await ticks(3)
	check_logged("a child of a CharacterBody2D")
	check_logged("no input action `leap`")
	check_logged("Switch off Position Smoothing")
