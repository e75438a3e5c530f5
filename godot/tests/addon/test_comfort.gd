extends OomphTest

const SAVED := "user://oomph_comfort.cfg"


func test_the_panel_sets_shows_and_saves_the_players_choices():
	var newer := ConfigFile.new()
	newer.set_value("comfort", "from_a_later_release", 3)
	newer.save(SAVED)
	var panel = add(load("res://addons/oomph/comfort_panel.tscn").instantiate())
	panel.find_child("shake", true, false).value = 0.25
	panel.find_child("reduced_motion", true, false).button_pressed = true
	check_eq([Oomph.get_comfort("shake"), Oomph.get_comfort("reduced_motion")], [0.25, 1.0])
	Oomph.set_comfort("rumble", 0.5)
	check_eq(panel.find_child("rumble", true, false).value, 0.5)
	panel.free()
	var saved := ConfigFile.new()
	saved.load(SAVED)
	check_eq(saved.get_value("comfort", "shake"), 0.25)
	check_eq(saved.get_value("comfort", "reduced_motion"), 1.0)
	check_eq(saved.get_value("comfort", "from_a_later_release"), 3)
	DirAccess.remove_absolute(SAVED)


func test_a_percentage_is_told_the_range():
	Oomph.set_comfort("shake", 50)
	check_logged("from 0 to 1")
	check_eq(Oomph.get_comfort("shake"), 1.0)


func test_a_misspelt_setting_is_named():
	Oomph.set_comfort("shak", 0.5)
	check_logged("did you mean `shake`?")


func test_the_limiter_thins_weak_flashes_and_shows_a_strong_one_on_time():
	Oomph.set_comfort("flash_limiter", true)
	rule({"type": "flash_overlay", "alpha": "@signal.alpha", "frames": 3})
	await frames(130)
	var shown := []
	for flash in 10:
		Oomph.fire("hit", null, {"alpha": 0.5 if flash == 4 else 0.125})
		await frames(1)
		shown.append(trace().overlay.alpha)
		await frames(5)
	check_eq(shown, [0.125, 0.0, 0.0, 0.0, 0.5, 0.0, 0.0, 0.0, 0.0, 0.0])
