extends "../harness/stage.gd"

const CORNER := Vector2(2, 2)


## The pictures before, and on the frame of the hit. It also checks that all comes back.
func show(effect: Dictionary, frames_in := 0) -> Array:
	rule(effect.merged({"frames": 8}))
	var before := await picture()
	var handle := Oomph.fire("hit")
	await frames(frames_in)
	var hit := await picture()
	await check_at_rest(before, handle)
	return [before, hit]


func filter(kind: String) -> Dictionary:
	return {"type": "screen_effect", "kind": kind, "strength": 1, "in_s": 0, "out_s": 0}


func test_flash_covers_the_game_and_its_hud():
	sprite({"position": CENTRE}, add(CanvasLayer.new()))
	var hit: Image = (await show({"type": "flash_overlay", "color": "#ff0000", "alpha": 0.5}))[1]
	check_pixel(hit, CORNER, BACKGROUND.lerp(Color.RED, 0.5))
	check_pixel(hit, CENTRE, BLUE.lerp(Color.RED, 0.5))


func test_a_wipe_is_a_band_that_crosses():
	var hit: Image = (await show({"type": "flash_overlay", "alpha": 1, "wipe": true}, 4))[1]
	check_pixel(hit, CENTRE + Vector2(50, 0), Color.WHITE)
	check_pixel(hit, Vector2(2, 180), BACKGROUND)
	check_pixel(hit, Vector2(637, 180), BACKGROUND)


func test_fade_covers_and_a_banner_shows_over_it():
	var banner := {"type": "banner", "text": "[b]{who}", "color": "#00ff00", "in_s": 0, "y": 0.5}
	rule([{"type": "screen_fade", "color": "#ff0000", "in_s": 0}, banner])
	Oomph.fire("hit", null, {"who": "WINS"})
	var hit := await picture()
	check_pixel(hit, CORNER, Color.RED)
	var words := box_of(hit, Color.GREEN)
	check_near(words.get_center(), CENTRE, 8.0)
	check(words.size.x > 140 and words.size.y > 25, "all seven letters, as text: %s" % words)


func test_chromatic_aberration_parts_red_from_blue():
	sprite({"position": Vector2(560, 180), "texture": texture(Color.WHITE)})
	var hit: Image = (await show(filter("chromatic_aberration")))[1]
	check_pixel(hit, Vector2(579, 180), Color(1, 0.2, 0.2))
	check_pixel(hit, Vector2(540, 180), Color(0.2, 0.2, 1))


func test_vignette_darkens_the_corners_only():
	var hit: Image = (await show(filter("vignette")))[1]
	check_pixel(hit, CORNER, Color.BLACK)
	check_pixel(hit, CENTRE, BACKGROUND)


func test_desaturation_greys_a_3d_picture():
	scene(true)
	check_pixel((await show(filter("desaturation")))[1], CENTRE, Color(0.11, 0.11, 0.11))


func test_speed_lines_keep_the_middle_clear():
	var pictures := await show(filter("speed_lines"))
	check(changed(pictures[0], pictures[1]) > 3000, "streaks")
	check_eq(changed(pictures[0], pictures[1], Rect2i(220, 120, 200, 120)), 0)


func test_a_shockwave_bends_what_its_ring_crosses():
	add(Camera2D.new())
	for x in [30, 280]:
		sprite({"position": Vector2(x, 0)})
	var pictures := await show(filter("shockwave"))
	check(changed(pictures[0], pictures[1], Rect2i(330, 160, 40, 40)) > 300, "near")
	check_eq(changed(pictures[0], pictures[1], Rect2i(560, 140, 80, 80)), 0)


func test_radial_blur_smears_outward():
	sprite({"position": Vector2(520, 180)})
	var blue: float = (await show(filter("radial_blur")))[1].get_pixel(545, 180).b
	check(blue > 0.4 and blue < 0.95, "a smear: %s" % blue)


func test_letterbox_has_two_bars():
	check_eq(box_of((await show(filter("letterbox")))[1], BACKGROUND), Rect2(0, 72, 640, 216))


func test_clicks_go_through():
	rule([{"type": "screen_fade", "in_s": 0}, filter("vignette"), {"type": "banner", "text": "A"}])
	var button = add(Button.new(), {"size": Vector2(640, 360), "toggle_mode": true})
	Oomph.fire("hit")
	await frames(2)
	for pressed in [true, false]:
		var click := InputEventMouseButton.new()
		click.button_index = MOUSE_BUTTON_LEFT
		click.position = CENTRE
		click.pressed = pressed
		get_viewport().push_input(click)
	check(button.button_pressed)


func test_nothing_is_drawn_at_rest():
	await show(filter("desaturation"))
	await frames(2)
	check_eq(Performance.get_monitor(Performance.RENDER_TOTAL_DRAW_CALLS_IN_FRAME), 0.0)
