extends "../harness/stage.gd"

const PRESETS := [
	"spark_burst", "dust", "sparkles", "confetti", "smoke", "blood", "shell", "embers", "muzzle"
]
const AROUND := Rect2i(220, 80, 200, 200)


func clear():
	Oomph.stop_all()
	for child in get_children():
		child.free()


func test_every_preset_shows_in_both_spaces():
	for is_3d in [false, true]:
		var body := scene(is_3d)
		body.hide()
		var before := await picture()
		for preset in PRESETS:
			rule({"type": "particle_emit", "preset": preset})
			Oomph.fire("hit", body)
			await frames(1)
			check(changed(before, await picture(), AROUND) > 8, "%s, 3D: %s" % [preset, is_3d])
			Oomph.stop_all()
		check_eq(changed(before, await picture()), 0)
		clear()


func test_a_cone_of_the_users_own_texture_goes_where_it_is_aimed():
	var image := Image.create(8, 8, false, Image.FORMAT_RGBA8)
	image.fill(Color.RED)
	image.fill_rect(Rect2i(0, 4, 8, 4), Color.GREEN)
	image.save_png("user://flag.png")
	var flag := {"texture": "flag.png", "pattern": "cone", "spread_deg": 0, "speed": 600, "drag": 0}
	flag.merge({"size": 20, "end_size": 1, "count": 1, "life_s": 1})
	var emit := {
		"id": "hit", "trigger": "hit", "effect": {"type": "particle_emit", "preset": "flag"}
	}
	rules({"rules": [emit], "particles": {"flag": flag}, "settings": {"pixels_per_metre": 33.5}})
	for is_3d in [false, true]:
		Oomph.fire("hit", scene(is_3d), {"direction": Vector3.RIGHT if is_3d else Vector2.RIGHT})
		await frames(10)
		var hit := await picture()
		check_near(box_of(hit, Color.RED).get_center(), CENTRE + Vector2(100, -5), 2.0, "the top")
		check_near(box_of(hit, Color.GREEN).get_center(), CENTRE + Vector2(100, 5), 2.0)
		clear()


func test_a_freed_targets_burst_and_popup_appear_where_it_was():
	var sparkles := {"type": "particle_emit", "preset": "sparkles", "color": "#ff0000"}
	rule([{"type": "hit_flash"}, sparkles, {"type": "popup", "color": "#00ff00"}])
	for is_3d in [false, true]:
		var body := scene(is_3d)
		body.position.x = 3.0 if is_3d else 100.0
		Oomph.fire("hit", body, {"damage": 88})
		body.free()
		var hit := await picture()
		check_near(box_of(hit, Color.RED).get_center(), CENTRE + Vector2(100, 0), 10.0)
		check_near(box_of(hit, Color.GREEN).get_center(), CENTRE + Vector2(100, -28), 6.0)
		clear()


func test_three_popups_on_one_target_do_not_overlap():
	rule({"type": "popup", "color": "@signal.color"})
	var colors := [Color.RED, Color.GREEN, Color.YELLOW]
	for is_3d in [false, true]:
		var body := scene(is_3d)
		for color in colors:
			Oomph.fire("hit", body, {"damage": 88, "color": color})
		await frames(12)
		var hit := await picture()
		var boxes := colors.map(func(color): return box_of(hit, color))
		check(boxes.all(func(box): return box.size.y >= 9), "all are whole: %s" % [boxes])
		check(boxes[0].end.y < boxes[1].position.y and boxes[1].end.y < boxes[2].position.y)
		clear()


func test_no_popup_shows_for_a_target_behind_the_camera():
	rule({"type": "popup"})
	var body := scene(true)
	body.position.z = 14
	var before := await picture()
	Oomph.fire("hit", body, {"damage": 88})
	check_eq(changed(before, await picture()), 0)


