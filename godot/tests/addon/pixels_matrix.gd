extends "../harness/stage.gd"
## Every target and world effect, on each kind of drawable, under each kind of parent. The
## drawables stand side by side, each a blue square of 32 pixels, and are all hit at once.

const GREEN := Color(0, 1, 0)
const GROUND := Color(0.4, 0.2, 0.2)
const CELL := Vector2(90, 180)
const DOT := {"texture": "square", "color": "#00ff00", "size": 8, "end_size": 1, "speed": 0}
## Each effect, and the colours that it gives at points around its target. Null is any change.
const EFFECTS := [
	[{"type": "hit_flash", "color": "#00ff00", "hold": true}, {Vector2(12, 12): GREEN}],
	[{"type": "tint", "color": "#ff0000", "hold": true}, {Vector2(-12, 12): null}],
	[{"type": "blink", "duration_s": 5}, {Vector2(12, -12): GROUND}],
	[{"type": "squash", "height": 0.4, "width": 0.4, "duration_s": 5}, SMALL],
	[{"type": "resize", "from": 0.4, "to": 0.4, "duration_s": 5}, SMALL],
	[
		{"type": "punch", "distance": 20, "duration_s": 5},
		{Vector2(0, -30): BLUE, Vector2(0, 8): GROUND}
	],
	[
		{"type": "vibrate", "distance": 12, "frequency_hz": 0.1, "duration_s": 5},
		{Vector2(24, 0): BLUE}
	],
	[{"type": "particle_emit", "preset": "dot"}, {Vector2.ZERO: GREEN, Vector2(12, 12): BLUE}],
	[
		{"type": "popup", "text": "H", "size": 30, "anchor": "center", "offset": [0, -40]},
		{Vector2(0, -40): null}
	],
	[{"type": "light_flash", "radius": 60, "duration_s": 5}, {Vector2(20, 0): null}],
	[DECAL, {Vector2(0, 22): null, Vector2(0, 10): BLUE, Vector2(0, 60): GROUND}],
	[TRAIL, {Vector2(0, -10): GREEN, Vector2(0, 10): BLUE, Vector2(0, 30): BLUE}],
]
const SMALL := {Vector2(12, 12): GROUND, Vector2(-12, -12): GROUND, Vector2.ZERO: BLUE}
const DECAL := {
	"type": "decal", "texture": "square", "color": "#00ff00", "size": 70, "anchor": "center"
}
const TRAIL := {"type": "trail", "color": "#00ff00", "alpha": 1, "every_s": 9, "life_s": 10}
## What Oomph says that it cannot do.
const LIMITS := {"trail": ["tiles", "script"], "hit_flash": ["clipping"], "tint": ["clipping"]}

var _bodies := {}


class Drawn:
	extends Node2D

	func _draw():
		draw_rect(Rect2(-16, -16, 32, 32), BLUE)


## As a game does that moves its bodies in every tick.
func _physics_process(_delta):
	for body in _bodies.values():
		body.position = body.position


func _centre(index: int) -> Vector2:
	return (Vector2(index % 7, index / 7) + Vector2(0.5, 0.5)) * CELL


