extends SceneTree
## Plays each part in turn, for `--write-movie`, and marks the frame on which it begins.
## xtask/src/audio.rs measures the WAV.

const PARTS := [
	"flash",
	"combo",
	"sweep",
	"filter",
	"room",
	"bend",
	"beats",
	"crossfade",
	"crowd",
	"duck",
	"slider",
	"stems",
	"files",
	"layers",
	"placed",
]


func _initialize():
	_perform.call_deferred()


func _perform():
	Oomph.load_rules("res://sound/performance.jsonc")
	await _wait(5)
	for part in PARTS:
		_mark(part)
		await call("_" + part)
		Oomph.stop_all()
		await _wait(12)
	_mark("end")
	quit()


func _mark(name: String):
	print("mark ", name, " ", Engine.get_process_frames())


func _wait(frames: int):
	for frame in frames:
		await process_frame


func _fire(signal_name: String, frames: int):
	Oomph.fire(signal_name)
	await _wait(frames)


func _body(position := Vector2.ZERO, parent: Node = root) -> Node2D:
	var body := Node2D.new()
	body.position = position
	parent.add_child(body)
	return body


func _flash():
	var seen := false
	for frame in 15:
		if frame == 3:
			Oomph.fire("flash")
		await RenderingServer.frame_post_draw
		if not seen and root.get_texture().get_image().get_pixel(2, 2).get_luminance() > 0.6:
			seen = true
			_mark("white")
		await process_frame


func _combo():
	for frames in [8, 8, 8, 8, 16, 8]:
		await _fire("pip", frames)


func _sweep():
	Oomph.fire("motor")
	var value := 0.0
	for goal in [0.0, 0.5, 1.0, 0.0]:
		for frame in 20:
			value = move_toward(value, goal, 0.125)
			Oomph.set_parameter("x", value)
			await _wait(1)


## The tone is the game's own.
func _filter():
	var own := AudioStreamPlayer.new()
	var samples := PackedByteArray()
	samples.resize(2 * 120000)
	for at in 120000:
		samples.encode_s16(2 * at, roundi(8000 * sin(TAU * 440 * at / 48000.0)))
	own.stream = AudioStreamWAV.new()
	own.stream.format = AudioStreamWAV.FORMAT_16_BITS
	own.stream.mix_rate = 48000
	own.stream.data = samples
	root.add_child(own)
	own.play()
	await _wait(6)
	for kind in ["low_pass", "high_pass"]:
		var handle := Oomph.fire(kind)
		for value in [0.0, 1.0]:
			Oomph.set_parameter("x", value)
			await _wait(12)
		Oomph.stop(handle)
		await _wait(40)
	own.free()


func _room():
	await _fire("reverb", 6)
	await _fire("plain", 30)
	Oomph.stop_all()
	await _wait(30)


func _bend():
	await _fire("drone", 12)
	await _fire("slow", 50)
	await _fire("off", 1)


## The frames are 1/60 s apart, and the beats 0.24 s.
func _beats():
	await _fire("silent", 1)
	Oomph.set_parameter("ticking", 1)
	await _wait(75)
	Oomph.clear_parameter("ticking")
	await _fire("off", 1)


func _crossfade():
	await _fire("drone", 20)
	await _fire("fade", 70)
	await _fire("off", 1)


func _crowd():
	for count in [1, 50]:
		for copy in count:
			Oomph.fire("plain")
		await _wait(10)
	var camera := Camera2D.new()
	root.add_child(camera)
	for hit in 50:
		var enemy := _body()
		enemy.add_child(Polygon2D.new())
		Oomph.fire("enemy_hit", enemy)
	await _wait(15)
	camera.free()
	for frame in 10:
		await _fire("pile", 1)


func _duck():
	await _fire("hum", 10)
	for frames in [3, 17, 40]:
		await _fire("duck", frames)
	await _fire("hum", 10)


func _slider():
	var music := AudioServer.get_bus_index("Music")
	await _fire("hum", 2)
	await _fire("duck", 3)
	AudioServer.set_bus_volume_db(music, -6)
	await _wait(28)
	Oomph.stop_all()
	await _wait(6)
	AudioServer.set_bus_volume_db(music, 0)


func _stems():
	await _fire("a", 27)
	for state in ["b", "a", "both", "b"]:
		await _fire(state, 16)
	await _fire("freeze", 5)
	paused = true
	await _wait(4)
	paused = false
	await _fire("both", 62)
	await _fire("off", 1)


func _files():
	await _fire("ogg", 20)
	await _fire("mp3", 20)
	await _fire("wav", 40)


func _layers():
	await _fire("late", 6)


## At 10 ticks a second, a sound that waited for physics would be frames late.
func _placed():
	Engine.physics_ticks_per_second = 10
	var inner := SubViewport.new()
	inner.size = Vector2i(64, 36)
	inner.audio_listener_enable_2d = true
	root.add_child(inner)
	inner.canvas_transform = Transform2D(0, Vector2(-9000, 0))
	var camera := Camera3D.new()
	var deep := Node3D.new()
	deep.position = Vector3(-5, 0, -1)
	root.add_child(camera)
	root.add_child(deep)
	for body in [_body(Vector2(900, 180)), _body(Vector2(9100, 18), inner), deep]:
		Oomph.fire("placed", body)
		await _wait(14)
