extends RefCounted
## The demo's colours, and its sprites as inline SVG.

const INK := Color("1b1733")
const ROCK := Color("2a2550")
const GRASS := Color("5fd3a6")
const WOOD := Color("e0a878")
const GOLD := Color("ffd166")
const DANGER := Color("ff5d73")
const PAPER := Color("fff4e6")

const HERO := """
<rect x="4" y="27" width="7" height="5" rx="2" fill="#1b1733"/>
<rect x="14" y="27" width="7" height="5" rx="2" fill="#1b1733"/>
<rect x="1" width="23" height="29" rx="9" fill="#fff4e6"/>
<rect x="0" y="17" width="25" height="5" rx="2.5" fill="#ff5d73"/>
<rect x="3" y="19" width="5" height="8" rx="2" fill="#d9405c"/>
<rect x="12" y="7" width="3" height="7" rx="1.5" fill="#1b1733"/>
<rect x="18" y="7" width="3" height="7" rx="1.5" fill="#1b1733"/>"""
const BRUTE := """
<path d="M6 16 4 0 18 10ZM46 16 48 0 34 10Z" fill="#fff4e6"/>
<rect x="8" y="52" width="13" height="8" rx="3" fill="#1b1733"/>
<rect x="31" y="52" width="13" height="8" rx="3" fill="#1b1733"/>
<rect y="7" width="52" height="48" rx="15" fill="#4a7fe0"/>
<path d="M18 20 29 25 29 30 18 29ZM46 20 35 25 35 30 46 29Z" fill="#fff4e6"/>
<rect x="22" y="38" width="20" height="5" rx="2.5" fill="#1b1733"/>"""
const COIN := """
<circle cx="8" cy="8" r="8" fill="#ffd166"/>
<rect x="6.5" y="4" width="3" height="8" rx="1.5" fill="#d99a2b"/>"""
const FLAG := """
<path d="M3 3 30 12 3 22Z" fill="#5fd3a6"/>
<rect width="4" height="56" rx="2" fill="#fff4e6"/>"""


## A sprite that stands on its origin.
static func sprite(shapes: String, size: Vector2) -> Sprite2D:
	var svg := '<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d">%s</svg>'
	var image := Image.new()
	image.load_svg_from_string(svg % [size.x, size.y, shapes], 2.0)
	image.fix_alpha_edges()
	var made := Sprite2D.new()
	made.texture = ImageTexture.create_from_image(image)
	made.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	made.scale = Vector2(0.5, 0.5)
	made.position.y = -size.y / 2.0
	return made


static func box(rect: Rect2) -> CollisionShape2D:
	var rectangle := RectangleShape2D.new()
	rectangle.size = rect.size
	var shape := CollisionShape2D.new()
	shape.shape = rectangle
	shape.position = rect.get_center()
	return shape


static func rounded(color: Color, radius: int) -> StyleBoxFlat:
	var style := StyleBoxFlat.new()
	style.bg_color = color
	style.set_corner_radius_all(radius)
	return style
