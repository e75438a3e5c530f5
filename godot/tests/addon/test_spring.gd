extends OomphTest
## `OomphSpring`.


func size_of(value) -> float:
	return absf(value) if value is float else value.length()


func test_a_hundred_interruptions_never_make_it_jump_in_position_or_speed():
	var random := RandomNumberGenerator.new()
	random.seed = 5
	var point := func(): return Vector3(random.randfn(), random.randfn(), random.randfn())
	for make in [
		func(): return point.call().x,
		func(): return Vector2(point.call().x, point.call().y),
		point,
		func(): return Quaternion.from_euler(point.call()),
	]:
		var spring := OomphSpring.create(make.call(), 3.0, 0.3)
		var worst := Vector2.ZERO
		for interruption in 100:
			spring.update(random.randf_range(0.01, 0.3))
			var before := [spring.value, spring.velocity]
			spring.target = make.call()
			spring.frequency_hz = random.randf_range(1, 6)
			spring.update(1e-6)
			var jump := Vector2(size_of(spring.value - before[0]), size_of(spring.velocity - before[1]))
			worst = worst.max(jump)
		check(worst.x < 1e-3 and worst.y < 0.1, "%s jumped by %s" % [spring.value, worst])
		spring.update(60.0)
		check(spring.is_at_rest() and size_of(spring.value - spring.target) < 1e-5, "it arrives")


func test_it_is_the_same_at_any_frame_rate_and_never_overshoots_at_a_damping_of_one():
	var ends := []
	for fps in [10, 60, 240]:
		var spring := OomphSpring.create(Vector2.ZERO, 2.0, 1.0)
		spring.target = Vector2(100, 0)
		for frame in fps / 2:
			check(spring.update(1.0 / fps).x < 100.0)
		ends.append(spring.value)
	for end in ends:
		check_near(end.x, 100.0 * (1.0 - (1.0 + TAU) * exp(-TAU)), 1e-3)


func test_an_angle_and_a_rotation_go_the_short_way_round():
	var angle := OomphSpring.create(3.0)
	angle.is_angle = true
	angle.target = -3.0
	check(angle.update(0.02) > 3.0, "through half a turn")
	var turn := OomphSpring.create(Quaternion(Vector3.UP, 3.0))
	turn.target = Quaternion(Vector3.UP, -3.0)
	turn.update(0.02)
	check(turn.velocity.y > 0.0 and turn.value.is_normalized(), str(turn.velocity))


func test_what_it_cannot_take_warns_once_and_changes_nothing():
	var spring := OomphSpring.create(Vector2.ONE)
	for bad in [NAN, Vector2.INF, Vector3.ONE, "up", null]:
		spring.target = bad
	spring.frequency_hz = NAN
	spring.damping = -1.0
	for delta in [NAN, -1.0, INF, 0.1]:
		check_eq(spring.update(delta), Vector2.ONE)
	check_logged("OomphSpring cannot take")
