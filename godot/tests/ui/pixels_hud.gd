extends "menu_test.gd"
## What menus, counters, coins, bars and wipes look like.

const GOLD := Color(1.0, 0.8, 0.22)


func label(made: Control, properties: Dictionary) -> Control:
	made.add_theme_color_override("font_color", Color.WHITE)
	return add(made, properties.merged({"position": Vector2(100, 100), "size": Vector2(300, 90)}))


func test_a_button_grows_about_its_middle_inside_its_clip_and_on_top_of_the_games_tween():
	await open(0)
	var scroll = add(ScrollContainer.new(), {"custom_minimum_size": Vector2(200, 20)}, menu)
	scroll.vertical_scroll_mode = ScrollContainer.SCROLL_MODE_SHOW_NEVER
	var clipped := button(
		Button.new(), add(CenterContainer.new(), {"size_flags_horizontal": 3}, scroll)
	)
	await frames(2)
	var before := await picture()
	var home := box_of(before)
	point_at(middle(clipped))
	await frames(40)
	var image := await picture()
	var lit := image.get_pixelv(home.get_center())
	check(lit.r > 0.05, "it is lit: %s" % lit)
	check_near(box_of(image, lit).get_center(), home.get_center(), 0.6, "its middle")
	check_near(box_of(image, lit).size, home.size * Vector2(1.06, 1), 1.3, "clipped at 20")
	create_tween().tween_property(clipped, "scale:x", 0.5, 0.1)
	await frames(10)
	check_near(box_of(await picture(), lit).size.x, 63.6, 1.3, "times the game's scale")


func test_a_count_looks_like_its_label_saying_that_number_and_leaves_its_text_alone():
	for case in [
		[Label.new(), "Gold: %s!", {"horizontal_alignment": HORIZONTAL_ALIGNMENT_RIGHT}],
		[RichTextLabel.new(), "[color=#ff8000]%s[/color] gold", {"bbcode_enabled": true}],
		[Button.new(), "Buy for %s", {}],
	]:
		var score := label(case[0], case[2].merged({"text": case[1] % "9,007,199,254,740,993"}))
		await frames(2)
		var start := await picture()
		score.text = case[1] % "1,234"
		await frames(2)
		var end := await picture()
		rule({"type": "count", "duration_s": 0.2})
		var handle := Oomph.fire("hit", score, {"from": 9007199254740993})
		check_eq(changed(start, await picture()), 0, "the first frame of %s" % score)
		await frames(4)
		check(changed(end, await picture()) > 50, "rolling")
		check_eq([score.text, score.get_child_count()], [case[1] % "1,234", 0])
		await check_at_rest(end, handle)
		score.free()


func test_a_format_is_never_markup():
	var score := label(RichTextLabel.new(), {"text": "[b]7[/b]"})
	await frames(2)
	var literal := await picture()
	score.bbcode_enabled = true
	rule({"type": "count", "from": 7, "to": 7, "format": "{name}{count}[/b]"})
	Oomph.fire("hit", score, {"name": "[b]"})
	check_eq(changed(literal, await picture()), 0)


func test_revealed_letters_are_where_they_will_stay_in_any_script():
	for text in [
		"Wrapping words never jump, and so on to the second line.",
		"مرحبا بكم في اللعبة",
		"こんにちは。👨‍👩‍👧 元気？"
	]:
		for is_rich in [false, true]:
			var properties := {"text": text, "autowrap_mode": TextServer.AUTOWRAP_WORD}
			if is_rich:
				properties = {"bbcode_enabled": true, "text": "[indent][u]%s[/u][/indent]" % text}
			var words := label(RichTextLabel.new() if is_rich else Label.new(), properties)
			await frames(2)
			var whole := await picture()
			rule({"type": "reveal", "duration_s": 0.3})
			var handle := Oomph.fire("hit", words)
			var missing := []
			for nth in 3:
				var image := await picture()
				missing.append(changed(whole, image, Rect2i(100, 100, 300, 90)))
				check(strays(image, whole) < 12, "%s: letters have moved" % text)
				await frames(6)
			check(missing[0] > missing[1] and missing[1] > missing[2], "%s: %s" % [text, missing])
			await check_at_rest(whole, handle)
			check_eq([words.visible_characters, words.visible_characters_behavior], [-1, 0])
			words.free()


