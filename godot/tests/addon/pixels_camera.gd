extends "../harness/stage.gd"

const SHAKE := {"type": "camera_shake", "trauma": 1, "duration_s": 0.1}


func offset() -> Vector2:
	var pixels: Array = trace().camera.offset
	return Vector2(pixels[0], pixels[1])


func test_shake_moves_the_picture_and_not_the_camera_or_the_aim():
	rule(SHAKE)
	scene(false)
	get_viewport().get_camera_2d().process_callback = Camera2D.CAMERA2D_PROCESS_PHYSICS
	for interpolated in [false, true]:
		get_tree().physics_interpolation = interpolated
		var before := await picture()
		var canvas := get_viewport().canvas_transform
		var handle := Oomph.fire("hit")
		var hit := await picture()
		check(offset().length() > 15, "a full swing on the first frame")
		check_near(box_of(hit).get_center(), CENTRE - offset(), 1.0)
		check_eq(get_viewport().canvas_transform, canvas)
		check_eq(get_viewport().get_camera_2d().offset, Vector2.ZERO)
		await check_at_rest(before, handle)


func test_shake_turns_a_3d_view():
	rule(SHAKE)
	scene(true)
	var camera := get_viewport().get_camera_3d()
	for interpolated in [false, true]:
		get_tree().physics_interpolation = interpolated
		await frames(2)
		var before := await picture()
		var handle := Oomph.fire("hit")
		var hit := await picture()
		var turn: Array = trace().camera.rotation_deg
		var focal := 180.0 / tan(deg_to_rad(camera.fov / 2))
		var moved := Vector2(tan(deg_to_rad(turn[1])), tan(deg_to_rad(turn[0]))) * focal
		check(moved.length() > 4, "it can be seen")
		check_near(box_of(hit).get_center(), CENTRE + moved, 1.0)
		check_eq(camera.rotation, Vector3.ZERO)
		await check_at_rest(before, handle)


func test_a_camera_that_the_game_moves_in_mid_shake_stays_there():
	rule(SHAKE)
	scene(false)
	var handle := Oomph.fire("hit")
	await frames(2)
	get_viewport().get_camera_2d().position.x = 50
	await Oomph.wait(handle)
	check_eq(box_of(await picture()).get_center(), CENTRE - Vector2(50, 0))


func test_each_parallax_layer_moves_by_its_own_scale():
	rule(SHAKE)
	add(Camera2D.new(), {"position": CENTRE})
	var old = add(ParallaxBackground.new())
	var layers := {
		Color.RED: [0.0, add(Parallax2D.new(), {"scroll_scale": Vector2.ZERO})],
		Color.GREEN: [0.5, add(Parallax2D.new(), {"scroll_scale": Vector2.ONE / 2})],
		Color.YELLOW: [0.5, add(ParallaxLayer.new(), {"motion_scale": Vector2.ONE / 2}, old)],
	}
	for color in layers:
		var at := Vector2(100 + 100 * color.r + 200 * color.g, 100)
		sprite({"position": at, "texture": texture(color)}, layers[color][1])
	await frames(2)
	var before := await picture()
	var handle := Oomph.fire("hit")
	var hit := await picture()
	for color in layers:
		var moved := box_of(hit, color).get_center() - box_of(before, color).get_center()
		check_near(moved, -offset() * layers[color][0], 1.0, str(color))
	await check_at_rest(before, handle)


func test_in_split_screen_each_camera_shakes_by_its_own_distance():
	rules({"id": "hit", "trigger": "hit", "range": 1000, "effect": SHAKE})
	await frames(3)
	var world := World2D.new()
	var moves := []
	var panes := []
	for distance in [0, 500, 2000]:
		var pane = add(SubViewport.new(), {"size": Vector2i(200, 200), "world_2d": world})
		pane.render_target_update_mode = SubViewport.UPDATE_ALWAYS
		add(Camera2D.new(), {"position": Vector2(distance, 0)}, pane)
		sprite({"position": Vector2(distance, 0)}, pane)
		panes.append(pane)
	Oomph.fire("hit", panes[0].get_child(1))
	await RenderingServer.frame_post_draw
	for pane in panes:
		moves.append(box_of(pane.get_texture().get_image()).get_center() - Vector2(100, 100))
	check(moves[0].length() > 15, "the nearest")
	check_near(moves[1], moves[0] / 2, 1.0)
	check_eq(moves[2], Vector2.ZERO)


