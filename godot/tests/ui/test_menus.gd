extends "menu_test.gd"
## `watch_ui` with the profile `ui`.


func test_a_mouse_hovers_presses_and_releases_while_the_game_is_paused():
	var buttons := await open()
	menu.process_mode = PROCESS_MODE_ALWAYS
	get_tree().paused = true
	point_at(middle(buttons[1]))
	check_eq(await cues(40), ["hover"])
	check_near(look(buttons[1]).scale[0], 1.06, 0.002, "hovered")
	press(middle(buttons[1]), true)
	check_eq(await cues(30), ["click"], "the focus of a click is silent")
	check_near(look(buttons[1]).scale[0], 0.94, 0.002, "pressed")
	press(middle(buttons[1]), false)
	check_eq(await cues(40), ["tick"])
	check_near(look(buttons[1]).scale[0], 1.06, 0.002, "hovered again")
	point_at(Vector2(5, 5))
	await frames(60)
	check_eq(trace().targets, {}, "at rest, though it has the focus")


func test_keys_and_a_pad_move_the_focus_and_press():
	var buttons := await open()
	buttons[0].grab_focus()
	check_eq(await cues(), [], "the game's own first focus is silent")
	key(KEY_DOWN, true)
	key(KEY_DOWN, false)
	check_eq(await cues(60), ["hover"])
	check(look(buttons[1]).scale[0] > 1.05 and look(buttons[0]).scale[0] == 1.0, str(trace()))
	for is_down in [true, false]:
		send(
			InputEventJoypadButton.new(), {"button_index": JOY_BUTTON_DPAD_DOWN, "pressed": is_down}
		)
	check_eq(await cues(), ["hover"])
	key(KEY_ENTER, true)
	check_eq(await cues(30), ["click"])
	check(look(buttons[2]).scale[0] < 0.95, "pressed")
	key(KEY_ENTER, false)
	check_eq(await cues(), ["tick"])


func test_a_touch_clicks_once_and_leaves_no_hover():
	var buttons := await open()
	for is_down in [true, false]:
		send(InputEventScreenTouch.new(), {"position": middle(buttons[0]), "pressed": is_down})
		check_eq(await cues(), ["click" if is_down else "tick"])
	await frames(60)
	check_eq(trace().targets, {})


func test_a_disabled_button_refuses_a_click_and_a_key():
	var buttons := await open()
	buttons[0].disabled = true
	click(buttons[0])
	check_eq(await cues(2), ["denied"])
	check(look(buttons[0]).has("offset"), "it shakes")
	buttons[0].grab_focus()
	key(KEY_ENTER, true)
	key(KEY_ENTER, false)
	check_eq(await cues(), ["denied"])


func test_toggles_and_sliders_answer_the_player_and_not_the_game():
	await open(0)
	var group := ButtonGroup.new()
	var radios := [button(CheckBox.new()), button(CheckBox.new())]
	var slider = add(HSlider.new(), {"step": 10}, menu)
	for radio in radios:
		radio.button_group = group
	radios[0].button_pressed = true
	slider.value = 50
	check_eq(await cues(), [])
	click(radios[1])
	check_eq((await cues()).count("toggle"), 1)
	slider.grab_focus()
	var pitches := []
	for step in 3:
		key(KEY_RIGHT, true)
		key(KEY_RIGHT, false)
		await frames(1)
		pitches.append_array(trace().commands.map(func(it): return it.pitch))
		await frames(5)
	check_eq(pitches, [1.12, 1.19, 1.26], "ticks that rise")


func test_a_sweep_over_fifty_buttons_is_a_few_ticks():
	await open(0)
	var grid = add(GridContainer.new(), {"columns": 10}, menu)
	for nth in 50:
		button(Button.new(), grid).custom_minimum_size = Vector2(30, 30)
	await frames(2)
	var heard := []
	for each in grid.get_children():
		point_at(middle(each))
		heard.append_array(await cues(1))
	check(heard.size() in range(2, 8), "%d in 0.83 s" % heard.size())


func test_a_pointer_at_the_edge_does_not_flicker_and_nothing_is_laid_out_anew():
	var buttons := await open()
	var places := buttons.map(func(it): return [it.get_global_rect(), it.scale, it.modulate])
	var edge: Vector2 = buttons[1].get_global_rect().end - Vector2(0.5, 5)
	point_at(edge)
	press(edge, true)
	var heard := []
	for frame in 40:
		point_at(edge, MOUSE_BUTTON_MASK_LEFT)
		heard.append_array(await cues(1))
		check(buttons[1].is_hovered(), "still hovered, though it is drawn smaller")
	check_eq(heard, ["hover", "click"])
	check_eq(buttons.map(func(it): return [it.get_global_rect(), it.scale, it.modulate]), places)
	press(edge, false)


func test_what_is_ignored_moved_out_or_freed_is_left_alone():
	var buttons := await open()
	buttons[0].add_to_group("oomph_ignore")
	buttons[1].reparent(self)
	buttons[2].pressed.connect(buttons[2].queue_free)
	await frames(2)
	for nth in 2:
		buttons[nth].position.x += 130 * nth
		click(buttons[nth])
	check_eq(await cues(), [])
	click(buttons[2])
	check("click" in await cues(), "the click of a button that goes")
	check_eq(trace().targets, {})


func test_the_node_watches_until_it_leaves_and_a_missing_profile_is_reported():
	await open(0)
	var other = button(Button.new(), add(CanvasLayer.new()))
	var feel = add(OomphUI.new(), {}, other.get_parent())
	click(other)
	check("click" in await cues(), "watched")
	rule({"type": "tint"})
	click(other)
	check_logged('Add "ui"')
	rules({"extends": "ui"})
	feel.free()
	click(other)
	check_eq(await cues(), [])


func test_every_class_of_control_can_be_watched_pointed_at_clicked_and_typed_in():
	await open(0)
	var heard := []
	for title in ClassDB.get_inheriters_from_class("Control"):
		if ClassDB.can_instantiate(title) and ClassDB.class_get_api_type(title) == ClassDB.API_CORE:
			var control = add(ClassDB.instantiate(title), {"custom_minimum_size": Vector2(60, 30)}, menu)
			await frames(1)
			point_at(middle(control))
			press(middle(control), true)
			point_at(Vector2(5, 5), MOUSE_BUTTON_MASK_LEFT)
			press(Vector2(5, 5), false)
			key(KEY_RIGHT, true)
			key(KEY_RIGHT, false)
			heard.append_array(await cues(1))
			control.free()
	check(heard.count("click") >= 8, str(heard))


func test_a_panel_opens_child_by_child_and_stays_away_until_it_is_hidden():
	var buttons := await open(4)
	buttons[1].hide()
	var panel = add(PanelContainer.new())
	menu.reparent(panel)
	var opening := Oomph.fire("ui_open", panel)
	await frames(4)
	var shown := buttons.map(func(it): return look(it).get("opacity"))
	check(
		shown[0] > shown[2] and shown[2] > 0.0 and shown[3] == 0.0 and shown[1] == null, str(shown)
	)
	await Oomph.wait(opening)
	await Oomph.wait(Oomph.fire("ui_close", menu))
	check_eq(look(menu).opacity, 0.0)
