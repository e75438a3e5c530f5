extends SceneTree
## A million fires among frees, changes of scene, pauses and reloads. It prints the memory and the
## counts of nodes and objects after each scene.

const FIRES := 1000000
const SCENES := 50
const EACH_FRAME := 100
const RULES := ["res://every_2d.jsonc", "res://every_3d.jsonc", "shooter", "racing", "rpg"]

var _random := RandomNumberGenerator.new()
var _level := PackedScene.new()
var _texture := ImageTexture.create_from_image(Image.create(8, 8, false, Image.FORMAT_RGBA8))


func _initialize():
	_random.seed = 1
	var level := Node2D.new()
	for camera in [Camera2D.new(), Camera3D.new()]:
		level.add_child(camera)
		camera.owner = level
	_level.pack(level)
	level.free()
	for scene in SCENES:
		Oomph.load_rules(RULES[scene % RULES.size()])
		change_scene_to_packed(_level)
		await scene_changed
		for frame in FIRES / EACH_FRAME / SCENES:
			paused = frame % 97 > 90
			_play()
			await process_frame
			RenderingServer.force_draw(false)
		await _report()
	quit()


func _play():
	while current_scene.get_child_count() < 60:
		var body: Node = Sprite2D.new() if _random.randf() < 0.7 else MeshInstance3D.new()
		body.set("texture", _texture)
		current_scene.add_child(body)
	var signals := Oomph.get_signals()
	var handle := 0
	for fire in EACH_FRAME:
		var payload := {
			"damage": fire, "score": 5, "wave": 1, "source": _body(), "status": "poison"
		}
		payload.direction = Vector3.RIGHT
		handle = Oomph.fire(signals[_random.randi() % signals.size()], _body(), payload)
	Oomph.stop(handle)
	_body().free()
	_body().queue_free()


func _body() -> Node:
	return current_scene.get_child(_random.randi_range(2, current_scene.get_child_count() - 1))


func _report():
	paused = false
	unload_current_scene()
	Oomph.stop_all()
	await create_timer(4.0).timeout
	# Sounds end in real time, however fast the frames go.
	for frame in 30:
		OS.delay_msec(100)
		await process_frame
	# The addon's own memory is not in Godot's count, so this asks the system for the whole.
	var resident := FileAccess.open("/proc/self/statm", FileAccess.READ).get_line().get_slice(
		" ", 1
	)
	var objects := Performance.get_monitor(Performance.OBJECT_COUNT)
	print("soak %d %d %d" % [int(resident) * 4, get_node_count(), objects])
