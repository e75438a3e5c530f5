extends "../harness/stage.gd"
## Styles, strokes, the automatic scale, and particles in 3D.

const EXPLOSION := {"type": "particle_emit", "preset": "explosion"}


func test_the_pixel_style_keeps_to_the_grid_of_scaled_sprites_and_to_its_palette():
	var effects := [EXPLOSION, {"type": "slash"}, {"type": "popup"}, {"type": "camera_shake"}]
	rule(effects, {"style": "pixel", "palette": ["#000000", "#ff0000", "#ffff00", "#ffffff"]})
	var enemy := scene(false)
	enemy.scale = Vector2(4, 4)
	enemy.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	Oomph.fire("hit", enemy, {"damage": 25})
	await frames(5)
	var image := _rgb_image(await picture())
	var blocks: Image = image.duplicate()
	blocks.resize(160, 90, Image.INTERPOLATE_NEAREST)
	var colors := {}
	for at in 160 * 90:
		colors[blocks.get_pixel(at % 160, at / 160).to_html(false)] = true
	blocks.resize(640, 360, Image.INTERPOLATE_NEAREST)
	check_eq(changed(image, blocks), 0, "pixels off the grid")
	# With the background and the sprite.
	check(colors.size() in [5, 6], str(colors.keys()))


func test_the_hit_reads_on_white_and_on_black_in_every_style():
	var enemy := scene(false)
	enemy.self_modulate.a = 0.0
	for style in ["soft", "pixel", "toon"]:
		rule({"type": "particle_emit", "preset": "impact"}, {"style": style})
		for ground in [Color.WHITE, Color.BLACK]:
			RenderingServer.set_default_clear_color(ground)
			Oomph.fire("hit", enemy)
			var image := await picture()
			var standing_out := 0
			for at in 3600:
				var seen := image.get_pixelv(CENTRE + Vector2(at % 60 - 30, at / 60 - 30))
				standing_out += int(absf(seen.get_luminance() - ground.get_luminance()) > 0.25)
			check(standing_out > 100, "%s on %s: %d" % [style, ground, standing_out])
			Oomph.stop_all()


func test_auto_gives_an_orthogonal_camera_the_same_picture_at_any_size():
	rule({"type": "particle_emit", "preset": "flare", "color": "red"}, {"scale": "auto"})
	var enemy := scene(true)
	var camera := get_viewport().get_camera_3d()
	camera.projection = Camera3D.PROJECTION_ORTHOGONAL
	var sizes := []
	for size in [1.0, 32.0]:
		enemy.scale = Vector3.ONE * size
		camera.size = 10 * size
		camera.position.z = 7 * size
		var before := await picture()
		Oomph.fire("hit", enemy)
		sizes.append(changed(before, await picture()))
		Oomph.stop_all()
	check(sizes[0] > 400 and absi(sizes[1] - sizes[0]) < sizes[0] / 4, str(sizes))


func test_a_ribbon_follows_a_bullet_and_a_blade_that_turns():
	for is_3d in [false, true]:
		for shape in ["line", "blade"]:
			rule({"type": "ribbon", "shape": shape, "color": "red", "hold": true})
			var body := scene(is_3d)
			var holder = add(Node3D.new() if is_3d else Node2D.new(), {}, body.get_parent())
			body.reparent(holder)
			body.scale.x = 2
			body.scale.y = 0.1
			body.position.x = 1.2 if is_3d else 40.0
			Oomph.fire("hit", holder)
			for frame in 6:
				await frames()
				if shape == "line":
					holder.position.y += 0.4 if is_3d else 14.0
				else:
					holder.rotation += Vector3(0, 0, 0.3) if is_3d else 0.3
			var swept := await picture()
			Oomph.stop_all()
			var area := changed(swept, await picture())
			check(area > (1200 if shape == "blade" else 250), "%s, %s: %d" % [shape, is_3d, area])
			get_children().map(func(it): it.free())


func test_a_flipbook_with_no_size_is_drawn_pixel_for_pixel():
	var image := Image.create(48, 10, false, Image.FORMAT_RGBA8)
	image.fill(Color.RED)
	image.fill_rect(Rect2i(24, 0, 24, 10), Color.GREEN)
	image.save_png("user://book.png")
	rule({"type": "flipbook", "texture": "user://book.png", "columns": 2, "frames": 2})
	Oomph.fire("hit", scene(false))
	check_eq(box_of(await picture(), Color.RED), Rect2(308, 175, 24, 10))
	check_eq(box_of(await picture(), Color.GREEN), Rect2(308, 175, 24, 10))


func test_smoke_fades_into_a_wall_and_rubble_is_lit():
	var smoke := {"texture": "glow", "count": 1, "speed": 0, "size": 120, "color": "red"}
	var rubble := {"solid": true, "count": 1, "speed": 0, "size": 40, "color": "red"}
	var effect := {"type": "particle_emit", "preset": "it", "position": [0, 0, 0]}
	var wall := scene(true)
	wall.scale = Vector3(20, 20, 0.01)
	var reds := []
	for case in [[smoke, -5.0], [smoke, 0.1], [rubble, -5.0]]:
		rules(
			{"particles": {"it": case[0]}, "rules": [{"id": "a", "trigger": "a", "effect": effect}]}
		)
		wall.position.z = case[1]
		Oomph.fire("a", wall)
		reds.append((await picture()).get_pixelv(CENTRE).r)
		Oomph.stop_all()
	check(reds[0] > 0.9 and reds[1] > 0.03 and reds[1] < 0.5, "smoke: %s" % [reds])
	add(DirectionalLight3D.new())
	Oomph.fire("a", wall)
	check((await picture()).get_pixelv(CENTRE).r > reds[2] + 0.2, "rubble under a light")


func test_a_decal_lies_along_a_slope():
	rule({"type": "decal", "texture": "square", "color": "red", "size": 60})
	var enemy := scene(true)
	enemy.hide()
	var shape := BoxShape3D.new()
	shape.size = Vector3(20, 0.1, 20)
	var slope = add(StaticBody3D.new(), {"position": Vector3(0, -1, 0)})
	slope.rotation.z = 0.5
	add(CollisionShape3D.new(), {"shape": shape}, slope)
	await ticks(2)
	var before := await picture()
	Oomph.fire("hit", enemy)
	var image := await picture()
	var camera := get_viewport().get_camera_3d()
	for along in [-1.0, 1.0]:
		var at := camera.unproject_position(slope.transform * Vector3(along, 0.06, 0))
		check(changed(before, image, Rect2i(at - Vector2.ONE * 2, Vector2i(4, 4))) > 8, str(along))


func _rgb_image(image: Image) -> Image:
	image.convert(Image.FORMAT_RGB8)
	return image
