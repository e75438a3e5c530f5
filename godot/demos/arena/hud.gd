extends CanvasLayer
## Hearts, the score, the boss's health, the tier and the keys.

const Foe := preload("foe.gd")
const Launch := preload("../common/launch.gd")
const Run := preload("run.gd")
const Ship := preload("ship.gd")
const HEART := preload("art/heart.svg")
const KEYS := "WASD moves · Mouse shoots · Space dashes"
const PAD := "Left stick moves · Right stick shoots · LB dashes"

var ship: Ship
var boss: Foe
var status := ""

var _sheet := Control.new()


func _ready() -> void:
	_sheet.set_anchors_preset(Control.PRESET_FULL_RECT)
	_sheet.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_sheet.draw.connect(_paint)
	add_child(_sheet)


func _process(_delta: float) -> void:
	_sheet.queue_redraw()


func _paint() -> void:
	for heart in Ship.HEARTS:
		var shade := Color.WHITE if heart < ship.hearts else Color(0.2, 0.2, 0.3, 0.7)
		_sheet.draw_texture_rect(HEART, Rect2(10 + heart * 20, 8, 18, 16), false, shade)
	_write(status, 21.0, HORIZONTAL_ALIGNMENT_CENTER, 13)
	_write(str(Run.score), 23.0, HORIZONTAL_ALIGNMENT_RIGHT, 17)
	if is_instance_valid(boss):
		var bar := Rect2(_sheet.size.x / 2.0 - 120.0, 27.0, 240.0, 5.0)
		_sheet.draw_rect(bar.grow(1.0), Color("0b1024"))
		bar.size.x *= float(boss.health) / boss.stats.health
		_sheet.draw_rect(bar, Color("ff5c7a"))
	if Launch.host:
		return
	var has_pad := not Input.get_connected_joypads().is_empty()
	var tier := "[%s]  %s" % ["Y" if has_pad else "Tab", Run.TIERS.values()[Run.tier]]
	_write(tier, _sheet.size.y - 9.0, HORIZONTAL_ALIGNMENT_LEFT, 11)
	_write(PAD if has_pad else KEYS, _sheet.size.y - 9.0, HORIZONTAL_ALIGNMENT_RIGHT, 11)


func _write(text: String, y: float, side: HorizontalAlignment, size: int) -> void:
	var font := ThemeDB.fallback_font
	var width := _sheet.size.x - 20.0
	_sheet.draw_string_outline(font, Vector2(10, y), text, side, width, size, 4, Color("0b1024"))
	_sheet.draw_string(font, Vector2(10, y), text, side, width, size, Color("dfe8ff"))
