extends SceneTree
## A new user's game: a camera, a sprite, music, and one call. It prints what the frame shows.

const HIT_FRAME := 20


func _initialize():
	AudioServer.bus_count = 2
	AudioServer.set_bus_name(1, "Music")
	var image := Image.create(32, 32, false, Image.FORMAT_RGB8)
	image.fill(Color.BLUE)
	var enemy := Sprite2D.new()
	enemy.texture = ImageTexture.create_from_image(image)
	var music := AudioStreamPlayer.new()
	music.stream = _tone()
	music.bus = "Music"
	music.autoplay = true
	for node in [Camera2D.new(), enemy, music]:
		root.add_child(node)
	for frame in HIT_FRAME + 40:
		await process_frame
		if frame == HIT_FRAME:
			Oomph.fire("enemy_hit", enemy, {"damage": 12})
		await RenderingServer.frame_post_draw
		if frame in [HIT_FRAME - 1, HIT_FRAME, HIT_FRAME + 39]:
			_report(root.get_texture().get_image())
	music.stop()
	await create_timer(0.2).timeout
	# Quitting in a hit-pause is clean too.
	current_scene = enemy
	Oomph.fire("enemy_hit", enemy)
	await process_frame
	await process_frame
	quit()


func _report(picture: Image):
	for color in [Color.BLUE, Color.WHITE]:
		var sum := Vector2.ZERO
		var count := 0
		for y in range(140, 220):
			for x in range(280, 360):
				if picture.get_pixel(x, y) == color:
					sum += Vector2(x - 319.5, y - 179.5)
					count += 1
		if count > 0:
			print("seen %s %d %d" % [color.to_html(false), count, roundi((sum / count).length())])


func _tone() -> AudioStreamWAV:
	var samples := PackedByteArray()
	samples.resize(2 * 96000)
	for index in 96000:
		samples.encode_s16(2 * index, roundi(16384 * sin(TAU * 1000 * index / 48000.0)))
	var tone := AudioStreamWAV.new()
	tone.format = AudioStreamWAV.FORMAT_16_BITS
	tone.mix_rate = 48000
	tone.data = samples
	return tone
