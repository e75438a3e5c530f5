@tool
extends Button
## One effect, preset or cue in the list: its name under its moving picture, or under its curve if
## it has no picture.

signal activated

const Paint = preload("paint.gd")
const Thumbnail = preload("thumbnail.gd")
const Tools = preload("../editor_tools.gd")

var sample: Dictionary
var thumbnail: Thumbnail


func _init(of_sample: Dictionary) -> void:
	sample = of_sample
	name = "%s %s" % [sample.group, sample.name]
	toggle_mode = true
	tooltip_text = sample.doc
	custom_minimum_size = Vector2(Tools.px(150), Tools.px(114))


func matches(words: PackedStringArray) -> bool:
	return _has_all(sample.name + " " + sample.doc, words)


## Its place in the list.
func rank(words: PackedStringArray) -> int:
	var tier := 0 if _has_all(sample.name, words) else 1
	if sample.name != "_".join(words):
		tier += 1
	return tier * 1_000_000 + sample.subject.to_int()


func borrow(lent: Thumbnail) -> void:
	thumbnail = lent
	thumbnail.start(sample)
	thumbnail.moved.connect(queue_redraw)


func give_back() -> Thumbnail:
	var lent := thumbnail
	lent.moved.disconnect(queue_redraw)
	lent.stop()
	thumbnail = null
	queue_redraw()
	return lent


func _gui_input(event: InputEvent) -> void:
	var is_enter: bool = event is InputEventKey and event.keycode in [KEY_ENTER, KEY_KP_ENTER]
	if event.is_pressed() and (is_enter or (event is InputEventMouseButton and event.double_click)):
		accept_event()
		activated.emit()


func _draw() -> void:
	var box := Rect2(Vector2.ONE * Tools.px(3), Vector2(Tools.px(144), Tools.px(90)))
	var ink := Tools.color("accent_color" if button_pressed else "font_color")
	Tools.write(self, sample.name, Vector2(Tools.px(6), size.y - Tools.px(7)), ink, box.size.x - 6)
	draw_rect(box, Thumbnail.SKY)
	if thumbnail and thumbnail.has_picture():
		draw_texture_rect(thumbnail.get_texture(), box, false)
	elif thumbnail:
		_draw_curve(box.grow(-Tools.px(10)))
	if button_pressed:
		draw_rect(Rect2(Vector2.ONE, size - Vector2(2, 2)), ink, false, 2.0)


func _draw_curve(box: Rect2) -> void:
	var bar := thumbnail.bar()
	var levels: Array = bar.get("levels", []).slice(0, Thumbnail.MOST_FRAMES)
	if levels.is_empty():
		var words := "Acts in the game" if bar.get("needs_game") else "Has no picture of its own"
		Tools.write(self, words, box.position + Vector2(0, box.size.y / 2), Color.GRAY, box.size.x)
		return
	var frames := maxi(levels.size(), 20)
	var cell := Rect2(box.position, Vector2(box.size.x / frames, box.size.y))
	Paint.curve(self, levels, cell, Paint.CHANNELS.get(bar.channel, Color.GRAY))
	var x := box.position.x + mini(thumbnail.frame, frames) * cell.size.x
	draw_line(Vector2(x, box.position.y), Vector2(x, box.end.y), Color(Color.WHITE, 0.6))


func _has_all(where: String, words: PackedStringArray) -> bool:
	return Array(words).all(func(word: String) -> bool: return where.containsn(word))
