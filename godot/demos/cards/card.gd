extends Button
## A playing card, which can be clicked or dragged.

const COLORS: Array[Color] = [Color("d8434a"), Color("2f6fd0"), Color("2e9660")]
const CORNERS: Array[int] = [4, 3, 6]

var suit: int
var number: int


func _init(of_suit: int, of_number: int) -> void:
	suit = of_suit
	number = of_number
	custom_minimum_size = Vector2(62, 88)
	theme_type_variation = &"Card"
	add_to_group("oomph_card")


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and is_pressed():
		position += event.relative


func _draw() -> void:
	var points := PackedVector2Array()
	for corner in CORNERS[suit]:
		points.append(Vector2(31, 52) + Vector2.UP.rotated(TAU * corner / CORNERS[suit]) * 19.0)
	draw_colored_polygon(points, COLORS[suit])
	draw_string(get_theme_default_font(), Vector2(7, 21), str(number), 0, -1, 18, COLORS[suit])
