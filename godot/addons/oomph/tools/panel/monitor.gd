extends BoxContainer
## The panel's bar: pause, step and record, the graphs, the input strip and the log.

signal reported(text: String, color: Color)
signal parameters_polled(time: float, parameters: Array)

const Clock = preload("clock.gd")
const Graph = preload("graph.gd")
const Log = preload("log.gd")
const Look = preload("look.gd")
const Strip = preload("strip.gd")

var graphs: Dictionary[String, Graph] = {
	"trauma": Graph.new("trauma", "%.2f", Look.ACCENT, 0.0, 1.0),
	"time_scale": Graph.new("time scale", "%.2f ×", Look.BLUE, 0.0, 1.0),
	"duck": Graph.new("duck", "%.1f dB", Look.GOOD, -24.0, 0.0),
}
var strip := Strip.new()
var signals := Log.new()
var recording_path := ""
var _bench: RefCounted
var _clock: Clock
var _buttons := BoxContainer.new()
var _pause: Button
var _record: Button
var _is_open := false
var _is_listening := false
var _time := -1.0


func _init(bench: RefCounted) -> void:
	_bench = bench
	_clock = Clock.new(bench)
	add_child(_clock)
	add_theme_constant_override("separation", 10)
	add_child(_buttons)
	_pause = Look.toggle(_buttons, "Pause", "Freeze the game and its effects.", _clock.freeze)
	Look.button(_buttons, "Step", "Go on by one frame.", _step)
	_record = Look.toggle(_buttons, "Record", "Record signals for `oomph preview`.", _set_recording)
	var levels := VBoxContainer.new()
	for graph: Graph in graphs.values():
		graph.custom_minimum_size.y = 28
		levels.add_child(graph)
	for part: Control in [levels, strip, signals]:
		part.size_flags_horizontal = SIZE_EXPAND_FILL
		part.size_flags_vertical = SIZE_EXPAND_FILL
		add_child(part)
	strip.custom_minimum_size.y = 78
	signals.custom_minimum_size.y = 36
	signals.size_flags_stretch_ratio = 1.2


func _process(_delta: float) -> void:
	var polled: Dictionary = _bench.poll(_clock.game_is_paused())
	for line: Dictionary in polled.log:
		signals.add(line)
	parameters_polled.emit(polled.t, polled.parameters)
	if polled.t != _time:
		_time = polled.t
		strip.sample(_time)
		for level in graphs:
			graphs[level].add(_time, polled[level])


## Leaving the tree is no end, since a change of the window's size moves it.
func finish() -> void:
	if _record.button_pressed:
		_set_recording(false)


## Lays its parts one above the other, or side by side.
func stack(is_stacked: bool) -> void:
	vertical = is_stacked
	_buttons.vertical = not is_stacked


func set_open(open: bool) -> void:
	_is_open = open
	# With no panel there would be nothing to show why the game stands still.
	_pause.button_pressed = _pause.button_pressed and open
	_listen()


func _listen() -> void:
	var listens := _is_open or _record.button_pressed
	set_process(listens)
	if listens != _is_listening:
		_is_listening = listens
		_bench.listen(listens)


func _step() -> void:
	if _pause.button_pressed:
		_clock.step()
	_pause.button_pressed = true


func _set_recording(on: bool) -> void:
	_process(0.0)
	if on:
		_bench.start_recording()
	else:
		var stem := "user://oomph_events/" + Time.get_datetime_string_from_system().replace(":", "-")
		recording_path = stem + ".jsonl"
		while FileAccess.file_exists(recording_path):
			stem += "_"
			recording_path = stem + ".jsonl"
		var refusal: String = _bench.stop_recording(recording_path)
		if refusal:
			reported.emit(refusal, Look.BAD)
		else:
			var whole := ProjectSettings.globalize_path(recording_path)
			print("Oomph: recorded %s. `oomph preview --events` plays it." % whole)
			reported.emit("Recorded " + whole, Look.GOOD)
	_listen()
