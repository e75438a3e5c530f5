extends SceneTree
## Saves a picture of each rule of pictures.jsonc, in the folder that is its argument.


func _initialize():
	var backdrop := Sprite2D.new()
	backdrop.texture = load("res://backdrop.png")
	root.add_child(backdrop)
	root.add_child(Camera2D.new())
	Oomph.load_rules("res://pictures.jsonc")
	Oomph.set_comfort("flash_limiter", false)
	for signal_name in Oomph.get_signals():
		await _wait(3)
		Oomph.fire(signal_name, null, {"position": Vector2(60, -30)})
		await _wait(8)
		await RenderingServer.frame_post_draw
		var path := "%s/%s.png" % [OS.get_cmdline_user_args()[0], signal_name]
		root.get_texture().get_image().save_png(path)
		Oomph.stop_all()
	quit()


func _wait(frames: int):
	for frame in frames:
		await process_frame
