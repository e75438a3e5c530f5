extends OomphTest
## The motor among Godot's own floors, slopes and platforms.

const Course := preload("course.gd")


func _ready():
	rules({"rules": []})


func test_the_jump_is_its_height_at_any_tick_rate_and_in_slow_motion():
	var course = add(Course.new())
	course.ground()
	for rate in [30, 64, 240, 60]:
		Engine.physics_ticks_per_second = rate
		await course.stand()
		check_near(await course.full_jump(), 96.0, 0.1)
	await course.stand()
	Oomph.game_time_scale = 0.1
	check_near(await course.full_jump(), 96.0, 0.1)
	check_eq([course.jumps.size(), course.landings.size()], [1, 1])


func test_a_corner_is_forgiven_up_to_4_px():
	var course = add(Course.new())
	course.ground()
	course.block(Rect2(0, -200, 100, 150))
	for overlap in [1.0, 4.0, 4.5]:
		for x in [overlap - 10, 110 - overlap]:
			await course.stand(Vector2(x, 0))
			check_near(await course.full_jump(), 96.0 if overlap <= 4 else 30.0, 0.5)
	course.motor.corner_correction = false
	await course.stand(Vector2(-9, 0))
	check_near(await course.full_jump(), 30.0, 0.5)


func test_pushing_into_a_wall_leaves_the_jump_alone():
	var course = add(Course.new())
	course.ground()
	course.block(Rect2(12, -400, 100, 400))
	await course.stand()
	Input.action_press("ui_right")
	await course.ticks(10)
	check_near(await course.full_jump(), 96.0, 0.1)
	check_near(course.body.position.x, 2.0, 0.2)


func test_it_keeps_to_slopes_and_stands_still_on_them():
	var course = add(Course.new())
	course.ground()
	course.hill([Vector2(30, 0), Vector2(130, -100), Vector2(150, -100), Vector2(250, 0)])
	await course.stand()
	Input.action_press("ui_right")
	var airborne := 0
	for tick in 120:
		await course.ticks()
		airborne += int(not course.body.is_on_floor())
	Input.action_release("ui_right")
	check_eq([airborne, course.landings, course.body.position.x > 300], [0, [], true])
	check_near(course.highest, 100.0, 1.5)
	check_eq(course.body.floor_snap_length, 1.0)

	await course.stand(Vector2(70, -52))
	var rest: Vector2 = course.body.position
	await course.ticks(60)
	check_near(course.body.position.distance_to(rest), 0.0, 0.1)
	check_near(await course.full_jump(), 96.0, 0.2)


func test_it_rides_a_moving_platform_and_lands_where_it_jumped():
	var course = add(Course.new())
	var platform = course.block(Rect2(-60, 0, 120, 10), AnimatableBody2D.new())
	var tween: Tween = platform.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(platform, "position:x", 1200.0, 10.0)
	await course.stand()
	var place: float = course.body.position.x - platform.position.x
	await course.ticks(30)
	check_near(course.body.position.x - platform.position.x, place, 0.1)
	check_near(await course.full_jump(), 96.0, 0.1)
	await course.ticks(5)
	check_near(course.body.position.x - platform.position.x, place, 2.1)


func test_it_stays_on_a_lift_going_either_way():
	for distance in [-1500.0, 1500.0]:
		var course = add(Course.new())
		var lift = course.block(Rect2(-60, 0, 120, 10), AnimatableBody2D.new())
		await course.stand()
		var tween: Tween = lift.create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
		tween.tween_property(lift, "position:y", distance, 10.0)
		await course.ticks(40)
		check_eq([course.body.is_on_floor(), course.landings], [true, []])
		var height: float = await course.full_jump()
		check_eq([course.jumps, height > 130], [[&"floor"], distance < 0])
		course.free()


func test_it_jumps_up_and_drops_down_through_a_one_way_platform():
	var course = add(Course.new())
	course.ground()
	course.block(Rect2(7, -60, 100, 8)).get_child(0).one_way_collision = true
	await course.stand()
	check_eq(course.motor.drop_through(), false)
	check_near(await course.full_jump(), 96.0, 0.1)
	check_near(course.body.position.distance_to(Vector2(0, -60)), 0.0, 0.2)
	check(course.motor.drop_through())
	await course.ticks(30)
	check_near(course.body.position.y, 0.0, 0.2)


func test_code_can_drive_it_while_the_keys_are_ignored():
	var course = add(Course.new())
	course.ground()
	course.motor.read_actions = false
	await course.stand()
	Input.action_press("ui_right")
	await course.tap()
	course.motor.run_input = -0.5
	await course.ticks(10)
	check_eq([course.jumps, course.body.velocity.x], [[], -130.0])
	course.motor.press_jump()
	await course.until(func(): return not course.landings.is_empty())
	check_near(course.highest, 96.0, 0.2)


func test_a_velocity_that_the_game_sets_is_taken_up():
	var course = add(Course.new())
	course.ground()
	await course.stand()
	course.body.velocity.y = -800
	await course.ticks(2)
	await course.tap()
	await course.until(course.body.is_on_floor)
	check_eq(course.jumps, [])
	check_near(course.highest, 800.0 * 800.0 / (2 * 1719.8), 0.5)
	course.motor.knock(Vector2(NAN, INF))
	course.motor.run_input = NAN
	await course.ticks(2)
	check(course.body.position.is_finite())


func test_a_handler_may_call_back_and_free_the_body():
	var course = add(Course.new())
	course.ground()
	await course.stand()
	course.motor.jumped.connect(func(_kind): course.motor.knock(Vector2(100, -100)))
	course.motor.landed.connect(func(_speed): course.body.queue_free())
	await course.tap()
	for tick in 30:
		await get_tree().physics_frame
	check_eq(is_instance_valid(course.body), false)