## How many pixels are lit that the whole text leaves dark.
func strays(image: Image, whole: Image) -> int:
	var count := 0
	for at in 300 * 60:
		var pixel := Vector2i(100 + at % 300, 100 + at / 300)
		var red := image.get_pixelv(pixel).r
		count += int(red > maxf(whole.get_pixelv(pixel).r, BACKGROUND.r) + 0.2)
	return count


func test_a_reveal_is_skipped_by_a_stop_or_by_showing_all():
	var words := label(Label.new(), {"text": "A long speech. It goes on, and on."})
	await frames(2)
	var whole := await picture()
	rule({"type": "reveal"})
	for skip in [Oomph.stop, func(_handle): words.visible_ratio = 1.0]:
		var handle := Oomph.fire("hit", words)
		await frames(5)
		skip.call(handle)
		check_eq(changed(whole, await picture()), 0)
		await frames(2)
		check(not Oomph.is_running(handle), "ended")


func test_a_text_that_replaces_one_in_mid_reveal_shows_whole():
	rule({"type": "reveal"})
	for stops in [false, true]:
		var words := label(Label.new(), {"text": "Hello there, traveller. How are you today?"})
		var handle := Oomph.fire("hit", words)
		await frames(15)
		if stops:
			Oomph.stop(handle)
		words.text = "Press E"
		await frames(3)
		check_eq(words.visible_characters, -1)


func test_a_button_keeps_its_shortcut_and_its_group_in_a_count():
	var key := InputEventKey.new()
	key.keycode = KEY_B
	key.pressed = true
	var settings := {"text": "Buy 100", "toggle_mode": true, "button_group": ButtonGroup.new()}
	var button = add(Button.new(), settings.merged({"shortcut": Shortcut.new()}))
	button.shortcut.events = [key]
	rule({"type": "count"})
	Oomph.fire("hit", button, {"from": 0})
	await frames(3)
	get_viewport().push_input(key)
	check(button.button_pressed, "pressed")
	check_eq(button.button_group.get_buttons().size(), 1)


func test_coins_fly_from_either_world_to_a_counter_that_moves():
	for is_3d in [false, true]:
		var chest := scene(is_3d)
		var counter = add(Label.new(), {"position": Vector2(500, 20)}, add(CanvasLayer.new()))
		counter.add_to_group("purse")
		var arrivals := []
		Oomph.emitted.connect(
			func(signal_name, target, _payload): arrivals.append([signal_name, target])
		)
		rule({"type": "fly", "to": "purse", "count": 1, "spread": 0, "size": 20, "duration_s": 0.5})
		Oomph.fire("hit", chest)
		check_near(box_of(await picture(), GOLD).get_center(), CENTRE, 1.5, "from the chest")
		counter.position = Vector2(60, 300)
		await frames(28)
		check_near(
			box_of(await picture(), GOLD).get_center(), middle(counter), 36.0, "nearly there"
		)
		await frames(2)
		check_eq(arrivals, [[&"arrive", counter]])
		var handle := Oomph.fire("hit", chest)
		await frames(10)
		counter.get_parent().free()
		check(box_of(await picture(), GOLD).has_area(), "it does not vanish")
		await Oomph.wait(handle)
		check_eq([arrivals.size(), box_of(await picture(), GOLD)], [1, Rect2()], "faded")
		chest.hide()


func test_a_card_tips_away_under_the_pointer_with_a_shine():
	await open(0)
	var card = add(ColorRect.new(), {"color": BLUE, "custom_minimum_size": Vector2(100, 140)}, menu)
	card.add_to_group("oomph_card")
	await frames(2)
	for side in [-1, 1]:
		var at := middle(card) + Vector2(45 * side, 0)
		Input.warp_mouse(at)
		point_at(at)
		await frames(30)
		var image := await picture()
		var heights := [side, -side].map(
			func(it): return height_at(image, middle(card).x + 42 * it)
		)
		check(heights[0] < heights[1] - 12, "perspective: %s" % [heights])
		var far := middle(card) - Vector2(45 * side, 0)
		check(image.get_pixelv(at).r > image.get_pixelv(far).r + 0.2, "shine")


