extends Control
## The last signals, newest first, each with the reason if it did nothing.

signal chosen(signal_name: String)

const Look = preload("look.gd")
const LINE := 16.0
const MOST := 200

var lines: Array[Dictionary] = []
var _first := 0


func _init() -> void:
	clip_contents = true
	tooltip_text = "Click a signal to tune its rule. Scroll for older ones."


func add(line: Dictionary) -> void:
	line.times = 1
	# A gun's signals would push all else out of sight, so repeats are counted.
	for at in mini(lines.size(), 4):
		if [lines[at].signal, lines[at].rule, lines[at].why] == [line.signal, line.rule, line.why]:
			line.times += lines.pop_at(at).times
			break
	lines.push_front(line)
	lines.resize(mini(lines.size(), MOST))
	queue_redraw()


func _gui_input(event: InputEvent) -> void:
	if event is InputEventMouseButton and event.is_pressed():
		var at := _first + int(event.position.y / LINE)
		if event.button_index == MOUSE_BUTTON_LEFT and at < lines.size():
			chosen.emit(lines[at].signal)
		_first += {MOUSE_BUTTON_WHEEL_UP: -1, MOUSE_BUTTON_WHEEL_DOWN: 1}.get(event.button_index, 0)
		_first = clampi(_first, 0, maxi(lines.size() - 1, 0))
		queue_redraw()


func _draw() -> void:
	draw_rect(Rect2(Vector2.ZERO, size), Look.WELL)
	if lines.is_empty():
		Look.write(self, "Signals show here.", Rect2(8, 0, size.x - 8, 24), Look.DIM)
	var y := 2.0
	for line: Dictionary in lines.slice(_first, _first + int(size.y / LINE)):
		var text: String = line.signal + (" ×%d" % line.times if line.times > 1 else "")
		if line.why:
			text += ": " + line.why + (" (%s)" % line.rule if line.rule else "")
		Look.write(self, text, Rect2(6, y, size.x - 8, LINE), Look.BAD if line.why else Look.TEXT)
		y += LINE
