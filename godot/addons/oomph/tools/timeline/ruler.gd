@tool
extends Control
## The frames above the tracks. It holds their zoom and their scroll, and a drag on it scrubs.

signal scrubbed(frame: int)
signal view_changed

const Tools = preload("../editor_tools.gd")
const STEPS: Array[int] = [1, 2, 5, 10, 15, 30, 60, 120, 300, 600]
const FEWEST_SHOWN := 12.0

## Its value is the first frame that shows, and its page how many do.
var scroll := HScrollBar.new()
var frame := -1:
	set(shown):
		frame = shown
		queue_redraw()


func _init() -> void:
	custom_minimum_size.y = Tools.px(24)
	size_flags_horizontal = SIZE_EXPAND_FILL
	mouse_default_cursor_shape = CURSOR_IBEAM
	clip_contents = true
	tooltip_text = "Drag to scrub. Ctrl and the wheel zoom."
	scroll.step = 0.0
	scroll.max_value = 60.0
	scroll.page = 60.0
	scroll.value_changed.connect(_tell.unbind(1))
	scroll.changed.connect(_tell)


func x_of(at: float) -> float:
	return _margin() + (at - scroll.value) * frame_width()


func frame_at(x: float) -> float:
	return scroll.value + (x - _margin()) / frame_width()


func frame_width() -> float:
	return maxf(size.x - _margin(), 1.0) / scroll.page


## How many frames apart its numbers are.
func step() -> int:
	for each in STEPS:
		if each * frame_width() >= Tools.px(44):
			return each
	return STEPS[-1]


## Makes room for so many frames. Unless the user has zoomed in, all of them show.
func hold(frames: float, fits: bool) -> void:
	var room := maxf(frames * 1.15, 30.0)
	if fits or (room > scroll.max_value and scroll.page >= scroll.max_value):
		scroll.max_value = room
		scroll.page = room
	scroll.max_value = maxf(scroll.max_value, room)


## Zooms or scrolls for a wheel or a touchpad, and says whether it did.
func steer(event: InputEvent) -> bool:
	if event is InputEventMagnifyGesture:
		_zoom(event.factor, event.position.x)
		return true
	if event is not InputEventMouseButton or not event.is_pressed():
		return false
	var turn: int = {MOUSE_BUTTON_WHEEL_UP: -1, MOUSE_BUTTON_WHEEL_DOWN: 1}.get(event.button_index, 0)
	if turn and event.is_command_or_control_pressed():
		_zoom(pow(1.25, -turn), event.position.x)
	elif turn and event.shift_pressed:
		scroll.value += turn * scroll.page / 8.0
	else:
		return false
	return true


func _gui_input(event: InputEvent) -> void:
	if steer(event):
		accept_event()
	elif event is InputEventMouse and event.button_mask & MOUSE_BUTTON_MASK_LEFT:
		scrubbed.emit(maxi(roundi(frame_at(event.position.x)), 0))


func _draw() -> void:
	var ink := Tools.color("font_color")
	draw_rect(Rect2(Vector2.ZERO, size), Color(ink, 0.06))
	var minor := 1 if frame_width() >= 4.0 else step()
	for at in range(snappedi(int(scroll.value), minor), ceili(frame_at(size.x)), minor):
		var is_major := at % step() == 0
		var top := size.y * (0.35 if is_major else 0.8)
		draw_line(Vector2(x_of(at), top), Vector2(x_of(at), size.y), Color(ink, 0.35))
		if is_major:
			var text := "%d s" % (at / 60.0) if at % 60 == 0 and at else str(at)
			Tools.write(self, text, Vector2(x_of(at) + 3, size.y * 0.62), Color(ink, 0.8))
	if frame >= 0:
		var tip := Vector2(x_of(frame), size.y)
		var side := Tools.px(6)
		var corners := [tip, tip + Vector2(-side, -1.5 * side), tip + Vector2(side, -1.5 * side)]
		draw_colored_polygon(corners, Tools.color("accent_color"))


func _margin() -> float:
	return Tools.px(8)


func _zoom(factor: float, x: float) -> void:
	var kept := frame_at(x)
	scroll.page = clampf(scroll.page / factor, FEWEST_SHOWN, scroll.max_value)
	scroll.value += kept - frame_at(x)


func _tell() -> void:
	scroll.modulate.a = float(scroll.page < scroll.max_value)
	queue_redraw()
	view_changed.emit()
