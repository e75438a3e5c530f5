extends OomphTest
## `OomphCamera3D`, its zones, and the first-person effects on top.

const Yard := preload("yard.gd")

var yard := Yard.new()
var camera := OomphCamera3D.new()


func _ready():
	rules({"rules": []})
	yard.body.add_child(camera)
	add_child(yard)


func _exit_tree():
	get_tree().physics_interpolation = false


func forward() -> Vector3:
	return -camera.global_basis.z


func test_it_orbits_within_its_limits_and_stays_level_through_a_jump():
	await frames(5)
	check_near(camera.global_position + forward() * 5.0, Vector3(0, 1.4, 0), 0.01)
	camera.look(Vector2(90, -500))
	await frames(2)
	check_near(camera.global_rotation_degrees, Vector3(-75, -90, 0), 0.01)
	var before := camera.global_position
	yard.motor.press_jump()
	for frame in 60:
		await frames()
		check_near(camera.global_position, before, 0.005)
	check_eq(yard.landings.size(), 1)


func test_it_keeps_out_of_a_wall_at_once_but_looks_past_a_character():
	yard.block(AABB(Vector3(-1, 0, 1), Vector3(2, 4, 0.5)), CharacterBody3D.new())
	var wall = yard.block(AABB(Vector3(-9, 0, 3), Vector3(18, 9, 0.1)))
	await frames(4)
	check_near(camera.global_position.z, 2.75, 0.03)
	for turn in 60:
		camera.look(Vector2(3, 0))
		await frames()
		check(camera.global_position.z < 2.76, str(camera.global_position))
	camera.face(Vector3.FORWARD)
	await frames(2)
	wall.free()
	await frames(3)
	check(camera.global_position.z < 3.3, "it eases back out")
	await frames(120)
	check_near(camera.global_position.z, 4.755, 0.01)


func test_several_targets_are_all_in_view_with_or_without_perspective():
	camera.tuning = "top_down"
	camera.target_group = "party"
	var friend = add(Node3D.new(), {"position": Vector3(30, 0, -12)})
	friend.add_to_group("party")
	for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		camera.projection = projection
		camera.size = 10.0
		await frames(90)
		for one in [friend, yard.body]:
			check(camera.is_position_in_frustum(one.global_position), str(projection))
	friend.free()
	await frames(200)
	check_near(camera.size, 10.0, 0.01)


func test_a_zone_gives_its_tuning_and_zoom_and_takes_them_back():
	var zone = add(OomphCameraZone3D.new(), {"tuning": "isometric", "zoom": 2.0})
	add(CollisionShape3D.new(), {"shape": SphereShape3D.new()}, zone)
	var seen := []
	camera.zone_changed.connect(seen.append)
	await frames(90)
	check_near(camera.global_rotation_degrees, Vector3(-35.26, 45, 0), 0.01)
	check_near(camera.fov, 41.98, 0.01)
	zone.position = Vector3(0.45, 0, 0.45)
	await frames(120)
	check_near(Vector2(camera.global_rotation_degrees.x, camera.fov), Vector2(-18, 75), 0.01)
	check_eq([seen, zone.collision_layer], [[zone, null], 0])


func test_it_does_not_judder_when_frames_outnumber_ticks():
	# 60 frames over 25 ticks are as 144 over 60.
	Engine.physics_ticks_per_second = 25
	for case in [["default", true], ["first_person", true], ["first_person", false]]:
		camera.tuning = case[0]
		get_tree().physics_interpolation = case[1]
		yard.motor.move_input.x = 1.0
		await frames(240)
		for frame in 24:
			var before := camera.global_position.x
			await frames()
			check_near(camera.global_position.x - before, 0.1, 0.002, str(case))


func test_the_eyes_glide_up_stairs_but_land_with_the_feet():
	camera.tuning = "first_person"
	yard.stairs(0.3, 0.5)
	yard.motor.move_input.x = 0.4
	await frames(5)
	var steepest := 0.0
	for frame in 200:
		var before := camera.global_position.y
		await frames()
		steepest = maxf(steepest, absf(camera.global_position.y - before))
	check(steepest > 0.01 and steepest < 0.07, str(steepest))
	yard.motor.press_jump()
	await yard.motor.landed
	await frames(3)
	check_near(camera.global_position.y - yard.feet(), 1.6, 0.005)


func test_recoil_turns_the_camera_only_when_it_is_handed_to_the_aim():
	camera.tuning = "first_person"
	for case in [[false, 0.0], [true, 2.0]]:
		var recoil := {"angle_deg": 4, "spread_deg": 0, "aim": case[0], "recovery": 0.5}
		rule(recoil.merged({"type": "camera_recoil"}))
		Oomph.fire("hit", yard.body)
		await frames(5)
		check_near(camera.global_rotation_degrees.x, case[1] * 2.0, 0.1)
		await frames(40)
		check_near(camera.global_rotation_degrees.x, case[1], 0.001)
	Oomph.fire("hit", add(Node3D.new()))
	await frames(40)
	check_near(camera.global_rotation_degrees.x, 2.0, 0.001, "another's recoil")


func test_the_fps_profile_steps_in_time_with_the_walk_and_reduced_motion_stills_the_view():
	rules({"extends": "fps"})
	camera.tuning = "first_person"
	var steps := []
	var note := func(_name, _target, _payload): steps.append(yard.body.position.x)
	Oomph.emitted.connect(note)
	yard.motor.move_input.x = 1.0
	await frames(150)
	check_near(steps[-1] - steps[-2], 2.0, 0.11)
	check(trace().camera.has("shift"), str(trace()))
	Oomph.set_comfort("reduced_motion", 1.0)
	var count := steps.size()
	await frames(60)
	check_eq([trace().camera.has("shift"), steps.size() - count], [false, 3])
	Oomph.set_comfort("reduced_motion", 0.0)
	yard.motor.move_input.x = 0.0
	await frames(60)
	count = steps.size()
	await frames(60)
	check_eq(steps.size(), count)
	Oomph.emitted.disconnect(note)