func test_a_decal_lies_over_the_ground_and_under_its_target():
	rule({"type": "decal", "texture": "circle", "color": "#ff0000", "size": 80, "anchor": "center"})
	var body := scene(false)
	var ground := {"position": -CENTRE, "size": CENTRE * 2, "color": Color.GREEN}
	body.get_parent().move_child(add(ColorRect.new(), ground, body.get_parent()), 0)
	Oomph.fire("hit", body)
	var hit := await picture()
	# The shape's edge is soft, and it is turned at random.
	check_near(box_of(hit, Color.RED).size, Vector2(78, 78), 3.0)
	check_pixel(hit, CENTRE, BLUE)


func test_a_decal_in_3d_faces_its_normal():
	rule({"type": "decal", "texture": "circle", "color": "#ff0000", "size": 48})
	scene(true).hide()
	add(DirectionalLight3D.new())
	Oomph.fire("hit", null, {"position": Vector3.ZERO, "normal": Vector3.BACK})
	var hit := await picture()
	check(hit.get_pixelv(CENTRE + Vector2(20, 20)).r > 0.8)
	check_pixel(hit, CENTRE + Vector2(40, 0), BACKGROUND)


func test_a_light_flash_lights_its_surroundings():
	rule({"type": "light_flash", "color": "#ff0000", "frames": 3})
	for is_3d in [false, true]:
		var body := scene(is_3d)
		if is_3d:
			var wall := {"scale": Vector3(30, 30, 1), "position": Vector3(0, 0, -1.5)}
			cube(wall.merged({"material_override": StandardMaterial3D.new()}))
		var before := await picture()
		var handle := Oomph.fire("hit", body)
		var hit := await picture()
		var near := CENTRE + Vector2(30, 0)
		check(hit.get_pixelv(near).r > before.get_pixelv(near).r + 0.1, "3D: %s" % is_3d)
		check_eq(changed(before, hit, Rect2i(0, 0, 150, 360)), 0)
		await check_at_rest(before, handle)
		clear()


func test_a_spawned_scene_shows_at_the_target_and_is_freed():
	for is_3d in [false, true]:
		var body := scene(is_3d)
		var packed := PackedScene.new()
		packed.pack(body)
		ResourceSaver.save(packed, "user://blast_%s.tscn" % is_3d)
		rule({"type": "spawn", "scene": "blast_%s.tscn" % is_3d, "frames": 3})
		body.hide()
		body.position.x = 3.0 if is_3d else 100.0
		var before := await picture()
		var nodes := get_tree().get_node_count()
		var handle := Oomph.fire("hit", body)
		check_near(box_of(await picture()).get_center(), CENTRE + Vector2(100, 0), 3.0)
		await check_at_rest(before, handle)
		check_eq(get_tree().get_node_count(), nodes)
		clear()


func test_a_popup_looks_the_same_when_it_takes_the_place_of_one_that_has_ended():
	var still := {"type": "popup", "motion": "still", "color": "@signal.color", "size": "@signal.size"}
	rule(still.merged({"duration_s": "@signal.life"}))
	var body := scene(false)
	var wanted := {"damage": 12, "color": Color.RED, "size": 30, "life": 9}
	var aside := wanted.merged({"position": Vector2(-200, 100)}, true)
	Oomph.fire("hit", body, aside)
	var handle := Oomph.fire("hit", body, wanted)
	var first := await picture()
	for other in [{}, {"color": Color.GREEN}, {"size": 20}, {"damage": 7}]:
		Oomph.stop(handle)
		await frames(2)
		var without := await picture()
		await frames(1)
		await Oomph.wait(Oomph.fire("hit", body, wanted.merged(other.merged({"life": 0.1}), true)))
		await frames(2)
		check_eq(changed(without, await picture()), 0, "one that has ended is gone")
		await frames(1)
		handle = Oomph.fire("hit", body, wanted)
		check_eq(changed(first, await picture()), 0, "after %s" % other)
