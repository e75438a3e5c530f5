extends "../harness/stage.gd"
## Scenes as other people build them.

const GREEN := Color(0, 1, 0)
const FLASH := {"type": "hit_flash", "color": "#00ff00", "duration_s": 0.2}
const DECAL := {"type": "decal", "texture": "square", "color": "#00ff00", "size": 80}
const POPUP := {"type": "popup", "text": "+88", "color": "#00ff00"}
const HALF := {"type": "squash", "height": 0.5, "width": 1, "pivot": "feet", "duration_s": 1}
const DOT := {
	"texture": "square", "color": "#00ff00", "size": 6, "end_size": 1, "speed": 0, "count": 1
}


func dot(effect := {}, preset := {}):
	var hit := {
		"id": "hit",
		"trigger": "hit",
		"effect": effect.merged({"type": "particle_emit", "preset": "dot"})
	}
	rules({"particles": {"dot": preset.merged(DOT)}, "rules": hit})


func ground(parent: Node):
	add(ColorRect.new(), {"size": CENTRE * 2, "color": Color.RED}, parent)


func clear():
	Oomph.stop_all()
	for child in get_children():
		child.free()
	await frames(1)


func test_a_kill_shows_through_its_freeze_and_then_goes():
	rule([{"type": "hit_pause", "frames": 16}, FLASH, {"type": "tint", "hold": true}])
	for is_3d in [false, true]:
		for how in ["free", "queue_free", "hide", "hide first", "in a tick", "in a timer"]:
			var body := scene(is_3d)
			var box := box_of(await picture())
			if how == "in a tick":
				await ticks(1)
			elif how == "in a timer":
				await get_tree().create_timer(0).timeout
			elif how == "hide first":
				body.hide()
			Oomph.fire("hit", body)
			body.call("hide" if "hide" in how else how if "free" in how else "queue_free")
			check_eq(box_of(await picture(), GREEN), box, how)
			await frames(13)
			check((await picture()).get_pixelv(CENTRE).s > 0.3, how + ", late in the freeze")
			await frames(6)
			check_pixel(await picture(), CENTRE, BACKGROUND, how + ", afterwards")
			await clear()


func test_a_sprite_3d_and_a_character_of_parts_are_copied_too():
	rule([FLASH, HALF])
	var hero = add(CharacterBody2D.new(), {"position": Vector2(100, 100), "scale": Vector2(-2, 2)})
	sprite({"position": Vector2(20, 0)}, sprite({}, hero))
	sprite({"position": Vector2(0, 60), "visible": false}, hero)
	add(Camera3D.new(), {"position": Vector3(-2, 0, 7)})
	for body in [hero, add(Sprite3D.new(), {"texture": texture(), "pixel_size": 0.05})]:
		await frames(1)
		Oomph.fire("hit", body)
		var alive := box_of(await picture(), GREEN)
		Oomph.stop_all()
		Oomph.fire("hit", body)
		body.free()
		var copy := box_of(await picture(), GREEN)
		check(
			alive.has_area() and copy.grow(1).encloses(alive) and alive.grow(1).encloses(copy),
			str([alive, copy])
		)
		Oomph.stop_all()


func test_a_decal_stays_between_the_ground_and_the_bodies_whatever_the_level_does():
	rule(DECAL)
	for parent in [Node2D, Node]:
		for dies in [false, true]:
			var level = add(parent.new())
			for other in 40:
				add(Node2D.new(), {}, level)
			ground(level)
			var bodies := [0, 1].map(
				func(_at): return add(CharacterBody2D.new(), {"position": CENTRE}, level)
			)
			sprite({"position": Vector2(0, 40)}, bodies[0])
			var victim := sprite({}, bodies[1])
			await ticks(1)
			Oomph.fire("hit", victim)
			if dies:
				bodies[1].queue_free()
			for change in 4:
				var seen := await picture()
				check_pixel(seen, CENTRE + Vector2(-30, 16), GREEN, "over the ground")
				check_pixel(seen, CENTRE + Vector2(0, 40), BLUE, "under the other body")
				level.get_child(0).free()
				add(Node2D.new(), {}, level)
				if not dies:
					bodies[1].position.x += 50
			await clear()


