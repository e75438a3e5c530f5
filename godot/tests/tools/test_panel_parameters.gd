extends "panel_test.gd"

const HEALTH := """{"extends": "rpg"}"""


func test_a_slider_follows_the_game_until_it_is_moved_and_a_right_click_gives_it_back():
	await open(HEALTH)
	await frames(2)
	var slider: Control = panel.parameters.sliders.health
	check_eq(slider.value, null, "not set")
	Oomph.set_parameter("health", 0.8)
	await frames(60)
	check_near(slider.value, 0.8, 1e-6, "the game's")
	var samples: Array = panel.parameters.graphs.health.samples
	check(samples[0].y == 1.0 and absf(samples[-1].y - 0.8) < 0.001, "the graph fell")
	await drag_slider(slider, 0.1)
	Oomph.set_parameter("health", 0.9)
	await frames(30)
	check_near(Oomph.get_parameter("health"), 0.1, 0.011, "held")
	check(trace().has("audio_filters"), "its rule plays")
	await click(slider, MOUSE_BUTTON_RIGHT)
	Oomph.set_parameter("health", 0.7)
	check_eq(Oomph.get_parameter("health"), 0.7, "given back")
	await drag_slider(panel.parameters.sliders.intensity, 0.5)
	await press(KEY_F4)
	check(not "intensity" in trace().parameters, "closing lets go")


func test_a_recording_starts_with_the_values_so_far_and_has_each_change():
	await open(HEALTH)
	Oomph.set_parameter("health", 0.5)
	await click(button("Record"))
	await frames(5)
	Oomph.set_parameter("health", 0.2, add(Sprite2D.new()))
	await frames(5)
	Oomph.clear_parameter("health")
	await frames(5)
	await click(button("Record"))
	var text := FileAccess.get_file_as_string(panel.monitor.recording_path)
	var lines := Array(text.split("\n", false)).map(JSON.parse_string)
	var found := lines.map(func(it): return [it.parameter, it.value, it.has("target")])
	check_eq(found, [["health", 0.5, false], ["health", 0.2, true], ["health", null, false]], text)
