extends OomphTest
## Oomph's filter among the game's own bus effects.

var music := AudioServer.get_bus_index("Music")


func _exit_tree():
	while AudioServer.get_bus_effect_count(music) > 0:
		AudioServer.remove_bus_effect(music, 0)


func muffle(bus := "Music") -> void:
	rule({"type": "audio_filter", "bus": bus, "duration_s": 0.2})


func test_a_bare_bus_has_the_filter_only_while_it_is_needed():
	muffle()
	await frames(2)
	check_eq(AudioServer.get_bus_effect_count(music), 0)
	Oomph.fire("hit")
	await frames(2)
	check_eq(AudioServer.get_bus_effect_count(music), 1)
	await frames(50)
	check_eq(AudioServer.get_bus_effect_count(music), 0)


func test_the_games_own_effect_keeps_its_place_and_is_never_restarted_in_play():
	var echo := AudioEffectDelay.new()
	AudioServer.add_bus_effect(music, echo)
	muffle()
	await frames(2)
	var instance := AudioServer.get_bus_effect_instance(music, 0)
	for again in 2:
		Oomph.fire("hit")
		await frames(50)
	check_eq(AudioServer.get_bus_effect(music, 0), echo)
	check_eq(AudioServer.get_bus_effect_instance(music, 0), instance)


func test_an_effect_that_the_game_adds_during_a_filter_has_the_number_it_expects():
	muffle()
	Oomph.fire("hit")
	await frames(2)
	var echo := AudioEffectDelay.new()
	AudioServer.add_bus_effect(music, echo)
	await frames(1)
	check_eq(AudioServer.get_bus_effect(music, 0), echo)
	check_eq(AudioServer.get_bus_effect_count(music), 2)
	await frames(50)


func test_an_analyser_that_the_game_holds_is_not_cut_off():
	AudioServer.add_bus_effect(music, AudioEffectSpectrumAnalyzer.new())
	var analyser := AudioServer.get_bus_effect_instance(music, 0)
	muffle()
	Oomph.fire("hit")
	await frames(5)
	check_logged("Oomph.prepare_bus")
	check_eq(AudioServer.get_bus_effect_instance(music, 0), analyser)
	analyser = null
	check(Oomph.prepare_bus("Music"), "once it lets go")


func test_a_missing_bus_is_reported_once():
	muffle("Cave")
	Oomph.fire("hit")
	await frames(20)
	check_logged("the bus `Cave` is not filtered")
