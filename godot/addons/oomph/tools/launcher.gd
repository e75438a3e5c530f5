extends Node
## Waits for the tuning key. Until it is first pressed, the panel is not even loaded.

var bench: RefCounted
var panel: Node


func _init() -> void:
	name = "Tuning"


func _input(event: InputEvent) -> void:
	if event is InputEventKey and event.is_pressed() and not event.is_echo():
		var key := OS.find_keycode_from_string(ProjectSettings.get_setting("oomph/tuning_key"))
		if key != KEY_NONE and event.get_keycode_with_modifiers() == key:
			get_viewport().set_input_as_handled()
			toggle()


func toggle() -> void:
	if panel == null:
		panel = load("res://addons/oomph/tools/panel/panel.gd").new(bench)
		add_child(panel)
	panel.set_open(not panel.is_open)
