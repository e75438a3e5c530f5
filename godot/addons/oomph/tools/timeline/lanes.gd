@tool
extends Control
## A bar for each effect, with its curve. Drags move, stretch and copy them, a frame at a time.

signal chosen(index: int)
signal scrubbed(frame: int)
signal menu_wanted

enum Grip { NONE, BODY, START, END }

const Document = preload("../dock/document.gd")
const Paint = preload("paint.gd")
const Ruler = preload("ruler.gd")
const Tools = preload("../editor_tools.gd")
const TITLES: Dictionary[Grip, String] = {
	Grip.BODY: "Move an effect", Grip.START: "Stretch an effect", Grip.END: "Stretch an effect"
}

var bars: Array = []
var slowness: Array = []
var muted := PackedInt32Array()
var selected := -1
var playhead := ColorRect.new()
var _document: Document
var _ruler: Ruler
var _grip := Grip.NONE
var _is_scrubbing := false
var _must_copy := false
var _grabbed_at := 0.0
## How many frames the grip has been taken so far, and the bar's delay and length by now.
var _moved := 0
var _delay := 0
var _length := 0.0


static func height() -> float:
	return Tools.px(30)


func _init(document: Document, ruler: Ruler) -> void:
	_document = document
	_ruler = ruler
	size_flags_horizontal = SIZE_EXPAND_FILL
	focus_mode = FOCUS_ALL
	clip_contents = true
	playhead.mouse_filter = MOUSE_FILTER_IGNORE
	playhead.hide()
	add_child(playhead)
	ruler.view_changed.connect(queue_redraw)


func is_dragging() -> bool:
	return _grip != Grip.NONE


## Where an effect's first run is drawn. One whose `when` does not hold is a mark at its delay.
func rect_of(index: int) -> Rect2:
	var bar: Dictionary = bars[index]
	return _rect(index, bar.runs[0] if bar.runs else [bar.delay, 0.0])


## Moves the selected effect's start, end or both by so many frames, as far as it can go.
func nudge(grip: Grip, frames: int) -> void:
	_grab(grip)
	_drag_to(frames)
	_release()


func show_playhead(frame: int) -> void:
	playhead.visible = frame >= 0
	playhead.color = Tools.color("accent_color")
	playhead.position.x = roundf(_ruler.x_of(frame)) - 1
	playhead.size = Vector2(2, size.y)


func _gui_input(event: InputEvent) -> void:
	if _ruler.steer(event):
		accept_event()
	elif event is InputEventMouseButton and event.is_pressed():
		_press(event)
	elif event is InputEventMouseButton and event.button_index == MOUSE_BUTTON_LEFT:
		_release()
	elif event is InputEventMouseMotion and is_dragging():
		_drag_to(roundi(_ruler.frame_at(event.position.x) - _grabbed_at))
	elif event is InputEventMouseMotion and _is_scrubbing:
		_scrub(event.position.x)
	elif event is InputEventMouseMotion:
		var shapes := [CURSOR_ARROW, CURSOR_MOVE, CURSOR_HSIZE, CURSOR_HSIZE]
		mouse_default_cursor_shape = shapes[_grip_at(event.position)]


func _get_tooltip(at: Vector2) -> String:
	if _grip_at(at) == Grip.NONE or is_dragging():
		return ""
	return "Drag to move it, or an end to stretch it. With Ctrl or Alt, drag a copy."


func _draw() -> void:
	var ink := Tools.color("font_color")
	for index in bars.size():
		var shade := 0.1 if index == selected else 0.03 * (index % 2)
		draw_rect(Rect2(0, index * height(), size.x, height()), Color(ink, shade))
	for at in range(0, ceili(_ruler.frame_at(size.x)), _ruler.step()):
		draw_line(Vector2(_ruler.x_of(at), 0), Vector2(_ruler.x_of(at), size.y), Color(ink, 0.08))
	for at in slowness.size():
		if slowness[at] > 0.0:
			var band := Rect2(_ruler.x_of(at), 0, _ruler.frame_width(), size.y)
			draw_rect(band, Color(Paint.CHANNELS.time, 0.18 * minf(slowness[at], 1.0)))
	for index in bars.size():
		_draw_bar(index, ink)
	show_playhead(_ruler.frame)


func _draw_bar(index: int, ink: Color) -> void:
	var bar: Dictionary = bars[index]
	var color: Color = Paint.CHANNELS.get(bar.channel, ink)
	if index in muted or bar.runs.is_empty():
		color = color.lerp(Tools.color("base_color"), 0.7)
	var first := rect_of(index)
	for run: Array in bar.runs:
		draw_rect(_rect(index, run), Color(color, 0.25))
	var cell := Rect2(_ruler.x_of(0), first.position.y + 3, _ruler.frame_width(), first.size.y - 3)
	var levels: Array = bar.levels
	if bar.stays and levels.size() == slowness.size():
		levels += range(levels.size()).map(func(_at: int) -> float: return bar.levels[-1])
	Paint.curve(self, levels, cell, color)
	for run: Array in bar.runs.slice(1):
		draw_rect(_rect(index, run), Color(color, 0.6), false)
	draw_rect(first, ink if index == selected else color, false, 1.0 + float(index == selected))
	if bar.stretches and bar.runs:
		draw_rect(Rect2(first.end.x - 2, first.position.y + 5, 3, first.size.y - 10), ink)
	var words := _words(bar)
	var width := Tools.px(6.2) * words.length()
	var x := minf(_right_of(index) + Tools.px(8), size.x - width)
	Tools.write(self, words, Vector2(x, first.get_center().y + Tools.px(4)), Color(ink, 0.7))


