extends "panel_test.gd"


func _middle(control: Control) -> Vector2i:
	var to_pixels := control.get_viewport().get_final_transform()
	return to_pixels * control.get_global_transform_with_canvas() * (control.size / 2)


func test_it_fits_a_small_window_and_covers_a_screen_flash():
	await open()
	var whole := get_viewport().get_visible_rect()
	for control in [button("Save"), button("Record"), panel.monitor.signals, panel.tuner]:
		var rect: Rect2 = control.get_global_transform_with_canvas() * Rect2(Vector2(), control.size)
		check(whole.encloses(rect), "%s is at %s" % [control, rect])
	Oomph.fire("zap")
	var image := await picture()
	check(image.get_pixel(100, 100).g > 0.7, "the game flashes")
	check(image.get_pixelv(_middle(panel.monitor.signals)).g < 0.3, "the panel does not")


func test_a_low_resolution_game_gets_a_window_for_it():
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_VIEWPORT
	await open()
	check(panel.tuner.get_window() != get_window(), "a window of its own")
	await choose("rules/hit")
	await drag("effect/0/trauma", 0.8)
	check_near(await trauma_of_hit(), 0.8, 1e-4, "it tunes")
	get_window().content_scale_mode = Window.CONTENT_SCALE_MODE_CANVAS_ITEMS
