extends OomphTest


func test_knockback_reaches_the_game_in_its_own_units():
	rule({"type": "knockback", "strength": 48})
	var pushes := []
	var listen := func(target, velocity): pushes.append([target, velocity])
	Oomph.knockback.connect(listen)
	var flat = add(Node2D.new())
	var deep = add(Node3D.new())
	Oomph.fire("hit", flat, {"source": add(Node2D.new(), {"position": Vector2(30, 0)})})
	Oomph.fire("hit", deep, {"direction": Vector3(0, 0, 5)})
	await frames(1)
	Oomph.knockback.disconnect(listen)
	check_eq(pushes, [[flat, Vector2(-48, 0)], [deep, Vector3(0, 0, 2)]])
	check_eq(flat.position, Vector2.ZERO)


func test_a_handler_may_fire_again_and_free_the_target():
	var twice := {"type": "emit", "name": "now", "repeat": 2}
	var rest := [
		{"type": "hit_flash"}, {"type": "squash"}, {"type": "hit_pause", "scope": "targets"}
	]
	rules(
		[
			{"id": "hit", "trigger": "hit", "effect": rest + [twice]},
			{"id": "died", "trigger": "died", "effect": {"type": "particle_emit", "count": 5}},
		]
	)
	var heard := []
	var handler := func(_name, target, payload):
		heard.append([target != null, payload])
		if target:
			Oomph.fire("died", target)
			target.free()
	Oomph.emitted.connect(handler)
	Oomph.fire("hit", add(Sprite2D.new()), {"loot": [1, 2]})
	await frames(2)
	Oomph.emitted.disconnect(handler)
	check_eq(heard, [[true, {"loot": [1, 2]}], [false, {"loot": [1, 2]}]])
	check_eq(trace().particles, 5.0)


func test_a_payload_is_held_only_while_a_rule_may_hand_it_back():
	rules(
		[
			{"id": "hit", "trigger": "hit", "effect": {"type": "camera_shake"}},
			{"id": "kill", "trigger": "kill", "effect": {"type": "play", "rule": "drop"}},
			{"id": "drop", "trigger": "drop", "effect": {"type": "emit", "name": "loot"}},
		]
	)
	var is_held := func(signal_name):
		var loot := RefCounted.new()
		Oomph.fire_at(1, 1, signal_name, {"loot": loot})
		return loot.get_reference_count() > 1
	check_eq([is_held.call("hit"), is_held.call("kill")], [false, true])
	await frames(3)
	check_eq(is_held.call("kill"), false)


func test_property_animates_numbers_colours_and_uniforms_and_leaves_the_last_value():
	var shaded := ShaderMaterial.new()
	shaded.shader = Shader.new()
	shaded.shader.code = "shader_type canvas_item; uniform float glow;"
	var body = add(Sprite2D.new(), {"material": shaded})
	var common := {"type": "property", "frames": 4, "ease": "linear"}
	rule(
		[
			common.merged({"name": "position:x", "from": 0, "to": 8}),
			common.merged({"name": "modulate", "from": "#ff0000", "to": "#0000ff"}),
			common.merged({"name": "material:shader_parameter/glow", "from": 1, "to": 3}),
			common.merged({"name": "modulat", "from": 1, "to": 3}),
		]
	)
	Oomph.fire("hit", body)
	await frames(3)
	check_near(body.position.x, 4.0, 1e-4)
	await frames(10)
	check_eq([body.position.x, body.modulate], [8.0, Color.BLUE])
	check_eq(shaded.get_shader_parameter("glow"), 3.0)
	check_logged("no property `modulat`")


func test_rumble_starts_and_stops_a_pad():
	rule({"type": "rumble", "low": 0.75, "high": 0.25, "pad": 1, "frames": 3})
	Oomph.fire("hit")
	await frames(1)
	check_eq(Input.get_joy_vibration_strength(1), Vector2(0.25, 0.75))
	await frames(3)
	check_eq(Input.get_joy_vibration_strength(1), Vector2.ZERO)


func test_await_ends_with_the_last_effect_or_with_a_stop():
	rule({"type": "screen_fade", "delay_s": 0.1, "frames": 3, "repeat": 2})
	var began := Engine.get_process_frames()
	var handle := Oomph.fire("hit")
	await Oomph.wait(handle)
	check_eq(Engine.get_process_frames() - began, 12)
	check(not Oomph.is_running(handle))
	check(await Oomph.wait(handle), "a stale handle does not hang")
	handle = Oomph.fire("hit")
	Oomph.stop.call_deferred(handle)
	began = Engine.get_process_frames()
	await Oomph.wait(handle)
	check(Engine.get_process_frames() - began <= 1)


func test_a_held_effect_ends_when_its_target_is_freed():
	rule({"type": "time_scale", "hold": true})
	var body = add(Node2D.new())
	Oomph.fire("hit", body)
	await frames(20)
	check_near(Engine.time_scale, 0.5, 1e-9)
	body.queue_free()
	await frames(3)
	check_eq(Engine.time_scale, 1.0)


func test_a_thousand_bursts_leave_nothing_behind():
	rule([{"type": "particle_emit"}, {"type": "popup", "text": "1"}, {"type": "light_flash"}])
	var bodies := [add(Node2D.new()), add(Node3D.new())]
	await frames(1)
	var nodes := get_tree().get_node_count()
	for index in 1000:
		Oomph.fire("hit", bodies[index % 2])
	await frames(1)
	check_eq(trace().particles, 8000.0)
	await frames(60)
	check_eq([trace().particles, get_tree().get_node_count()], [0.0, nodes])
	check_logged("max_popups")
	check_logged("max_lights")


func test_an_area_fires_once_as_a_body_enters_and_once_as_it_leaves():
	var overlap := func(change, count):
		var trigger := {"type": "overlap", "name": "Water", "change": change}
		return {
			"id": change, "trigger": trigger, "effect": {"type": "particle_emit", "count": count}
		}
	rules([overlap.call("enter", 3), overlap.call("exit", 10)])
	var kinds := [
		[OomphArea2D, CharacterBody2D, CollisionShape2D, CircleShape2D],
		[OomphArea3D, CharacterBody3D, CollisionShape3D, BoxShape3D],
	]
	for kind in kinds:
		var area = add(kind[0].new(), {"name": "Water"})
		var body = add(kind[1].new())
		for owner in [area, body, body]:
			add(kind[2].new(), {"shape": kind[3].new()}, owner)
		await frames(5)
		check_eq(trace().particles, 3.0)
		body.position.x = 100
		await frames(5)
		check_eq(trace().particles, 13.0)
		body.position.x = 0
		await frames(4)
		body.free()
		await frames(2)
		check_eq(trace().particles, 16.0, "being freed is no splash")
		area.free()
		Oomph.stop_all()


func test_a_tick_that_is_simulated_again_plays_nothing_twice():
	rule({"type": "particle_emit", "count": 1, "preset": "smoke"})
	for replay in 3:
		Oomph.roll_back(98)
		for tick in range(98, 104):
			Oomph.fire_at(tick, 7, "hit")
		await frames(1)
		check_eq(trace().particles, 6.0)
	Oomph.roll_back(102)
	await frames(1)
	check_eq(trace().particles, 4.0, "what did not happen again is gone")


func test_a_restored_state_plays_on_as_it_did():
	rule({"type": "camera_shake", "duration_s": 1})
	add(Camera2D.new())
	Oomph.fire("hit")
	await frames(3)
	var state := Oomph.save_state()
	await frames(5)
	var first: Array = trace().camera.offset
	Oomph.restore_state(state)
	await frames(5)
	check_eq(trace().camera.offset, first)
