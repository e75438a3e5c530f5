@tool
extends VBoxContainer
## The name of each track, its finding, and its switches for mute and solo. Those change no file.

signal chosen(index: int)
signal switched
signal finding_clicked(finding: Dictionary)

const Document = preload("../dock/document.gd")
const Lanes = preload("lanes.gd")
const Paint = preload("paint.gd")
const Tools = preload("../editor_tools.gd")
const WIDTH := 220.0

var _document: Document
## The switches that are on, each as its subject, its track and its letter.
var _on := {}
var _bars: Array = []


func _init(document: Document) -> void:
	_document = document
	custom_minimum_size.x = Tools.px(WIDTH)
	add_theme_constant_override("separation", 0)


## The places of the bars that do not play.
func muted_of(bars: Array) -> PackedInt32Array:
	var places := range(bars.size())
	var solos := places.filter(func(at: int) -> bool: return _key(bars, at, "S") in _on)
	var is_muted := func(at: int) -> bool:
		return at not in solos if solos else _key(bars, at, "M") in _on
	return places.filter(is_muted)


func fill(bars: Array, findings: Array) -> void:
	_bars = bars
	while get_child_count() < bars.size():
		_add_head()
	for at in get_child_count():
		var head: Control = get_child(at)
		head.visible = at < bars.size()
		if head.visible:
			_fill_head(head, at, findings)


func _fill_head(head: Control, at: int, findings: Array) -> void:
	var bar: Dictionary = _bars[at]
	var title: Button = head.get_node("Title")
	title.text = bar.label
	title.tooltip_text = "%s\n%s:%d" % [bar.label, bar.file, bar.line]
	title.modulate.a = 0.5 if at in muted_of(_bars) else 1.0
	head.get_node("Channel").color = Paint.CHANNELS.get(bar.channel, Color.GRAY)
	for letter: String in ["M", "S"]:
		head.get_node(letter).set_pressed_no_signal(_key(_bars, at, letter) in _on)
	var warning: Button = head.get_node("Finding")
	warning.hide()
	for finding: Dictionary in findings:
		if finding.file == bar.file and finding.line >= bar.line and finding.line <= bar.last_line:
			warning.show()
			warning.set_meta("finding", finding)
			warning.tooltip_text = "%s\nFix: %s" % [finding.message, finding.fix]


## A track is known by its name, and not its place, so a switch stays on it when others come and go.
func _key(bars: Array, at: int, letter: String) -> Array:
	var is_alike := func(bar: Dictionary) -> bool: return bar.label == bars[at].label
	return [_document.subject, bars[at].label, bars.slice(0, at).filter(is_alike).size(), letter]


func _add_head() -> void:
	var at := get_child_count()
	var head := HBoxContainer.new()
	head.custom_minimum_size.y = Lanes.height()
	head.add_theme_constant_override("separation", 0)
	var channel := ColorRect.new()
	channel.name = "Channel"
	channel.custom_minimum_size = Vector2(Tools.px(4), Lanes.height() - 6)
	channel.size_flags_vertical = SIZE_SHRINK_CENTER
	head.add_child(channel)
	var title := Tools.button(head, "Title", "", "", chosen.emit.bind(at))
	title.alignment = HORIZONTAL_ALIGNMENT_LEFT
	title.text_overrun_behavior = TextServer.OVERRUN_TRIM_ELLIPSIS
	title.size_flags_horizontal = SIZE_EXPAND_FILL
	Tools.button(head, "Finding", "StatusWarning", "", _open_finding.bind(head))
	Tools.toggle(head, "M", "", "Mute: play the rule without it.", _toggle.bind(at, "M")).text = "M"
	Tools.toggle(head, "S", "", "Solo: play it alone.", _toggle.bind(at, "S")).text = "S"
	for button: Button in head.get_children().slice(1):
		button.focus_mode = FOCUS_NONE
		_flatten(button)
	add_child(head)


## A theme's own buttons may be taller than a track, in any of their states.
func _flatten(button: Button) -> void:
	for state: String in ["normal", "hover", "pressed", "hover_pressed", "disabled"]:
		var box := StyleBoxFlat.new()
		box.bg_color = Color(Tools.color("font_color"), 0.1 * float(state == "hover"))
		if state.ends_with("pressed"):
			box.bg_color = Color(Tools.color("accent_color"), 0.3)
		box.set_content_margin_all(0)
		box.content_margin_left = Tools.px(6)
		box.content_margin_right = Tools.px(6)
		box.set_expand_margin_all(-1)
		button.add_theme_stylebox_override(state, box)


func _open_finding(head: Control) -> void:
	finding_clicked.emit(head.get_node("Finding").get_meta("finding"))


func _toggle(is_on: bool, at: int, letter: String) -> void:
	var key := _key(_bars, at, letter)
	_switch(key, is_on)
	var title := "Mute an effect" if letter == "M" else "Solo an effect"
	_document.remember(title, _switch.bind(key, is_on), _switch.bind(key, not is_on))


func _switch(key: Array, is_on: bool) -> void:
	_on.erase(key)
	if is_on:
		_on[key] = true
	switched.emit()
