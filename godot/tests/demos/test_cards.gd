extends OomphTest
## The card demo, played with real mouse, key and pad events.


func test_it_is_played_from_the_title_to_the_reward_and_back():
	var size := get_window().size
	get_window().size = Vector2i(640, 360)
	get_tree().change_scene_to_file("res://demos/cards/cards.tscn")
	await frames(2)
	var pilot = add(load("res://demos/cards/pilot.gd").new(), {"quits": false})
	var seen := {}
	pilot.finished.connect(func(): seen.end = true)
	while not seen.has("end") and seen.get_or_add("frames", 0) < 6000:
		seen.frames += 1
		await frames(1)
		var line := trace()
		seen.merge(line)
		for target in line.targets.values():
			seen.merge(target)
		for command in line.commands:
			seen[command.get("cue")] = true
	for sign in ["end", "wipe", "flyers", "count", "revealed", "tilt", "slant", "opacity"]:
		check(seen.has(sign), sign)
	for cue in ["hover", "click", "denied", "tick", "letter", "ding", "whoosh"]:
		check(seen.has(cue), cue)
	check_eq(get_tree().current_scene.name, &"Title")
	get_window().size = size
