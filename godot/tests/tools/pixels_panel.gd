extends "panel_test.gd"


func _middle(control: Control) -> Vector2i:
	var to_pixels := control.get_viewport().get_final_transform()
	return to_pixels * control.get_global_transform_with_canvas() * (control.size / 2)


func _pixels(control: Control) -> Rect2:
	var to_pixels := control.get_viewport().get_final_transform()
	return to_pixels * control.get_global_transform_with_canvas() * Rect2(Vector2(), control.size)


func test_it_stays_readable_in_small_and_upright_windows():
	await open(RULES.replace('"impact"', '"shooter"'))
	get_window().content_scale_aspect = Window.CONTENT_SCALE_ASPECT_EXPAND
	await choose("rules/juice_player_hit")
	await click(panel.tuner.rows.controls["effect/0/color"].swatch)
	for size in [Vector2i(640, 360), Vector2i(360, 640), Vector2i(1280, 720)]:
		get_window().size = size
		await frames(4)
		var pages := {"Tune": button("Save"), "Mix": button("sound"), "Watch": panel.monitor.signals}
		for tab in pages:
			if button(tab).is_visible_in_tree():
				await click(button(tab))
			var rect := _pixels(pages[tab])
			check(pages[tab].is_visible_in_tree(), "%s shows at %s" % [tab, size])
			check(Rect2(Vector2(), size).encloses(rect), "%s is at %s in %s" % [tab, rect, size])
			check(rect.size.y > pages[tab].size.y * 0.99, "its text keeps its size in %s" % size)
		check(_pixels(button("Save")).position.length() > 0.6 * size.length(), "the game can be seen")
	get_window().content_scale_aspect = Window.CONTENT_SCALE_ASPECT_KEEP


func test_a_colour_is_tuned_and_saved():
	await open()
	await choose("rules/zap")
	var color: Control = panel.tuner.rows.controls["effect/color"]
	await click(color.swatch)
	await drag_slider(color.sliders.hue, 0.33)
	await drag_slider(color.sliders.saturation, 1.0)
	Oomph.fire("zap")
	var seen := (await picture()).get_pixel(100, 100)
	check(seen.g > 0.7 and seen.r < 0.2, "the flash is green: %s" % seen)
	await click(button("Save"))
	check('"alpha": 0.8, "color": "#05ff00" }' in saved(), saved())


func test_it_covers_a_screen_flash():
	await open()
	Oomph.fire("zap")
	var image := await picture()
	check(image.get_pixel(100, 100).g > 0.7, "the game flashes")
	check(image.get_pixelv(_middle(button("More")) + Vector2i(0, 14)).g < 0.3, "the panel does not")


func test_a_low_resolution_game_gets_a_window_for_it():
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT
	await open()
	check(panel.tuner.get_window() != get_window(), "a window of its own")
	await choose("rules/hit")
	await drag("effect/0/trauma", 0.8)
	check_near(await trauma_of_hit(), 0.8, 1e-4, "it tunes")
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
