extends OomphTest
## Walls, the dash, dropping, moving floors and turned gravity, among Godot's own bodies.

const Course := preload("course.gd")


func agile(rules_too := []):
	rules({"rules": rules_too})
	var course = add(Course.new())
	course.motor.tuning = "agile"
	return course


func dash(course) -> Vector2:
	var start: Vector2 = course.body.position
	course.motor.press_dash()
	await course.ticks()
	var end := start
	while course.motor.is_dashing():
		end = course.body.position
		await course.ticks()
	return end - start


func test_a_dash_is_its_length_in_every_way_at_any_rate_and_in_slow_motion():
	var course = agile()
	course.ground()
	for speed in [[30, 1.0], [240, 1.0], [60, 0.2], [60, 1.0]]:
		Engine.physics_ticks_per_second = speed[0]
		Oomph.game_time_scale = speed[1]
		for way in [Vector2.RIGHT, Vector2.UP, Vector2(-1, -1)]:
			await course.stand()
			await course.ticks(int(0.2 * speed[0] / speed[1]))
			course.motor.run_input = way.x
			course.motor.vertical_input = way.y
			check_near(await dash(course), way.normalized() * 120.0, 0.3, str(speed))
			course.motor.run_input = 0.0


func test_a_dash_has_one_charge_until_the_next_landing_and_clears_a_corner():
	var course = agile()
	course.ground()
	course.block(Rect2(60, -120, 40, 300))
	await course.ticks()
	course.body.position = Vector2(0, -115)
	check_near((await dash(course)).x, 120.0, 0.3, "past the corner")
	check_eq(course.motor.get_dashes_left(), 0)
	await course.until(course.body.is_on_floor)
	check_eq(course.motor.get_dashes_left(), 1)


func test_a_tuning_that_does_not_ask_has_none_of_them():
	var course = agile()
	course.motor.tuning = "default"
	course.block(Rect2(10.1, -4000, 40, 8000))
	Input.action_press("ui_right")
	await course.ticks(30)
	course.motor.press_dash()
	await course.tap()
	await course.ticks(2)
	check_eq([course.jumps, course.motor.is_dashing(), course.body.velocity.y], [[], false, 900.0])


func test_it_slides_down_a_wall_holds_its_rule_and_jumps_off_late():
	var held := {"type": "tint", "hold": true, "out_s": 0}
	var course = agile([{"id": "slide", "trigger": "wall_slide", "effect": held}])
	add(Sprite2D.new(), {}, course.body)
	course.block(Rect2(10.1, -4000, 40, 8000))
	var pushes := []
	course.motor.wall_jumped.connect(pushes.append)
	Input.action_press("ui_right")
	await course.ticks(40)
	check_eq([course.motor.is_wall_sliding(), course.body.velocity.y], [true, 110.0])
	check_eq(trace().targets.size(), 1, "held")
	Input.action_release("ui_right")
	Input.action_press("ui_left")
	await course.ticks(6)
	check_eq(trace().targets.size(), 0, "let go")
	var start: float = course.body.position.y
	course.highest = -INF
	Input.action_press("ui_accept")
	await course.ticks(40)
	check_eq([course.jumps, pushes], [[&"wall"], [Vector2.LEFT]])
	check_near(course.highest + start, 96.0, 0.4)


func test_down_and_jump_drop_through_a_platform_but_jump_from_solid_ground():
	var course = agile()
	course.ground()
	course.block(Rect2(-50, -60, 100, 8)).get_child(0).one_way_collision = true
	await course.stand(Vector2(0, -60))
	Input.action_press("ui_down")
	await course.tap()
	await course.ticks(40)
	check_near(course.body.position.y, 0.0, 0.2)
	check_eq(course.jumps, [])
	await course.tap()
	await course.ticks(2)
	check_eq(course.jumps, [&"floor"])


func test_a_jump_keeps_the_speed_of_a_belt_that_has_just_stopped():
	var course = agile()
	var belt: StaticBody2D = course.ground()
	for late in [[4, 200.0], [14, 0.0]]:
		belt.constant_linear_velocity.x = 200.0
		await course.stand()
		belt.constant_linear_velocity.x = 0.0
		await course.ticks(late[0])
		await course.tap()
		await course.ticks(3)
		check_near(course.body.velocity.x, late[1], 0.1)


func test_gravity_pulls_away_from_the_up_direction():
	for turn in [PI, PI / 2.0, 0.7]:
		var course = agile()
		course.rotation = turn
		course.body.up_direction = Vector2.UP.rotated(turn)
		course.ground()
		await course.stand()
		check_near(await course.full_jump(), 96.0, 0.2, str(turn))
		check_near(course.body.position.x, 0.0, 0.5, "it comes down where it left")
		course.free()