func _drawables_2d() -> Dictionary:
	var corners := [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)]
	var frames_of := SpriteFrames.new()
	frames_of.add_frame("default", texture())
	var quad := QuadMesh.new()
	quad.size = Vector2(32, 32)
	var plain := custom("shader_type canvas_item; void fragment() { COLOR.rgb = COLOR.bgr; }")
	var all := {
		"sprite": [Sprite2D, {"texture": texture()}],
		"flipped": [Sprite2D, {"texture": texture(), "flip_h": true, "scale": Vector2(1, -1)}],
		"turned": [Sprite2D, {"texture": texture(), "rotation": PI / 2}],
		"top_level": [Sprite2D, {"texture": texture(), "top_level": true}],
		"shader": [Sprite2D, {"texture": texture(Color.RED), "material": plain}],
		"clipping":
		[Sprite2D, {"texture": texture(), "clip_children": CanvasItem.CLIP_CHILDREN_AND_DRAW}],
		"animated": [AnimatedSprite2D, {"sprite_frames": frames_of}],
		"polygon": [Polygon2D, {"polygon": corners, "color": BLUE}],
		"line":
		[Line2D, {"points": [Vector2(-16, 0), Vector2(16, 0)], "width": 32, "default_color": BLUE}],
		"mesh": [MeshInstance2D, {"mesh": quad, "modulate": Color.WHITE, "texture": _solid(32)}],
		"script": [Drawn, {}],
		"control": [Node2D, {}],
		"tiles": [Node2D, {}],
		"sorted": [CharacterBody2D, {"y_sort_enabled": true}],
	}
	for kind in all:
		var properties: Dictionary = all[kind][1]
		all[kind] = all[kind][0].new()
		for property in properties:
			all[kind].set(property, properties[property])
	add(ColorRect.new(), {"color": BLUE, "position": corners[0], "size": quad.size}, all.control)
	sprite({}, all.sorted)
	var source := TileSetAtlasSource.new()
	source.texture = _solid(32)
	source.texture_region_size = quad.size
	source.create_tile(Vector2i.ZERO)
	var tiles = add(
		TileMapLayer.new(), {"tile_set": TileSet.new(), "position": corners[0]}, all.tiles
	)
	tiles.tile_set.tile_size = quad.size
	tiles.set_cell(Vector2i.ZERO, tiles.tile_set.add_source(source), Vector2i.ZERO)
	return all


func _solid(size: int) -> Texture2D:
	var image := Image.create(size, size, false, Image.FORMAT_RGBA8)
	image.fill(BLUE)
	return ImageTexture.create_from_image(image)


func _drawables_3d() -> Dictionary:
	var box := BoxMesh.new()
	box.material = unshaded()
	var layered := ArrayMesh.new()
	var holes := unshaded(Color.WHITE)
	holes.albedo_texture = texture()
	holes.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA_SCISSOR
	for surface in [[0.3, unshaded()], [1.25, holes]]:
		var quad := QuadMesh.new()
		quad.size = Vector2.ONE * surface[0]
		layered.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, quad.get_mesh_arrays())
		layered.surface_set_material(layered.get_surface_count() - 1, surface[1])
	var code := "shader_type spatial; render_mode unshaded;"
	code += "void fragment() { ALBEDO = vec3(0, 0, 1); }"
	var all := {
		"mesh": [MeshInstance3D, {"mesh": box}],
		"flipped": [MeshInstance3D, {"mesh": box, "scale": -Vector3.ONE}],
		"top_level": [MeshInstance3D, {"mesh": box, "top_level": true}],
		"shader": [MeshInstance3D, {"mesh": box, "material_override": custom(code)}],
		"surfaces": [MeshInstance3D, {"mesh": layered}],
		"sprite": [Sprite3D, {"texture": texture(), "pixel_size": 1 / 32.0, "billboard": 1}],
		"csg": [CSGBox3D, {"material": unshaded()}],
	}
	for kind in all:
		var properties: Dictionary = all[kind][1]
		all[kind] = all[kind][0].new()
		for property in properties:
			all[kind].set(property, properties[property])
	return all


func _place(body: Node, at: Vector2):
	body.global_position = at if body is Node2D else Vector3(at.x - 320, 180 - at.y, 0) / 32
	body.reset_physics_interpolation()


func _fill(parent: Node, is_3d: bool):
	if is_3d:
		var lens := {"projection": Camera3D.PROJECTION_ORTHOGONAL, "size": 360 / 32.0}
		add(Camera3D.new(), lens.merged({"position": Vector3(0, 0, 9), "top_level": true}), parent)
		RenderingServer.set_default_clear_color(GROUND)
	else:
		var whole := [
			Vector2(-900, -900), Vector2(900, -900), Vector2(900, 900), Vector2(-900, 900)
		]
		add(Polygon2D.new(), {"polygon": whole, "color": GROUND}, parent).global_position = (
			Vector2.ZERO
		)
	_bodies = _drawables_3d() if is_3d else _drawables_2d()
	for body in _bodies.values():
		add(body, {}, parent)
		_place(body, _centre(_bodies.values().find(body)))


