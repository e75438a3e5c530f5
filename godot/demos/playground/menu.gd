extends ColorRect
## A small menu, in which the profile `ui` answers the pointer and the keys, or plays one signal.

const THEME = preload("../cards/theme.tres")
## A held signal, such as a hover, is let go after this long.
const HOLD_S := 0.7
const HELD: Array[String] = ["ui_hover", "ui_focus", "ui_press"]

var _rows := VBoxContainer.new()
var _gold := Label.new()
var _play := Button.new()
var _locked := Button.new()
var _toggle := CheckButton.new()
var _slider := HSlider.new()


func _ready() -> void:
	color = Color("232850")
	theme = THEME
	size = get_viewport_rect().size
	_gold.text = "1,250 gold in the purse"
	_gold.horizontal_alignment = HORIZONTAL_ALIGNMENT_CENTER
	_gold.add_theme_color_override("font_color", Color("ffd166"))
	_play.text = "Play"
	_locked.text = "Continue"
	_locked.disabled = true
	_toggle.text = "Subtitles"
	_slider.value = 60
	for row: Control in [_gold, _play, _locked, _toggle, _slider]:
		_rows.add_child(row)
	_rows.position = Vector2(210, 70)
	_rows.size.x = 220
	add_child(_rows)
	add_child(OomphUI.new())


## The arrow keys need a control to start from.
func _unhandled_key_input(_event: InputEvent) -> void:
	if not get_viewport().gui_get_focus_owner():
		_play.grab_focus()


## Fires a signal at the control that would have it, with a payload like that of a watched menu.
func play(chosen: String) -> void:
	Oomph.stop_all()
	var targets := {
		"ui_toggle": _toggle,
		"ui_change": _slider,
		"ui_denied": _locked,
		"ui_open": _rows,
		"ui_close": _rows,
		"ui_count": _gold,
		"ui_reveal": _gold,
		"ui_arrive": _gold,
	}
	var payload := {"kind": "button", "width": 220, "by": "keys", "clicked": true, "on": true}
	payload.merge({"value": 0.6, "from": 0, "to": _gold, "amount": 250, "total": 1250})
	if chosen == "ui_count":
		payload.erase("to")
	var handle := Oomph.fire(chosen, targets.get(chosen, _play), payload)
	if chosen in HELD:
		create_tween().tween_callback(Oomph.stop.bind(handle)).set_delay(HOLD_S)
