extends OomphTest


func level(title: String) -> String:
	var packed := PackedScene.new()
	packed.pack(add(Camera2D.new(), {"name": title, "enabled": true}))
	get_node(title).free()
	ResourceSaver.save(packed, "user://%s.tscn" % title)
	return "user://%s.tscn" % title


func cover() -> float:
	return trace().get("fade", {"alpha": 0.0}).alpha


func test_level_covers_loads_uncovers_and_glides_even_if_the_game_pauses():
	rules("{}")
	get_tree().change_scene_to_file(level("First"))
	await frames(2)
	var results := []
	Oomph.transition("level", level("Second")).connect(results.append)
	await frames(19)
	check_near(cover(), 0.5, 0.01)
	check_eq(get_tree().current_scene.name, &"First")
	get_tree().paused = true
	await frames(24)
	check_eq([cover(), get_tree().current_scene.name], [1.0, &"Second"])
	await frames(31)
	check_eq(cover(), 0.0)
	var heights := []
	while results.is_empty():
		heights.append(get_viewport().canvas_transform.origin.y)
		await frames(1)
	check(heights.size() >= 28, "it glides for half a second")
	for index in range(1, heights.size()):
		check_near(heights[index], heights[index - 1], 1.5, "it never snaps")
	check_near(heights[0] - get_viewport().canvas_transform.origin.y, 24.0, 0.5)
	check_eq(results, [true])
	check(get_tree().current_scene.is_current())


func test_a_second_transition_takes_over_without_a_flicker():
	rules("{}")
	var results := []
	Oomph.transition("level", level("Skipped")).connect(results.append)
	await frames(25)
	var covered := cover()
	var second := Oomph.transition("level", load(level("Reached")))
	await frames(2)
	check(cover() >= covered)
	check(await second)
	check_eq([results, cover(), get_tree().current_scene.name], [[false], 0.0, &"Reached"])


func test_a_scene_that_does_not_load_uncovers_the_screen_and_says_so():
	rules("{}")
	add(Camera2D.new())
	check_eq(await Oomph.transition("level", "res://nowhere.tscn"), false)
	check_eq(cover(), 0.0)
	check_logged("cannot load the scene `res://nowhere.tscn`")


func test_a_misspelt_transition_warns_and_still_changes_the_scene():
	rules("{}")
	await Oomph.transition("levle", level("Anyway"))
	await frames(2)
	check_logged("Did you mean `level`?")
	check_eq(get_tree().current_scene.name, &"Anyway")


func test_every_built_in_transition_and_a_users_own_end():
	rules({"transitions": {"iris": {"color": "white", "out_s": 0.1, "in_s": 0.1}}})
	add(Camera2D.new())
	var body = add(Sprite2D.new())
	for name in [
		"modal_open", "modal_close", "combat_hit", "death", "big_pickup", "milestone", "iris"
	]:
		var began := Engine.get_process_frames()
		check(await Oomph.transition(name, body), name)
		check(Engine.get_process_frames() - began >= 7, name)
		check_eq(Engine.time_scale, 1.0)


func test_a_game_with_one_scene_is_told_when_the_screen_is_covered():
	rules("{}")
	var covers := []
	var note := func(title): covers.append([title, cover()])
	Oomph.transition_covered.connect(note)
	await Oomph.transition("level")
	Oomph.transition_covered.disconnect(note)
	check_eq(covers, [[&"level", 1.0]])
