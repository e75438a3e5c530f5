extends OomphTest

const FRAME := 1.0 / 60.0
const SLOW := {"type": "time_scale", "scale": 0.25, "duration_s": 1}


class Counter:
	extends Node
	var deltas := []

	func _process(delta):
		deltas.append(delta)

	func frozen() -> int:
		return deltas.filter(func(delta): return delta < 1e-5).size()


func body(kind: Node2D, at: Vector2, parent: Node = self):
	var shape := CircleShape2D.new()
	shape.radius = 10
	add(CollisionShape2D.new(), {"shape": shape}, kind)
	return add(kind, {"position": at}, parent)


func test_a_pause_of_four_frames_freezes_exactly_four():
	rule({"type": "hit_pause", "frames": 4})
	var counter = add(Counter.new())
	Oomph.fire("hit")
	await frames(2)
	check_eq(Oomph.time_scale_of(counter), 0.0)
	await frames(8)
	check_eq(counter.frozen(), 4)
	check_eq(Engine.time_scale, 1.0)


func test_a_pause_fired_from_a_timer_or_a_physics_tick_is_as_long():
	rule({"type": "hit_pause", "frames": 4})
	var counter = add(Counter.new())
	await get_tree().create_timer(0.02).timeout
	Oomph.fire("hit")
	await frames(10)
	await ticks(1)
	Oomph.fire("hit")
	await frames(10)
	check_eq(counter.frozen(), 8)


func test_two_pauses_overlap_and_the_games_own_speed_returns():
	rule({"type": "hit_pause", "duration_s": 0.1})
	Engine.time_scale = 0.5
	var counter = add(Counter.new())
	Oomph.fire("hit")
	await frames(3)
	Oomph.fire("hit")
	await frames(12)
	check_eq(counter.frozen(), 9)
	check_eq(Engine.time_scale, 0.5)


func test_a_speed_that_the_game_sets_in_mid_effect_is_the_speed_afterwards():
	rule(SLOW)
	var handle := Oomph.fire("hit")
	await frames(3)
	# The very value that the effect has set.
	Engine.time_scale = 0.25
	await frames(1)
	check_eq(Oomph.game_time_scale, 0.25)
	check_near(Engine.time_scale, 0.0625, 1e-9)
	Oomph.game_time_scale = 2.0
	await Oomph.wait(handle)
	check_eq(Engine.time_scale, 2.0)


func test_writing_back_a_scale_that_was_read_in_an_effect_does_not_stick():
	for effect in [{"type": "hit_pause"}, SLOW]:
		rule(effect)
		Oomph.game_time_scale = 0.5
		var handle := Oomph.fire("hit")
		await frames(2)
		var saved := Engine.time_scale
		Engine.time_scale = 0.0
		await Oomph.wait(handle)
		Engine.time_scale = saved
		await frames(2)
		check_eq(Engine.time_scale, 0.5)
		check_logged("Oomph.game_time_scale")


func test_pausing_the_game_in_a_hit_pause_keeps_the_rest_for_later():
	rule([{"type": "hit_pause", "frames": 6}, {"type": "camera_shake", "duration_s": 0.5}])
	add(Camera2D.new())
	var counter = add(Counter.new())
	Oomph.fire("hit")
	await frames(3)
	get_tree().paused = true
	await frames(30)
	check_eq(Engine.time_scale, 1.0, "menus run at full speed")
	check_eq(trace().camera.offset, [0.0, 0.0])
	get_tree().paused = false
	await frames(1)
	counter.deltas.clear()
	await frames(10)
	check_eq(counter.frozen(), 3, "of six: three had begun")


func test_a_change_of_scene_ends_slow_motion_and_shake_at_once_and_ramps_the_duck_out():
	var duck := {"type": "audio_duck", "amount": 1, "duration_s": 1}
	rule([SLOW, {"type": "camera_shake", "duration_s": 1}, duck])
	var level := PackedScene.new()
	level.pack(add(Camera2D.new()))
	get_tree().change_scene_to_packed(level)
	await frames(3)
	Oomph.fire("hit")
	await frames(10)
	get_tree().change_scene_to_packed(level)
	check_eq(Engine.time_scale, 1.0)
	await frames(3)
	check_eq(trace().camera.offset, [0.0, 0.0])
	check(trace().duck_db.Music < -10, "the duck has not jumped")
	await frames(15)
	check_eq(trace().duck_db, {})


