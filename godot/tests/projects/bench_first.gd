extends SceneTree
## Prints the microseconds of the worst frame of a game's first hit, its first kill, its boss's
## death and its first change of scene. A window of 1080p makes the text large.

const FRAMES := 150

var _enemy := Sprite2D.new()


func _initialize():
	var oomph := Engine.get_singleton("Oomph")
	root.size = Vector2i(1920, 1080)
	AudioServer.add_bus()
	AudioServer.set_bus_name(1, "Music")
	_enemy.texture = ImageTexture.create_from_image(Image.create(96, 96, false, Image.FORMAT_RGB8))
	var level := Node2D.new()
	var next := PackedScene.new()
	next.pack(level)
	level.add_child(_enemy)
	level.add_child(Camera2D.new())
	root.add_child(level)
	current_scene = level
	await _worst(func(): pass)
	var times := []
	for signal_name in ["enemy_hit", "enemy_killed", "boss_killed"]:
		times.append(await _worst(oomph.fire.bind(signal_name, _enemy, {"score": 1250})))
	times.append(await _worst(oomph.transition.bind("level", next)))
	print("microseconds %f %f %f %f" % times)
	quit()


func _worst(action: Callable) -> float:
	var worst := 0
	for frame in FRAMES:
		var began := Time.get_ticks_usec()
		if frame == 0:
			action.call()
		await process_frame
		RenderingServer.force_draw(false)
		worst = maxi(worst, Time.get_ticks_usec() - began)
		# Sounds are made on another thread, which a real frame leaves time for.
		OS.delay_usec(2000)
	return worst
