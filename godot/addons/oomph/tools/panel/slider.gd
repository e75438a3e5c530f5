extends Control
## One number: its name, a bar with the good range in green, and its value with its unit.

signal changed(value: float)
signal reset

const Look = preload("look.gd")
const VALUE_WIDTH := 76.0
const FINE := 0.1
const SHADES := 24

var row: Dictionary
var value: Variant
## If set, it gives the bar's colour at each share of the way.
var color_at: Callable
var _dragged := 0.0


func _init(of_row: Dictionary) -> void:
	row = of_row
	value = row.value
	custom_minimum_size.y = 20
	mouse_default_cursor_shape = CURSOR_HSIZE
	tooltip_text = "%s\n%s" % [row.label, row.doc]
	if row.good:
		tooltip_text += "\nGood: %s to %s" % [_shown(row.good[0]), _shown(row.good[1])]
	tooltip_text += "\nShift: fine. Click the value to type. "
	tooltip_text += "Right-click: %s." % row.get("reset_to", "as saved")


func bar() -> Rect2:
	var left := roundf(size.x * 0.44)
	return Rect2(left, 7, size.x - left - VALUE_WIDTH, 6)


func x_of(number: float) -> float:
	var share := clampf(inverse_lerp(row.range[0], row.range[1], number), 0.0, 1.0)
	return bar().position.x + share * bar().size.x


func _gui_input(event: InputEvent) -> void:
	var per_pixel: float = (row.range[1] - row.range[0]) / bar().size.x
	if event is InputEventMouseButton and event.is_pressed():
		var x: float = event.position.x
		_dragged = row.range[0] if value == null else value
		if event.button_index == MOUSE_BUTTON_RIGHT:
			reset.emit()
		elif event.button_index == MOUSE_BUTTON_LEFT and x > bar().end.x + 6.0:
			_type()
		elif event.button_index == MOUSE_BUTTON_LEFT and x > bar().position.x - 6.0:
			if not event.shift_pressed:
				_drag_to(row.range[0] + (x - bar().position.x) * per_pixel)
	elif event is InputEventMouseMotion and event.button_mask & MOUSE_BUTTON_MASK_LEFT:
		if get_child_count() == 0:
			var pace := FINE if event.shift_pressed else 1.0
			_drag_to(_dragged + event.relative.x * per_pixel * pace)


func _draw() -> void:
	var track := bar()
	var is_changed: bool = value != row.saved
	var color := Look.ACCENT if is_changed else Look.TEXT
	Look.write(self, row.label, Rect2(0, 0, track.position.x - 6, size.y), Look.DIM)
	draw_rect(track, Look.WELL.lightened(0.06))
	for step in SHADES if color_at.is_valid() else 0:
		var width := track.size.x / SHADES
		var shade := Rect2(track.position + Vector2(step * width, -1), Vector2(width, 8))
		draw_rect(shade, color_at.call((step + 0.5) / SHADES))
	if row.good:
		var start := x_of(row.good[0])
		var band := Rect2(start, track.position.y, maxf(x_of(row.good[1]) - start, 2), 6)
		draw_rect(band, Color(Look.GOOD, 0.65))
	if is_changed and row.saved != null:
		draw_rect(Rect2(x_of(row.saved) - 1, 4, 2, 12), Look.DIM)
	if value != null:
		draw_circle(Vector2(x_of(value), 10), 6.5, Look.BACK, true, -1.0, true)
		draw_circle(Vector2(x_of(value), 10), 5.0, color, true, -1.0, true)
	if get_child_count() == 0:
		Look.write(self, _shown(value), Rect2(track.end.x, 0, VALUE_WIDTH - 4, size.y), color, true)


func _shown(number: Variant) -> String:
	if number == null:
		return "not set"
	return ("%s %s" % [String.num(number, 4).trim_suffix(".0"), row.unit]).strip_edges()


func _drag_to(number: float) -> void:
	_dragged = number
	_take(clampf(snappedf(number, row.step), row.range[0], row.range[1]))


func _take(number: float) -> void:
	if value != number:
		value = number
		queue_redraw()
		changed.emit(number)


func _type() -> void:
	var field := LineEdit.new()
	field.text = "" if value == null else String.num(value).trim_suffix(".0")
	field.add_theme_stylebox_override("normal", Look.box(Look.WELL, Vector2(4, 0)))
	field.position.x = size.x - VALUE_WIDTH + 6
	field.focus_exited.connect(field.queue_free)
	field.tree_exited.connect(queue_redraw)
	field.text_submitted.connect(
		func(text: String) -> void:
			field.release_focus()
			if text.is_valid_float():
				_take(text.to_float())
	)
	add_child(field)
	field.grab_focus()
	field.select_all()
