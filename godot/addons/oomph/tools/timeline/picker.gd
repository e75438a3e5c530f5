@tool
extends PopupPanel
## The list of all that can be added to a rule. The tiles that are in sight play their samples.

signal picked(sample: String, title: String)

const Thumbnail = preload("thumbnail.gd")
const Tile = preload("tile.gd")
const Tools = preload("../editor_tools.gd")
const GROUPS: Array[String] = ["All", "Effects", "Presets", "Cues"]

var search := LineEdit.new()
var groups := TabBar.new()
var tiles := HFlowContainer.new()
var voice := AudioStreamPlayer.new()
var _bench: RefCounted
var _scroll := ScrollContainer.new()
var _about: Label
var _add: Button
var _chosen: Tile
## Each costs a viewport and a set of shaders, so tiles take turns with them.
var _spare: Array[Thumbnail] = []


func _init(bench: RefCounted) -> void:
	_bench = bench
	var all := VBoxContainer.new()
	var top := HBoxContainer.new()
	var bottom := HBoxContainer.new()
	search.placeholder_text = "Search, as for shake, smoke or click"
	search.right_icon = Tools.icon("Search")
	search.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	search.text_changed.connect(_filter.unbind(1))
	search.text_submitted.connect(_pick.unbind(1))
	groups.clip_tabs = false
	for group in GROUPS:
		groups.add_tab(group)
	groups.tab_changed.connect(_filter.unbind(1))
	top.add_child(search)
	top.add_child(groups)
	tiles.size_flags_horizontal = Control.SIZE_EXPAND_FILL
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.size_flags_vertical = Control.SIZE_EXPAND_FILL
	_scroll.follow_focus = true
	_scroll.add_child(tiles)
	_about = Tools.label(bottom)
	_about.autowrap_mode = TextServer.AUTOWRAP_WORD_SMART
	_about.custom_minimum_size = Vector2(Tools.px(200), Tools.px(46))
	_about.max_lines_visible = 2
	_add = Tools.button(bottom, "Pick", "Add", "Add it to the rule. (Enter)", _pick)
	_add.text = "Add"
	_add.theme_type_variation = ""
	_add.size_flags_vertical = Control.SIZE_SHRINK_CENTER
	for part: Control in [top, _scroll, bottom]:
		all.add_child(part)
	add_child(all)
	add_child(voice)
	popup_hide.connect(_close)


func _ready() -> void:
	set_process(false)


func _process(_delta: float) -> void:
	var has_loaded := false
	for tile: Tile in tiles.get_children():
		var is_in_sight := tile.visible and _scroll.get_global_rect().intersects(tile.get_global_rect())
		if tile.thumbnail and not is_in_sight:
			_spare.append(tile.give_back())
		elif is_in_sight and not tile.thumbnail and not has_loaded:
			# One a frame, so that typing and scrolling stay smooth.
			has_loaded = true
			_lend(tile)


func open() -> void:
	_close()
	for sample: Dictionary in _bench.samples():
		var tile := Tile.new(sample)
		tile.pressed.connect(_click.bind(tile))
		tile.activated.connect(_pick)
		tile.focus_entered.connect(_choose.bind(tile))
		tiles.add_child(tile)
	search.clear()
	_filter()
	popup_centered_clamped(Vector2(Tools.px(660), Tools.px(480)), 0.9)
	search.grab_focus()
	set_process(true)


func _close() -> void:
	set_process(false)
	voice.stop()
	_chosen = null
	for tile: Tile in tiles.get_children():
		if tile.thumbnail:
			_spare.append(tile.give_back())
		tile.hide()
		tile.queue_free()


func _lend(tile: Tile) -> void:
	if _spare.is_empty():
		_spare.append(Thumbnail.new(_bench))
		add_child(_spare[0])
	tile.borrow(_spare.pop_back())


## What has every word in its name comes before what has them in its description.
func _filter() -> void:
	var words := search.text.to_lower().replace("_", " ").split(" ", false)
	var all := tiles.get_children()
	all = all.filter(func(tile: Tile) -> bool: return not tile.is_queued_for_deletion())
	all.sort_custom(func(a: Tile, b: Tile) -> bool: return a.rank(words) < b.rank(words))
	var shown: Array[Tile] = []
	for tile: Tile in all:
		var is_in_group: bool = groups.current_tab == 0
		is_in_group = is_in_group or tile.sample.group == GROUPS[groups.current_tab].to_lower()
		tile.visible = is_in_group and tile.matches(words)
		if tile.visible:
			tiles.move_child(tile, shown.size())
			shown.append(tile)
	_scroll.scroll_vertical = 0
	_choose(shown[0] if shown else null)


func _choose(tile: Tile) -> void:
	if _chosen:
		_chosen.set_pressed_no_signal(false)
	_chosen = tile
	_add.disabled = tile == null
	_about.text = "%s: %s" % [tile.sample.name, tile.sample.doc] if tile else "Nothing matches."
	if tile:
		tile.set_pressed_no_signal(true)


func _click(tile: Tile) -> void:
	if not visible:
		return
	_choose(tile)
	if tile.thumbnail == null:
		_lend(tile)
	tile.thumbnail.restart()
	voice.stream = tile.thumbnail.timeline.get("sound")
	voice.play()


func _pick() -> void:
	if _chosen:
		var sample := _chosen.sample
		hide()
		picked.emit(sample.subject, sample.name)
