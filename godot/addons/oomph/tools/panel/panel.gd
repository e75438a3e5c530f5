extends CanvasLayer
## The tuning panel: a column at the right and a bar below, over the running game.

const Look = preload("look.gd")
const Mixer = preload("mixer.gd")
const Monitor = preload("monitor.gd")
const Parameters = preload("parameters.gd")
const Tuner = preload("tuner.gd")
const COLUMN_WIDTH := 370.0
const BAR_HEIGHT := 124.0
const GAP := 6.0
## The least room in which it all fits. In a smaller window it is drawn smaller.
const LEAST_SIZE := Vector2(1024, 576)

var is_open := false
var tuner: Tuner
var monitor: Monitor
var parameters: Parameters
var _bench: RefCounted
var _frame := Control.new()
var _column := PanelContainer.new()
var _bar := PanelContainer.new()
## For a game that draws at a size too small for text.
var _window: Window
var _mouse_mode := Input.MOUSE_MODE_VISIBLE


func _init(bench: RefCounted) -> void:
	_bench = bench
	layer = 1023
	_frame.theme = Look.theme()
	_frame.mouse_filter = Control.MOUSE_FILTER_IGNORE
	_frame.texture_filter = CanvasItem.TEXTURE_FILTER_LINEAR
	_frame.auto_translate_mode = Node.AUTO_TRANSLATE_MODE_DISABLED
	_frame.layout_direction = Control.LAYOUT_DIRECTION_LTR
	tuner = Tuner.new(bench)
	parameters = Parameters.new(bench)
	for part: Control in [parameters, Mixer.new(bench)]:
		tuner.add_child(part)
		tuner.move_child(part, tuner.message.get_index())
	monitor = Monitor.new(bench)
	monitor.parameters_polled.connect(parameters.show_levels)
	monitor.reported.connect(tuner.say)
	monitor.signals.chosen.connect(_choose_rule_of)
	_column.add_child(tuner)
	_bar.add_child(monitor)
	_frame.add_child(_column)
	_frame.add_child(_bar)


func _ready() -> void:
	var root := get_tree().root
	var is_coarse := root.content_scale_mode == Window.CONTENT_SCALE_MODE_VIEWPORT
	is_coarse = is_coarse and root.content_scale_size.x < LEAST_SIZE.x
	if is_coarse and DisplayServer.has_feature(DisplayServer.FEATURE_SUBWINDOWS):
		_window = Window.new()
		_window.visible = false
		_window.force_native = true
		_window.title = "Oomph"
		_window.initial_position = Window.WINDOW_INITIAL_POSITION_CENTER_MAIN_WINDOW_SCREEN
		_window.size = Vector2i(800, 640)
		_window.close_requested.connect(set_open.bind(false))
		add_child(_window)
	(_window if _window else self as Node).add_child(_frame)
	_frame.get_window().size_changed.connect(_arrange)
	Oomph.rules_changed.connect(_follow_files, CONNECT_DEFERRED)


func set_open(open: bool) -> void:
	is_open = open
	visible = open
	if _window:
		_window.visible = open
	monitor.set_open(open)
	# With no panel there would be nothing to show why a parameter ignores the game.
	parameters.unpin_all()
	if open:
		_mouse_mode = Input.mouse_mode
		Input.mouse_mode = Input.MOUSE_MODE_VISIBLE
		_bench.sync()
		tuner.refresh()
		_arrange()
	elif Input.mouse_mode == Input.MOUSE_MODE_VISIBLE:
		Input.mouse_mode = _mouse_mode


func _follow_files() -> void:
	if _bench.sync():
		tuner.refresh()


func _choose_rule_of(signal_name: String) -> void:
	for subject: Dictionary in _bench.subjects():
		if subject.trigger == signal_name:
			tuner.choose(subject.key)
			return


func _arrange() -> void:
	var room := _frame.get_viewport().get_visible_rect().size
	var bar_width := room.x - 2 * GAP
	var column := Rect2(GAP, GAP, bar_width, room.y - BAR_HEIGHT - 3 * GAP)
	if _window == null:
		# The game's stretch is undone, so that the panel is as large in any project.
		var pixels := room * get_viewport().get_final_transform().get_scale()
		var zoom := minf(pixels.x / LEAST_SIZE.x, pixels.y / LEAST_SIZE.y)
		zoom = minf(zoom, maxf(1.0, snappedf(pixels.y / 860.0, 0.25)))
		scale = room / pixels * zoom
		room = pixels / zoom
		bar_width = room.x - COLUMN_WIDTH - 3 * GAP
		column = Rect2(room.x - COLUMN_WIDTH - GAP, GAP, COLUMN_WIDTH, room.y - 2 * GAP)
	_column.position = column.position
	_column.custom_minimum_size = column.size
	_column.size = column.size
	_bar.position = Vector2(GAP, room.y - BAR_HEIGHT - GAP)
	_bar.size = Vector2(bar_width, BAR_HEIGHT)