func _play(parent: Node, is_3d: bool):
	_fill(parent, is_3d)
	await frames(2)
	var before := await picture()
	for entry in EFFECTS:
		var type: String = entry[0].type
		# Nothing in the 3D scene takes light.
		if is_3d and type == "light_flash":
			continue
		var dot := {"dot": DOT.merged({"count": 1, "life_s": 5})}
		var hit := {"id": "hit", "trigger": "hit", "effect": entry[0]}
		rules(
			{"settings": {"pixels_per_metre": 32, "max_lights": 32}, "particles": dot, "rules": hit}
		)
		for body in _bodies.values():
			Oomph.fire("hit", body, {"normal": Vector3.BACK})
		if type == "trail":
			await frames(1)
			_shift(20)
		elif type == "blink":
			await frames(3)
		_judge(type, entry[1], before, await picture(), is_3d)
		if not is_3d and type in LIMITS:
			check(
				not messages.take("Oomph: `/root/Test/").is_empty(),
				type + " says what it cannot do"
			)
		_shift(0)
		Oomph.stop_all()
		await frames(1)
		check((await picture()).get_data() == before.get_data(), type + " leaves nothing behind")
	_bodies = {}


func _shift(by: float):
	for index in _bodies.size():
		_place(_bodies.values()[index], _centre(index) + Vector2(0, by))


func _judge(type: String, points: Dictionary, before: Image, hit: Image, is_3d: bool):
	for index in _bodies.size():
		var kind: String = _bodies.keys()[index]
		for point in points:
			# In 3D a decal lies on what is flat, and an after-image has no place in the order.
			var is_moot: bool = is_3d and type in ["decal", "trail"] and points[point] == BLUE
			if is_moot or (not is_3d and kind in LIMITS.get(type, [])):
				continue
			var at: Vector2 = _centre(index) + point
			var what := "%s on %s at %s" % [type, kind, point]
			if points[point] == null:
				check(changed(before, hit, Rect2i(at - Vector2(2, 2), Vector2i(4, 4))) > 0, what)
			else:
				check_near(hit.get_pixelv(at), points[point], 0.05, what)


func _pane() -> SubViewport:
	return add(
		SubViewport.new(),
		{"size": CENTRE * 2, "own_world_3d": true},
		add(SubViewportContainer.new())
	)


func test_2d_under_a_node_2d():
	await _play(add(Node2D.new(), {"position": Vector2(50, 20)}), false)


func test_2d_under_a_plain_node():
	await _play(add(Node.new(), {}, add(Node2D.new())), false)


func test_2d_under_a_canvas_layer():
	await _play(add(CanvasLayer.new()), false)


func test_2d_under_a_control():
	await _play(add(Control.new(), {"position": Vector2(9, 9)}), false)


func test_2d_under_a_turned_and_flipped_parent():
	await _play(add(Node2D.new(), {"rotation": PI / 2, "scale": Vector2(-1, 1)}), false)


func test_2d_sorted_by_y():
	await _play(add(Node2D.new(), {"y_sort_enabled": true}), false)


func test_2d_in_a_sub_viewport():
	await _play(_pane(), false)


func test_3d_under_a_plain_node():
	await _play(add(Node.new()), true)


func test_3d_under_a_turned_parent():
	await _play(add(Node3D.new(), {"rotation": Vector3(0, 0, PI / 2)}), true)


func test_3d_in_a_sub_viewport():
	await _play(_pane(), true)


func test_with_physics_interpolation():
	get_tree().physics_interpolation = true
	for rate in [30, 60, 120]:
		Engine.physics_ticks_per_second = rate
		for is_3d in [false, true]:
			var level = add(Node3D.new() if is_3d else Node2D.new(), {"y_sort_enabled": rate == 60})
			await _play(level, is_3d)
			level.free()
