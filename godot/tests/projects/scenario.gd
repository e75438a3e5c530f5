extends SceneTree
## Plays an events file through the addon's own functions, and prints a trace of each frame.
## Its arguments are the scenario's name and the number of frames. It also runs in an engine with no
## 3D, so it names those classes as strings.

var _targets := {}
var _handles := {}


func _initialize():
	var arguments := OS.get_cmdline_user_args()
	Oomph.load_rules("res://%s.jsonc" % arguments[0])
	var lines := FileAccess.get_file_as_string("res://%s.jsonl" % arguments[0]).split("\n", false)
	var events := Array(lines).map(func(line): return JSON.parse_string(line))
	var is_3d := events.any(func(event): return event.get("at", []).size() == 3)
	root.size = Vector2i(640, 360)
	root.add_child(ClassDB.instantiate("Camera3D" if is_3d else "Camera2D"))
	for frame in 3:
		await process_frame
	for frame in int(arguments[1]):
		while events and events[0].t <= frame / 60.0 + 1e-6:
			_deliver(events.pop_front(), is_3d)
		await process_frame
		var line := Oomph.trace_line()
		for number in _targets:
			line = line.replace(str(_targets[number].get_instance_id()), str(number))
		print("trace ", line)
	Oomph.stop_all()
	await create_timer(0.5).timeout
	quit()


func _deliver(event: Dictionary, is_3d: bool):
	paused = event.get("paused", paused)
	for handle in _handles.get(event.get("stop"), []):
		Oomph.stop(handle)
	var target = _target(event.get("target"), is_3d)
	if event.has("at"):
		target.position = _value(event.at)
	var payload: Dictionary = event.get("payload", {})
	for key in payload:
		payload[key] = _target(payload[key], is_3d) if key == "source" else _value(payload[key])
	if event.has("parameter") and event.value == null:
		Oomph.clear_parameter(event.parameter, target)
	elif event.has("parameter"):
		Oomph.set_parameter(event.parameter, event.value, target)
	if event.has("signal"):
		_handles.get_or_add(event.signal, []).append(Oomph.fire(event.signal, target, payload))
	if event.has("transition"):
		Oomph.transition(event.transition, target, payload)


func _target(number, is_3d: bool):
	if number != null and int(number) not in _targets:
		_targets[int(number)] = ClassDB.instantiate("MeshInstance3D" if is_3d else "Sprite2D")
		root.add_child(_targets[int(number)])
		_give_clip(_targets[int(number)])
	return null if number == null else _targets[int(number)]


func _give_clip(target: Node):
	var player := AnimationPlayer.new()
	player.add_animation_library("", AnimationLibrary.new())
	player.get_animation_library("").add_animation("hurt", Animation.new())
	target.add_child(player)


func _value(written):
	if written is Dictionary:
		var label := Label.new()
		label.text = written.text
		root.add_child(label)
		_targets[int(written.node)] = label
		return label
	if written is Array:
		var flat := Vector2(written[0], written[1])
		return flat if written.size() == 2 else Vector3(flat.x, flat.y, written[2])
	return written
