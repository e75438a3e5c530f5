@tool
extends VBoxContainer
## The bottom panel: the chosen rule as tracks, and the buttons that play it.

signal effect_chosen(path: String)
## [param place] has a file and a line.
signal line_wanted(place: Dictionary)

const Curves = preload("curves.gd")
const Document = preload("../dock/document.gd")
const Heads = preload("heads.gd")
const Lanes = preload("lanes.gd")
const Picker = preload("picker.gd")
const Ruler = preload("ruler.gd")
const Tools = preload("../editor_tools.gd")
const Transport = preload("transport.gd")
const SPEEDS: Dictionary[String, float] = {"1×": 1.0, "½×": 0.5, "¼×": 0.25, "⅒×": 0.1}

var transport: Transport
var ruler := Ruler.new()
var lanes: Lanes
var heads: Heads
var curves: Curves
var picker: Picker
var status: Label
var _document: Document
var _rules := OptionButton.new()
var _clock: Label
var _play: Button
var _scroll := ScrollContainer.new()
var _menu := PopupMenu.new()
var _for_effect: Array[Button] = []
var _findings: Array = []
var _is_stale := true
var _must_fit := true
var _must_play := false


func _init(document: Document) -> void:
	name = "Oomph Timeline"
	_document = document
	auto_translate_mode = AUTO_TRANSLATE_MODE_DISABLED
	layout_direction = LAYOUT_DIRECTION_LTR
	custom_minimum_size.y = Tools.px(270)
	transport = Transport.new(document)
	lanes = Lanes.new(document, ruler)
	heads = Heads.new(document)
	curves = Curves.new(document)
	picker = Picker.new(document.bench)
	_build_tools()
	_build_tracks()
	for part: Node in [transport, picker, _menu]:
		add_child(part)
	_connect_parts()


## The rules that can be chosen, and the findings of all of them.
func list(subjects: Array, findings: Array) -> void:
	_findings = findings
	_rules.clear()
	for each: Dictionary in subjects:
		if each.section in ["rules", "transitions", "particles"]:
			_rules.add_item(each.name if each.section == "rules" else each.key)
			_rules.set_item_metadata(-1, each.key)
	_show_chosen()
	heads.fill(lanes.bars, findings)


func remove_effect(path: String) -> void:
	_document.act("Remove an effect", _document.bench.set_value.bind(_document.subject, path, null))


func _connect_parts() -> void:
	transport.muted_of = heads.muted_of
	transport.loaded.connect(_fill)
	transport.moved.connect(_show_frame)
	transport.warned.connect(_hear.bind(true))
	ruler.scrubbed.connect(_scrub)
	lanes.scrubbed.connect(_scrub)
	lanes.chosen.connect(_select)
	lanes.menu_wanted.connect(_open_menu)
	lanes.gui_input.connect(_take_key)
	heads.chosen.connect(_select)
	heads.switched.connect(_note_change.bind(true))
	heads.finding_clicked.connect(line_wanted.emit)
	picker.picked.connect(_add)
	_menu.index_pressed.connect(func(at: int) -> void: _for_effect[at].pressed.emit())
	_document.changed.connect(_note_change)
	_document.chosen.connect(_take_subject)
	_document.said.connect(_hear)
	visibility_changed.connect(_note_change.bind(false))
	EditorInterface.get_selection().selection_changed.connect(_note_change.bind(false))
	var files := EditorInterface.get_resource_filesystem()
	files.resources_reimported.connect(_forget_sounds.unbind(1))


func _forget_sounds() -> void:
	_document.bench.forget_sounds()
	_note_change(false)


func _take_subject() -> void:
	lanes.selected = -1
	_must_fit = true
	transport.stop()
	_show_chosen()
	_note_change(false)


func _show_chosen() -> void:
	_rules.select(-1)
	for at in _rules.item_count:
		if _rules.get_item_metadata(at) == _document.subject:
			_rules.select(at)


## A drag changes the rule many times in a frame, so it is played through once, afterwards.
func _note_change(is_own: bool) -> void:
	_must_play = _must_play or is_own
	_is_stale = true
	_catch_up.call_deferred()


