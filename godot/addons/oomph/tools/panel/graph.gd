extends Control
## The last seconds of one level.

const Look = preload("look.gd")
const SECONDS := 3.0

## Each is a time and a level.
var samples: Array[Vector2] = []
var _title: String
var _format: String
var _color: Color
var _bottom: float
var _top: float


func _init(title: String, format: String, color: Color, bottom: float, top: float) -> void:
	_title = title
	_format = format
	_color = color
	_bottom = bottom
	_top = top
	size_flags_vertical = SIZE_EXPAND_FILL


func add(time: float, level: float) -> void:
	samples.append(Vector2(time, level))
	while samples[0].x < time - SECONDS:
		samples.pop_front()
	queue_redraw()


func _draw() -> void:
	var left := 68 if _title else 0
	var plot := Rect2(left, 0, size.x - left, size.y)
	draw_rect(plot, Look.WELL)
	Look.write(self, _title, Rect2(0, 0, 66, size.y / 2), Look.DIM)
	if samples.size() < 2:
		return
	if _title:
		Look.write(self, _format % samples[-1].y, Rect2(0, size.y / 2, 66, size.y / 2), _color)
	var low := _bottom
	var high := _top
	for sample in samples:
		low = minf(low, sample.y)
		high = maxf(high, sample.y)
	var points := PackedVector2Array()
	for sample in samples:
		var x := plot.end.x - (samples[-1].x - sample.x) / SECONDS * plot.size.x
		points.append(Vector2(x, remap(sample.y, low, high, size.y - 3, 3)))
	draw_polyline(points, _color, 1.2, true)
