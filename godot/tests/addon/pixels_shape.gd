extends "../harness/stage.gd"


## The body's box at rest and on the frame of the hit, in 2D and then in 3D.
func each_space(effect: Dictionary, judge: Callable):
	rule(effect, {"pixels_per_metre": 36})
	for is_3d in [false, true]:
		var body := scene(is_3d)
		var before := await picture()
		var pose = body.transform
		var handle := Oomph.fire("hit", body)
		judge.call(box_of(before), box_of(await picture()), is_3d)
		check_eq(body.transform, pose)
		await check_at_rest(before, handle)
		for child in get_children():
			child.free()


func test_squash_keeps_the_volume_and_the_feet():
	var judge := func(rest: Rect2, hit: Rect2, is_3d):
		check_near(hit.size / rest.size, Vector2(1.45 if is_3d else 2.0, 0.5), 0.08)
		check_near(hit.end.y, rest.end.y, 1.0, "the sprite's clear border is not its feet")
	await each_space({"type": "squash", "height": 0.5, "pivot": "feet"}, judge)


func test_punch_moves():
	var judge := func(rest: Rect2, hit: Rect2, _is_3d):
		check_near(hit.position - rest.position, Vector2(0, -20), 2.0)
	await each_space({"type": "punch", "distance": 20}, judge)


func test_punch_turns_and_scales():
	var judge := func(rest: Rect2, hit: Rect2, _is_3d):
		check_near(hit.size / rest.size, Vector2.ONE * 1.5 * sqrt(2), 0.2)
		check_near(hit.get_center(), CENTRE, 1.0)
	await each_space({"type": "punch", "rotation_deg": 45, "scale": 1.5}, judge)


func test_vibrate_moves_sideways():
	var judge := func(rest: Rect2, hit: Rect2, _is_3d):
		check_near(hit.position - rest.position, Vector2(6, 0), 1.0)
	await each_space({"type": "vibrate", "distance": 6}, judge)


func test_blink_hides_in_turns():
	rule({"type": "blink", "frames": 10})
	for is_3d in [false, true]:
		var body := scene(is_3d)
		var before := await picture()
		var handle := Oomph.fire("hit", body)
		var turns := ""
		for frame in 10:
			turns += "#" if (await picture()).get_pixelv(CENTRE).b > 0.9 else "."
		check_eq(turns, "###...###.")
		await check_at_rest(before, handle)
		body.free()


func test_a_trail_stays_where_the_target_was_and_behind_it():
	rule({"type": "trail", "color": "#ff0000", "alpha": 1, "life_s": 1, "frames": 1})
	for is_3d in [false, true]:
		var body := scene(is_3d)
		var handle := Oomph.fire("hit", body)
		await frames(1)
		body.position.x += 0.6 if is_3d else 20.0
		var image := await picture()
		check(image.get_pixelv(CENTRE - Vector2(10, 0)).r > 0.9, "the after-image")
		check_pixel(image, CENTRE + Vector2(30, 0), BLUE)
		check(is_3d or image.get_pixelv(CENTRE + Vector2(10, 0)).b > 0.9, "the target is in front")
		Oomph.stop_all()
		await Oomph.wait(handle)
		check_pixel(await picture(), CENTRE - Vector2(10, 0), BACKGROUND)
		body.free()


func test_an_ignored_child_stays_put():
	rule({"type": "punch", "scale": 2, "distance": 10})
	var body := scene(false)
	var bar := sprite({"position": Vector2(0, -100), "texture": texture(Color.RED)}, body)
	bar.add_to_group("oomph_ignore")
	var before := await picture()
	var handle := Oomph.fire("hit", body)
	var hit := await picture()
	check_eq(box_of(hit, Color.RED), box_of(before, Color.RED))
	check_near(box_of(hit).size, Vector2(64, 64), 3.0)
	await check_at_rest(before, handle)


func test_a_named_child_takes_the_effect():
	rule({"type": "punch", "distance": 10, "target": "Gun"})
	var body := scene(false)
	sprite({"name": "Gun", "position": Vector2(60, 0), "texture": texture(Color.RED)}, body)
	Oomph.fire("hit", body)
	var hit := await picture()
	check_eq(box_of(hit, Color.RED).get_center(), CENTRE + Vector2(60, -10))
	check_eq(box_of(hit).get_center(), CENTRE)


func test_a_menu_scales_in_about_its_middle_while_the_game_is_paused():
	var box = add(VBoxContainer.new(), {"position": Vector2(100, 100)}, add(CanvasLayer.new()))
	var panel = add(ColorRect.new(), {"custom_minimum_size": Vector2(200, 100), "color": BLUE}, box)
	get_tree().paused = true
	await frames(2)
	var before := await picture()
	var opened := Oomph.transition("modal_open", panel)
	check_eq(box_of(await picture()), Rect2())
	var growing := box_of(await picture())
	check(growing.size.x > 20 and growing.size.x < 180, "growing: %s" % growing)
	check_near(growing.get_center(), Vector2(200, 150), 1.0)
	await opened
	check_eq(changed(before, await picture()), 0)
