extends OomphTest
## The motors and the follow cameras, among the settings and habits of games that came before them.

const Course := preload("course.gd")


func _ready():
	rules({})


func box_2d(node: Node2D, size: Vector2, properties := {}):
	node.add_child(Course.shape_of(Rect2(-size / 2, size)))
	return add(node, properties)


func box_3d(node: Node3D, size: Vector3, properties := {}):
	add(CollisionShape3D.new(), {"shape": BoxShape3D.new()}, node).shape.size = size
	return add(node, properties)


func ground_3d(properties := {}):
	box_3d(StaticBody3D.new(), Vector3(400, 1, 400), properties).position.y = -0.5


func hero_3d(properties := {}):
	var body = box_3d(CharacterBody3D.new(), Vector3(1, 2, 1), properties)
	body.position.y = 1
	return add(OomphPlatformer3D.new(), {}, body)


func test_a_zoom_that_is_eased_from_its_own_value_does_not_run_away_in_a_zone():
	var flat = add(OomphCamera2D.new(), {"target": add(Node2D.new())})
	var deep = add(OomphCamera3D.new(), {"target": add(Node3D.new())})
	var zones := [
		box_2d(OomphCameraZone2D.new(), Vector2.ONE * 4000),
		box_3d(OomphCameraZone3D.new(), Vector3.ONE * 40)
	]
	for zoom in [1.15, 1.5, 0.6]:
		zones.map(func(it): it.zoom = zoom)
		for frame in 120:
			flat.zoom = flat.zoom.lerp(Vector2.ONE, 0.1)
			deep.fov = lerpf(deep.fov, 75, 0.1)
			await frames()
		check_near(flat.zoom.x, 1.0, 0.01, str(zoom))
		check_near(deep.fov, 75.0, 0.5, str(zoom))
	for frame in 31:
		flat.zoom = Vector2.ONE * (3 - frame / 30.0)
		await frames()
	check_near(flat.zoom.x, 2 * 0.6, 0.001, "a value of the game's own is multiplied")


func test_a_zone_has_the_outline_of_its_shape():
	var hero = add(Node2D.new())
	var camera = add(OomphCamera2D.new(), {"target": hero})
	var wedge := ConvexPolygonShape2D.new()
	wedge.points = [Vector2(-10, -15), Vector2(0, 15), Vector2(10, -15)]
	for shape in [CircleShape2D.new(), CapsuleShape2D.new(), wedge]:
		var zone = add(OomphCameraZone2D.new(), {"scale": Vector2(10, 10)})
		add(CollisionShape2D.new(), {"shape": shape}, zone)
		var corner: Vector2 = shape.get_rect().end * 9.5
		for case in [[Vector2(0, corner.y), zone], [corner, null]]:
			hero.position = case[0]
			await frames(3)
			check_eq(camera.get_zone(), case[1], str(shape))
		zone.free()


func test_a_rolling_ball_stays_in_a_zone_that_stands_on_the_floor():
	ground_3d()
	var zone = box_3d(OomphCameraZone3D.new(), Vector3(400, 6, 400), {"position": Vector3.UP * 3})
	var ball = add(RigidBody3D.new(), {"position": Vector3.UP / 2})
	add(CollisionShape3D.new(), {"shape": SphereShape3D.new()}, ball)
	var camera = add(OomphCamera3D.new(), {"target": ball})
	var outside := 0
	for frame in 90:
		ball.angular_velocity = Vector3(-4, 0, -1)
		await frames()
		outside += int(camera.get_zone() != zone)
	check_eq(outside, 0)


func test_the_camera_goes_by_its_custom_viewport():
	var view = add(SubViewport.new(), {"size": Vector2i(160, 90)})
	var hero = add(Node2D.new(), {"position": Vector2(100, 60)})
	var flat := OomphCamera2D.new()
	add(flat, {"target": hero, "limit_left": 0, "limit_top": 0, "custom_viewport": view})
	await frames(60)
	check_near(flat.position, hero.position, 20.0)


func test_the_model_faces_the_way_after_the_body_is_turned_or_the_model_changed():
	ground_3d()
	var motor = hero_3d()
	var body: Node3D = motor.get_parent()
	var models := [add(Node3D.new(), {}, body), add(Node3D.new(), {}, body)]
	for case in [
		[0, 0, Vector2.RIGHT], [0, PI, Vector2.UP], [1, 1, Vector2.LEFT], [0, 1, Vector2.DOWN]
	]:
		motor.model = models[case[0]]
		body.rotation.y = case[1]
		motor.move_input = case[2]
		await ticks(90)
		check_near(-motor.model.global_basis.z, Vector3(case[2].x, 0, case[2].y), 0.02, str(case))


func test_a_floor_on_a_layer_that_does_not_carry_the_body_does_not_throw_its_jump():
	var belt := {"position": Vector2(0, 24), "constant_linear_velocity": Vector2(300, 0)}
	box_2d(StaticBody2D.new(), Vector2(2000, 16), belt)
	ground_3d({"constant_linear_velocity": Vector3(5, 0, 0)})
	var body = box_2d(CharacterBody2D.new(), Vector2(16, 32), {"platform_floor_layers": 2})
	var motors := [add(OomphPlatformer2D.new(), {}, body), hero_3d({"platform_floor_layers": 2})]
	await ticks(20)
	motors.map(func(it): it.press_jump())
	await ticks(15)
	for motor in motors:
		check(not motor.get_parent().is_on_floor())
		check_near(motor.get_parent().position.x, 0.0, 0.01, str(motor))


func test_a_body_drops_through_a_platform_with_a_wide_margin():
	var platform = box_2d(StaticBody2D.new(), Vector2(200, 16), {"position": Vector2(0, 24)})
	platform.get_child(0).one_way_collision = true
	platform.get_child(0).one_way_collision_margin = 8
	var body = box_2d(CharacterBody2D.new(), Vector2(16, 32), {"position": Vector2(0, -2)})
	var motor = add(OomphPlatformer2D.new(), {}, body)
	await ticks(20)
	check(motor.drop_through())
	await ticks(30)
	check(body.position.y > 60, str(body.position))


func test_a_button_that_is_held_as_a_body_spawns_is_no_press():
	Input.action_press("ui_accept")
	await ticks(5)
	var body = box_2d(CharacterBody2D.new(), Vector2(16, 32))
	var rolls := []
	add(OomphTopDown2D.new(), {}, body).rolled.connect(rolls.append)
	await ticks(5)
	Input.action_release("ui_accept")
	check_eq(rolls, [])
