extends Node2D
## A yard with a hero and a dummy, made of an ordinary camera, parallax layers and sprites.

const GROUND_Y := 60.0
const HERO := """<svg xmlns="http://www.w3.org/2000/svg" width="64" height="44">
<g stroke="#14121f" stroke-width="2" stroke-linejoin="round">
<path d="M44 25h14l5 3-5 3h-14z" fill="#e8eef7"/><path d="M43 22h3v12h-3z" fill="#ffc933"/>
<path d="M23 36h7v7h-7zM34 36h7v7h-7z" fill="#27548f"/>
<rect x="19" y="5" width="26" height="33" rx="11" fill="#3db7ff"/>
<path d="M19 15h26v-4h-25l-9-4 3 6-4 5z" fill="#ff4f7b"/></g>
<path d="M33 18h3v6h-3zM39 18h3v6h-3z" fill="#14121f"/></svg>"""
const DUMMY := """<svg xmlns="http://www.w3.org/2000/svg" width="48" height="52">
<g stroke="#14121f" stroke-width="2" stroke-linejoin="round">
<path d="M10 16l-4-13 12 7zM38 16l4-13-12 7z" fill="#ffe9b0"/>
<path d="M11 44h9v7h-9zM28 44h9v7h-9z" fill="#8f2a3c"/>
<rect x="4" y="8" width="40" height="38" rx="14" fill="#e5484d"/>
<circle cx="15" cy="24" r="5" fill="#fff"/><circle cx="28" cy="24" r="5" fill="#fff"/>
<path d="M13 35h18l-3 5h-12z" fill="#fff"/></g>
<path d="M12 22h3v5h-3zM25 22h3v5h-3z" fill="#14121f"/></svg>"""

var is_day := false
## How many texels there are to a pixel. Below 1, the figures are pixel art.
var sharpness := 2.0
var hero := Sprite2D.new()
var dummy := Sprite2D.new()
var _dummy_home: Vector2


func _ready() -> void:
	var sky := _layer(0.0)
	var air := _polygon(sky, Color.WHITE, _box(Rect2(-320, -180, 1280, 720)))
	var high := _tone("0d0c26", "7cc4ff")
	var low := _tone("a3557a", "ffffff")
	air.vertex_colors = [high, high, low, low]
	_polygon(sky, Color("ffe9b0"), _disc(Vector2(500, 86), 24.0))
	_polygon(_layer(0.3), _tone("3b2f5e", "d5e8f5"), _ridge(160.0, 46.0, 0.9))
	_polygon(_layer(0.6), _tone("2a2447", "e4f0e0"), _ridge(205.0, 24.0, 2.3))
	_polygon(self, _tone("46405f", "d9c7a0"), _box(Rect2(-900, GROUND_Y, 1800, 500))).z_index = -5
	var path := _box(Rect2(-900, GROUND_Y - 8.0, 1800, 22))
	_polygon(self, _tone("6f6a91", "f2e6c8"), path).z_index = -5
	for post: int in range(-8, 9):
		var box := _box(Rect2(post * 80.0 + 36.0, GROUND_Y - 34.0, 6, 26))
		_polygon(self, _tone("554c78", "c9b48f"), box).z_index = -5
	_add_floor()
	_dress(hero, HERO)
	_dress(dummy, DUMMY)
	_dummy_home = dummy.position
	add_child(dummy)
	add_child(hero)
	add_child(Camera2D.new())


func place_hero(x: float) -> void:
	hero.position.x = x


func place_dummy(shift: Vector2) -> void:
	dummy.position = _dummy_home + shift


func _tone(at_dusk: String, by_day: String) -> Color:
	return Color(by_day if is_day else at_dusk)


func _add_floor() -> void:
	var body := StaticBody2D.new()
	var shape := CollisionShape2D.new()
	shape.shape = WorldBoundaryShape2D.new()
	body.position.y = GROUND_Y
	body.add_child(shape)
	add_child(body)


func _dress(sprite: Sprite2D, svg: String) -> void:
	var image := Image.new()
	image.load_svg_from_string(svg, sharpness)
	sprite.texture = ImageTexture.create_from_image(image)
	if sharpness < 1.0:
		sprite.texture_filter = CanvasItem.TEXTURE_FILTER_NEAREST
	sprite.scale = Vector2.ONE / sharpness
	sprite.position.y = GROUND_Y - image.get_height() / sharpness / 2.0


func _layer(depth: float) -> Parallax2D:
	var layer := Parallax2D.new()
	layer.scroll_scale = Vector2.ONE * depth
	layer.scroll_offset = Vector2(-320, -180) * depth
	layer.z_index = -10
	add_child(layer)
	return layer


func _polygon(parent: Node, color: Color, points: PackedVector2Array) -> Polygon2D:
	var polygon := Polygon2D.new()
	polygon.color = color
	polygon.polygon = points
	parent.add_child(polygon)
	return polygon


func _box(rect: Rect2) -> PackedVector2Array:
	var across := Vector2(rect.size.x, 0)
	return [rect.position, rect.position + across, rect.end, rect.end - across]


func _disc(centre: Vector2, radius: float) -> PackedVector2Array:
	var points := PackedVector2Array()
	for step: int in 32:
		points.append(centre + Vector2.from_angle(TAU * step / 32.0) * radius)
	return points


func _ridge(height: float, swell: float, phase: float) -> PackedVector2Array:
	var points := PackedVector2Array([Vector2(1100, 600), Vector2(-400, 600)])
	for step: int in 26:
		var peak := sin(step * 1.7 + phase) * 0.6 + sin(step * 0.6 * phase) * 0.4
		points.append(Vector2(step * 60.0 - 400.0, height - peak * swell))
	return points
