extends SceneTree
## Times one case, and prints the median microseconds of a frame. Its argument is the case's name.
##
## It names no Oomph class, so that it also runs in a project without the addon. A headless run
## draws nothing, so `force_draw` stands in, and `frame_pre_draw` work is counted.

const WARM_UP := 120
const FRAMES := 900
const SPRITES := 500
const HITS := 50
const PARTICLES := 20000

var _sprites := []
var _tweens := []
var _next := 0


func _initialize():
	var case := OS.get_cmdline_user_args()[0]
	var each_frame: Callable = call("_" + case)
	var times := []
	var last := 0
	for frame in WARM_UP + FRAMES:
		await process_frame
		RenderingServer.force_draw(false)
		var now := Time.get_ticks_usec()
		times.append(now - last)
		last = now
		each_frame.call()
	times = times.slice(WARM_UP)
	# The clock counts whole microseconds, so the middle half is averaged.
	times.sort()
	var middle := times.slice(FRAMES / 4, 3 * FRAMES / 4)
	print("microseconds ", middle.reduce(func(sum, time): return sum + time) / float(middle.size()))
	quit()


func _crowd():
	var texture := ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_RGBA8))
	root.add_child(Camera2D.new())
	for index in SPRITES:
		var sprite := Sprite2D.new()
		sprite.texture = texture
		root.add_child(sprite)
		_sprites.append(sprite)
	_tweens.resize(SPRITES)


func _idle() -> Callable:
	_crowd()
	return func(): pass


func _oomph_hits() -> Callable:
	_crowd()
	var oomph := Engine.get_singleton("Oomph")
	return func():
		for hit in HITS:
			_next = (_next + 1) % SPRITES
			oomph.fire("hit", _sprites[_next])


func _tween_hits() -> Callable:
	_crowd()
	return func():
		for hit in HITS:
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


## It names `Oomph` as a game would, since a call on an untyped singleton is slower.
func _oomph_parameters() -> Callable:
	_crowd()
	var script := GDScript.new()
	script.source_code = """static func run(sprites: Array, value: float):
	for sprite: Sprite2D in sprites:
		Oomph.set_parameter(&"heat", value, sprite)
		Oomph.set_parameter(&"speed", value, sprite)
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
