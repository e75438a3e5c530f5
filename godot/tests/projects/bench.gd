extends SceneTree
## Times one case, and prints the microseconds of a usual frame and of the worst. Its argument is
## the case's name.
##
## It names no Oomph class, so that it also runs in a project without the addon. A headless run
## draws nothing, so `force_draw` stands in, and `frame_pre_draw` work is counted.

const WARM_UP := 120
const FRAMES := 900
const SPRITES := 500
const HITS := 50
const FULL_HITS := 20
const PARTICLES := 20000

var _sprites := []
var _tweens := []
var _next := 0


func _initialize():
	var case := OS.get_cmdline_user_args()[0]
	if case == "start":
		await process_frame
		RenderingServer.force_draw(false)
		await process_frame
		print("microseconds %d 0" % Time.get_ticks_usec())
		quit()
		return
	var each_frame: Callable = call("_" + case)
	# At the start, another thread is busy making the rules' sounds.
	OS.delay_msec(500 if Engine.has_singleton("Oomph") else 0)
	# A page draws, and waits for the display between frames. So it times each frame itself.
	var is_web := OS.has_feature("web")
	if is_web:
		RenderingServer.viewport_set_active(root.get_viewport_rid(), false)
	var times := []
	var last := 0
	for frame in WARM_UP + FRAMES:
		await process_frame
		RenderingServer.force_draw(false)
		var now := Time.get_ticks_usec()
		times.append(now - last)
		last = now
		each_frame.call()
	if is_web:
		times = JSON.parse_string(JavaScriptBridge.eval("JSON.stringify(probe.frames)"))
	times = times.slice(-FRAMES)
	# The clock counts whole microseconds, so the middle half is averaged.
	times.sort()
	var middle := times.slice(FRAMES / 4, 3 * FRAMES / 4)
	var usual: float = middle.reduce(func(sum, time): return sum + time) / float(middle.size())
	print("microseconds %f %f" % [usual, times[-1]])
	# A sound that still plays would be reported as a leak.
	for player in root.find_children("*", "AudioStreamPlayer", false, false):
		player.stop()
		OS.delay_msec(100)
		await process_frame
	quit()


func _crowd(count := SPRITES):
	var texture := ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGBA8))
	root.add_child(Camera2D.new())
	for index in count:
		var sprite := Sprite2D.new()
		sprite.texture = texture
		sprite.position = Vector2(index % 25 - 12, index / 25 - 10) * 30
		root.add_child(sprite)
		_sprites.append(sprite)
	_tweens.resize(count)


func _idle() -> Callable:
	_crowd()
	return func(): pass


func _firing(signal_name: String, each_frame: int, payload: Variant = null) -> Callable:
	var oomph := Engine.get_singleton("Oomph")
	var count := _sprites.size()
	return func():
		for hit in each_frame:
			_next = (_next + 1) % count
			oomph.fire(signal_name, _sprites[_next], payload)


func _oomph_hits() -> Callable:
	_crowd()
	return _firing("hit", HITS)


func _bare_hits() -> Callable:
	_crowd()
	var bare: Object = ClassDB.instantiate("BareHits")
	RenderingServer.frame_pre_draw.connect(bare.draw)
	return func():
		for hit in HITS:
			_next = (_next + 1) % SPRITES
			bare.hit(_sprites[_next])


## A flash lasts five frames, so a fifth of them start in each.
func _few_flashes() -> Callable:
	_crowd(2000)
	return _firing("flash", 40)


func _many_flashes() -> Callable:
	_crowd(2000)
	return _firing("flash", 400)


func _tween_next() -> Sprite2D:
	_next = (_next + 1) % SPRITES
	var sprite: Sprite2D = _sprites[_next]
	if _tweens[_next]:
		_tweens[_next].kill()
	sprite.modulate = Color(4, 4, 4)
	sprite.scale = Vector2(1.33, 0.75)
	var tween := sprite.create_tween().set_parallel()
	tween.tween_property(sprite, "modulate", Color.WHITE, 0.08)
	tween.tween_property(sprite, "scale", Vector2.ONE, 0.15).set_trans(Tween.TRANS_BACK)
	_tweens[_next] = tween
	return sprite


func _tween_hits() -> Callable:
	_crowd()
	return func():
		for hit in HITS:
			_tween_next()


func _oomph_full_hits() -> Callable:
	_crowd()
	return _firing("full_hit", FULL_HITS, {"damage": 12})


