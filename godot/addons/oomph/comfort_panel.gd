class_name OomphComfortPanel
extends GridContainer
## The player's comfort settings, for an options menu.
##
## It uses the game's theme and translations, and works with a mouse, a keyboard or a gamepad.
## Choices apply at once, are saved, and load at the next start.

const SLIDERS: Dictionary[String, String] = {
	"shake": "Screen shake",
	"flash": "Flashes",
	"hit_pause": "Hit pause",
	"screen_effects": "Screen effects",
	"particles": "Particles",
	"rumble": "Rumble",
}
const SWITCHES: Dictionary[String, String] = {
	"reduced_motion": "Reduce motion",
	"flash_limiter": "Limit flashing",
}
## A dragged slider changes many times, and is saved once it has come to rest.
const SAVE_AFTER_S := 0.5

var _controls: Dictionary[String, Control] = {}
var _unsaved := Timer.new()


func _init() -> void:
	columns = 2
	add_theme_constant_override("h_separation", 16)
	_unsaved.one_shot = true
	_unsaved.ignore_time_scale = true
	_unsaved.process_mode = PROCESS_MODE_ALWAYS
	_unsaved.timeout.connect(_save)
	add_child(_unsaved, false, INTERNAL_MODE_BACK)
	for setting: String in SLIDERS:
		var slider := HSlider.new()
		slider.max_value = 1.0
		slider.step = 0.05
		slider.custom_minimum_size.x = 140.0
		slider.size_flags_horizontal = SIZE_EXPAND_FILL
		slider.size_flags_vertical = SIZE_SHRINK_CENTER
		slider.value_changed.connect(_choose.bind(setting))
		_add_row(setting, SLIDERS[setting], slider)
	for setting: String in SWITCHES:
		var switch := CheckButton.new()
		switch.size_flags_horizontal = SIZE_SHRINK_END
		switch.toggled.connect(_choose.bind(setting))
		_add_row(setting, SWITCHES[setting], switch)
	Oomph.comfort_changed.connect(_show)


func _exit_tree() -> void:
	if not _unsaved.is_stopped():
		_save()


## Gives the keyboard's and the gamepad's focus to its first slider.
func focus_first() -> void:
	_controls["shake"].grab_focus()


func _add_row(setting: String, title: String, control: Control) -> void:
	var label := Label.new()
	label.text = title
	control.name = setting
	add_child(label)
	add_child(control)
	_controls[setting] = control
	_show(setting, Oomph.get_comfort(setting))


func _show(setting: String, value: float) -> void:
	var control: Control = _controls.get(setting)
	if control is Range:
		(control as Range).set_value_no_signal(value)
	elif control is BaseButton:
		(control as BaseButton).set_pressed_no_signal(value > 0.0)


func _choose(value: Variant, setting: String) -> void:
	Oomph.set_comfort(setting, value)
	if is_inside_tree():
		_unsaved.start(SAVE_AFTER_S)


func _save() -> void:
	_unsaved.stop()
	if not Oomph.save_comfort():
		push_warning("Oomph: the comfort settings could not be saved to the user's data folder.")