func height_at(image: Image, x: float) -> int:
	return range(360).filter(func(y): return image.get_pixel(x, y).b > 0.9).size()


func test_a_bar_shows_what_it_lost_and_gained_in_any_direction():
	var plain = add(ProgressBar.new(), {"size": Vector2(200, 200), "show_percentage": false})
	var fill := StyleBoxFlat.new()
	fill.bg_color = BLUE
	plain.add_theme_stylebox_override("fill", fill)
	var image := Image.create(200, 200, false, Image.FORMAT_RGBA8)
	image.fill(BLUE)
	var textured = add(
		TextureProgressBar.new(), {"texture_progress": ImageTexture.create_from_image(image)}
	)
	for case in [
		[plain, 0, Rect2(100, 0, 50, 200)],
		[plain, 3, Rect2(0, 50, 200, 50)],
		[textured, 1, Rect2(50, 0, 50, 200)],
		[textured, 4, Rect2(0, 100, 100, 100)],
	]:
		var bar: Range = case[0]
		bar.fill_mode = case[1]
		bar.move_to_front()
		var chunk = add(OomphBar.new(), {"damage_color": Color.RED, "heal_color": Color.GREEN}, bar)
		bar.value = 75
		check_eq(box_of(await picture(), Color.RED), Rect2(), "its first value is no blow")
		for step in [[50, Color.RED], [75, Color.GREEN]]:
			bar.set_value_no_signal(step[0])
			var found := box_of(await picture(), step[1])
			check_near(found.position, case[2].position, 1.5, str(case))
			check_near(found.size, case[2].size, 1.5, str(case))
			await frames(60)
			check_eq([box_of(await picture(), step[1]), chunk.is_processing()], [Rect2(), false])
		chunk.free()


func test_an_iris_closes_on_its_target_and_every_wipe_covers_and_uncovers():
	var hero := sprite({"position": Vector2(150, 100)})
	var ramp := Image.create(2, 1, false, Image.FORMAT_L8)
	ramp.set_pixel(0, 0, Color.WHITE)
	ramp.save_png("user://ramp.png")
	var before := await picture()
	for wipe in ["iris", "slide", "diamonds", "blinds", "clock", "ramp.png"]:
		rules({"transitions": {"go": {"wipe": wipe, "color": "red", "out_s": 0.5, "in_s": 0.2}}})
		var ended := Oomph.transition("go", hero)
		await frames(24 if wipe == "iris" else 15)
		var image := await picture()
		var share := changed(before, image) / (640.0 * 360.0)
		if wipe == "iris":
			var hole := box_of(image, BACKGROUND)
			check_near(hole.get_center(), hero.position, 1.5, "its middle")
			check(absf(hole.size.aspect() - 1.0) < 0.03 and hole.size.x < 130, str(hole))
		else:
			check_near(share, 0.5, 0.06, wipe)
			var first := (
				Vector2(620, 2)
				if wipe in ["clock", "ramp.png"]
				else Vector2(26, 6 if wipe == "blinds" else 26)
			)
			check_pixel(image, first, Color.RED, wipe)
		await Oomph.transition_covered
		check_eq(box_of(await picture(), BACKGROUND), Rect2(), "%s covers all" % wipe)
		await ended
		check_eq(changed(before, await picture()), 0, wipe)


func test_with_reduced_motion_a_menu_only_fades():
	var buttons := await open()
	var before := await picture()
	Oomph.set_comfort("reduced_motion", true)
	var handle := Oomph.fire("ui_open", menu)
	point_at(middle(buttons[0]))
	var area := Rect2i(menu.get_global_rect())
	for nth in 3:
		await frames(2)
		var image := await picture()
		check(changed(before, image) > 0, "it shows")
		check_eq(changed(before, image), changed(before, image, area), "nothing leaves its place")
	point_at(Vector2(5, 5))
	await frames(20)
	await check_at_rest(before, handle)
