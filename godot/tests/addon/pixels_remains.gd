extends "../harness/stage.gd"
## Shards, corpses, dissolves and outlines, as they are drawn.

const RED := Color(1, 0, 0)
const GREEN := Color(0, 1, 0)
const KINDS := ["shatter", "corpse", "dissolve"]


## Two frames of 32 × 32, edge to edge: one green, and one blue with a red top left quarter.
func _sheet() -> Texture2D:
	var image := Image.create(64, 32, false, Image.FORMAT_RGBA8)
	image.fill(GREEN)
	image.fill_rect(Rect2i(32, 0, 32, 32), BLUE)
	image.fill_rect(Rect2i(32, 0, 16, 16), RED)
	return ImageTexture.create_from_image(image)


func _enemy(level: Node) -> Node2D:
	var enemy = add(Node2D.new(), {"position": Vector2(-20, 10), "texture_filter": 1}, level)
	sprite({"texture": _sheet(), "hframes": 2, "frame": 1, "flip_h": true}, enemy)
	var cell := AtlasTexture.new()
	cell.atlas = _sheet()
	cell.region = Rect2(32, 0, 16, 16)
	sprite({"texture": cell, "position": Vector2(-8, -24)}, enemy)
	var hat := PackedVector2Array(
		[Vector2(16, 0), Vector2(28, 0), Vector2(28, 12), Vector2(16, 12)]
	)
	add(Polygon2D.new(), {"polygon": hat, "color": BLUE}, enemy)
	return enemy


func _level() -> Node2D:
	var level = add(Node2D.new())
	add(Camera2D.new(), {}, level)
	return level


func _wall(level: Node, box: Rect2, type = StaticBody2D) -> Node:
	var body = add(type.new(), {"position": box.get_center()}, level)
	var shape := RectangleShape2D.new()
	shape.size = box.size
	add(CollisionShape2D.new(), {"shape": shape}, body)
	return body


func test_the_first_frame_of_a_death_is_the_targets_own_picture():
	var level := _level()
	for at in KINDS.size():
		rule({"type": KINDS[at]})
		var enemy := _enemy(level)
		var before := await picture()
		Oomph.fire("hit", enemy)
		enemy.call(["queue_free", "free", "hide"][at])
		check(changed(before, await picture()) < 6, KINDS[at])
		await frames(15)
		var later := await picture()
		check(changed(before, later) > 500, "%s moves on" % KINDS[at])
		check_eq(box_of(later, GREEN), Rect2(), "the next frame of the sheet")
		Oomph.stop_all()


func test_a_flash_and_a_squash_show_on_the_copy():
	for is_3d in [false, true]:
		for kind in KINDS:
			rule([{"type": "hit_flash"}, {"type": "squash", "width": 1.5}, {"type": kind}])
			var body := scene(is_3d)
			var before := box_of(await picture())
			Oomph.fire("hit", body)
			body.queue_free()
			var flashed := box_of(await picture(), Color.WHITE)
			check_near(flashed.size.x / before.size.x, 1.5, 0.12, "%s, %s" % [kind, is_3d])
			Oomph.stop_all()
			get_children().map(func(it): it.queue_free())
			await frames()


func test_shards_lie_on_the_floor_inside_the_wall_and_leave_the_physics_alone():
	rule({"type": "shatter", "speed": 300, "direction": [1, 0], "color": "transparent"})
	var enemy := scene(false)
	var level := enemy.get_parent()
	_wall(level, Rect2(-320, 100, 640, 40))
	_wall(level, Rect2(70, -180, 40, 280))
	# They fall through what moves.
	_wall(level, Rect2(-100, 40, 170, 10), CharacterBody2D).set_physics_process(false)
	await ticks(2)
	var nodes := get_tree().get_node_count()
	Oomph.fire("hit", enemy)
	enemy.queue_free()
	await frames(150)
	var rested := await picture()
	var box := box_of(rested)
	check_near(box.end.y, CENTRE.y + 100, 7, "on the floor")
	check(box.size.y < 26 and box.end.x < CENTRE.x + 76, str(box))
	check_eq(get_tree().get_node_count(), nodes - 1, "nodes")
	check_eq(changed(rested, await picture()), 0, "they lie still")


func test_seen_from_above_they_do_not_fall_to_the_wall_below():
	rule({"type": "shatter", "color": "transparent"})
	var enemy := scene(false)
	enemy.get_parent().y_sort_enabled = true
	_wall(enemy.get_parent(), Rect2(-320, 150, 640, 40))
	await ticks(2)
	Oomph.fire("hit", enemy)
	enemy.queue_free()
	await frames(100)
	check_near(box_of(await picture()).get_center().y, CENTRE.y + 16, 35)