func test_a_decal_does_not_ride_a_parent_that_moves():
	rule(DECAL)
	var cart = add(Node2D.new(), {"position": CENTRE})
	Oomph.fire("hit", sprite({"modulate": Color.TRANSPARENT}, cart))
	var made := box_of(await picture(), GREEN)
	cart.position.x += 150
	cart.rotation = 1
	check(
		(
			made.has_area()
			and box_of(await picture(), GREEN).get_center().distance_to(made.get_center()) < 1
		)
	)


func test_feet_are_not_bullets_margins_or_what_dips_into_the_floor():
	dot({"anchor": "feet"})
	var hero := sprite({"position": CENTRE})
	sprite({"position": Vector2(40, 300), "top_level": true}, hero)
	var sheet := Image.create(64, 32, false, Image.FORMAT_RGBA8)
	sheet.fill_rect(Rect2i(36, 4, 20, 10), BLUE)
	var cell := AtlasTexture.new()
	cell.atlas = ImageTexture.create_from_image(sheet)
	cell.region = Rect2(32, 0, 32, 32)
	for entry in [[texture(), false, 16], [cell, false, -2], [cell, true, 12]]:
		hero.texture = entry[0]
		hero.flip_v = entry[1]
		Oomph.fire("hit", hero)
		check_near(box_of(await picture(), GREEN).get_center(), CENTRE + Vector2(0, entry[2]), 1.0)
		Oomph.stop_all()
	await clear()
	add(Camera3D.new(), {"position": Vector3(0, 0, 3)})
	var mob = add(Node3D.new())
	cube({"position": Vector3(0, 0.4, 0), "visible": true}, mob)
	Oomph.fire("hit", mob)
	check_near(box_of(await picture(), GREEN).get_center(), CENTRE, 1.0)


func test_a_button_of_a_menu_that_has_just_been_shown():
	dot()
	var menu = add(CenterContainer.new(), {"size": CENTRE * 2, "visible": false})
	var button = add(
		Button.new(),
		{"text": "Resume"},
		add(VBoxContainer.new(), {}, add(MarginContainer.new(), {}, menu))
	)
	await get_tree().create_timer(0.05).timeout
	menu.show()
	Oomph.fire("hit", button)
	check_near(box_of(await picture(), GREEN).get_center(), CENTRE, 1.0)


func test_a_skinned_polygon_is_taken_in_its_pose():
	var body = add(Node2D.new(), {"position": CENTRE})
	var bone := Bone2D.new()
	bone.set_autocalculate_length_and_angle(false)
	add(
		bone,
		{"name": "Arm", "rest": Transform2D.IDENTITY},
		add(Skeleton2D.new(), {"name": "Bones"}, body)
	)
	var points := [Vector2(0, -6), Vector2(60, -6), Vector2(60, 6), Vector2(0, 6)]
	var arm = add(
		Polygon2D.new(), {"polygon": points, "color": BLUE, "skeleton": ^"../Bones"}, body
	)
	arm.add_bone("Arm", [1, 1, 1, 1])
	bone.rotation = PI / 2
	await frames(2)
	var posed := box_of(await picture())
	rule(HALF)
	Oomph.fire("hit", body)
	check_near(box_of(await picture()).end, posed.end, 1.0, "its feet")
	Oomph.stop_all()
	rule({"type": "trail", "color": "#00ff00", "alpha": 1, "every_s": 9, "life_s": 10})
	Oomph.fire("hit", body)
	await frames(1)
	body.position.x += 100
	check_eq(box_of(await picture(), GREEN), posed)


func test_a_squash_keeps_its_place_in_the_order_by_y():
	var room = add(Node2D.new(), {"y_sort_enabled": true})
	var hero := sprite({"position": CENTRE, "offset": Vector2(0, -16)}, room)
	sprite(
		{
			"position": CENTRE + Vector2(0, -2),
			"texture": texture(Color.RED),
			"scale": Vector2(4, 4)
		},
		room
	)
	var before := await picture()
	for effect in [{"type": "squash"}, {"type": "punch", "distance": 8}]:
		rule(effect)
		var handle := Oomph.fire("hit", hero)
		check(box_of(await picture()).has_area(), "it stays in front")
		await check_at_rest(before, handle)


