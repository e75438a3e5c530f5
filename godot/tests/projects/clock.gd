extends SceneTree
## What stops a game's clock from outside: a very long frame, and the editor's Suspend button. For
## that it plays the editor to a copy of itself. It then quits with lambdas connected to every
## signal.

const RULES := '{"id": "hit", "trigger": "hit", "effect": {"type": "hit_pause", "frames": 4}}'


func _initialize():
	FileAccess.open("user://rules.jsonc", FileAccess.WRITE).store_string(RULES)
	Oomph.load_rules("user://rules.jsonc")
	await process_frame
	if EngineDebugger.is_active():
		await _be_suspended()
	else:
		await _play()
	for event in ClassDB.class_get_signal_list("Oomph", true):
		Oomph.connect(event.name, func(_a = 0, _b = 0, _c = 0): pass)
	quit()


func _wait(seconds: float):
	await create_timer(seconds, true, false, true).timeout


func _play():
	OS.delay_msec(2500)
	await _wait(0.1)
	await _wait(0.1)
	Oomph.fire("hit")
	await _wait(0.5)
	print("speed after a long frame ", Engine.time_scale)

	var server := TCPServer.new()
	server.listen(0, "127.0.0.1")
	var address := "tcp://127.0.0.1:%d" % server.get_local_port()
	var path := ProjectSettings.globalize_path("res://")
	var arguments := ["--headless", "--path", path, "--remote-debug", address, "--script", "run.gd"]
	var game := OS.create_process(OS.get_executable_path(), arguments)
	while not server.is_connection_available():
		await process_frame
	var peer := server.take_connection()
	while OS.is_process_running(game):
		await process_frame
		peer.poll()
		while (
			peer.get_status() == StreamPeerTCP.STATUS_CONNECTED and peer.get_available_bytes() > 0
		):
			var message: Array = peer.get_var()
			if message[0] == "test:suspend":
				peer.put_var(["scene:suspend_changed", message[1], message[2]])
	print("the suspended game ended with ", OS.get_process_exit_code(game))


func _be_suspended():
	Oomph.game_time_scale = 0.5
	for is_suspended in [true, false]:
		EngineDebugger.send_message("test:suspend", [is_suspended])
		for frame in 120:
			await process_frame
			RenderingServer.force_draw(false)
		print("speed while suspended is %s: %s" % [is_suspended, Engine.time_scale])