func test_a_mesh_breaks_in_its_own_colour_and_lands_on_the_floor():
	rule({"type": "shatter", "speed": 60, "lift": 60, "color": "transparent"})
	var enemy := scene(true)
	var shape := BoxShape3D.new()
	shape.size = Vector3(30, 1, 30)
	var ground = add(StaticBody3D.new(), {"position": Vector3(0, -3, 0)})
	add(CollisionShape3D.new(), {"shape": shape}, ground)
	await ticks(2)
	var before := await picture()
	Oomph.fire("hit", enemy)
	enemy.queue_free()
	check(changed(before, await picture()) < 60, "whole at first")
	await frames(80)
	var box := box_of(await picture())
	var level: float = get_viewport().get_camera_3d().unproject_position(Vector3(0, -2.5, 0)).y
	check(box.size.x > 50 and absf(box.get_center().y - level) < 25, "%s, %s" % [box, level])


func test_a_skinned_corpse_keeps_its_pose():
	rule({"type": "corpse", "speed": 0, "lift": 0, "rotation_deg": 0, "color": "#0000"})
	add(Camera3D.new(), {"position": Vector3(0, 0, 7)})
	var skeleton = add(Skeleton3D.new())
	skeleton.add_bone("arm")
	var arrays := BoxMesh.new().get_mesh_arrays()
	var corners: int = arrays[Mesh.ARRAY_VERTEX].size()
	arrays[Mesh.ARRAY_BONES] = PackedInt32Array(range(4 * corners).map(func(_at): return 0))
	arrays[Mesh.ARRAY_WEIGHTS] = PackedFloat32Array(range(4 * corners).map(func(_at): return 0.25))
	var mesh := ArrayMesh.new()
	mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
	mesh.surface_set_material(0, unshaded())
	cube({"mesh": mesh, "skeleton": ^".."}, skeleton)
	skeleton.set_bone_pose_position(0, Vector3(2, 0, 0))
	await frames(2)
	var posed := box_of(await picture())
	Oomph.fire("hit", skeleton)
	skeleton.queue_free()
	await frames(3)
	check(posed.position.x > CENTRE.x + 30, "it is posed")
	check_near(box_of(await picture()).get_center(), posed.get_center(), 3)


func test_a_dissolve_runs_backwards_on_a_target_that_moves():
	for is_3d in [false, true]:
		rule({"type": "dissolve", "reverse": true, "duration_s": 0.2, "color": "red"})
		var body := scene(is_3d)
		var handle := Oomph.fire("hit", body)
		check_eq(box_of(await picture()), Rect2(), "unseen at first")
		body.position.x = 2 if is_3d else 70
		await frames(5)
		var half := await picture()
		check(box_of(half).position.x > CENTRE.x + 30 and box_of(half, RED).has_area(), "half-way")
		await Oomph.wait(handle)
		var whole := await picture()
		check(changed(half, whole) > 200 and not box_of(whole, RED).has_area(), "at the end")
		get_children().map(func(it): it.free())


func test_an_outline_passes_the_edge_of_a_frame_and_follows_its_target():
	rule({"type": "outline", "color": "#ffff00", "width": 3, "hold": true})
	var enemy := _enemy(_level())
	enemy.modulate = Color(0.5, 0.5, 1)
	var before := await picture()
	var handle := Oomph.fire("hit", enemy)
	var outlined := await picture()
	var whole := Rect2(CENTRE + enemy.position + Vector2(-16, -32), Vector2(44, 48))
	check_eq(box_of(outlined, Color.YELLOW), whole.grow(3))
	check_eq(changed(before, outlined, Rect2i(284, 174, 32, 32)), 0, "the picture itself")
	enemy.position.x += 100
	enemy.get_child(1).hide()
	check_eq(box_of(await picture(), Color.YELLOW), Rect2(381, 171, 50, 38), "moved, with no hat")
	enemy.position.x -= 100
	enemy.get_child(1).show()
	Oomph.stop(handle)
	await check_at_rest(before, handle)


func test_an_outline_goes_round_a_box_and_a_sprite_in_3d():
	rule({"type": "outline", "color": "#ffff00", "width": 3})
	var bodies := [scene(true), add(Sprite3D.new(), {"texture": texture(), "pixel_size": 0.03})]
	for body in bodies:
		bodies.map(func(it): it.visible = it == body)
		var before := box_of(await picture())
		Oomph.fire("hit", body)
		var outlined := await picture()
		var line := box_of(outlined, Color.YELLOW)
		check(line.encloses(before.grow(1)) and before.grow(6).encloses(line), "%s" % line)
		check_pixel(outlined, CENTRE, BLUE)
		Oomph.stop_all()


func test_what_cannot_be_copied_is_reported_once():
	rule({"type": "shatter"})
	var label = add(Label.new(), {"text": "boss"})
	for hit in 2:
		Oomph.fire("hit", label)
		await frames(2)
	check_logged("leaves no shards")
