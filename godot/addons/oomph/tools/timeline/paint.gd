@tool
extends RefCounted
## How a channel and a curve look, on a track and on a thumbnail.

const CHANNELS: Dictionary[String, Color] = {
	"time": Color("a98bff"),
	"camera": Color("4da3ff"),
	"screen": Color("2fc4c9"),
	"target": Color("f59e3b"),
	"world": Color("5cbf5f"),
	"sound": Color("f070a8"),
	"pad": Color("a3a08a"),
	"game": Color("e8645a"),
}


## Fills under levels from 0 to 1, one for each frame. Frame 0 is at the left of [param box], whose
## width is that of one frame.
static func curve(on: Control, levels: Array, box: Rect2, ink: Color) -> void:
	var line := PackedVector2Array()
	var first := maxi(int(-box.position.x / box.size.x), 0)
	var last := mini(int((on.size.x - box.position.x) / box.size.x) + 2, levels.size())
	for at in range(first, last):
		var level: float = levels[at]
		var point := Vector2(box.position.x + at * box.size.x, box.end.y - level * box.size.y)
		# What starts or ends at once has an upright edge, and lasts through its last frame.
		var is_last: bool = at + 1 == levels.size() or levels[at + 1] == 0.0
		if level > 0.0 and line.is_empty():
			line.append(Vector2(point.x, box.end.y))
		if level > 0.0:
			line.append(point)
		if line and (is_last or at + 1 == last):
			line.append(point + Vector2(box.size.x, 0))
			line.append(Vector2(point.x + box.size.x, box.end.y))
			_fill(on, line, box.end.y, ink)
			line.clear()


static func _fill(on: Control, line: PackedVector2Array, ground: float, ink: Color) -> void:
	for at in line.size() - 1:
		var corners := [line[at], line[at + 1]]
		corners += [Vector2(line[at + 1].x, ground), Vector2(line[at].x, ground)]
		on.draw_primitive(corners, [Color(ink, 0.45)], [])
	on.draw_polyline(line, ink, 1.0, true)