func test_shake_in_a_corner_overshoots_or_stays_inside():
	var corner := {"limit_left": 0, "limit_top": 0}
	add(Camera2D.new(), corner)
	add(ColorRect.new(), {"size": CENTRE * 4, "position": -CENTRE, "color": Color.GREEN})
	add(ColorRect.new(), {"size": Vector2(2000, 2000), "color": Color.RED})
	sprite({"position": CENTRE})
	for setting in ["overshoot", "stay_inside"]:
		rule(SHAKE.merged({"duration_s": 1}, true), {"shake_at_limits": setting})
		Oomph.fire("hit")
		var showed_outside := false
		for frame in 6:
			showed_outside = showed_outside or (await picture()).get_pixel(1, 1).r < 0.9
		check_eq(showed_outside, setting == "overshoot")
		check(box_of(await picture()).get_center() != CENTRE, "it shows")
		Oomph.stop_all()


func test_kick_and_zoom_in_both_spaces():
	var kick := {"type": "camera_kick", "distance": 20, "direction": [1, 0]}
	rules(
		[
			{"id": "kick", "trigger": "kick", "effect": kick},
			{
				"id": "zoom",
				"trigger": "zoom",
				"effect": {"type": "camera_zoom", "zoom": 2, "in_s": 0}
			},
		]
	)
	for is_3d in [false, true]:
		var body := scene(is_3d)
		var before := await picture()
		var handle := Oomph.fire("kick", body)
		var kicked := box_of(await picture()).get_center() - CENTRE
		check_near(kicked, Vector2(-29 if is_3d else -20, 0), 2.0)
		await check_at_rest(before, handle)
		handle = Oomph.fire("zoom", body)
		check_near(box_of(await picture()).size, box_of(before).size * 2, 3.0)
		await check_at_rest(before, handle)
		for child in get_children():
			child.free()


func test_a_lerp_takes_the_view_and_the_aim_to_its_target_and_back():
	rule({"type": "camera_lerp", "in_s": 0.05, "out_s": 0.05, "hold": true})
	for is_3d in [false, true]:
		var body := scene(is_3d)
		body.position.x = 4 if is_3d else 150
		var view := get_viewport()
		var own = view.get_camera_3d() if is_3d else view.get_camera_2d()
		var before := await picture()
		var handle := Oomph.fire("hit", body)
		await frames(5)
		check_near(box_of(await picture()).get_center(), CENTRE, 1.0)
		if is_3d:
			check_near(view.get_camera_3d().unproject_position(body.position), CENTRE, 1.0)
		else:
			check_near(view.canvas_transform * body.position, CENTRE, 1.0)
		check_eq(own.position.x, 0.0)
		Oomph.stop(handle)
		await check_at_rest(before, handle)
		check(own.is_current(), "the game's camera has the view back")
		for child in get_children():
			child.free()


func test_a_camera_that_leaves_the_tree_in_a_zoom_comes_back_unzoomed():
	rule({"type": "camera_zoom", "zoom": 2, "in_s": 0, "duration_s": 0.2})
	var body := scene(true)
	var camera := get_viewport().get_camera_3d()
	var before := await picture()
	var handle := Oomph.fire("hit", body)
	await frames(3)
	remove_child(camera)
	await Oomph.wait(handle)
	await frames(2)
	add_child(camera)
	check_eq(changed(before, await picture()), 0)


func test_a_scene_that_enters_during_a_lerp_finds_its_own_camera():
	rule({"type": "camera_lerp", "hold": true})
	var tree := get_tree()
	var script := GDScript.new()
	script.source_code = "extends Camera3D\n@onready var found := get_viewport().get_camera_3d()"
	script.reload()
	var level := PackedScene.new()
	var root: Node = script.new()
	level.pack(root)
	root.free()
	for visit in 2:
		tree.change_scene_to_packed(level)
		await frames(3)
		check(is_same(tree.current_scene.found, tree.current_scene), "on visit %d" % visit)
		Oomph.fire("hit", tree.current_scene, {"position": Vector3(5, 0, 0)})
		await frames(10)
	tree.unload_current_scene()


func test_comfort_halves_the_shake_or_removes_it():
	rule([SHAKE, {"type": "camera_kick"}, {"type": "camera_zoom", "in_s": 0}])
	scene(false)
	var before := await picture()
	Oomph.set_comfort("shake", 0)
	Oomph.fire("hit")
	check_eq(changed(before, await picture()), 0)
	Oomph.stop_all()
	rule(SHAKE)
	Oomph.set_comfort("shake", 0.5)
	Oomph.fire("hit")
	check_near(box_of(await picture()).get_center().distance_to(CENTRE), 9.0, 2.0)
