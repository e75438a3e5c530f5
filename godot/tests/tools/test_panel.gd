extends "panel_test.gd"


func test_it_costs_nothing_until_its_key_and_after_it():
	var tuning := get_tree().root.find_child("Tuning", true, false)
	check(tuning.get_child_count() == 0 and not tuning.is_processing(), "nothing is loaded")
	await open()
	check(panel.visible and panel.monitor.is_processing(), "open")
	ProjectSettings.set_setting("oomph/tuning_key", "F2")
	await press(KEY_F4)
	check(panel.visible, "the old key does nothing")
	await press(KEY_F2)
	ProjectSettings.set_setting("oomph/tuning_key", "F4")
	check(not panel.visible and not panel.monitor.is_processing(), "closed")


func test_a_drag_is_live_and_before_switches_it_off():
	await open()
	await choose("rules/hit")
	await drag("effect/0/trauma", 0.8)
	check_near(await trauma_of_hit(), 0.8, 1e-4, "after")
	await click(button("Before"))
	check_near(await trauma_of_hit(), 0.3, 1e-4, "before")
	await click(button("Before"))
	check_near(await trauma_of_hit(), 0.8, 1e-4, "after again")
	check_eq(saved(), RULES, "the file")
	await click(panel.tuner.rows.controls["effect/0/trauma"], MOUSE_BUTTON_RIGHT)
	check_near(await trauma_of_hit(), 0.3, 1e-4, "reset")
	check(button("Save").disabled, "nothing is left to save")


func test_save_changes_one_number_and_adds_overrides():
	await open()
	await choose("rules/hit")
	await drag("effect/0/trauma", 0.75)
	await click(button("Save"))
	check_eq(saved(), RULES.replace("0.30", "0.75"), "the file")
	await choose("movement/default")
	await drag("coyote_s", 0.15)
	await choose("rules/impact_damaged")
	await drag("effect/0/duration_s", 0.2)
	await click(button("Save"))
	check('"default": { "coyote_s": 0.15 }' in saved(), saved())
	check('{ "type": "hit_flash", "duration_s": 0.2 }' in saved(), saved())


func test_save_refuses_once_the_file_has_changed():
	await open()
	await choose("rules/hit")
	await drag("effect/0/trauma", 0.8)
	write(RULES_PATH, RULES.replace("0.30", "0.1"))
	await frames(20)
	check_near(await trauma_of_hit(), 0.8, 1e-4, "the unsaved change survives the reload")
	await click(button("Save"))
	check("changed on disk" in panel.tuner.message.text, panel.tuner.message.text)
	check_eq(saved(), RULES.replace("0.30", "0.1"), "their file")
	await frames(2)
	await click(button("Revert"))
	check_near(await trauma_of_hit(), 0.1, 1e-4, "theirs")


func test_a_typed_number_past_the_limits_is_refused():
	await open()
	await choose("rules/hit")
	var slider: Control = panel.tuner.rows.controls["effect/0/trauma"]
	await click(slider, MOUSE_BUTTON_LEFT, slider.size - Vector2(8, 8))
	slider.get_child(0).text = "7"
	await press(KEY_ENTER)
	check("from 0 to 1" in panel.tuner.message.text, panel.tuner.message.text)
	check_eq(panel.tuner.rows.controls["effect/0/trauma"].value, 0.3, "the slider goes back")


func test_fire_uses_the_games_last_target_and_the_payload_slider():
	var near: Node = add(Sprite2D.new(), {"position": Vector2(320, 180)})
	var far: Node = add(Sprite2D.new())
	await open()
	await choose("rules/hit")
	await click(button("Fire"))
	check_eq(trace().targets.size(), 1, "a target is found")
	check(trace().targets.has(str(near.get_instance_id())), "the one in the middle")
	Oomph.fire("hit", far)
	await frames(2)
	await click(button("Stop"))
	await click(button("Fire"))
	check_eq(trace().targets.keys(), [str(far.get_instance_id())], "the game's")
	await choose("rules/impact_damaged")
	await drag("@damage", 60)
	await click(button("Stop"))
	await click(button("Fire"))
	check_near(trace().camera.trauma, 0.9, 1e-4, "the trauma of 60 damage")


