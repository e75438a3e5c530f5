extends CanvasLayer
## The tuning panel: a column at the right and a bar below, over the running game. In a small or
## upright window it is one sheet with tabs, so that its text keeps its size.

const Look = preload("look.gd")
const Mixer = preload("mixer.gd")
const Monitor = preload("monitor.gd")
const Parameters = preload("parameters.gd")
const Tuner = preload("tuner.gd")
const COLUMN_WIDTH := 370.0
const BAR_HEIGHT := 124.0
const GAP := 6.0
## The least room for the column and the bar.
const LEAST_SIZE := Vector2(1000, 560)
## The least room for the sheet. Only in less is it drawn smaller.
const SHEET_SIZE := Vector2(320, 270)

var is_open := false
var tuner: Tuner
var monitor: Monitor
var parameters: Parameters
var _bench: RefCounted
var _frame := Control.new()
var _column := PanelContainer.new()
var _bar := PanelContainer.new()
var _tabs := HBoxContainer.new()
var _mixing := VBoxContainer.new()
## What each tab shows. The mixing and the monitor move onto theirs when there is no room elsewhere.
var _pages: Dictionary[String, Control] = {}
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
		_mixing.add_child(part)
	tuner.add_child(_mixing)
	monitor = Monitor.new(bench)
	monitor.parameters_polled.connect(parameters.show_levels)
	monitor.reported.connect(tuner.say)
	monitor.signals.chosen.connect(_choose_rule_of)
	_build_column()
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
		_window.size = Vector2i(LEAST_SIZE.x, 640)
		_window.close_requested.connect(set_open.bind(false))
		add_child(_window)
	(_window if _window else self as Node).add_child(_frame)
	_frame.get_window().size_changed.connect(_arrange)
	Oomph.rules_changed.connect(_follow_files, CONNECT_DEFERRED)


func _exit_tree() -> void:
	monitor.finish()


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


func _build_column() -> void:
	var all := VBoxContainer.new()
	_column.add_child(all)
	all.add_child(_tabs)
	_pages = {"Tune": tuner, "Mix": ScrollContainer.new(), "Watch": ScrollContainer.new()}
	var group := ButtonGroup.new()
	for title in _pages:
		var page := _pages[title]
		page.size_flags_vertical = Control.SIZE_EXPAND_FILL
		page.visible = page == tuner
		page.set("horizontal_scroll_mode", ScrollContainer.SCROLL_MODE_DISABLED)
		all.add_child(page)
		var tab := Look.toggle(_tabs, title, "", page.set_visible)
		tab.size_flags_horizontal = Control.SIZE_EXPAND_FILL
		tab.button_group = group
		tab.set_pressed_no_signal(page.visible)
	_mixing.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	monitor.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	monitor.size_flags_vertical = Control.SIZE_EXPAND_FILL


## Undoes the game's stretch, so that the panel is as large in any project. It returns the room.
func _fit() -> Vector2:
	var room := _frame.get_viewport().get_visible_rect().size
	if _window:
		return room
	var pixels := room * get_viewport().get_final_transform().get_scale()
	var zoom := maxf(1.0, snappedf(minf(pixels.x / 430.0, pixels.y / 860.0), 0.25))
	var least := SHEET_SIZE + 2 * GAP * Vector2.ONE
	zoom = minf(zoom, minf(pixels.x / least.x, pixels.y / least.y))
	scale = room / pixels * zoom
	# Text would otherwise be rendered for the game's stretch, and be blurred.
	_frame.theme.default_font.set("oversampling", zoom)
	return pixels / zoom


func _arrange() -> void:
	var room := _fit()
	var is_small := room.x < LEAST_SIZE.x or room.y < LEAST_SIZE.y or room.y > room.x
	_tabs.visible = is_small
	_bar.visible = not is_small
	_move(_mixing, _pages.Mix if is_small else tuner)
	_move(monitor, _pages.Watch if is_small else _bar)
	monitor.stack(is_small)
	if not is_small:
		tuner.move_child(_mixing, mini(_mixing.get_index(), tuner.message.get_index()))
		_tabs.get_child(0).button_pressed = true
	var whole := Rect2(Vector2.ZERO, room).grow(-GAP)
	var size := Vector2(SHEET_SIZE.x if is_small else COLUMN_WIDTH, whole.size.y)
	if _window and is_small:
		size = whole.size
	elif room.y > room.x:
		size = Vector2(whole.size.x, maxf(SHEET_SIZE.y, roundf(room.y * 0.48)))
	_column.custom_minimum_size = size
	_column.size = size
	_column.position = whole.end - size
	_bar.position = Vector2(GAP, whole.end.y - BAR_HEIGHT)
	_bar.size = Vector2(whole.size.x - size.x - GAP, BAR_HEIGHT)


func _move(part: Control, parent: Control) -> void:
	if part.get_parent() != parent:
		part.reparent(parent, false)