## Each pool is as large as it must be for none to be taken while it still plays.
func _pooled_full_hits() -> Callable:
	_crowd()
	var sparks := _pool(FULL_HITS * 27, _sparks)
	var settings := LabelSettings.new()
	settings.outline_size = 6
	var labels := _pool(FULL_HITS * 48, func(): return Label.new())
	var voice := AudioStreamPlayer.new()
	voice.stream = AudioStreamWAV.new()
	voice.stream.data = PackedByteArray(range(8000).map(func(at): return at % 100))
	voice.max_polyphony = 8
	root.add_child(voice)
	return func():
		for hit in FULL_HITS:
			var at := _tween_next().position
			var burst: CPUParticles2D = sparks.pop_front()
			sparks.append(burst)
			burst.position = at
			burst.restart()
			var label: Label = labels.pop_front()
			labels.append(label)
			label.label_settings = settings
			label.text = str(12)
			label.position = at
			label.modulate.a = 1.0
			var tween := label.create_tween().set_parallel()
			tween.tween_property(label, "position:y", at.y - 30, 0.8)
			tween.tween_property(label, "modulate:a", 0.0, 0.3).set_delay(0.5)
		# As Oomph does, it plays one sound for all the hits of a frame.
		voice.play()


func _pool(size: int, make: Callable) -> Array:
	var nodes := range(size).map(make.unbind(1))
	nodes.map(root.add_child)
	return nodes


func _sparks() -> CPUParticles2D:
	var burst := CPUParticles2D.new()
	burst.emitting = false
	burst.one_shot = true
	burst.explosiveness = 1.0
	burst.amount = 8
	burst.lifetime = 0.45
	burst.spread = 180
	burst.initial_velocity_max = 260
	burst.color_ramp = Gradient.new()
	return burst


func _meshes():
	root.add_child(Camera3D.new())
	var box := BoxMesh.new()
	for index in SPRITES:
		var mesh := MeshInstance3D.new()
		mesh.mesh = box
		mesh.material_override = StandardMaterial3D.new()
		mesh.material_override.emission_enabled = true
		mesh.position = Vector3(index % 25 - 12, index / 25 - 10, -30) * 2
		root.add_child(mesh)
		_sprites.append(mesh)
	_tweens.resize(SPRITES)


func _oomph_meshes() -> Callable:
	_meshes()
	return _firing("hit", HITS)


func _tween_meshes() -> Callable:
	_meshes()
	return func():
		for hit in HITS:
			_next = (_next + 1) % SPRITES
			var mesh: MeshInstance3D = _sprites[_next]
			if _tweens[_next]:
				_tweens[_next].kill()
			mesh.material_override.emission = Color.WHITE
			mesh.scale = Vector3(1.15, 0.75, 1.15)
			var tween := mesh.create_tween().set_parallel()
			tween.tween_property(mesh.material_override, "emission", Color.BLACK, 0.08)
			tween.tween_property(mesh, "scale", Vector3.ONE, 0.15).set_trans(Tween.TRANS_BACK)
			_tweens[_next] = tween


## It names `Oomph` as a game would, since a call on an untyped singleton is slower.
func _oomph_parameters() -> Callable:
	_crowd()
	var script := GDScript.new()
	script.source_code = """static func run(sprites: Array, value: float):
	for sprite: Sprite2D in sprites:
		Oomph.set_parameter(&"heat", value, sprite)
		Oomph.set_parameter(&"wind", value, sprite)
"""
	script.reload()
	return func():
		_next += 1
		script.run(_sprites, float(_next % 100))


func _menu() -> Callable:
	_crowd()
	var grid := GridContainer.new()
	for index in SPRITES:
		grid.add_child(Button.new())
	grid.position = Vector2(100, 100)
	root.add_child(grid)
	if Engine.has_singleton("Oomph"):
		Engine.get_singleton("Oomph").watch_ui(grid)
	return func(): pass


func _property_writes() -> Callable:
	_crowd()
	return func():
		_next += 1
		var value := float(_next % 100)
		for sprite: Sprite2D in _sprites:
			sprite.rotation = value
			sprite.position = Vector2(value, 0)


func _oomph_particles() -> Callable:
	_crowd()
	Engine.get_singleton("Oomph").fire("fountain", _sprites[0])
	return func(): pass


func _cpu_particles() -> Callable:
	_crowd()
	var fountain := CPUParticles2D.new()
	fountain.amount = PARTICLES
	fountain.spread = 180
	fountain.initial_velocity_min = 60
	fountain.initial_velocity_max = 140
	fountain.color_ramp = Gradient.new()
	root.add_child(fountain)
	return func(): pass
