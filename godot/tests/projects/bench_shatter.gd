extends SceneTree
## Breaks 50 sprites into 9 shards each on one frame, over a floor, with Oomph or with rigid bodies.
## Prints the microseconds of that frame, and of all the frames until the shards have come to rest.

const ROUNDS := 5
const ENEMIES := 50
const FRAMES := 90

var _texture := ImageTexture.create_from_image(Image.create(30, 30, false, Image.FORMAT_RGB8))
var _shape := RectangleShape2D.new()
var _oomph: Object


func _initialize():
	var kill: Callable = Callable(self, "_" + OS.get_cmdline_user_args()[0])
	_oomph = Engine.get_singleton("Oomph") if Engine.has_singleton("Oomph") else null
	_shape.size = Vector2(10, 10)
	root.add_child(Camera2D.new())
	var least := [INF, INF]
	# At the start, another thread is busy making the rules' sounds.
	OS.delay_msec(1000)
	for round in ROUNDS:
		var level := _level()
		await _time(10)
		var empty: float = await _time(FRAMES)
		var began := Time.get_ticks_usec()
		level.get_children().slice(1).map(kill)
		var first: float = Time.get_ticks_usec() - began + await _time(1) - empty / FRAMES
		least = [minf(least[0], first), minf(least[1], first + await _time(FRAMES) - empty)]
		level.free()
		if _oomph:
			_oomph.stop_all()
	print("microseconds %f %f" % least)
	quit()


func _level() -> Node2D:
	var level := Node2D.new()
	var ground := StaticBody2D.new()
	ground.add_child(CollisionShape2D.new())
	ground.get_child(0).shape = RectangleShape2D.new()
	ground.get_child(0).shape.size = Vector2(4000, 100)
	ground.position.y = 66
	level.add_child(ground)
	for at in ENEMIES:
		var enemy := Sprite2D.new()
		enemy.texture = _texture
		enemy.position.x = at * 40 - 1000
		level.add_child(enemy)
	root.add_child(level)
	return level


func _time(frames: int) -> float:
	var began := Time.get_ticks_usec()
	for frame in frames:
		await process_frame
		RenderingServer.force_draw(false)
	return Time.get_ticks_usec() - began


func _shatter(enemy: Sprite2D):
	_oomph.fire("kill", enemy)
	enemy.queue_free()


func _by_hand(enemy: Sprite2D):
	for at in 9:
		var cell := Vector2(at % 3, at / 3) * 10
		var shard := RigidBody2D.new()
		# Like Oomph's, they meet the level and not one another.
		shard.collision_layer = 0
		shard.position = enemy.position + cell - Vector2(10, 10)
		shard.linear_velocity = Vector2(randf_range(-150, 150), randf_range(-260, -110))
		shard.angular_velocity = randf_range(-10, 10)
		var shape := CollisionShape2D.new()
		shape.shape = _shape
		shard.add_child(shape)
		var sprite := Sprite2D.new()
		sprite.texture = enemy.texture
		sprite.region_enabled = true
		sprite.region_rect = Rect2(cell, Vector2(10, 10))
		shard.add_child(sprite)
		enemy.get_parent().add_child(shard)
	enemy.queue_free()
