extends "../harness/stage.gd"
## Springs, and levels that follow a parameter.

const STIFF := {"frequency_hz": 20, "damping": 1, "hold": true}


func follow(effect: Dictionary) -> void:
	var held := effect.merged({"hold": true, "in_s": 0})
	var only := {"id": "hit", "trigger": "hit", "effect": held}
	rules({"parameters": {"x": {"range": [0, 1]}}, "rules": [only]})


func test_the_picture_follows_a_swept_parameter_up_and_down():
	for is_3d in [false, true]:
		var body := scene(is_3d)
		follow({"type": "screen_fade", "color": "white", "alpha": "@parameter.x"})
		var fade := Oomph.fire("hit")
		for value in [0.0, 0.25, 0.5, 1.0, 0.5, 0.0]:
			Oomph.set_parameter("x", value)
			check_pixel(await picture(), Vector2(9, 9), BACKGROUND.lerp(Color.WHITE, value), "fade")
		Oomph.stop_all()
		await Oomph.wait(fade)
		var width := box_of(await picture()).size.x
		follow({"type": "camera_zoom", "zoom": {"from": "@parameter.x", "map": [[0, 1], [1, 2]]}})
		Oomph.fire("hit")
		for value in [0.0, 0.5, 1.0, 0.0]:
			Oomph.set_parameter("x", value)
			check_near(box_of(await picture()).size.x, width * (1.0 + value), 2.0, "zoom")
		Oomph.stop_all()
		body.hide()
		await frames(30)


func test_the_profiles_vignette_closes_as_health_falls_and_leaves_no_trace():
	RenderingServer.set_default_clear_color(Color.WHITE)
	rules({"extends": "shooter"})
	var before := await picture()
	var corners := []
	for health in [0.6, 0.3, 0.15, 0.01]:
		Oomph.set_parameter("health", health)
		await frames(30)
		var image := await picture()
		corners.append(image.get_pixel(40, 30).g)
		check_pixel(image, CENTRE, Color.WHITE, "the middle stays clear")
	check_eq(corners[0], 1.0)
	for nth in 3:
		check(corners[nth + 1] < corners[nth] - 0.05, str(corners))
	Oomph.set_parameter("health", 1)
	await frames(45)
	check_eq(changed(before, await picture()), 0)


func test_a_held_spring_poses_a_sprite_a_mesh_and_a_control_and_lets_them_home():
	var box = add(VBoxContainer.new(), {"position": Vector2(300, 160)}, add(CanvasLayer.new()))
	var control = add(ColorRect.new(), {"color": BLUE, "custom_minimum_size": Vector2(40, 40)}, box)
	var bodies := [scene(false), scene(true), control]
	for body in bodies:
		for each in bodies:
			each.visible = each == body
		await frames(2)
		var before := await picture()
		var home := box_of(before)
		var place = body.position
		var up = [0, 1, 0] if body is Node3D else [0, -30]
		rule(STIFF.merged({"type": "spring", "scale": 2, "offset": up}))
		var handle := Oomph.fire("hit", body)
		await frames(12)
		var posed := box_of(await picture())
		check_near(posed.size.x / home.size.x, 2.05, 0.15, "%s is twice the size" % body)
		check_near(posed.get_center() - home.get_center(), Vector2(0, -33), 8.0, "and raised")
		check_eq(body.position, place, "the node stays")
		Oomph.stop(handle)
		await check_at_rest(before, handle)


func test_a_moving_target_leans_and_stretches_the_way_that_it_goes():
	for is_3d in [false, true]:
		var body := scene(is_3d)
		var home := box_of(await picture())
		var step := 0.1 if is_3d else 4.0
		for key in ["stretch", "lean_deg"]:
			var pose := {"type": "spring", key: 1.5 if key == "stretch" else 20, "full_speed": 100}
			rule(STIFF.merged(pose))
			body.position.x = -12 * step
			var handle := Oomph.fire("hit", body)
			for frame in 11:
				body.position.x += step
				await frames(1)
			body.position.x += step
			var image := await picture()
			var moving := box_of(image)
			if key == "stretch":
				check_near(moving.size.x / home.size.x, 1.5, 0.08, "longer")
				check(moving.size.y < 0.87 * home.size.y, "and thinner")
			else:
				# Turned clockwise, a square's highest corner is its left one.
				var top := box_of(image.get_region(Rect2i(0, moving.position.y, 640, 2)))
				check(top.get_center().x < moving.get_center().x - 5, "leaning: %s" % top)
			await frames(20)
			check_near(box_of(await picture()).size, home.size, 0.1, "upright at a standstill")
			Oomph.stop(handle)
			await Oomph.wait(handle)
		body.hide()


func test_a_held_view_fills_what_a_fixed_screen_lacks_and_smears_nothing_over_a_plain_background():
	rule(STIFF.merged({"type": "camera_spring", "zoom": 0.8, "roll_deg": 5}))
	var art = add(Polygon2D.new(), {"color": Color.GREEN})
	art.polygon = [Vector2(0, 0), Vector2(640, 0), Vector2(640, 360), Vector2(0, 360)]
	Oomph.fire("hit")
	await frames(12)
	check_eq(box_of(await picture(), BACKGROUND), Rect2(), "art that ends with the screen")
	art.free()
	sprite({"position": Vector2(0, 180)})
	check_near(box_of(await picture()).size, Vector2(27, 27), 2.5, "a sprite on the edge")


func test_the_camera_rolls_zooms_and_shifts_the_same_way_in_2d_and_3d():
	for is_3d in [false, true]:
		var body := scene(is_3d)
		body.position.x = 3.0 if is_3d else 100.0
		var before := await picture()
		var home := box_of(before).get_center() - CENTRE
		for case in [
			[{"roll_deg": 20}, home.rotated(deg_to_rad(-20)), 2.0],
			[{"zoom": 1.5}, home * 1.5, 2.0],
			[{"offset": [24, 24]}, home - Vector2(29, 29), 10.0],
		]:
			rule(STIFF.merged(case[0]).merged({"type": "camera_spring"}))
			var handle := Oomph.fire("hit")
			await frames(12)
			check_near(box_of(await picture()).get_center() - CENTRE, case[1], case[2], str(case[0]))
			Oomph.stop(handle)
			await check_at_rest(before, handle)
		body.hide()
