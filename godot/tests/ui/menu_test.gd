extends "../harness/stage.gd"
## A menu that was built with no thought of Oomph, and real input for it.

var menu: VBoxContainer
var _window_size: Vector2i


func open(count := 3, extra_rules := []) -> Array:
	_window_size = get_window().size
	get_window().size = Vector2i(640, 360)
	rules({"extends": ["shooter", "ui"], "rules": extra_rules})
	menu = add(VBoxContainer.new(), {"position": Vector2(200, 60)}, add(CanvasLayer.new()))
	Oomph.watch_ui(menu.get_parent())
	for nth in count:
		button()
	await frames(2)
	return menu.get_children()


func _exit_tree():
	if menu:
		point_at(Vector2(5, 5))
		get_window().size = _window_size


func button(made: BaseButton = Button.new(), parent: Node = menu) -> BaseButton:
	var style := StyleBoxFlat.new()
	style.bg_color = BLUE
	for state in ["normal", "hover", "pressed", "disabled"]:
		made.add_theme_stylebox_override(state, style)
	made.add_theme_stylebox_override("focus", StyleBoxEmpty.new())
	return add(made, {"custom_minimum_size": Vector2(120, 30)}, parent)


func send(event: InputEvent, properties: Dictionary) -> void:
	for property in properties:
		event.set(property, properties[property])
	Input.parse_input_event(event)
	Input.flush_buffered_events()


func middle(control: Control) -> Vector2:
	return control.get_global_rect().get_center()


func point_at(at: Vector2, buttons := 0) -> void:
	send(InputEventMouseMotion.new(), {"position": at, "button_mask": buttons})


func press(at: Vector2, is_down: bool) -> void:
	send(InputEventMouseButton.new(), {"position": at, "button_index": 1, "pressed": is_down})


func click(control: Control) -> void:
	point_at(middle(control))
	press(middle(control), true)
	press(middle(control), false)


func key(code: Key, is_down: bool) -> void:
	send(InputEventKey.new(), {"keycode": code, "pressed": is_down})


func look(control: Control) -> Dictionary:
	return trace().targets.get(str(control.get_instance_id()), {"scale": [1.0, 1.0]})


## The cues that start in the next frames.
func cues(count := 12) -> Array:
	var heard := []
	for frame in count:
		await frames(1)
		var plays = trace().commands.filter(func(it): return it.type == "play_sound")
		heard.append_array(plays.map(func(it): return it.cue))
	return heard
