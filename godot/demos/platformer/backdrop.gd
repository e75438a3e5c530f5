extends Node2D
## A dusk sky, and ranges of hills that scroll at their own speeds.

const SKY: Array[Color] = [Color("2b2560"), Color("7a4a8c"), Color("f0907a")]
const HILLS: Array[Color] = [Color("96588f"), Color("6b4580"), Color("4a376c")]
const WIDTH := 2400.0


func _ready() -> void:
	z_index = -10
	var sky := GradientTexture2D.new()
	sky.gradient = Gradient.new()
	sky.gradient.offsets = [0.0, 0.42, 0.75]
	sky.gradient.colors = SKY
	sky.fill_to = Vector2.DOWN
	var picture := TextureRect.new()
	picture.texture = sky
	picture.mouse_filter = Control.MOUSE_FILTER_IGNORE
	picture.set_anchors_preset(Control.PRESET_FULL_RECT)
	var behind := CanvasLayer.new()
	behind.layer = -10
	behind.add_child(picture)
	var stars := Node2D.new()
	stars.draw.connect(_draw_stars.bind(stars))
	behind.add_child(stars)
	add_child(behind)
	for depth in HILLS.size():
		add_child(_hills(depth))


func _draw_stars(sky: Node2D) -> void:
	var dice := RandomNumberGenerator.new()
	dice.seed = 3
	for star in 70:
		var place := Vector2(dice.randf() * 960.0, 66.0 + dice.randf() * 170.0)
		var glow := Color(1, 0.95, 0.9, dice.randf() * (1.0 - place.y / 260.0))
		sky.draw_circle(place, dice.randf_range(0.4, 1.1), glow, true, -1.0, true)
	sky.draw_circle(Vector2(700, 290), 64.0, Color("f7ac8c"), true, -1.0, true)


func _hills(depth: int) -> Parallax2D:
	var outline := PackedVector2Array([Vector2(WIDTH, 1400), Vector2(0, 1400)])
	for step in 201:
		var turn := TAU * step / 200.0
		var wave := sin(turn * (4 + depth) + depth * 2.0) * 30.0 + sin(turn * 11 + depth) * 12.0
		outline.append(Vector2(WIDTH * step / 200.0, 290.0 - depth * 4.0 + wave))
	var hills := Polygon2D.new()
	hills.polygon = outline
	hills.color = HILLS[depth]
	var layer := Parallax2D.new()
	layer.scroll_scale = Vector2(0.1 + 0.18 * depth, 0.05 + 0.13 * depth)
	layer.repeat_size.x = WIDTH
	layer.repeat_times = 2
	layer.add_child(hills)
	return layer