func test_an_interpolated_body_keeps_its_pace_through_a_squash():
	get_tree().physics_interpolation = true
	Engine.physics_ticks_per_second = 15
	rule(HALF.merged({"peak_frames": 30}))
	var bodies := [
		sprite({"position": Vector2(50, 60)}),
		sprite({"position": Vector2(50, 200), "texture": texture(GREEN)})
	]
	var run := func(): bodies.map(func(it): it.position.x += 20)
	get_tree().physics_frame.connect(run)
	await frames(8)
	Oomph.fire("hit", bodies[0])
	await frames(4)
	for frame in 6:
		var seen := await picture()
		check_near(box_of(seen).position.x, box_of(seen, GREEN).position.x, 1.0)
		check_eq(box_of(seen).size.y, 16.0)
	get_tree().physics_frame.disconnect(run)


func test_a_3d_flash_covers_just_what_its_material_does():
	rule(FLASH)
	var body := scene(true)
	body.position = Vector3(1, -0.5, 0)
	body.mesh = SphereMesh.new()
	var wall := cube({"position": Vector3(1, -0.5, 2), "material_override": unshaded(Color.RED)})
	for properties in [
		{"grow": true, "grow_amount": 0.3},
		{"use_fov_override": true, "fov_override": 40},
		{"use_z_clip_scale": true, "z_clip_scale": 0.3},
		{"fixed_size": true, "billboard_mode": 1},
	]:
		wall.visible = "z_clip_scale" in properties
		body.mesh.radius = 0.1 if "fixed_size" in properties else 0.5
		body.mesh.height = 2 * body.mesh.radius
		body.material_override = unshaded()
		for property in properties:
			body.material_override.set(property, properties[property])
		var own := box_of(await picture())
		Oomph.fire("hit", body)
		var hit := await picture()
		check(
			own.has_area() and box_of(hit, GREEN) == own and not box_of(hit).has_area(),
			str(properties)
		)
		Oomph.stop_all()


func test_a_faded_sprite_3d_flashes_faintly():
	rule(FLASH)
	add(Camera3D.new(), {"position": Vector3(0, 0, 1)})
	Oomph.fire("hit", add(Sprite3D.new(), {"texture": texture(), "modulate": Color(1, 1, 1, 0.2)}))
	check_near((await picture()).get_pixelv(CENTRE).g, 0.45, 0.15)


func test_an_after_image_is_as_sharp_as_its_sprite():
	rule({"type": "trail", "color": "#00ff00", "alpha": 1, "every_s": 9, "life_s": 10})
	var level = add(Node2D.new(), {"texture_filter": CanvasItem.TEXTURE_FILTER_NEAREST})
	var hero := sprite({"position": CENTRE, "scale": Vector2(8, 8)}, level)
	var own := box_of(await picture())
	Oomph.fire("hit", hero)
	await frames(1)
	hero.position.x += 900
	check_eq(box_of(await picture(), GREEN), own)


func test_particles_show_one_cell_of_a_sheet_in_their_own_colour():
	var sheet := Image.create(32, 32, false, Image.FORMAT_RGBA8)
	sheet.fill(Color.RED)
	sheet.fill_rect(Rect2i(16, 0, 16, 16), Color.WHITE)
	var cell := AtlasTexture.new()
	cell.atlas = ImageTexture.create_from_image(sheet)
	cell.region = Rect2(16, 0, 16, 16)
	ResourceSaver.save(cell, "user://cell.res")
	dot({}, {"texture": "user://cell.res", "size": 60})
	for is_3d in [false, true]:
		var body := scene(is_3d)
		Oomph.fire("hit", body)
		var hit := await picture()
		check(box_of(hit, GREEN).size.x > 55)
		for corner in [Vector2(15, 15), Vector2(-15, 15), Vector2(15, -15), Vector2(-15, -15)]:
			check_pixel(hit, CENTRE + corner, GREEN)
		await clear()


