extends "res://page.gd"
## A game with a music player of its own, which adds a bus as it runs.


func _ready():
	await start_listening()
	Oomph.load_rules("res://own_sound.jsonc")
	await frames(30)
	await _play("beep", 0.8)
	await _play("pile", 1.2)
	var hum := Oomph.fire("hum")
	await seconds(0.5)
	mark("hum")
	await seconds(1.5)
	Oomph.stop(hum)

	# Unlike add_bus, this keeps the browser's buses in Godot's order.
	AudioServer.bus_count += 1
	AudioServer.set_bus_name(AudioServer.bus_count - 1, "Late")
	AudioServer.set_bus_volume_db(AudioServer.bus_count - 1, -12.0)
	await seconds(0.5)
	await _play("beep", 0.8, "late")

	var player := AudioStreamPlayer.new()
	player.stream = _tone(16.0)
	player.bus = "Music"
	add_child(player)
	player.play()
	await _wait("music", 0.8)
	var duck := Oomph.fire("duck")
	await _wait("ducked", 0.8)
	var music := AudioServer.get_bus_index("Music")
	print("mark volume %f" % AudioServer.get_bus_volume_db(music))
	AudioServer.set_bus_volume_db(music, -6.0)
	await _wait("lowered", 0.8)
	Oomph.stop(duck)
	await seconds(1.0)
	await _wait("released", 0.8)

	for filter in ["muffle", "thin"]:
		await _hold(filter)
	await _wait("unfiltered", 0.8)
	player.stop()
	await _follow()

	Oomph.fire("rumble")
	await seconds(0.6)
	print("mark pulses ", JavaScriptBridge.eval("probe.pulses.join(' ')", true))
	get_tree().quit()


func _follow():
	Oomph.fire("room")
	await _play("beep", 2.4, "room")
	var motor := Oomph.fire("motor")
	await _wait("idling", 0.8)
	Oomph.set_parameter("x", 1)
	await _wait("revving", 0.8)
	Oomph.stop(motor)
	await seconds(0.6)
	await _play("drone", 0.8)
	await _play("fade", 2.0)
	await _play("drone", 0.5, "again")
	await _hold("slow")


func _hold(signal_name: String):
	var handle := Oomph.fire(signal_name)
	await _wait(signal_name, 0.8)
	Oomph.stop(handle)
	await seconds(0.6)


func _play(signal_name: String, length: float, title := signal_name):
	Oomph.fire(signal_name)
	await _wait(title, length)


func _wait(title: String, length: float):
	mark(title)
	await seconds(length)


func _tone(length: float) -> AudioStreamWAV:
	var tone := AudioStreamWAV.new()
	tone.format = AudioStreamWAV.FORMAT_16_BITS
	var cycle := PackedByteArray()
	cycle.resize(200)
	for at in 100:
		cycle.encode_s16(2 * at, int(8000 * sin(TAU * at / 100.0)))
	var data := PackedByteArray()
	for lap in int(length * 441):
		data.append_array(cycle)
	tone.data = data
	return tone
