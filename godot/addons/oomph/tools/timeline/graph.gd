@tool
extends Control
## A line through points. Drag one, double-click to add one, and right-click to remove one.

## The list as it is to be written, and the place of the point that is held, or -1.
signal dragged(list: Array, held: int)
signal dropped
signal filled

const Tools = preload("../editor_tools.gd")

var curve := {}
## Each is its input and its output.
var _points: Array = []
var _held := -1
## The inputs and the outputs that show.
var _view := Rect2(0, 0, 1, 1)


func _init() -> void:
	custom_minimum_size.y = Tools.px(110)
	tooltip_text = "Drag a point. Double-click to add one, and right-click to remove one."


func fill(of_curve: Dictionary) -> void:
	curve = of_curve
	_points = curve.list.duplicate(true)
	if _is_even():
		for at in _points.size():
			_points[at] = [at / maxf(_points.size() - 1.0, 1.0), _points[at]]
	if _held < 0:
		_fit()
	queue_redraw()
	filled.emit()


func place_of(at: int) -> Vector2:
	var share := (Vector2(_points[at][0], _points[at][1]) - _view.position) / _view.size
	return _box().position + _box().size * Vector2(share.x, 1.0 - share.y)


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseMotion and _held >= 0:
		_move(event.position)
	elif event is InputEventMouseButton and event.is_pressed():
		var near := _near(event.position)
		if event.button_index == MOUSE_BUTTON_LEFT:
			_held = _add(event.position) if near < 0 and event.double_click else near
		elif event.button_index == MOUSE_BUTTON_RIGHT and near >= 0 and _points.size() > 2:
			_points.remove_at(near)
			_send()
	elif event is InputEventMouseButton:
		_held = -1
		dropped.emit()
		_fit()
	queue_redraw()


func _draw() -> void:
	var ink := Tools.color("font_color")
	var accent := Tools.color("accent_color")
	var box := _box()
	draw_rect(box, Color(ink, 0.06))
	var line := PackedVector2Array(range(_points.size()).map(place_of))
	var whole := [Vector2(box.position.x, line[0].y)] + Array(line) + [Vector2(box.end.x, line[-1].y)]
	draw_polyline(whole, accent, 1.5, true)
	for at in line.size():
		draw_circle(line[at], Tools.px(4), ink if at == _held else accent, true, -1.0, true)
		var words := _short(_points[at][1])
		var width := Tools.px(7) * words.length()
		var x := clampf(line[at].x - width / 2, 0, size.x - width)
		Tools.write(self, words, Vector2(x, maxf(line[at].y - Tools.px(7), Tools.px(9))), ink)
		if not _is_even():
			Tools.write(self, _short(_points[at][0]), Vector2(x, size.y - 2), Color(ink, 0.6))


## Whether only the heights are written, so that the points stay evenly spread.
func _is_even() -> bool:
	return curve.from.is_empty()


func _box() -> Rect2:
	return Rect2(Vector2.ZERO, size).grow_individual(-Tools.px(6), -2, -Tools.px(6), -Tools.px(15))


func _short(number: float) -> String:
	return String.num(number, 4).trim_suffix(".0")


func _fit() -> void:
	_view = Rect2(minf(_points[0][0], 0.0), 0, 0, 0)
	for point: Array in _points:
		_view = _view.expand(Vector2(point[0], point[1]))
	if curve.good:
		_view = _view.expand(Vector2(_view.position.x, curve.good[1]))
	var room := _view.size * Vector2(1.0 if _is_even() else 1.15, 1.3)
	_view.size = Vector2(room.x if room.x > 0 else 1.0, room.y if room.y > 0 else 1.0)


## The round input and output at a place. The output keeps to its limits.
func _point_at(place: Vector2) -> Array:
	var share := (place - _box().position) / _box().size
	var exact := _view.position + _view.size * Vector2(share.x, 1.0 - share.y)
	var output := snappedf(exact.y, _step(_view.size.y))
	return [snappedf(exact.x, _step(_view.size.x)), clampf(output, curve.limits[0], curve.limits[1])]


func _step(span: float) -> float:
	return pow(10.0, floorf(log(span / 20.0) / log(10.0)))


func _near(place: Vector2) -> int:
	for at in _points.size():
		if place_of(at).distance_to(place) <= Tools.px(9):
			return at
	return -1


func _add(place: Vector2) -> int:
	var point := _point_at(place)
	var at := _points.filter(func(other: Array) -> bool: return other[0] < point[0]).size()
	if at < _points.size() and is_equal_approx(_points[at][0], point[0]):
		return at
	_points.insert(at, point)
	_held = at
	_send()
	return at


func _move(place: Vector2) -> void:
	var point := _point_at(place)
	# A map's inputs must rise.
	var gap := _step(_view.size.x) / 2.0
	var passes_left: bool = _held > 0 and point[0] < _points[_held - 1][0] + gap
	var passes_right: bool = _held + 1 < _points.size() and point[0] > _points[_held + 1][0] - gap
	if _is_even() or passes_left or passes_right:
		point[0] = _points[_held][0]
	if point != _points[_held]:
		_points[_held] = point
		_send()


func _send() -> void:
	var heights := _points.map(func(point: Array) -> float: return point[1])
	dragged.emit(heights if _is_even() else _points.duplicate(true), _held)