func test_particles_keep_their_colour_with_hdr_2d():
	dot({}, {"color": "#c04020", "size": 20})
	var pane = add(SubViewport.new(), {"use_hdr_2d": true, "render_target_update_mode": 4})
	sprite({"position": Vector2(50, 50), "texture": texture(Color("#c04020"))}, pane)
	Oomph.fire("hit", add(Node2D.new(), {"position": Vector2(150, 50)}, pane))
	var hit := await picture(pane)
	check_pixel(hit, Vector2(150, 50), hit.get_pixel(50, 50))


func test_a_popup_is_bright_upright_and_on_the_screen():
	rule(POPUP)
	add(CanvasModulate.new(), {"color": Color(0.1, 0.1, 0.2)})
	var camera = add(Camera2D.new(), {"ignore_rotation": false})
	var body := sprite()
	Oomph.fire("hit", body)
	var upright := box_of(await picture(), GREEN)
	check(upright.has_area() and upright.end.y < CENTRE.y)
	for turn in [PI, PI / 2]:
		Oomph.stop_all()
		camera.rotation = turn
		Oomph.fire("hit", body)
		var turned := box_of(await picture(), GREEN)
		check(turned.grow(1).encloses(upright) and upright.grow(1).encloses(turned), str(turned))
	camera.rotation = 0
	for corner in [-CENTRE, CENTRE, CENTRE * 3]:
		Oomph.stop_all()
		body.position = corner
		Oomph.fire("hit", body)
		var seen := box_of(await picture(), GREEN)
		var is_whole := seen.size.x > 30 and Rect2(Vector2.ZERO, CENTRE * 2).grow(-2).encloses(seen)
		check(is_whole if corner.x < 400 else not seen.has_area(), str(seen))
	await clear()
	var high := scene(true)
	high.position.y = 5.2
	Oomph.fire("hit", high)
	check(box_of(await picture(), GREEN).position.y > 0, "in 3D")


func test_a_fixed_screen_shakes_and_shows_no_edge():
	rule({"type": "camera_shake", "trauma": 1, "duration_s": 1})
	for has_camera in [false, true]:
		ground(self)
		var body := sprite({"position": CENTRE})
		if has_camera:
			add(Camera2D.new(), {"position": CENTRE})
		var before := await picture()
		var handle := Oomph.fire("hit", body)
		for frame in 3:
			var hit := await picture()
			check(box_of(hit).get_center() != CENTRE, "it shakes")
			check_eq(box_of(hit, BACKGROUND), Rect2())
		Oomph.stop(handle)
		await check_at_rest(before, handle)
		await clear()


func test_a_lerp_and_a_shockwave_find_targets_in_layers_and_in_shown_viewports():
	for kind in ["layer", "sprite", "texture_rect"]:
		add(Camera2D.new(), {"position": CENTRE + Vector2(30, 0)})
		var parent: Node = add(CanvasLayer.new(), {"follow_viewport_enabled": true})
		if kind != "layer":
			parent = add(
				SubViewport.new(), {"size": Vector2i(200, 150), "render_target_update_mode": 4}
			)
			var shown := {
				"texture": parent.get_texture(), "scale": Vector2(2, 2), "position": Vector2(40, 30)
			}
			add(
				Sprite2D.new() if kind == "sprite" else TextureRect.new(),
				shown.merged({"centered": false})
			)
		var body := sprite({"position": Vector2(80, 60)}, parent)
		await frames(2)
		var at := box_of(await picture()).get_center()
		rule({"type": "screen_effect", "kind": "shockwave", "strength": 1, "duration_s": 2})
		var before := await picture()
		Oomph.fire("hit", body)
		await frames(2)
		check(
			changed(before, await picture(), Rect2i(at - Vector2(45, 45), Vector2i(90, 90))) > 20,
			kind
		)
		Oomph.stop_all()
		rule({"type": "camera_lerp", "in_s": 0})
		Oomph.fire("hit", body)
		await frames(2)
		check_near(box_of(await picture()).get_center(), CENTRE, 1.0, kind)
		await clear()