func test_mute_and_solo():
	await open()
	await click(button("camera"))
	check_eq(await trauma_of_hit(), 0.0, "muted")
	await click(button("camera"), MOUSE_BUTTON_RIGHT)
	Oomph.fire("slow")
	await frames(2)
	check_eq(trace().time_scale, 1.0, "time is muted by the solo")
	check_near(await trauma_of_hit(), 0.3, 1e-4, "solo")
	await click(button("camera"), MOUSE_BUTTON_RIGHT)
	check(button("time").button_pressed, "the solo ends")


func test_the_log_says_why_and_the_graphs_follow():
	await open()
	Oomph.set_comfort("flash_limiter", true)
	for fired in ["hit", "slow", "slow", "typo"]:
		Oomph.fire(fired, add(Sprite2D.new()))
	Oomph.fire("far", add(Node2D.new(), {"position": Vector2(5000, 0)}))
	Oomph.fire("damaged", add(Sprite2D.new()), {"damage": 2})
	for flash in 6:
		Oomph.fire("zap")
		await frames(6)
	check_logged("typo")
	var said: Array = panel.monitor.signals.lines.map(func(it): return [it.signal, it.why])
	check(["hit", ""] in said and ["slow", ""] in said, str(said))
	for wanted in [["slow", "cooldown"], ["typo", "no rule"], ["far", "out of range"]]:
		check(wanted in said, "%s in %s" % [wanted, said])
	check(["zap", "flash held back by the limiter"] in said, str(said))
	var levels := func(graph): return panel.monitor.graphs[graph].samples.map(func(it): return it.y)
	check_near(levels.call("trauma").max(), 0.3, 0.01, "trauma")
	check_eq(levels.call("time_scale").min(), 0.0, "the hit-pause")
	check(levels.call("duck").min() < -3.0, "duck")


func test_pause_holds_the_frame_and_step_adds_one():
	var timer: Timer = add(Timer.new(), {"wait_time": 9.0, "autostart": true})
	await open()
	await trauma_of_hit()
	await click(button("Pause"))
	var held := trace()
	var left := timer.time_left
	check(held.camera.trauma > 0.2 and held.camera.offset != [0.0, 0.0], "the shake is held")
	await frames(10)
	check_eq([trace(), timer.time_left], [held, left], "frozen")
	await click(button("Step"))
	await frames(10)
	check_near(trace().t - held.t, 1.0 / 60, 1e-5, "Oomph's step")
	check_near(left - timer.time_left, 1.0 / 60, 1e-5, "the game's step")
	await press(KEY_F4)
	check(not get_tree().paused, "closing goes on")


func test_a_recording_has_the_games_signals_only():
	await open()
	await click(button("Record"))
	await frames(5)
	Oomph.fire("hit", add(Sprite2D.new()), {"damage": 3})
	await frames(30)
	var glow: int = Oomph.fire("glow", add(Sprite2D.new()))
	await click(button("Fire"))
	Oomph.stop(glow)
	await frames(40)
	await click(button("Record"))
	var text := FileAccess.get_file_as_string(panel.monitor.recording_path)
	var lines := Array(text.split("\n", false)).map(JSON.parse_string)
	check_eq(lines.map(func(it): return it.get("signal")), ["hit", "glow", null], text)
	check_near(lines[1].t - lines[0].t, 0.5, 1e-5, "their times")
	check_eq([lines[0].payload.damage, lines[2].stop], [3.0, "glow"], text)


func test_the_strip_shows_the_coyote_and_buffer_windows():
	var ground: Node = add(StaticBody2D.new())
	add(CollisionShape2D.new(), {"shape": RectangleShape2D.new()}, ground)
	var body: Node = add(CharacterBody2D.new(), {"position": Vector2(0, -21)})
	add(CollisionShape2D.new(), {"shape": RectangleShape2D.new()}, body)
	await open()
	add(OomphPlatformer2D.new(), {}, body)
	await frames(20)
	ground.free()
	await frames(20)
	Input.action_press("ui_accept")
	await frames(20)
	Input.action_release("ui_accept")
	for lane in ["coyote", "buffer"]:
		var spans: Array = panel.monitor.strip.lanes[lane]
		check_near(spans[-1][1] - spans[-1][0], 0.1, 0.02, lane)
