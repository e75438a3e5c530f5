extends OomphTest
## `OomphPlatformer3D` among Godot's own floors, slopes and stairs.

const Yard := preload("yard.gd")


func _ready():
	rules({"movement": {"dasher": {"units": "metres", "dash": {"distance": 3}}}})


## Runs right, past `end`. Returns its highest, its ticks in the air, and its slowest pace.
func cross(yard, end: float, speed := 1.0) -> Dictionary:
	var found := {"top": 0.0, "airborne": 0, "slowest": INF}
	await ticks(5)
	yard.motor.move_input = Vector2.RIGHT * speed
	for tick in 3000:
		var before: Vector3 = yard.body.position
		await ticks()
		found.top = maxf(found.top, yard.feet())
		found.airborne += int(not yard.body.is_on_floor())
		if before.x > 0.5:
			var pace: float = (yard.body.position.x - before.x) * Engine.physics_ticks_per_second
			found.slowest = minf(found.slowest, pace / (6.0 * speed))
		if before.x > end or found.slowest < 0.01:
			break
	return found


func test_the_jump_and_the_dash_are_exact_at_any_rate_and_in_slow_motion():
	var yard = add(Yard.new())
	for speed in [[30, 1.0], [240, 1.0], [60, 0.2], [60, 1.0]]:
		Engine.physics_ticks_per_second = speed[0]
		Oomph.game_time_scale = speed[1]
		yard.motor.tuning = "third_person"
		await ticks(5)
		yard.landings.clear()
		var top := 0.0
		yard.motor.press_jump()
		while yard.landings.is_empty():
			await ticks()
			top = maxf(top, yard.feet())
		yard.motor.release_jump()
		check_near(top, 1.5, 0.005, str(speed))
		yard.motor.tuning = "dasher"
		var start: Vector3 = yard.body.position
		yard.motor.press_dash()
		await ticks(int(0.4 * speed[0] / speed[1]))
		check_near(yard.body.position - start, Vector3(0, 0, -3), 0.01, str(speed))


func test_stairs_are_walked_up_and_down_at_pace_by_any_shape_with_no_landing():
	var box := BoxShape3D.new()
	box.size = Vector3(0.7, 1.8, 0.7)
	var cylinder := CylinderShape3D.new()
	cylinder.radius = 0.4
	cylinder.height = 1.8
	var cases := [[null, 60, 1.0], [null, 30, 1.0], [null, 240, 1.0], [null, 60, 0.2]]
	for case in cases + [[box, 60, 1.0], [cylinder, 60, 1.0]]:
		Engine.physics_ticks_per_second = case[1]
		var yard = add(Yard.new(case[0]))
		yard.stairs(0.25, 0.35)
		var found := await cross(yard, 7.0, case[2])
		check_near(found.top, 1.5, 0.02, str(case))
		check_eq([found.airborne, yard.landings], [0, []], str(case))
		check(found.slowest > 0.9, str(case, found))
		yard.free()


func test_it_stands_still_on_the_edge_of_a_step_and_a_taller_one_stops_it():
	var yard = add(Yard.new())
	yard.block(AABB(Vector3(1, 0, -2), Vector3(2, 0.3, 4)))
	yard.block(AABB(Vector3(3, 0, -2), Vector3(2, 0.75, 4)))
	yard.motor.move_input.x = 0.1
	while yard.feet() < 0.05:
		await ticks()
	yard.motor.move_input.x = 0.0
	await ticks(5)
	var rest: Vector3 = yard.body.position
	await ticks(60)
	check_near(yard.body.position, rest, 0.005)
	await cross(yard, 4.0)
	check_near(yard.feet(), 0.3, 0.01)


func test_it_keeps_to_a_slope_and_cannot_climb_a_steep_one():
	for case in [[30.0, true], [60.0, false]]:
		var yard = add(Yard.new())
		var ridge = yard.block(AABB(Vector3(1, -3, -2), Vector3(6, 6, 4)))
		ridge.rotation_degrees.z = case[0]
		ridge.position = Vector3(2, 0, 0) + ridge.basis * Vector3(3, -3, 0)
		var found := await cross(yard, 6.0)
		check_eq(found.top > 1.0, case[1], str(found))
		if case[1]:
			check(found.airborne == 0 and found.slowest > 0.9, str(found))
		yard.free()


func test_a_jump_works_just_after_a_ledge_and_is_shorter_for_a_tap():
	var yard = add(Yard.new())
	yard.block(AABB(Vector3(-2, 0, -2), Vector3(3, 2, 4)))
	yard.body.position.y += 2.0
	var kinds := []
	yard.motor.jumped.connect(kinds.append)
	await ticks(5)
	yard.motor.move_input.x = 1.0
	while yard.body.is_on_floor():
		await ticks()
	await ticks(3)
	var start: float = yard.feet()
	yard.motor.press_jump()
	yard.motor.release_jump()
	await ticks(10)
	check_eq(kinds, [&"coyote"])
	check_near(yard.feet() - start, 0.55, 0.15)


func test_forward_is_where_the_camera_looks_and_the_model_turns_that_way():
	var yard = add(Yard.new())
	add(Camera3D.new(), {"rotation_degrees": Vector3(-90, 90, 0)})
	yard.motor.model = add(Node3D.new(), {}, yard.body)
	Input.action_press("ui_up")
	await ticks(30)
	Input.action_release("ui_up")
	check_near(yard.body.velocity, Vector3(-6, 0, 0), 0.01)
	check_near(-yard.motor.model.global_basis.z, Vector3.LEFT, 0.01)