func test_a_hundred_pauses_leave_awake_bodies_finite():
	rule({"type": "hit_pause", "frames": 2})
	var floor_shape = add(CollisionShape2D.new(), {}, add(StaticBody2D.new()))
	floor_shape.shape = WorldBoundaryShape2D.new()
	var walker = body(CharacterBody2D.new(), Vector2(-100, -10))
	var pile := []
	for index in 12:
		pile.append(body(RigidBody2D.new(), Vector2(index % 3 * 15, -12 - index * 9)))
		pile[-1].can_sleep = false
	var fastest := 0.0
	for hit in 100:
		Oomph.fire("hit")
		for tick in 3:
			await ticks(1)
			walker.velocity = Vector2(-10, 10)
			walker.move_and_slide()
			check(walker.get_real_velocity().is_finite())
			for rigid in pile:
				check(rigid.transform.is_finite() and rigid.linear_velocity.is_finite())
				fastest = maxf(fastest, rigid.linear_velocity.length())
	check(fastest < 1000, "nothing is thrown: %s" % fastest)


func test_a_pause_of_the_two_fighters_freezes_them_only_and_keeps_their_collisions():
	rule({"type": "hit_pause", "frames": 4, "scope": "targets"})
	var victim = body(CharacterBody2D.new(), Vector2(0, 0))
	var attacker = add(Node2D.new())
	var counters := [victim, attacker, self].map(func(owner): return add(Counter.new(), {}, owner))
	var told := []
	var on_start := func(node): told.append(["started", node])
	var on_end := func(node): told.append(["ended", node])
	Oomph.hit_pause_started.connect(on_start)
	Oomph.hit_pause_ended.connect(on_end)
	Oomph.fire("hit", victim, {"source": attacker})
	await frames(3)
	check_eq(counters.map(Oomph.time_scale_of), [0.0, 0.0, 1.0])
	check_eq(Engine.time_scale, 1.0)
	var probe := PhysicsPointQueryParameters2D.new()
	check_eq(victim.get_world_2d().direct_space_state.intersect_point(probe).size(), 1)
	await frames(7)
	check_eq(counters.map(func(counter): return counter.deltas.size()), [6, 6, 10])
	for said in ["started", "ended"]:
		check_eq([told.count([said, victim]), told.count([said, attacker])], [1, 1])
	check_eq([victim.process_mode, victim.disable_mode], [PROCESS_MODE_INHERIT, 0])
	Oomph.hit_pause_started.disconnect(on_start)
	Oomph.hit_pause_ended.disconnect(on_end)


func test_a_rigid_body_hangs_in_its_own_pause_and_then_flies_on():
	rule({"type": "hit_pause", "frames": 10, "scope": "targets"})
	var ball = body(RigidBody2D.new(), Vector2.ZERO)
	ball.linear_velocity = Vector2(300, 0)
	await ticks(3)
	var handle := Oomph.fire("hit", ball)
	await frames(3)
	var held: Vector2 = ball.position
	await frames(5)
	check_eq(ball.position, held)
	await Oomph.wait(handle)
	await ticks(3)
	check_near(ball.linear_velocity.x, 300.0, 10.0)


func test_a_rigid_body_keeps_an_impulse_that_comes_with_its_own_pause():
	rule({"type": "hit_pause", "frames": 6, "scope": "targets"})
	for case in [[RigidBody2D, Vector2.RIGHT], [RigidBody3D, Vector3.RIGHT]]:
		for speed in [0.0, 5.0]:
			var ball = add(case[0].new(), {"gravity_scale": 0, "linear_velocity": case[1] * speed})
			await ticks(3)
			var handle := Oomph.fire("hit", ball)
			ball.apply_central_impulse(case[1] * 10)
			await Oomph.wait(handle)
			await ticks(3)
			check_near(ball.linear_velocity.x, speed + 10, 0.5)


func test_a_game_that_eases_the_scale_is_up_to_speed_after_a_pause():
	rule({"type": "hit_pause", "frames": 6})
	Oomph.fire("hit")
	for frame in 12:
		await frames(1)
		Engine.time_scale = lerpf(Engine.time_scale, 1.0, 2.0 * get_process_delta_time())
	check_eq(Engine.time_scale, 1.0)
	check_logged("ease and tween Oomph.game_time_scale")


func test_pauses_of_a_node_and_of_its_parent_end_in_either_order():
	rule({"type": "hit_pause", "frames": "@signal.frames", "scope": "targets"})
	var outer = body(CharacterBody2D.new(), Vector2.ZERO)
	var inner = body(Area2D.new(), Vector2.ZERO, outer)
	for pair in [[outer, inner], [inner, outer]]:
		for lengths in [[3, 8], [8, 3]]:
			Oomph.fire("hit", pair[0], {"frames": lengths[0]})
			await frames(1)
			Oomph.fire("hit", pair[1], {"frames": lengths[1]})
			await frames(12)
			for node in pair:
				check_eq([node.process_mode, node.disable_mode], [0, 0], str(lengths))
