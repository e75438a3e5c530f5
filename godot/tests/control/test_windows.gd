extends OomphTest
## Coyote time and the jump buffer, one tick inside and one outside.

const Course := preload("course.gd")

## Tick rates, each with how many of its ticks fit in 0.1 s.
const LAST_TICK := {30: 3, 60: 6, 120: 12}


func _ready():
	rules({"rules": []})


func jumps_after_ledge(course, tick: int) -> Array:
	await course.stand()
	Input.action_press("ui_right")
	await course.until(func(): return not course.body.is_on_floor())
	Input.action_release("ui_right")
	await course.ticks(tick - 1)
	await course.tap()
	await course.ticks(2)
	return course.jumps


## Drops the body twice: once to count the fall, and once to press that many ticks before its end.
func jumps_before_landing(course, early: int) -> Array:
	await drop(course)
	var fall: int = await course.until(course.body.is_on_floor)
	await drop(course)
	await course.ticks(fall - early)
	await course.tap()
	await course.ticks(early + 2)
	return course.jumps


func drop(course):
	await course.stand()
	course.body.position.y = -60
	course.motor.reset()
	await course.ticks()


func test_coyote_time_ends_on_its_last_tick():
	var course = add(Course.new())
	course.block(Rect2(-20, 0, 40, 10))
	for rate in LAST_TICK:
		Engine.physics_ticks_per_second = rate
		check_eq(await jumps_after_ledge(course, LAST_TICK[rate]), [&"coyote"])
		check_eq(await jumps_after_ledge(course, LAST_TICK[rate] + 1), [])
	Engine.physics_ticks_per_second = 60
	course.motor.coyote_time = false
	check_eq(await jumps_after_ledge(course, 1), [])


func test_the_buffer_ends_on_its_last_tick():
	var course = add(Course.new())
	course.ground()
	for rate in LAST_TICK:
		Engine.physics_ticks_per_second = rate
		check_eq(await jumps_before_landing(course, LAST_TICK[rate]), [&"floor"])
		check_eq(await jumps_before_landing(course, LAST_TICK[rate] + 1), [])
	Engine.physics_ticks_per_second = 60
	course.motor.jump_buffer = false
	check_eq(await jumps_before_landing(course, 0), [&"floor"])
	check_eq(await jumps_before_landing(course, 1), [])


func test_two_presses_in_the_coyote_time_are_one_jump():
	var course = add(Course.new())
	course.block(Rect2(-20, 0, 40, 10))
	course.block(Rect2(-400, 50, 800, 10))
	await course.stand()
	Input.action_press("ui_right")
	await course.until(func(): return not course.body.is_on_floor())
	var start: float = course.body.position.y
	Input.action_press("ui_accept")
	await course.ticks(2)
	Input.action_release("ui_accept")
	await course.full_jump()
	check_eq(course.jumps, [&"coyote"])
	check_near(course.highest + start, 96.0, 0.2)


func test_a_tap_released_before_landing_is_a_short_hop():
	var course = add(Course.new())
	course.ground()
	await jumps_before_landing(course, 4)
	course.highest = -INF
	await course.until(course.body.is_on_floor)
	check_near(course.highest, 37.6, 0.5)


func test_a_tap_between_two_ticks_is_one_jump():
	var course = add(Course.new())
	course.ground()
	await course.stand()
	await get_tree().process_frame
	for down in [true, false]:
		var key := InputEventKey.new()
		key.keycode = KEY_SPACE
		key.pressed = down
		Input.parse_input_event(key)
	await course.ticks(60)
	check_eq(course.jumps, [&"floor"])


func test_a_press_inside_a_tick_spends_no_air_jump():
	var course = add(Course.new())
	course.motor.tuning = "floaty"
	course.ground()
	await course.stand()
	await course.tap()
	await course.ticks(10)
	check_eq(course.jumps, [&"floor"])
	await course.tap()
	await course.ticks(10)
	check_eq(course.jumps, [&"floor", &"air"])


func test_the_press_that_closes_a_pause_menu_is_no_jump():
	var course = add(Course.new())
	course.process_mode = PROCESS_MODE_PAUSABLE
	course.ground()
	await course.stand()
	get_tree().paused = true
	await course.ticks(5)
	Input.action_press("ui_accept")
	get_tree().paused = false
	await course.ticks(10)
	check_eq(course.jumps, [])


func test_the_helper_alone_has_the_same_edges():
	for late in [6, 7]:
		var grace := OomphJumpGrace.new()
		grace.step(1.0 / 60, true, false)
		for tick in late - 1:
			grace.step(1.0 / 60, false, false)
		check_eq(grace.step(1.0 / 60, false, true), late == 6)
	for early in [6, 7]:
		var grace := OomphJumpGrace.new()
		for tick in early:
			grace.step(1.0 / 60, false, tick == 0)
		check_eq(grace.step(1.0 / 60, true, false), early == 6)


func test_the_helper_serves_a_3d_body():
	var grace := OomphJumpGrace.new()
	var body: CharacterBody3D = add(CharacterBody3D.new())
	var ground: StaticBody3D = add(StaticBody3D.new())
	for solid in [body, ground]:
		var shape := CollisionShape3D.new()
		shape.shape = BoxShape3D.new()
		solid.add_child(shape)
	body.position.y = 1.2
	var jumps := []
	for tick in 30:
		await get_tree().physics_frame
		body.velocity.y -= 20.0 / 60
		if grace.step(1.0 / 60, body.is_on_floor(), tick == 5):
			body.velocity.y = 5
			jumps.append(tick)
		body.move_and_slide()
	check_eq(jumps, [8])
