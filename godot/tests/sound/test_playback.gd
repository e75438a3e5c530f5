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


func test_a_duck_leaves_the_players_volume_alone_and_ends_at_rest():
	rule({"type": "audio_duck", "amount": 1, "duration_s": 0.4})
	var music := AudioServer.get_bus_index("Music")
	var duck: AudioEffectAmplify = AudioServer.get_bus_effect(music, 0)
	Oomph.fire("hit")
	await frames(5)
	AudioServer.set_bus_volume_db(music, -7)
	check(duck.volume_db < -20, "ducked")
	await frames(25)
	check_eq([duck.volume_db, AudioServer.get_bus_volume_db(music)], [0.0, -7.0])
	check_eq(AudioServer.get_bus_effect_count(music), 1)
	AudioServer.set_bus_volume_db(music, 0)


func test_a_bus_that_the_game_adds_later_takes_over_its_cues():
	cue({"body": {"synth": {}}, "bus": "Later"})
	Oomph.fire("hit")
	await frames(2)
	check_eq(AudioServer.get_bus_index("Later"), -1, "the name is still the game's to use")
	AudioServer.add_bus()
	AudioServer.set_bus_name(AudioServer.bus_count - 1, "Later")
	Oomph.fire("hit")
	await frames(2)
	var entry := AudioServer.get_bus_index("Oomph Later")
	check(entry > AudioServer.get_bus_index("Later"), "a bus sends only to one before it")
	check_eq(AudioServer.get_bus_send(entry), &"Later")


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