func _catch_up() -> void:
	if not is_visible_in_tree():
		transport.stop()
	elif _is_stale:
		_is_stale = false
		if _must_play and transport.frame < 0 and transport.is_in_sight():
			transport.play(0)
		else:
			transport.reload()
	_must_play = false


func _fill() -> void:
	var timeline := transport.timeline
	lanes.bars = timeline.get("bars", [])
	lanes.slowness = timeline.get("slowness", [])
	lanes.muted = heads.muted_of(lanes.bars)
	lanes.selected = mini(lanes.selected, lanes.bars.size() - 1)
	lanes.queue_redraw()
	heads.fill(lanes.bars, _findings)
	# A scale that changed under a drag would move the bar away from the pointer.
	if not lanes.is_dragging():
		ruler.hold(timeline.get("frames", 0), _must_fit)
		_must_fit = false
	_show_selected()
	_show_frame()
	if _document.subject.is_empty():
		_say("There is no rule yet. Add one in the Oomph dock, beside the inspector.")
	elif timeline.is_empty():
		_say("Choose a rule or a transition to see its effects.")
	elif transport.target:
		_say("On " + transport.target.name)
	else:
		_say("Select a node in the scene to play it on.")


func _show_frame() -> void:
	var frame := mini(transport.frame, transport.timeline.get("frames", 0))
	ruler.frame = frame
	lanes.show_playhead(frame)
	_play.icon = Tools.icon("Pause" if transport.is_playing else "Play")
	_clock.text = " Frame %d, %.2f s" % [frame, frame / Transport.FPS] if frame >= 0 else ""
	if frame >= 0 and frame < lanes.slowness.size() and lanes.slowness[frame] > 0.0:
		_clock.text += ", speed " + String.num(transport.time_scale(), 2)


## A refusal must outlast the refill that may follow it.
func _hear(text: String, is_error: bool) -> void:
	_catch_up.call_deferred()
	_say.call_deferred(text, is_error)


func _say(text: String, is_error := false) -> void:
	if text:
		status.text = text
		status.tooltip_text = text
		var color := Tools.color("warning_color" if is_error else "font_color")
		status.add_theme_color_override("font_color", color)


func _bar() -> Dictionary:
	return lanes.bars[lanes.selected] if lanes.selected >= 0 else {}


func _select(index: int) -> void:
	lanes.selected = index
	lanes.queue_redraw()
	lanes.grab_focus()
	_show_selected()
	effect_chosen.emit(_bar().path)


## Not for a click: scrolling would take the bar from under the pointer.
func _select_and_show(index: int) -> void:
	_select(index)
	_scroll.ensure_control_visible(heads.get_child(index))


func _show_selected() -> void:
	for button in _for_effect:
		button.disabled = lanes.selected < 0
	curves.fill(_bar())


func _scrub(frame: int) -> void:
	lanes.grab_focus()
	transport.scrub(frame)


func _play_or_pause() -> void:
	if transport.is_playing:
		transport.pause()
	else:
		transport.play()


func _set_speed(at: int) -> void:
	transport.speed = SPEEDS.values()[at]
	transport.voice.pitch_scale = transport.speed


func _add(sample: String, title: String) -> void:
	var count := lanes.bars.size()
	if _document.act("Add " + title, _document.bench.add_sample.bind(_document.subject, sample)):
		_select_once_shown(count)


func _duplicate() -> void:
	var change: Callable = _document.bench.duplicate_effect.bind(_document.subject, _bar().path)
	if _document.act("Duplicate an effect", change):
		_select_once_shown(lanes.selected + 1)


## A new track has a place only once the containers have sorted their children.
func _select_once_shown(index: int) -> void:
	lanes.selected = index
	await get_tree().process_frame
	await get_tree().process_frame
	if lanes.selected == index and index < lanes.bars.size():
		_select_and_show(index)


func _open_menu() -> void:
	var at := get_screen_transform() * get_local_mouse_position()
	_menu.popup(Rect2i(at, Vector2i.ZERO))


