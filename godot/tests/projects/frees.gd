extends SceneTree
## Frees nodes at random in the middle of every effect, and at last Oomph's own. With the argument
## `threads`, it also calls from another thread.

# A browser that draws in software takes seconds for each.
var _rounds := 16 if OS.has_feature("web") else 400
var _random := RandomNumberGenerator.new()
var _texture := ImageTexture.create_from_image(Image.create(8, 8, false, Image.FORMAT_RGBA8))


func _initialize():
	_random.seed = 1
	Oomph.load_rules("res://every_2d.jsonc")
	Oomph.add_rules("shooter")
	await process_frame
	if "threads" in OS.get_cmdline_user_args():
		var thread := Thread.new()
		thread.start(func(): return Oomph.fire("enemy_hit", root))
		print("a thread's handle is ", thread.wait_to_finish())
		thread.start(func(): Oomph.set_parameter(&"health", 0.1, root))
		thread.wait_to_finish()
		# As a game does that makes its next level in the background.
		for title in ["OomphPlatformer2D", "OomphCamera2D", "OomphTrigger", "OomphUI"]:
			thread.start(func(): return ClassDB.instantiate(title))
			thread.wait_to_finish().free()
	for round in _rounds:
		await _play(false)
	# Godot itself may complain of what was drawn with the nodes that go.
	print("-- tests begin --")
	for round in maxi(_rounds / 10, 8):
		await _play(true)
	Oomph.stop_all()
	await create_timer(4.0).timeout
	# Sounds stop in real time, however fast the frames go.
	OS.delay_msec(300)
	await process_frame
	print("-- tests end --")
	print("survived")
	quit()


func _play(frees_oomphs_own: bool):
	var level := _level()
	root.add_child(level)
	var signals := Oomph.get_signals()
	for frame in 4:
		for fire in 6:
			var payload := {"damage": 40, "source": _any(level), "direction": Vector3.RIGHT}
			Oomph.fire(signals[_random.randi() % signals.size()], _any(level), payload)
		Oomph.set_parameter(&"heat", _random.randf(), _any(level))
		Oomph.bind_parameter("charge", _any(level), "process_priority", 1, _any(level))
		_free(_any(level))
		await process_frame
		_free(_any(root if frees_oomphs_own else level))
		RenderingServer.force_draw(false)
		if not is_instance_valid(level):
			return
	level.free()


func _level() -> Node:
	var level := Node.new()
	var pane := SubViewport.new()
	pane.audio_listener_enable_2d = true
	level.add_child(pane)
	for parent in [level, pane]:
		for node in [Camera2D.new(), Camera3D.new(), Parallax2D.new(), CanvasLayer.new()]:
			parent.add_child(node)
		for body in [RigidBody2D.new(), CharacterBody3D.new(), Panel.new()]:
			parent.add_child(body)
			for part in 3:
				var drawn: Node = MeshInstance3D.new() if body is Node3D else Sprite2D.new()
				drawn.set("texture", _texture)
				drawn.set("mesh", BoxMesh.new())
				body.add_child(drawn)
			body.get_child(0).add_to_group("oomph_ignore")
	return level


func _any(under: Node) -> Node:
	var nodes := under.find_children("*", "", true, false)
	return nodes[_random.randi() % nodes.size()] if nodes else null


func _free(node: Node):
	if node:
		node.free()
