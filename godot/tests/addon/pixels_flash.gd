extends "../harness/stage.gd"

const FLASH := {"type": "hit_flash", "frames": 4}
const GREENING := """shader_type canvas_item;
uniform float green; // void fragment() { is only a comment here
void fragment() { if (green > 0.0) { COLOR.g = green; } /* } */ }"""


func test_each_kind_of_2d_node_flashes_on_the_frame_of_the_hit():
	rule(FLASH)
	var body = add(Node2D.new(), {"position": Vector2(0, 100)})
	var sheet := SpriteFrames.new()
	sheet.add_frame("default", texture())
	var square := [Vector2(-9, -9), Vector2(9, -9), Vector2(9, 9), Vector2(-9, 9)]
	sprite({"position": Vector2(50, 0), "modulate": Color(0, 0, 0.5)}, body)
	add(AnimatedSprite2D.new(), {"position": Vector2(100, 0), "sprite_frames": sheet}, body)
	add(Polygon2D.new(), {"position": Vector2(150, 0), "polygon": square, "color": BLUE}, body)
	add(
		ColorRect.new(),
		{"position": Vector2(190, -9), "size": Vector2(20, 20), "color": BLUE},
		body
	)
	sprite({"position": Vector2(250, 0), "use_parent_material": true}, body)
	sprite({"position": Vector2(300, 0), "material": CanvasItemMaterial.new()}, body)
	sprite({"position": Vector2(350, 0)}, body).add_to_group("oomph_ignore")
	var before := await picture()
	var handle := Oomph.fire("hit", body)
	var hit := await picture()
	for x in range(50, 301, 50):
		check_pixel(hit, Vector2(x, 100), Color.WHITE, "at x = %d" % x)
	check_pixel(hit, Vector2(350, 100), BLUE, "the ignored sprite")
	await check_at_rest(before, handle)


func test_black_turns_white_the_border_stays_clear_and_the_own_shader_still_shows():
	rule({"type": "hit_flash", "frames": 4, "ease": "linear"})
	var own := custom(GREENING, {"green": 1.0})
	var body := sprite({"position": CENTRE, "texture": texture(Color.BLACK), "material": own})
	var before := await picture()
	var handle := Oomph.fire("hit", body)
	var peak := await picture()
	check_pixel(peak, CENTRE, Color.WHITE)
	check_pixel(peak, CENTRE + Vector2(18, 0), BACKGROUND)
	await frames(1)
	check_pixel(await picture(), CENTRE, Color(0.5, 1, 0.5), "half way")
	check_eq(body.material, own)
	await check_at_rest(before, handle)


func test_a_held_tint_follows_the_own_shaders_uniforms():
	rule({"type": "tint", "color": "#ff0000", "amount": 0.5, "hold": true})
	var own := custom(GREENING, {"green": 1.0})
	var body := sprite({"position": CENTRE, "texture": texture(Color.BLACK), "material": own})
	Oomph.fire("hit", body)
	check_pixel(await picture(), CENTRE, Color(0.5, 0.5, 0))
	own.set_shader_parameter("green", 0.4)
	check_near((await picture()).get_pixelv(CENTRE).g, 0.2, 0.02)


func test_a_fragment_in_an_included_file_flashes():
	rule(FLASH)
	write("user://green.gdshaderinc", "void fragment() { COLOR.g = 1.0; }")
	var own := custom('shader_type canvas_item;\n#include "user://green.gdshaderinc"')
	Oomph.fire("hit", sprite({"position": CENTRE, "material": own}))
	check_pixel(await picture(), CENTRE, Color.WHITE)


func test_of_500_that_share_a_material_only_those_hit_flash():
	rule(FLASH)
	var shared := {"material": custom(GREENING), "texture": texture(), "scale": Vector2.ONE / 4}
	var crowd := []
	for index in 500:
		crowd.append(
			sprite(shared.merged({"position": Vector2(index % 50 + 1, index / 50 + 1) * 12}))
		)
	Oomph.fire("hit", crowd[77])
	check_eq(box_of(await picture(), Color.WHITE).get_center(), crowd[77].position)
	for index in 50:
		Oomph.fire("hit", crowd[450 + index])
	var image := await picture()
	var white := crowd.slice(400).filter(func(it): return image.get_pixelv(it.position).r > 0.9)
	check_eq(white, crowd.slice(450))


func test_what_the_game_sets_in_mid_flash_is_what_stays():
	rule([FLASH, {"type": "squash", "frames": 4}])
	var body := sprite({"position": CENTRE})
	var handle := Oomph.fire("hit", body)
	await frames(2)
	body.material = custom(GREENING, {"green": 1.0})
	body.modulate = Color(1, 1, 0)
	body.position.x += 100
	await Oomph.wait(handle)
	check_eq(box_of(await picture(), Color.GREEN), Rect2(404, 164, 32, 32))


func test_meshes_and_3d_sprites_flash_and_keep_their_materials():
	rule(FLASH)
	var camera = add(Camera3D.new(), {"position": Vector3(0, 0, 7)})
	var body = add(Node3D.new())
	var plain := cube({"position": Vector3(-3, 0, 0)}, body)
	var bystander := cube({"position": Vector3(0, 2, 0), "mesh": plain.mesh})
	var own := {"material_override": unshaded(Color.RED), "material_overlay": unshaded(Color.GREEN)}
	var dressed := cube(own, body)
	var flat := {"position": Vector3(3, 0, 0), "texture": texture(), "pixel_size": 0.05}
	var card = add(
		Sprite3D.new(), flat.merged({"billboard": 1, "rotation": Vector3(0, 1, 0)}), body
	)
	var before := await picture()
	var handle := Oomph.fire("hit", body)
	var hit := await picture()
	for node in [plain, dressed, card]:
		check_pixel(hit, camera.unproject_position(node.position), Color.WHITE, node.get_class())
	check_pixel(hit, camera.unproject_position(Vector3(3.9, 0, 0)), BACKGROUND, "the clear border")
	check_pixel(hit, camera.unproject_position(bystander.position), BLUE, "the one that shares")
	check_eq(dressed.material_overlay, own.material_overlay)
	await check_at_rest(before, handle)


func test_tint_dyes_a_mesh():
	rule({"type": "tint", "color": "#ff0000", "amount": 1})
	Oomph.fire("hit", scene(true))
	check_pixel(await picture(), CENTRE, Color.RED)


func test_a_hit_from_a_timer_shows_in_its_own_frame():
	rule(FLASH)
	var body := scene(false)
	await get_tree().create_timer(0.05).timeout
	Oomph.fire("hit", body)
	check_pixel(await picture(), CENTRE, Color.WHITE)
