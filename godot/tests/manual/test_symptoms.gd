extends "symptom_test.gd"
## Brings about each symptom of the page "Nothing happens".

const FLASH := {"type": "hit_flash"}


func test_every_quoted_message_is_brought_about():
	var tests := ""
	for file in ["test_symptoms.gd", "pixels_symptoms.gd"]:
		tests += FileAccess.get_file_as_string("res://tests/manual/" + file)
	for section in page.sections().filter(func(it): return it.blocks("text")):
		check('check_quoted("%s"' % section.title in tests, section.title)


func test_a_mistake_keeps_the_last_rules():
	hit_rule(FLASH)
	write(RULES_PATH, '{ "id": "hit", "trigger": "enemy_hit",\n  "effect": { "type": "hit_flsh" } }')
	# Saved files are looked for five times a second.
	await frames(15)
	check_quoted("Saving the file changes nothing")
	check(not Oomph.load_rules(RULES_PATH))
	check_quoted("Saving the file changes nothing")
	check("targets/flash" in await hit(sprite()))


func test_a_misspelt_signal():
	hit_rule(FLASH)
	check("targets/flash" not in await hit(sprite(), {}, "enemy_hti"))
	check_quoted("One signal does nothing")


func test_each_gate_skips_a_rule_in_silence():
	add(Camera2D.new())
	var far := sprite({"position": Vector2(900, 0)})
	hit_rule(FLASH)
	check("targets/flash" in await hit(far))
	for gate in [{"when": {"damage": {"above": 5}}}, {"chance": 0}, {"range": 500}]:
		hit_rule(FLASH, gate)
		check("targets/flash" not in await hit(far), str(gate))
	hit_rule(FLASH, {"cooldown_s": 5})
	await Oomph.wait(Oomph.fire("enemy_hit", far))
	Oomph.fire("enemy_hit", far)
	await frames()
	check_eq(trace().targets, {})


func test_a_paused_game():
	hit_rule(FLASH)
	get_tree().paused = true
	await hit(sprite())
	check_quoted("Nothing plays in the pause menu")


func test_a_death_is_cut_off_unless_the_script_waits():
	rules({"id": "died", "trigger": "player_died", "effect": {"type": "tint", "duration_s": 0.5}})
	var level := PackedScene.new()
	level.pack(add(Node.new()))
	ResourceSaver.save(level, "user://level.tscn")
	get_tree().change_scene_to_file("user://level.tscn")
	await frames(3)
	var handle := Oomph.fire("player_died", sprite())
	get_tree().reload_current_scene()
	await frames(3)
	check(not Oomph.is_running(handle), "the reload ends it")
	var first := get_tree().current_scene
	add(Recipe.stage_with(page.section("An effect is cut off").blocks("gdscript")[0])).die()
	await frames(25)
	check(is_instance_valid(first) and trace().targets.size() == 1, "it is still playing")
	await frames(15)
	check(not is_instance_valid(first), "and then the scene reloads")


func test_the_limiter_drops_a_second_flash():
	Oomph.set_comfort("flash_limiter", true)
	hit_rule({"type": "flash_overlay"})
	await frames(70)
	var shown := []
	for wait in [30, 40, 20]:
		Oomph.fire("enemy_hit")
		await frames()
		shown.append(trace().overlay.alpha > 0)
		await frames(wait)
	check_eq(shown, [true, false, true])


func test_a_target_that_cannot_show_a_flash():
	hit_rule(FLASH)
	await hit()
	var enemy = add(Node2D.new(), {"name": "Enemy"})
	sprite({}, enemy)
	await hit(add(Area2D.new(), {"name": "Hurtbox"}, enemy))
	RenderingServer.force_draw(false)
	await frames(2)
	check_quoted("The enemy does not flash")


func test_a_missing_payload():
	hit_rule({"type": "popup", "text": "{damage}"})
	check("popups" not in await hit(sprite()))
	check_quoted("The damage number is missing")


func test_a_target_that_leaves_no_shards():
	rules({"extends": "shooter"})
	check("replicas" not in await hit(sprite(), {}, "enemy_killed"), "one that stays is whole")
	hit_rule({"type": "shatter"})
	await hit(add(Label.new(), {"name": "Enemy", "text": "E"}))
	RenderingServer.force_draw(false)
	await frames(2)
	check_quoted("There are no shards")


func test_knockback_needs_a_way_and_a_script():
	hit_rule({"type": "knockback"})
	var body = add(CharacterBody2D.new())
	check("commands/knockback" not in await hit(body))
	check_quoted("Knockback moves nothing")
	check("commands/knockback" in await hit(body, {"direction": Vector2.RIGHT}))
	check_eq([body.position, body.velocity], [Vector2.ZERO, Vector2.ZERO])


func test_a_shake_that_is_too_weak_or_turned_off():
	hit_rule({"type": "camera_shake", "trauma": 0.2})
	Oomph.fire("enemy_hit")
	for frame in 10:
		await frames()
		check(trace().camera.offset.all(func(px): return absf(px) < 1.0))
	hit_rule({"type": "camera_shake", "trauma": 0.6})
	var snippet: String = page.section("The screen does not shake").blocks("gdscript")[0]
	var stage = add(Recipe.stage_with(snippet))
	for setting in [["shake", 0.0], ["reduced_motion", true]]:
		Oomph.set_comfort(setting[0], setting[1])
		check("camera/offset" not in await hit(), setting[0])
		stage.reset_shake()
		check("camera/offset" in await hit(), setting[0])
	check_eq(DirAccess.remove_absolute("user://oomph_comfort.cfg"), OK, "it was saved")


func test_a_parameter_that_is_unknown_or_too_large():
	hit_rule(FLASH)
	Oomph.set_parameter("health", 0.2)
	await frames(2)
	check_quoted("A parameter does nothing")
	rules({"extends": "shooter"})
	for health in [20, 0.2]:
		Oomph.set_parameter("health", health)
		await frames(10)
		check_eq(trace().has("screen_effects"), health < 1)


func test_a_missing_cue_and_a_missing_file():
	hit_rule([FLASH, {"type": "play_sound", "cue": "hit_lite"}])
	check("targets/flash" in await hit(sprite()))
	rules({"sounds": {"punch": "res://sfx/punch.wav"}})
	await frames(2)
	check_quoted("A sound is silent")


func test_only_the_same_id_replaces_a_profiles_rule():
	var text: String = page.section("The profile's effect still plays").blocks("jsonc")[0]
	rules(text.replace("juice_enemy_hit", "my_hit"))
	check("particles" in await hit(sprite()))
	rules(text)
	var seen := await hit(sprite())
	check("targets/scale" in seen and "particles" not in seen)
