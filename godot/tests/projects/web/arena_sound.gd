extends "res://page.gd"
## The arena's own cue, and its own music under a hit, beside the same bar one lap later.

const LAP_S := 8 * 4 * 60.0 / 125.0


func _ready():
	await start_listening()
	var arena: Node = load("res://demos/arena/arena.tscn").instantiate()
	arena.process_mode = Node.PROCESS_MODE_DISABLED
	add_child(arena)
	arena.field.spawn.call_deferred("hulk")
	# Counted in frames, since loading the arena may itself take seconds.
	await frames(90)
	mark("cue")
	arena.field.foes[0].hurt(Vector2.ZERO, Vector2.RIGHT)
	await seconds(1.0)

	AudioServer.set_bus_mute(AudioServer.get_bus_index("SFX"), true)
	mark("music")
	Oomph.fire("mood_changed", {"mood": "combat"})
	var longest_us := 0
	var waited := 0
	while not JavaScriptBridge.eval("probe.isHeard()", true) or waited < 5:
		var began_us := Time.get_ticks_usec()
		await frames()
		longest_us = maxi(longest_us, Time.get_ticks_usec() - began_us)
		waited += 1
	print("mark waited %d %f" % [waited, longest_us / 1000.0])
	mark("heard")
	await seconds(1.0)
	mark("duck")
	arena.field.ship.hurt(Vector2.LEFT)
	await seconds(LAP_S + 2.5)
	get_tree().quit()
