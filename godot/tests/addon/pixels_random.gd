extends "../harness/stage.gd"
## Fires every effect of the gallery at random, while the game frees nodes, pauses, reloads its
## rules and changes its scene. Afterwards the game must be exactly as it was.

const RULES := "res://demos/gallery/gallery.jsonc"
## These are asked to change the game, by name.
const CHANGE_THE_GAME := ["property", "call", "animate", "knockback"]

var _random := RandomNumberGenerator.new()
var _passing := []


func _state() -> Array:
	var state := [Engine.time_scale, Engine.physics_ticks_per_second, get_viewport().get_camera_2d()]
	state.append(get_viewport().get_camera_3d())
	for node in _all_under(self):
		for property in node.get_property_list():
			if property.usage & PROPERTY_USAGE_STORAGE:
				state.append([node, property.name, node.get(property.name)])
	for bus in AudioServer.bus_count:
		state.append([AudioServer.get_bus_name(bus), AudioServer.get_bus_volume_db(bus)])
	return state


func _all_under(node: Node) -> Array:
	return node.get_children(true).reduce(func(all, it): return all + [it] + _all_under(it), [])


func _any(of: Array):
	return of[_random.randi() % of.size()]


func _disturb(is_3d: bool):
	match _random.randi() % 40:
		0, 1, 2, 3, 4, 5:
			_passing.append(cube({"position": Vector3(2, 0, 0)}) if is_3d else sprite())
		6, 7, 8, 9 when not _passing.is_empty():
			_passing.pop_front().free()
		10, 11 when not _passing.is_empty():
			_passing.pop_back().queue_free()
		12, 13:
			get_tree().paused = not get_tree().paused
		14:
			Oomph.load_rules(RULES)
		15:
			var next := PackedScene.new()
			var root := Node.new()
			next.pack(root)
			root.free()
			get_tree().change_scene_to_packed(next)


func _churn(is_3d: bool):
	_random.seed = int(is_3d)
	var body := scene(is_3d)
	var label = add(Label.new(), {"text": "Gold: 1,250"}, add(CanvasLayer.new()))
	check(Oomph.load_rules(RULES), "the gallery loads")
	var before := await picture()
	var state := _state()
	var waiting := Array(Oomph.get_signals()).filter(func(it): return it not in CHANGE_THE_GAME)
	check(waiting.size() > 100, "it has every effect")
	while waiting:
		for fire in mini(3, waiting.size()):
			var payload := {"damage": 30, "score": 5, "label": label, "source": body}
			var at := _random.randi() % waiting.size()
			Oomph.fire(waiting.pop_at(at), _any(_passing + [body, body]), payload)
		Oomph.set_parameter(&"heat", _random.randf(), _any(_passing + [null]))
		for time in 3:
			_disturb(is_3d)
		await frames(1)
	check(changed(before, await picture()) > 0, "something shows")
	get_tree().paused = false
	get_tree().unload_current_scene()
	_passing.map(func(it): it.free())
	Oomph.stop_all()
	await frames(30)
	check_eq(changed(before, await picture()), 0, "pixels that did not come back")
	check_eq(_state().filter(func(it): return it not in state), [], "what has changed")
	check_eq(_state().size(), state.size(), "what there is")
	# Such as that a shader for meshes has nothing to be drawn on in a sprite.
	messages.take("Oomph: ")


func test_a_2d_game_ends_as_it_was():
	await _churn(false)


func test_a_3d_game_ends_as_it_was():
	await _churn(true)
