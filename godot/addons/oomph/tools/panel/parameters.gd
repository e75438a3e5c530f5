extends ScrollContainer
## A slider and a graph for each parameter. A slider that is moved holds its parameter there.

const Graph = preload("graph.gd")
const Look = preload("look.gd")
const NumberSlider = preload("slider.gd")
const GRAPH_HEIGHT := 16.0
const MOST_HEIGHT := 116.0

var sliders: Dictionary[String, NumberSlider] = {}
var graphs: Dictionary[String, Graph] = {}
var _bench: RefCounted
var _list := VBoxContainer.new()
## The names and ranges that the controls were made for.
var _declared: Array = []
var _pinned: Array[String] = []
var _time := -1.0


func _init(bench: RefCounted) -> void:
	_bench = bench
	visible = false
	horizontal_scroll_mode = SCROLL_MODE_DISABLED
	_list.size_flags_horizontal = SIZE_EXPAND_FILL
	_list.add_theme_constant_override("separation", 1)
	add_child(_list)


func show_levels(time: float, parameters: Array) -> void:
	var declared := parameters.map(func(it: Dictionary) -> Array: return [it.name, it.range])
	if declared != _declared:
		_declared = declared
		_fill(parameters)
	for parameter: Dictionary in parameters:
		var slider := sliders[parameter.name]
		if time != _time:
			graphs[parameter.name].add(time, parameter.level)
		if not parameter.name in _pinned:
			slider.value = snappedf(parameter.level, slider.row.step) if parameter.is_set else null
			slider.row.saved = slider.value
			slider.queue_redraw()
	_time = time


## Gives every parameter back to the game.
func unpin_all() -> void:
	for parameter_name: String in _pinned.duplicate():
		_unpin(parameter_name)


func _fill(parameters: Array) -> void:
	unpin_all()
	sliders.clear()
	graphs.clear()
	for child in _list.get_children():
		child.hide()
		child.queue_free()
	for parameter: Dictionary in parameters:
		_add(parameter)
	visible = not parameters.is_empty()
	custom_minimum_size.y = minf(_list.get_combined_minimum_size().y, MOST_HEIGHT)


func _add(parameter: Dictionary) -> void:
	var ends: Array = parameter.range
	var row := {"label": parameter.name, "doc": parameter.note, "range": ends, "good": null}
	row.merge({"value": null, "saved": null, "unit": "", "reset_to": "as the game sets it"})
	row.step = pow(10.0, floorf(log(ends[1] - ends[0]) / log(10.0) + 1e-6) - 2.0)
	var slider := NumberSlider.new(row)
	slider.changed.connect(_pin.bind(parameter.name))
	slider.reset.connect(_unpin.bind(parameter.name))
	var graph := Graph.new("", "", Look.BLUE, ends[0], ends[1])
	graph.custom_minimum_size.y = GRAPH_HEIGHT
	sliders[parameter.name] = slider
	graphs[parameter.name] = graph
	_list.add_child(slider)
	_list.add_child(graph)


func _pin(value: float, parameter_name: String) -> void:
	if not parameter_name in _pinned:
		_pinned.append(parameter_name)
	_bench.pin_parameter(parameter_name, value)


func _unpin(parameter_name: String) -> void:
	_pinned.erase(parameter_name)
	_bench.unpin_parameter(parameter_name)