func _take_key(event: InputEvent) -> void:
	if event is not InputEventKey or not event.is_pressed() or lanes.is_dragging():
		return
	var key: InputEventKey = event
	var way: int = {KEY_LEFT: -1, KEY_RIGHT: 1}.get(key.keycode, 0)
	var row: int = {KEY_UP: -1, KEY_DOWN: 1}.get(key.keycode, 0)
	var is_command := key.is_command_or_control_pressed()
	if key.keycode == KEY_SPACE:
		_play_or_pause()
	elif key.keycode == KEY_ESCAPE:
		transport.stop()
	elif row and lanes.bars:
		_select_and_show(clampi(lanes.selected + row, 0, lanes.bars.size() - 1))
	elif way and _bar() and (is_command or key.shift_pressed):
		lanes.nudge(Lanes.Grip.END if key.shift_pressed else Lanes.Grip.BODY, way)
	elif way:
		transport.scrub(transport.frame + way)
	# These two would otherwise reach the scene's selected node, even with no bar selected.
	elif key.keycode == KEY_DELETE:
		if _bar():
			remove_effect(_bar().path)
	elif key.keycode == KEY_D and is_command:
		if _bar():
			_duplicate()
	else:
		return
	lanes.accept_event()


func _build_tools() -> void:
	var row := HBoxContainer.new()
	add_child(row)
	_rules.name = "Rules"
	_rules.fit_to_longest_item = false
	_rules.clip_text = true
	_rules.custom_minimum_size.x = Tools.px(170)
	_rules.item_selected.connect(
		func(at: int) -> void: _document.choose(_rules.get_item_metadata(at))
	)
	row.add_child(_rules)
	_play = Tools.button(row, "Play", "Play", "Play or pause. (Space)", _play_or_pause)
	Tools.button(row, "Stop", "Stop", "Show the scene as it is. (Escape)", transport.stop)
	Tools.toggle(row, "Loop", "Loop", "Loop.", func(on: bool) -> void: transport.loops = on)
	var speeds := OptionButton.new()
	speeds.name = "Speed"
	speeds.tooltip_text = "How fast it plays."
	for speed in SPEEDS:
		speeds.add_item(speed)
	speeds.item_selected.connect(_set_speed)
	row.add_child(speeds)
	status = Tools.label(row)
	Tools.button(row, "Add", "Add", "Add an effect, a preset or a cue.", _open_picker).text = "Add"
	var remove := func() -> void: remove_effect(_bar().path)
	var open := func() -> void: line_wanted.emit(_bar())
	_for_effect = [
		Tools.button(row, "Duplicate", "Duplicate", "Duplicate the effect. (Ctrl+D)", _duplicate),
		Tools.button(row, "Remove", "Remove", "Remove the effect. (Delete)", remove),
		Tools.button(row, "Show in File", "Script", "Open the rule file at the effect.", open),
	]
	for button in _for_effect:
		_menu.add_icon_item(button.icon, button.name)


func _open_picker() -> void:
	if _document.is_playable():
		picker.open()


func _build_tracks() -> void:
	var top := _pair(Control.new(), ruler)
	_clock = Tools.label(top.get_child(0))
	_clock.set_anchors_and_offsets_preset(PRESET_FULL_RECT)
	_scroll.horizontal_scroll_mode = ScrollContainer.SCROLL_MODE_DISABLED
	_scroll.size_flags_vertical = SIZE_EXPAND_FILL
	_scroll.add_child(_pair(heads, lanes))
	_scroll.get_child(0).size_flags_vertical = SIZE_EXPAND_FILL
	var tracks := VBoxContainer.new()
	tracks.size_flags_horizontal = SIZE_EXPAND_FILL
	tracks.add_theme_constant_override("separation", 0)
	for part: Control in [top, _scroll, _pair(Control.new(), ruler.scroll)]:
		tracks.add_child(part)
	# A theme may give the scroll box a margin, which would put the bars beside their frames.
	_scroll.add_theme_stylebox_override("panel", StyleBoxEmpty.new())
	var split := HSplitContainer.new()
	split.size_flags_vertical = SIZE_EXPAND_FILL
	split.add_child(tracks)
	split.add_child(curves)
	add_child(split)


## A row whose left part is as wide as the tracks' names.
func _pair(left: Control, right: Control) -> HBoxContainer:
	var row := HBoxContainer.new()
	row.size_flags_horizontal = SIZE_EXPAND_FILL
	left.custom_minimum_size.x = Tools.px(Heads.WIDTH)
	right.size_flags_horizontal = SIZE_EXPAND_FILL
	row.add_child(left)
	row.add_child(right)
	return row