func _words(bar: Dictionary) -> String:
	if bar.runs.is_empty():
		return "its `when` does not hold"
	var words := PackedStringArray()
	var frames := roundi(bar.runs[0][1])
	if bar.is_held or bar.stays:
		words.append("held" if bar.is_held else "stays")
	elif frames > 0:
		words.append("%d frames" % frames if frames > 1 else "1 frame")
	if bar.runs.size() > 1:
		words.append("×%d" % bar.runs.size())
	if bar.needs_game:
		words.append("in the game only")
	return ", ".join(words)


func _rect(index: int, run: Array) -> Rect2:
	var width := clampf(run[1] * _ruler.frame_width(), Tools.px(7), 1e5)
	return Rect2(_ruler.x_of(run[0]), index * height() + 3, width, height() - 6)


## The end of all that is drawn of an effect. Particles outlive their burst.
func _right_of(index: int) -> float:
	var bar: Dictionary = bars[index]
	var last := _rect(index, bar.runs[-1]) if bar.runs else rect_of(index)
	return maxf(last.end.x, _ruler.x_of(bar.levels.size()))


func _index_at(point: Vector2) -> int:
	var index := floori(point.y / height())
	return index if index < bars.size() else -1


func _grip_at(point: Vector2) -> Grip:
	var index := _index_at(point)
	if index < 0:
		return Grip.NONE
	var rect := rect_of(index)
	var reach := Tools.px(5)
	var inward := minf(reach, rect.size.x / 4.0)
	if bars[index].stretches and bars[index].runs:
		if point.x >= rect.end.x - inward and point.x <= rect.end.x + reach:
			return Grip.END
		if absf(point.x - rect.position.x) <= reach and rect.size.x > 4 * reach:
			return Grip.START
	var is_on := point.x >= rect.position.x - reach and point.x <= _right_of(index)
	return Grip.BODY if is_on else Grip.NONE


func _press(event: InputEventMouseButton) -> void:
	var grip := _grip_at(event.position)
	if event.button_index == MOUSE_BUTTON_RIGHT and _index_at(event.position) >= 0:
		chosen.emit(_index_at(event.position))
		menu_wanted.emit()
	elif event.button_index == MOUSE_BUTTON_LEFT and grip == Grip.NONE:
		_is_scrubbing = true
		_scrub(event.position.x)
	elif event.button_index == MOUSE_BUTTON_LEFT:
		chosen.emit(_index_at(event.position))
		_must_copy = event.alt_pressed or event.is_command_or_control_pressed()
		_grabbed_at = _ruler.frame_at(event.position.x)
		_grab(Grip.BODY if _must_copy else grip)


func _scrub(x: float) -> void:
	scrubbed.emit(maxi(roundi(_ruler.frame_at(x)), 0))


func _grab(grip: Grip) -> void:
	var bar: Dictionary = bars[selected]
	_grip = grip if bar.stretches else Grip.BODY
	_moved = 0
	_delay = roundi(bar.delay)
	_length = bar.runs[0][1] if bar.runs else 0.0


func _drag_to(frames: int) -> void:
	var by := frames - _moved
	if _grip != Grip.END:
		by = maxi(by, -_delay)
	if _grip == Grip.START:
		by = mini(by, maxi(roundi(_length) - 1, 0))
	elif _grip == Grip.END:
		by = maxi(by, mini(1 - roundi(_length), 0))
	if by != 0 and not _document.drag(_change.bind(by)):
		_release()


func _change(by: int) -> String:
	var bench := _document.bench
	var subject := _document.subject
	var path: String = bars[selected].path
	var refusal := ""
	if _must_copy:
		_must_copy = false
		refusal = bench.duplicate_effect(subject, path)
		if refusal:
			return refusal
		path = "effect/%d" % (selected + 1)
		bars.insert(selected + 1, bars[selected].merged({"path": path}, true))
		chosen.emit(selected + 1)
	if _grip != Grip.END:
		refusal = bench.move_effect(subject, path, by)
		_delay += by
	if _grip != Grip.BODY and refusal.is_empty():
		var length := roundi(_length) + (by if _grip == Grip.END else -by)
		refusal = bench.stretch_effect(subject, path, _length, length)
		_length = length
	_moved += by
	return refusal


func _release() -> void:
	if is_dragging():
		_document.drop(TITLES[_grip])
	_grip = Grip.NONE
	_is_scrubbing = false
	_must_copy = false
