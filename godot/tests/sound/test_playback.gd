extends OomphTest
## Oomph's players and buses among the game's own.


func playing() -> Array:
	var players := get_tree().root.find_children("*", "AudioStreamPlayer", true, false)
	return players.filter(func(player): return player.playing)


func cue(sound, effect := {}) -> void:
	effect = effect.merged({"type": "play_sound", "cue": "mine"})
	rules({"sounds": {"mine": sound}, "rules": [{"id": "hit", "trigger": "hit", "effect": effect}]})


func test_any_audio_stream_plays_and_the_games_copy_is_left_alone():
	var random := AudioStreamRandomizer.new()
	var wav := AudioStreamWAV.load_from_file("res://tests/sound/files/tone.wav")
	random.add_stream(0, wav)
	ResourceSaver.save(random, "user://random.tres")
	ResourceSaver.save(wav, "user://tone.tres", ResourceSaver.FLAG_CHANGE_PATH)
	var shared: AudioStreamWAV = load("user://tone.tres")
	await frames(20)
	cue({"transient": "random.tres", "body": "tone.tres"}, {"hold": true})
	Oomph.fire("hit")
	await frames(1)
	var streams := playing().map(func(player): return player.stream)
	check(streams.any(func(it): return it is AudioStreamRandomizer), "the randomizer")
	check(streams.any(func(it): return it is AudioStreamWAV and it.loop_mode != 0), "the loop")
	check_eq(shared.loop_mode, AudioStreamWAV.LOOP_DISABLED)


func test_a_missing_or_wrong_file_is_reported_by_line_and_the_rest_plays():
	ResourceSaver.save(Curve.new(), "user://curve.tres")
	await frames(20)
	rules(
		"""{"sounds": {"mine": {"body": {"synth": {"hold_s": 5}},
		"tail": "gone.wav",
		"sweetener": "curve.tres"}},
		"rules": {"id": "hit", "trigger": "hit", "effect": {"type": "play_sound", "cue": "mine"}}}"""
	)
	Oomph.fire("hit")
	await frames(1)
	check_logged("test_rules.jsonc:2:")
	check_logged("test_rules.jsonc:3:")
	check(playing().any(func(player): return player.stream.get_length() > 5), "the body")


func test_a_duck_leaves_the_players_volume_alone_and_nothing_behind():
	rule({"type": "audio_duck", "amount": 1, "duration_s": 0.4})
	var music := AudioServer.get_bus_index("Music")
	Oomph.fire("hit")
	await frames(5)
	AudioServer.set_bus_volume_db(music, -7)
	check(AudioServer.get_bus_effect(music, 0).volume_db < -20, "ducked")
	await frames(30)
	check_eq(
		[AudioServer.get_bus_effect_count(music), AudioServer.get_bus_volume_db(music)], [0, -7.0]
	)
	AudioServer.set_bus_volume_db(music, 0)


func test_a_layout_that_was_saved_during_a_duck_is_not_ducked_when_loaded():
	rule({"type": "audio_duck", "amount": 1, "duration_s": 0.2})
	var music := AudioServer.get_bus_index("Music")
	Oomph.fire("hit")
	await frames(5)
	ResourceSaver.save(AudioServer.generate_bus_layout(), "user://ducked.tres")
	await frames(30)
	AudioServer.set_bus_layout(load("user://ducked.tres"))
	check(AudioServer.get_bus_effect(music, 0).volume_db < -20, "it was saved ducked")
	await frames(20)
	check_eq(AudioServer.get_bus_effect(music, 0).volume_db, 0.0)
	AudioServer.remove_bus_effect(music, 0)


func test_a_bus_with_effects_keeps_them_and_is_ducked_by_its_volume():
	rule({"type": "audio_duck", "amount": 1, "hold": true})
	var music := AudioServer.get_bus_index("Music")
	AudioServer.add_bus_effect(music, AudioEffectSpectrumAnalyzer.new())
	var analyser := AudioServer.get_bus_effect_instance(music, 0)
	var handle := Oomph.fire("hit")
	await frames(8)
	check_near(AudioServer.get_bus_volume_db(music), -21.6, 0.1)
	AudioServer.set_bus_volume_db(music, -7)
	await frames(1)
	check_near(AudioServer.get_bus_volume_db(music), -28.6, 0.1, "on top of the slider")
	Oomph.stop(handle)
	await frames(45)
	check_eq(
		[AudioServer.get_bus_effect_count(music), AudioServer.get_bus_volume_db(music)], [1, -7.0]
	)
	check_eq(AudioServer.get_bus_effect_instance(music, 0), analyser)

	var given := AudioEffectAmplify.new()
	given.resource_name = "Oomph duck"
	AudioServer.add_bus_effect(music, given)
	handle = Oomph.fire("hit")
	await frames(5)
	check(given.volume_db < -20 and AudioServer.get_bus_volume_db(music) == -7, "the game's own")
	Oomph.stop(handle)
	await frames(45)
	check_eq([given.volume_db, AudioServer.get_bus_effect_count(music)], [0.0, 2])
	for effect in 2:
		AudioServer.remove_bus_effect(music, 0)
	AudioServer.set_bus_volume_db(music, 0)


func test_no_bus_is_added_and_one_that_the_game_adds_later_takes_over_its_cues():
	cue({"body": {"synth": {}, "loop": true}, "bus": "Later"}, {"hold": true})
	var count := AudioServer.bus_count
	Oomph.fire("hit")
	await frames(2)
	check_eq(AudioServer.bus_count, count)
	AudioServer.add_bus()
	AudioServer.set_bus_name(count, "Later")
	await frames(2)
	check(playing().any(func(player): return player.bus == "Later"), "it has moved")
	AudioServer.remove_bus(count)


func test_players_are_reused_and_a_game_may_free_them():
	cue({"body": {"synth": {}, "loop": true}}, {"hold": true})
	var root := get_tree().root
	var before := root.find_children("*", "AudioStreamPlayer", true, false).size()
	for frame in 100:
		Oomph.fire("hit")
		await frames(1)
	var players := root.find_children("*", "AudioStreamPlayer", true, false)
	check(players.size() <= before + 8, "%d players" % players.size())
	for player in players:
		player.free()
	Oomph.fire("hit")
	await frames(2)
	check(playing().any(func(player): return player.stream.loop_mode != 0), "the loop")
